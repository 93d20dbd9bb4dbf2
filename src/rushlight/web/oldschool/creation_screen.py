"""The form that makes an Old School character."""

from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.oldschool.creation import Recipe
from rushlight.campaign.oldschool.perks import names_in
from rushlight.campaign.oldschool.quick_characters import PROFESSIONS
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.parameters import filled, require_blank
from rushlight.core.errors import plain
from rushlight.oldschool.character import COMPANIONS, STARTING_PICKS, STARTING_POINTS
from rushlight.oldschool.magic import SCHOOL_LISTS

MOST_TIMES = 20  # that the form takes one perk

FACTS: dict[str, object] = {"points": STARTING_POINTS, "pick_count": STARTING_PICKS}
FACTS |= {"most_times": MOST_TIMES, "professions": PROFESSIONS}


def as_declared(form: Form) -> Form:
    picks, called = form.each("pick"), form.each("called")
    for n in called.keys() - picks.keys():
        require_blank(called[n], "no pick is chosen beside it")
    pairs = [("picks", f"{word}:{called.get(n, '')}") for n, word in picks.items()]
    pairs += [("perks", perk) for perk in _perks(form)]
    unseen = () if "spellcaster" in form.texts("perk") else SCHOOL_LISTS
    return Form([*(pair for pair in form.pairs if pair[0] not in unseen), *pairs])


def _perks(form: Form) -> list[str]:
    """Particulars parted by semicolons each take the perk once, and so do three followers."""
    perks = []
    for perk in form.texts("perk"):
        details = [part.strip() for part in form.text(f"about:{perk}").split(";") if part.strip()]
        if perk in COMPANIONS:
            names, size = names_in(form.text(f"about:{perk}")), COMPANIONS[perk].count
            details = [", ".join(names[at : at + size]) for at in range(0, len(names), size)]
        times = form.maybe_number(f"times:{perk}", 1, MOST_TIMES) or 1
        perks += [f"{perk}:{detail}" for detail in details] + [perk] * (times - len(details))
    return perks


def preview_facts(act: Act, form: Form) -> dict[str, object]:
    recipe = filled(Recipe, act, form)
    sheets = act.of(OldSchoolCampaign).campaign.characters
    school = next((s.school for s in sheets if plain(s.name) == plain(recipe.name)), None)
    # What is said of parts that are still to be rolled would mislead.
    unsaid = school.hints if school and not all(vars(recipe.school).values()) else ()
    return {"recipe": recipe, "unsaid": unsaid}
