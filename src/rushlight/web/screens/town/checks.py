"""Checks, and the dice box."""

from typing import Any, cast, get_args

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign import rulings
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.marpg import checks
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.oldschool import contests
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick
from rushlight.dice.cups import SeededCup
from rushlight.dice.notation import parse
from rushlight.files.fields import clean_name
from rushlight.marpg import Modifier
from rushlight.marpg.checks import chance_of, target_of
from rushlight.narration.dice import chances_of
from rushlight.narration.words import percent
from rushlight.oldschool.stealth import Concealment, Hiding
from rushlight.web.actions import action
from rushlight.web.forms import TheForm
from rushlight.web.pages import render
from rushlight.web.server_state import TheServer

router = APIRouter()

MODIFIERS = 3  # rows of them on the form


@action("check-roll")
def _roll(act: Act[Any], form: Form) -> None:
    rulings.note_roll(act, act.roll(form.text("dice"), "the dice box"))


@router.post("/town/chance")
async def chance(request: Request, server: TheServer, form: TheForm) -> Response:
    if not (dice := form.text("dice")):
        return render("town/chance.html", words="", grid=None)
    parse(dice)  # a slip is told at once, whatever the lane is busy with
    words, grid = await server.dice_lane.run(request, chances_of, dice, remember=True)
    return render("town/chance.html", words=words, grid=grid)


def _opposition(form: Form) -> str | int | None:
    number = form.maybe_number("number", -limits.HP)
    if number is not None and form.text("rival"):
        raise Refusal("Give a rival or a number, and not both.")
    return form.text("rival") or number


@action("check-contest")
def _contest(act: Act[Any], form: Form) -> None:
    if (against := _opposition(form)) is None:
        raise Refusal("Choose a rival, or give the number to reach.")
    contests.contest(act.of(OldSchoolCampaign), form.text("who"), against, form.text("about"))


@action("check-sneak")
def _sneak(act: Act[Any], form: Form) -> None:
    behind = cast(Concealment, pick(form.text("behind"), get_args(Concealment), "hiding place"))
    hiding = Hiding(behind, not form.flag("noisy"), form.flag("downwind"))
    numbers = form.number("sneaks", 1), form.maybe_number("searching") or 0
    contests.sneak(
        act.of(OldSchoolCampaign), form.text("past"), hiding, *numbers, at_door=form.flag("door")
    )


def _modifiers(form: Form) -> list[Modifier]:
    return [
        Modifier(
            clean_name(form.text(f"why:{row}", "modifier")), form.number(f"by:{row}", -limits.HP)
        )
        for row in form.each("by")
    ]


@action("check-skill")
def _skill(act: Act[Any], form: Form) -> None:
    act, modifiers, against = act.of(MarpgCampaign), _modifiers(form), _opposition(form)
    for row in form.each("why").keys() - form.each("by").keys():
        form.require_blank(f"why:{row}", why="it has no modifier")
    if not form.text("rival"):
        form.require_blank("their_skill", why="nobody opposes with it")
    if who := form.text("who"):
        checks.check(act, who, form.text("skill"), modifiers, against, form.text("their_skill"))
    else:
        base, rival = _targets(act.campaign, form)
        name = form.text("rival", "The opposition")
        checks.roll_check(act, "A check", base, modifiers, rival, name)


def _targets(campaign: MarpgCampaign, form: Form) -> tuple[int, int | None]:
    """The checker's, before modifiers, and the opposition's."""
    who, skill, against = form.text("who"), form.text("skill"), _opposition(form)
    base = checks.target_for(campaign, who, skill)[2] if who else form.number("target", -limits.HP)
    if isinstance(against, str):
        return base, checks.target_for(campaign, against, form.text("their_skill", skill))[2]
    return base, against


@router.post("/town/check-chance")
def check_chance(server: TheServer, form: TheForm) -> Response:
    campaign = Act[Any](server.book.campaign, SeededCup()).of(MarpgCampaign).campaign
    base, against = _targets(campaign, form)
    target = target_of(base, _modifiers(form))
    odds = percent(chance_of(target, against=against, fumble=campaign.switches.fumble))
    opposed = "" if against is None else f", opposed by {against}"
    return render("town/chance.html", words=f"Target {target}{opposed}: {odds}", grid=None)
