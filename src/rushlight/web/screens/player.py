"""A player's page, and the shared screen. Their templates are given the view and nothing else."""

import asyncio
from collections.abc import Callable
from typing import Any, cast, get_args

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import Response

from rushlight import marpg, oldschool
from rushlight.campaign.book import Book
from rushlight.campaign.card import Card
from rushlight.campaign.form import Form
from rushlight.campaign.marpg import sheet_renderer as marpg_sheets
from rushlight.campaign.oldschool import sheet_renderer as oldschool_sheets
from rushlight.campaign.player.actions import Player
from rushlight.campaign.player.view import fight_as_known, view_of
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick
from rushlight.dice.cups import faces_in
from rushlight.oldschool.combatant import ActionKind
from rushlight.render.fights import OUTCOMES, chance_words
from rushlight.solver.solve import odds, simplified
from rushlight.web import live
from rushlight.web.actions import done
from rushlight.web.forms import TheForm
from rushlight.web.guard import TheSeat
from rushlight.web.keys import Seat
from rushlight.web.pages import render
from rushlight.web.screens.delve.charts import chart_of, digest_of
from rushlight.web.screens.delve.surroundings import surroundings
from rushlight.web.screens.fight.oldschool import goal_in
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/seat/{secret}")


def _card(campaign: Any, sheet: Any) -> Card:
    lay_out = marpg_sheets.card if campaign.game == "marpg" else oldschool_sheets.card
    return lay_out(campaign, sheet)


def _shown(book: Book, seat: Seat) -> dict[str, Any]:
    """The view and the party's surroundings, with a digest that follows from them alone."""
    with book.reading():
        view, place = view_of(book, seat.characters, _card), surroundings(book.campaign)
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
            return _shown(book, still)["digest"] if still else None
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
    sides = {OUTCOMES[s]: chance_words(found, getattr(found, s)) for s in ("party", "foes")}
    return render("player/odds.html", chances=sides)


def _faces(form: Form) -> list[int]:
    return faces_in(form.text("faces"))


def _declare(player: Player, who: str, form: Form) -> None:
    action = oldschool.Action(
        cast(ActionKind, pick(form.text("kind"), get_args(ActionKind), "action")),
        form.text("what"),
        tuple(form.texts("target")),
        form.text("damage"),
        form.flag("concentrates"),
        form.text("fast_draw"),
    )
    player.declare(who, action)


def _goal(player: Player, who: str, form: Form) -> None:
    player.propose(who, goal_in(form))


def _split(player: Player, who: str, form: Form) -> None:
    match pick(form.text("how"), ("evenly", "order", "agreed"), "split"):
        case "evenly":
            player.propose(who, oldschool.Evenly())
        case "order":
            player.propose(who, oldschool.InOrder(tuple(form.texts("first"))))
        case _:
            most = limits.SIDE * limits.DIE
            shares = {name: form.number(f"share:{name}", 0, most) for name in form.each("share")}
            player.propose(who, oldschool.Agreed(shares))


def _turn(player: Player, who: str, form: Form) -> None:
    match pick(form.text("deed"), ("attack", "pass", "flee"), "deed"):
        case "attack":
            player.take_turn(who, marpg.Attack(form.text("victim")), _faces(form))
        case "pass":
            player.take_turn(who, marpg.Pass(form.text("text")))
        case _:
            form.require_blank("text", why="fleeing takes the whole turn")
            player.take_turn(who, marpg.Flee())


_ANSWERS: dict[str, Callable[[Player, str, Form], None]] = {
    "declare": _declare,
    "goal": _goal,
    "split": _split,
    "turn": _turn,
    "roll": lambda player, who, form: player.roll(who, _faces(form)),
    "defend": lambda player, who, form: player.defend(who, form.text("defence"), _faces(form)),
}


@router.post("/do/{name}")
async def answer(
    name: str, request: Request, server: TheServer, seat: TheSeat, form: TheForm
) -> Response:
    if name not in _ANSWERS:
        raise HTTPException(404, "There is no such action.")

    def perform(book: Book) -> list[str]:
        with book.act() as act:
            player = Player(act, seat.characters, form.text("moment"))
            _ANSWERS[name](player, form.text("who"), form)
        server.keep()
        told = [e.public for e in act.entries if e.public and e.kind != "heading"]
        return told or ["Put to the GM."] * (name in ("goal", "split"))

    try:
        return done(request, await asyncio.to_thread(perform, server.book))
    finally:
        server.announce()
