"""A player's page, and the shared screen. Their templates are given the view and nothing else."""

import asyncio

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import Response

from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.book import Book
from rushlight.campaign.player_view import fight_as_known, view_of
from rushlight.core.errors import Refusal
from rushlight.render.fights import OUTCOMES, chance_words
from rushlight.solver.solve import odds, simplified
from rushlight.web import live
from rushlight.web.actions import done
from rushlight.web.forms import TheForm
from rushlight.web.guard import TheSeat
from rushlight.web.keys import Seat
from rushlight.web.pages import Facts, render
from rushlight.web.screens.delve.charts import chart_of, digest_of
from rushlight.web.screens.delve.surroundings import surroundings
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/seat/{secret}")


def _shown(book: Book, seat: Seat) -> Facts:
    """The view and the party's surroundings, with a digest that follows from them alone."""
    with book.reading():
        view, place = view_of(book, seat.characters), surroundings(book.campaign)
    digest = digest_of(view.digest, place) if place else view.digest
    return {"view": view, "place": place, "digest": digest}


@router.get("")
def page(server: TheServer, seat: TheSeat) -> Response:
    return render("player/page.html", here=f"/seat/{seat.secret}", **_shown(server.book, seat))


@router.get("/map.svg")
def map_(server: TheServer, _: TheSeat) -> Response:
    if chart := chart_of(server.book.campaign, players=True):
        return chart.sent()
    raise HTTPException(404, "There is no map yet.")


@router.get("/live")
def events(server: TheServer, seat: TheSeat) -> Response:
    def stamp() -> str | None:
        book = server.book
        try:
            still = server.keys.seat(book.id, seat.secret)
            return str(_shown(book, still)["digest"]) if still else None
        except Refusal:
            return "unreadable"

    return live.stream(server, stamp)


@router.get("/odds")
async def chances(request: Request, server: TheServer, _: TheSeat) -> Response:
    campaign = await asyncio.to_thread(lambda: server.book.campaign)
    if not (campaign.fighting and campaign.encounter and campaign.encounter.odds_shown):
        raise HTTPException(403, "The GM is not showing the odds.")
    try:
        found = await server.live_lane.run(
            request, odds, simplified(fight_as_known(campaign)), remember=True
        )
    except Refusal:
        # Its words are for the GM, and may name anyone.
        raise Refusal("The odds cannot be worked out just now.") from None
    sides = {
        OUTCOMES["party"]: chance_words(found, found.party),
        OUTCOMES["foes"]: chance_words(found, found.foes),
        **({OUTCOMES["fled"]: chance_words(found, found.fled)} if found.fled else {}),
    }
    return render("player/odds.html", chances=sides)


@router.post("/do/{name}")
async def answer(
    name: str, request: Request, server: TheServer, seat: TheSeat, form: TheForm
) -> Response:
    if name not in ACTIONS or "seat" not in ACTIONS[name].by:
        raise HTTPException(404, "There is no such action.")

    def perform(book: Book) -> list[str]:
        with book.act() as act:
            act.seat = seat.characters
            ACTIONS[name].perform(act, form, from_page=True)
        server.keep()
        told = [e.public for e in act.entries if e.public and e.kind != "heading"]
        return told or [notice.text for notice in act.notices if notice.concern == "proposal"]

    try:
        return done(request, await asyncio.to_thread(perform, server.book))
    finally:
        server.announce()
