"""A player's page, and the shared screen. Their templates are given the view and nothing else."""

import asyncio

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import JSONResponse, Response

from rushlight.campaign.player_view import fight_as_known, view_of
from rushlight.core.errors import Refusal
from rushlight.delve.marks import by_key
from rushlight.render.fights import OUTCOMES
from rushlight.solver.solve import simplified
from rushlight.web import live
from rushlight.web.actions import is_scripted
from rushlight.web.guard import NO_SEAT, NotYet, TheSeat, require_player, require_seat
from rushlight.web.keys import Seat
from rushlight.web.live_odds import live_odds
from rushlight.web.pages import Facts, panel, render
from rushlight.web.screens.delve.charts import chart_of, digest_of
from rushlight.web.screens.delve.surroundings import surroundings
from rushlight.web.screens.player.own_sheets import own_of
from rushlight.web.server_state import ServerState, TheServer

router = APIRouter(prefix="/seat/{secret}")

_NOT_YET = {
    "away": "The GM has not opened your campaign yet. This page will follow by itself.",
    "waiting": "The GM has been asked to let you in. This page will follow by itself.",
}


def shown(server: ServerState, seat: Seat) -> Facts:
    """All that the seat is shown, with a digest that follows from that alone.

    The stream and the page both ask after every action, so the last answer is kept.
    """
    with (book := server.book).reading():
        player = require_player(seat, server)
        when, facts = server.shown.get(seat.id, (None, {}))
        if when != (now := (book.stamp, seat, player)):
            view, place = view_of(book, player.characters), surroundings(book)
            own = None if seat.watches else own_of(book.campaign, player)
            facts = {"view": view, "place": place, "own": own}
            facts |= {"digest": digest_of(facts), "here": f"/seat/{seat.secret}"}
            server.shown[seat.id] = now, facts
    return facts


@router.get("")
def page(server: TheServer, seat: TheSeat) -> Response:
    return render("player/page.html", by_key=by_key, panel=panel, **shown(server, seat))


def not_yet(request: Request, error: Exception) -> Response:
    assert isinstance(error, NotYet)
    if is_scripted(request):
        return JSONResponse({"error": _NOT_YET[error.reason]}, 403)
    here = f"/seat/{request.path_params['secret']}"
    words = _NOT_YET[error.reason]
    return render("player/waiting.html", 403, here=here, digest=error.reason, words=words)


@router.get("/map.svg")
def map_(server: TheServer, seat: TheSeat) -> Response:
    if chart := chart_of(server.book, players=True, for_phone=not seat.watches):
        return chart.sent()
    raise HTTPException(404, "There is no map yet.")


@router.get("/live")
def events(server: TheServer, secret: str, browser: str = "") -> Response:
    def stamp() -> str | None:
        try:
            return str(shown(server, require_seat(secret, server))["digest"])
        except NotYet as state:
            return state.reason
        except HTTPException:
            return None
        except Refusal:
            return "unreadable"

    if not server.keys.knows(secret):
        raise HTTPException(403, NO_SEAT)
    return live.stream(server, stamp, browser)


@router.get("/odds")
async def chances(request: Request, server: TheServer, _: TheSeat) -> Response:
    campaign = await asyncio.to_thread(lambda: server.book.campaign)
    if not (campaign.fighting and campaign.encounter and campaign.encounter.odds_shown):
        raise HTTPException(403, "The GM is not showing the odds.")
    try:
        shown = await live_odds(request, simplified(fight_as_known(campaign)))
    except Refusal:
        # Its words are for the GM, and may name anyone.
        raise Refusal("The odds cannot be worked out just now.") from None
    found, words = shown.odds, shown.words
    sides = {
        OUTCOMES["party"]: words(found.party),
        OUTCOMES["foes"]: words(found.foes),
        **({OUTCOMES["fled"]: words(found.fled)} if found.fled else {}),
    }
    return render("player/odds.html", chances=sides, finer=shown.finer)
