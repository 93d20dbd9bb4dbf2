"""The questions that make an Old School character, or the dice that answer them."""

from rushlight.campaign.oldschool.creation import create
from rushlight.campaign.oldschool.gear import PICKS
from rushlight.campaign.oldschool.perks import known_perks, perk_in
from rushlight.campaign.oldschool.quick_characters import random_recipe
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.parameters import Opt, Parameter, fields_of, parameters_of
from rushlight.cli.campaign.interview import Interview
from rushlight.core.errors import pick
from rushlight.files.fields import whole_number
from rushlight.oldschool.character import STARTING_PICKS, STARTING_POINTS

_RANDOM = Parameter("random", bool, "flag", False, Opt(None, "Spend the points at random."), None)
FIELDS = [*fields_of(parameters_of(create)), _RANDOM]


def complete(interview: Interview) -> None:
    if interview.form.flag("random"):
        _roll(interview)
    elif interview.is_wanted():
        _ask_points(interview)
        interview.ask("profession", "Profession (Enter: none)")
        prompt = f"Starting pick: {', '.join(PICKS)} (Enter: leave it open)"
        for _ in range(len(interview.form.texts("picks")), STARTING_PICKS):
            if not interview.ask("picks", prompt, _a_pick):
                break


def _roll(interview: Interview) -> None:
    form, spent = interview.form, (interview.fields[name] for name in ("hp", "power", "perks"))
    interview.refuse(spent, "--random spends the points")
    rolled = random_recipe(interview.act.of(OldSchoolCampaign), form.text("name"))
    form.pairs += [("hp", str(rolled.hp)), ("power", str(rolled.power))]
    form.pairs += [("profession", form.text("profession", rolled.profession))]
    form.pairs += [("perks", perk) for perk in rolled.perks]
    form.pairs += [] if form.text("picks") else [("picks", each) for each in rolled.picks]


def _ask_points(interview: Interview) -> None:
    form, campaign = interview.form, interview.act.of(OldSchoolCampaign).campaign
    points = form.number("points") if form.text("points") else STARTING_POINTS

    def left() -> int:
        spent = sum(form.maybe_number(key) or 0 for key in ("hp", "power"))
        return points - spent - len(form.texts("perks"))

    def within_budget(text: str) -> object:
        kept = 0 if form.text("hp") or form.text("power") else 1  # the other needs a point too
        return text if form.flag("allow") else whole_number(text, 1, max(left() - kept, 1))

    for key, words in (("hp", "Hit points"), ("power", "Power")):
        interview.ask(key, f"{words} ({left()} of {points} points left)", within_budget)
    if left() > 0:
        interview.terminal.show(*(f"  {p}: {text}" for p, text in known_perks(campaign).items()))
    while left() > 0:
        prompt = f"Perk ({left()} of {points} points left; Enter: hold)"
        if not interview.ask("perks", prompt, lambda t: t and ":".join(perk_in(campaign, t))):
            break


def _a_pick(text: str) -> str:
    if text:
        pick(text.partition(":")[0], PICKS, "pick")
    return text
