"""The Fight screen's page, and the parts of it that are loaded afterwards."""

import asyncio
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from rushlight.campaign import proposals, rulings
from rushlight.campaign.act import Act
from rushlight.campaign.book.journal import Line
from rushlight.campaign.fight_token import moment_of, require_moment
from rushlight.campaign.form import Form
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.oldschool.health import healers
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES
from rushlight.dice.throws import Throws
from rushlight.narration.words import ending_line
from rushlight.render.advice import advice_words
from rushlight.render.fights import chance_words, method_words, odds_grid
from rushlight.solver import solve
from rushlight.web.forms import TheForm
from rushlight.web.pages import JOURNAL_LINES, gm_page, render
from rushlight.web.screens.fight import dice, marpg, oldschool
from rushlight.web.screens.fight.common import fight_action, fight_of, grouped
from rushlight.web.server_state import ServerState, TheServer, server_of

router = APIRouter()

_GAMES: dict[str, Any] = {"oldschool": oldschool, "marpg": marpg}


@router.get("/")
@router.get("/fight")
def page(request: Request, server: TheServer) -> Response:
    with (book := server.book).reading():
        campaign: Campaign = book.campaign
        exploring = campaign.delve and campaign.delve.battle is None and not campaign.fighting
        if (campaign.solo and campaign.delve) or (exploring and request.url.path == "/"):
            return RedirectResponse("/delve", 303)
        kinds = {foe.name: foe for foe in rules_of(campaign).bestiary(campaign)}
        facts: dict[str, Any] = {
            "moment": moment_of(campaign, gm=True),
            "encounter": campaign.encounter,
            "kinds": sorted(kinds.values(), key=lambda foe: foe.name.casefold()),
        }
        if campaign.encounter:
            lines = book.journal(public=campaign.solo, last=JOURNAL_LINES)
            facts |= _line_up(campaign) | {"working": _working(lines)}
        if campaign.fighting:
            return gm_page(request, f"fight/{campaign.game}.html", **facts | _question(campaign))
        healer = isinstance(campaign, OldSchoolCampaign) and bool(healers(campaign))
        return gm_page(request, "fight/between.html", has_healer=healer, **facts)


def _line_up(campaign: Campaign) -> dict[str, Any]:
    assert campaign.encounter is not None
    fight = campaign.encounter.fight
    characters = [fight.named(who).name for who in campaign.encounter.characters]
    rows = _GAMES[campaign.game].rows(campaign, fight)
    return {
        "fight": fight,
        "sides": {s: grouped((rows[c.name] for c in fight.side(s)), characters) for s in SIDES},
        "result": ending_line(fight.ending, fight.rounds_played).text,
    }


def _question(campaign: Campaign) -> dict[str, Any]:
    fight = fight_of(campaign)
    need = GAMES[fight.game].rules.need(fight)
    samples = [fight, *(fight.side(side)[0] for side in SIDES if fight.side(side))]
    return {
        "need": need,
        "proposals": proposals.pending(campaign),
        "awaits": type(need).__name__,
        "handfuls": dice.handfuls(fight, need) if isinstance(need, Throws) else [],
        "dice_words": dice.dice_words,
        "keys": sorted({"hp", *(key for each in samples for key in rulings.values_of(each))}),
        **_GAMES[fight.game].facts(fight),
    }


def _working(lines: Sequence[Line]) -> Sequence[Line]:
    """The journal since the latest round began, or else the fight."""
    starts = (n for n, line in enumerate(lines) if line.topic in ("round", "fight"))
    return lines[max(starts, default=0) :]


@fight_action("dice")
def _(act: Act[Any], form: Form) -> None:
    _GAMES[act.campaign.game].after_dice(act, form)


@router.post("/fight/split")
def split(server: TheServer, form: TheForm) -> Response:
    campaign = server.book.campaign
    try:
        require_moment(campaign, form.text("moment"), gm=True)
        fight = fight_of(campaign)
        outcome = oldschool.outcome(fight, oldschool.split_in(fight, form))
    except Refusal as fault:
        return render("fight/outcome.html", outcome=[], fault=str(fault))
    return render("fight/outcome.html", outcome=outcome, fault="")


def _now(server: ServerState) -> tuple[Campaign, str]:
    with (book := server.book).reading():
        return book.campaign, server.stamp


@router.get("/fight/odds")
async def odds(request: Request, server: TheServer) -> Response:
    campaign, _ = await asyncio.to_thread(_now, server)
    if not campaign.fighting:
        return HTMLResponse("")
    return await odds_of(request, fight_of(campaign))


async def odds_of(request: Request, fight: Any) -> Response:
    fight = solve.simplified(fight)
    found = await server_of(request).live_lane.run(request, solve.odds, fight, remember=True)
    return render(
        "fight/odds.html",
        odds=found,
        mid_strike=fight.game == "marpg" and fight.exchange is not None,
        chance=lambda share: chance_words(found, share),
        method=method_words(found),
        grid=odds_grid({"Chance": found}),
        assumptions=GAMES[fight.game].narrator.assumptions(fight),
    )


@router.get("/fight/advice")
async def advice(request: Request, server: TheServer) -> Response:
    campaign, stamp = await asyncio.to_thread(_now, server)
    if not campaign.fighting:
        return HTMLResponse("")
    found = await server.advice_lane.run(request, solve.advice, fight_of(campaign), remember=True)
    return render(
        "fight/advice.html",
        advice=[(type(each).__name__, each, advice_words(each)) for each in found],
        stamp=stamp,
        moment=moment_of(campaign, gm=True),
    )
