"""`town show` and `town list`."""

from typing import Annotated

import typer

from rushlight.campaign.act import Act
from rushlight.campaign.oldschool.sheet_renderer import town_facts, town_words
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.oldschool.towns import rates_words, town_named
from rushlight.cli.campaign.context import GROUPS, Context, command
from rushlight.narration.words import Grid

app = GROUPS["town"]

Which = Annotated[
    str | None, typer.Argument(metavar="[NAME]", help="By default, where the party is.")
]


def _campaign(context: Context) -> OldSchoolCampaign:
    return Act(context.campaign, context.cup).of(OldSchoolCampaign).campaign


@command(app.command())
def show(context: Context, name: Which = None) -> None:
    """Show a town's rates and prices."""

    town = town_named(_campaign(context), name)
    context.report(town_facts(town), *town_words(town))


@command(app.command())
def list_(context: Context) -> None:
    """List the towns."""

    now = _campaign(context)
    rows = [(t.name, rates_words(t.rates), "here" if t == now.town else "") for t in now.towns]
    context.report(
        {"place": now.place, "towns": [town_facts(town) for town in now.towns]},
        Grid(("Town", "Rates", ""), rows) if rows else "None yet. Type: rushlight town new NAME",
    )
