"""A player makes a character, and learns what a point would be worth to one."""

import asyncio

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.act import Act
from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.form import Form
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.known import as_known_to
from rushlight.campaign.lookups import CHARACTER
from rushlight.campaign.requests import permitted
from rushlight.campaign.state import Campaign, Player
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.dice.cups import SeededCup
from rushlight.narration.words import percent
from rushlight.solver.worth import advise
from rushlight.web.forms import TheForm
from rushlight.web.guard import ThePlayer, TheSeat
from rushlight.web.pages import render
from rushlight.web.screens.party.creating import form_facts, previewed
from rushlight.web.screens.player.acting import do
from rushlight.web.screens.player.playing import shown
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/seat/{secret}")


@router.get("/new")
def new(server: TheServer, seat: TheSeat, player: ThePlayer) -> Response:
    with server.book.reading():
        known = as_known_to(server.book.campaign, player)
        return render(
            "player/new.html", game=known.game, **form_facts(known), **shown(server, seat)
        )


def _as_declared(campaign: Campaign, form: Form) -> Form:
    declared = GAMES[campaign.game].creation_screen.as_declared(form)
    return permitted(ACTIONS[f"sheet-create-{campaign.game}"], declared)


@router.post("/new")
async def create(request: Request, server: TheServer, seat: TheSeat, form: TheForm) -> Response:
    game = server.book.campaign.game
    declared = GAMES[game].creation_screen.as_declared(form)
    return await do(f"sheet-create-{game}", request, server, seat, declared)


@router.post("/new/preview")
def preview(server: TheServer, player: ThePlayer, form: TheForm) -> Response:
    known = as_known_to(server.book.campaign, player)
    return previewed(Act(known, SeededCup(0), seat=player), _as_declared(known, form))


def _against_a_double(campaign: Campaign, player: Player, name: str) -> Fight:
    """A measure that needs no foe, and so tells nothing of any."""
    known, rules = as_known_to(campaign, player), rules_of(campaign)
    sheet = known.sheet(CHARACTER.by(Act(known, SeededCup(0), seat=player), name))
    fresh = replace(rules.combatant_of(known, sheet).with_wounds(0), orders=())
    double = replace(fresh, name=f"Not {sheet.name}", given_id="", side="foes")
    return rules.new_fight(known, (fresh, double), None)


@router.get("/worth")
async def worth(request: Request, server: TheServer, player: ThePlayer, who: str) -> Response:
    fight = await asyncio.to_thread(lambda: _against_a_double(server.book.campaign, player, who))
    found = await server.advice_lane.run(request, advise, fight, remember=True)
    (worths,) = found.worths.values()
    shown = (each for each in worths if each.odds and (each.gain or each.name in ("hp", "power")))
    chances = {each.name: percent(each.odds.party) for each in shown if each.odds}
    return render("player/worth.html", now=percent(found.now.party), chances=chances)
