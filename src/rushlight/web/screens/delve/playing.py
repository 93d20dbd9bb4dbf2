"""A delve under way. Alone, its page is given only what the party knows."""

import asyncio
from collections.abc import Sequence

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import HTMLResponse, Response

from rushlight.campaign import adventures, contacts, pressure
from rushlight.campaign.book import Line
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.form import Form
from rushlight.campaign.oracle import CHANCES
from rushlight.campaign.player_view import view_of
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.delve import meetings, moves, ploys, residents, rulings
from rushlight.delve.exit_names import exit_names
from rushlight.delve.party_view import outlook
from rushlight.delve.running import risk_of
from rushlight.delve.scene import Scene
from rushlight.dungeon.goals import lack_of
from rushlight.web.actions import BEFORE, LEADS_TO, LeadsTo
from rushlight.web.forms import TheForm
from rushlight.web.pages import gm_page
from rushlight.web.screens.delve import choosing
from rushlight.web.screens.delve.charts import chart_of, digest_of
from rushlight.web.screens.delve.menu import menu_of
from rushlight.web.screens.fight import odds_of
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/delve")

_STORY_LINES = 200
_STORY_ROUNDS = 2


def _situation(campaign: Campaign) -> str:
    """Differs whenever a button could mean something else. A note or a mark does not change it."""
    offered = moves.moves(campaign) if campaign.delve else ()
    moment = moment_of(campaign, gm=True)
    delve = campaign.delve and replace(campaign.delve, marks={})
    return digest_of(delve, campaign.minute, campaign.party, moment, offered)


def _story(lines: Sequence[Line]) -> list[Line]:
    """What the last action brought about, less its dice and what the page says already."""
    fresh = [line for line in lines if line.step == lines[-1].step]
    while places := [n for n, line in enumerate(fresh) if line.topic == "place"]:
        if fresh.pop(places[-1]).kind == "heading":  # the room that the party is in now
            break
    rounds = [n for n, line in enumerate(fresh) if line.topic == "round"]
    if not rounds:
        return fresh
    # Of a long fight only the end is told here. The journal has it all.
    first = rounds[-_STORY_ROUNDS] if len(rounds) > _STORY_ROUNDS else 0
    return [line for line in fresh[first:] if line.kind != "detail"]


@router.get("")
def page(request: Request, server: TheServer, form: TheForm) -> Response:
    with (book := server.book).reading():
        if (campaign := book.campaign).delve is None:
            return choosing.shelf(request, server, form)
        alone, seen, scene = campaign.solo, outlook(campaign), Scene.of(campaign)
        view, players = view_of(book, ()), alone or form.flag("players")
        facts = {
            "seen": seen,
            "menu": menu_of(seen),
            "situation": _situation(campaign),
            "story": _story(book.journal(public=True, last=_STORY_LINES)),
            "party": view.party,
            "fight": view.fight,
            "chart": chart_of(book, players=players, for_phone=False),
            "players": players,
            "risk": risk_of(campaign, seen.moves) if alone else "",
            "savings": scene.game.downtime.worth_saving_for(campaign),
            "asks_why": seen.dungeon in adventures.wanting_reasons(campaign),
            "contacts": contacts.within_reach(campaign),
        }
        if alone:
            ideas = {"aims": ploys.aims(scene), "likelihoods": list(CHANCES)}
            return gm_page(request, "delve/delve.html", **facts, **ideas)
        own = {"scene": scene, "rulings": rulings, "lack": lack_of(scene.dungeon)}
        own |= {"coming": pressure.next_stage(scene.dungeon, scene.site)}
        own |= {"exit_names": exit_names, "band_words": residents.band_words}
        return gm_page(request, "delve/gm.html", **facts, **own)


@router.get("/map.svg")
def map_(server: TheServer, form: TheForm) -> Response:
    with (book := server.book).reading():
        players = book.campaign.solo or form.flag("players")
        chart = chart_of(book, players=players, for_phone=form.flag("phone"))
    if chart:
        return chart.sent()
    raise HTTPException(404, "There is no map yet.")


@router.get("/odds")
async def odds(request: Request, server: TheServer) -> Response:
    campaign = await asyncio.to_thread(lambda: server.book.campaign)
    if campaign.delve is None or campaign.solo:
        return HTMLResponse("")
    fight = await asyncio.to_thread(meetings.fight_at_hand, campaign)
    return await odds_of(request, campaign, fight) if fight else HTMLResponse("")


def _as_shown(before: Campaign, form: Form) -> LeadsTo:
    """An action is refused unless things stand as its page showed them."""
    if form.text("situation") != _situation(before):
        raise Refusal("The delve has moved on, so that was not done. Look again.")

    def next_page(after: Campaign, result: object) -> str | None:
        """A fresh page starts at its top, where the story is. Errands at home keep their place."""
        if after.fighting and not before.fighting and not after.solo:
            return "/fight"
        stay = {(c.delve.site, Scene.of(c).adventure.outcome) for c in (before, after) if c.delve}
        if len(stay) == 1 and all(c.delve and c.delve.room is None for c in (before, after)):
            return None
        return "/delve?players=1" if form.flag("players") else "/delve"

    return next_page


BEFORE.update(
    dict.fromkeys(("delve-move", "delve-decide", "delve-rule", "delve-try", "delve-end"), _as_shown)
)
LEADS_TO["delve-carry-on"] = lambda campaign, result: "/fight" if campaign.fighting else "/delve"
