"""The form that makes a MARPG character, whose fields are those that the action declares."""

from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.marpg.characters import SAMPLE_TOTAL
from rushlight.core import limits

FACTS: dict[str, object] = {"most_score": limits.SCORE, "sample_total": SAMPLE_TOTAL}


def as_declared(form: Form) -> Form:
    return form


def preview_facts(act: Act, form: Form) -> dict[str, object]:
    return {}
