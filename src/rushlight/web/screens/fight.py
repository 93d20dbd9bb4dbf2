"""The Fight screen's page, and the parts of it that are loaded afterwards."""

import asyncio
from collections.abc import Sequence

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from rushlight.campaign.book.journal import Line
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.fight_view import Glance
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.player_view import view_of
from rushlight.campaign.real_dice import dice_words
from rushlight.campaign.rulings import values_of
from rushlight.campaign.state import Campaign, Encounter
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, Fight, Side, kind_of
from rushlight.delve.battles import not_in_the_odds
from rushlight.delve.moves import moves
from rushlight.delve.running import risk_of
from rushlight.narration.words import ending_line
from rushlight.render.fights import beside_the_odds, method_words, odds_grid
from rushlight.solver import solve
from rushlight.web.live_odds import live_odds
from rushlight.web.pages import JOURNAL_LINES, Facts, gm_page, render
from rushlight.web.server_state import ServerState, TheServer
from rushlight.web.value_labels import labelled

router = APIRouter()


@router.get("/")
@router.get("/fight")
def page(request: Request, server: TheServer) -> Response:
    with (book := server.book).reading():
        campaign: Campaign = book.campaign
        alone, asked = campaign.solo and campaign.delve, request.url.path != "/"
        exploring = campaign.delve and campaign.delve.battle is None and not campaign.fighting
        if (alone and not (campaign.fighting and asked)) or (exploring and not asked):
            return RedirectResponse("/delve", 303)
        game = GAMES[campaign.game]
        kinds = {foe.name: foe for foe in rules_of(campaign).bestiary(campaign)}
        facts: Facts = {
            "playing_alone": bool(alone),
            "moment": moment_of(campaign, gm=True),
            "encounter": campaign.encounter,
            "kinds": [game.fight_viewer.glance(kinds[k]) for k in sorted(kinds, key=str.casefold)],
            **game.pages.for_fight(campaign),
        }
        if campaign.encounter:
            lines = book.journal(public=campaign.solo, last=JOURNAL_LINES)
            facts |= _line_up(campaign.encounter) | {"working": _working(lines)}
        if alone and (seen := view_of(book, ()).fight):
            facts |= {"foes_as_seen": seen.foes, "risk": risk_of(campaign, moves(campaign))}
        if campaign.fighting:
            facts |= _question(campaign.fight)
            return gm_page(request, f"fight/{campaign.game}.html", **facts)
        return gm_page(request, "fight/between.html", **facts)


def _line_up(encounter: Encounter) -> Facts:
    fight = encounter.fight
    glances = GAMES[fight.game].fight_viewer.foreseen(fight)
    sides: dict[Side, dict[str, list[Glance]]] = {side: {} for side in SIDES}
    # Like foes stand together, and characters alone.
    for c in fight.combatants:
        group = c.id if c.id in encounter.characters else kind_of(c.name)
        sides[c.side].setdefault(group, []).append(glances[c.id])
    return {
        "fight": fight,
        "sides": {
            side: [(kind if each[1:] else each[0].name, each) for kind, each in groups.items()]
            for side, groups in sides.items()
        },
        "result": ending_line(fight.ending, fight.rounds_played).text,
    }


def _question(fight: Fight) -> Facts:
    need = GAMES[fight.game].rules.need(fight)
    samples = {kind_of(c.name): c for c in fight.combatants}.values()
    return {
        "need": need,
        "ids": {c.name: c.id for c in fight.combatants},  # a hidden one's name can change
        "awaits": type(need).__name__,
        "dice_words": dice_words,
        "keys": {"hp", *(key for each in samples for key in values_of(each))},
        "fight_keys": values_of(fight),
        "labelled": labelled,
    }


def _working(lines: Sequence[Line]) -> Sequence[Line]:
    """The journal since the latest round began, or else the fight."""
    starts = (n for n, line in enumerate(lines) if line.topic in ("round", "fight"))
    return lines[max(starts, default=0) :]


def _now(server: ServerState) -> tuple[Campaign, str]:
    with (book := server.book).reading():
        return book.campaign, server.stamp


@router.get("/fight/odds")
async def odds(request: Request, server: TheServer) -> Response:
    campaign, _ = await asyncio.to_thread(_now, server)
    if not campaign.fighting:
        return HTMLResponse("")
    return await odds_of(request, campaign, campaign.fight)


async def odds_of(request: Request, campaign: Campaign, fight: Fight) -> Response:
    shown = await live_odds(request, fight := solve.simplified(fight))
    found = shown.odds
    return render(
        "fight/odds.html",
        odds=found,
        finer=shown.finer,
        fight=fight,
        chance=shown.words,
        method=method_words(found),
        grid=odds_grid({"Chance": found}),
        beside=beside_the_odds([fight], found, *not_in_the_odds(campaign, fight)),
        assumptions=GAMES[fight.game].narrator.assumptions(fight),
    )


@router.get("/fight/advice")
async def advice(request: Request, server: TheServer) -> Response:
    campaign, stamp = await asyncio.to_thread(_now, server)
    if not campaign.fighting:
        return HTMLResponse("")
    found = await server.advice_lane.run(request, solve.advice, campaign.fight, remember=True)
    return render(
        "fight/advice.html",
        advice=[(type(each).__name__, each, each.words()) for each in found],
        stamp=stamp,
        moment=moment_of(campaign, gm=True),
    )
