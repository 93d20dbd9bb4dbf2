"""A delve under way. Alone, its page is given only what the party knows."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import HTMLResponse, Response

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.book import Line
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.form import Form
from rushlight.campaign.player_view import view_of
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.delve import expedition, moves, residents, rulings, turn_loop
from rushlight.delve.exploring import exit_words
from rushlight.delve.party_view import outlook
from rushlight.delve.scene import Scene
from rushlight.dice.cups import RealCup
from rushlight.web.actions import Handler, action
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


def _situation(campaign: Any) -> str:
    """Differs whenever a button could mean something else. A note does not change it."""
    offered = moves.moves(campaign) if campaign.delve else ()
    moment = moment_of(campaign, gm=True)
    return digest_of(campaign.delve, campaign.minute, campaign.party, moment, offered)


def _scene(campaign: Any) -> Scene:
    return Scene(Act(campaign, RealCup(())))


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
        alone, seen = campaign.solo, outlook(campaign)
        view, players = view_of(book, ()), alone or form.flag("players")
        facts = {
            "seen": seen,
            "menu": menu_of(seen),
            "situation": _situation(campaign),
            "story": _story(book.journal(public=True, last=_STORY_LINES)),
            "party": view.party,
            "fight": view.fight,
            "chart": chart_of(campaign, players=players),
            "players": players,
        }
        if alone:
            return gm_page(request, "delve/delve.html", **facts)
        words = {"exit_words": exit_words, "band_words": residents.band_words}
        return gm_page(request, "delve/gm.html", scene=_scene(campaign), **facts, **words)


@router.get("/map.svg")
def map_(server: TheServer, form: TheForm) -> Response:
    campaign = server.book.campaign
    if chart := chart_of(campaign, players=campaign.solo or form.flag("players")):
        return chart.sent()
    raise HTTPException(404, "There is no map yet.")


@router.get("/odds")
async def odds(request: Request, server: TheServer) -> Response:
    campaign = await asyncio.to_thread(lambda: server.book.campaign)
    if campaign.delve is None or campaign.solo:
        return HTMLResponse("")
    if not ((scene := _scene(campaign)).residents() and scene.able):
        return HTMLResponse("")
    allies = residents.mustered(scene.denizens(scene.delve.escort), "party").values()
    foes = residents.mustered(scene.residents(), "foes", [ally.name for ally in allies]).values()
    return await odds_of(request, encounter.lined_up(campaign, [*allies, *foes]))


def _next_page(before: Any, after: Any, *, players: bool) -> str | None:
    """A fresh page starts at its top, where the story is. Errands at home keep their place."""
    if after.fighting and not before.fighting and not after.solo:
        return "/fight"
    if all(each.delve and each.delve.room is None for each in (before, after)):
        return None
    return "/delve?players=1" if players else "/delve"


def _delve_action(name: str) -> Callable[[Handler], Handler]:
    """Registers `delve-NAME`, which is refused unless things stand as its page showed them."""

    def register(handler: Handler) -> Handler:
        def guarded(act: Act[Any], form: Form) -> str | None:
            if form.text("situation") != _situation(act.campaign):
                raise Refusal("The delve has moved on, so that was not done. Look again.")
            before = act.campaign
            handler(act, form)
            return _next_page(before, act.campaign, players=form.flag("players"))

        return action(f"delve-{name}")(guarded)

    return register


@_delve_action("move")
def _move(act: Act[Any], form: Form) -> None:
    moves.make(act, form.text("move"))


@_delve_action("decide")
def _decide(act: Act[Any], form: Form) -> None:
    turn_loop.decide(act, form.text("answer"))


@_delve_action("rule")
def _rule(act: Act[Any], form: Form) -> None:
    effects = rulings.Effects(
        minutes=form.maybe_number("minutes", 0, limits.HP) or 0,
        hurt=form.text("hurt") or None,
        damage=form.maybe_number("damage") or 0,
        mood=form.maybe_number("mood", -6, 6) or 0,
        stance=form.text("stance") or None,
        send=form.text("send") or None,
        reveal=form.flag("reveal"),
        take=form.flag("take"),
        move=form.text("move") or None,
        wanderers=form.flag("wanderers"),
        heal=form.maybe_number("heal") or 0,
        disarm=form.text("disarm") or None,
        conceal=form.flag("conceal"),
        befriend=form.flag("befriend"),
    )
    rulings.rule(act, form.text("text"), effects)


@_delve_action("end")
def _end(act: Act[Any], form: Form) -> None:
    expedition.end(act)


@action("delve-carry-on")
def _carry_on(act: Act[Any], form: Form) -> str:
    """The way back from the Fight screen. With nothing left to settle, it changes nothing."""
    act.label = "The delve goes on."
    turn_loop.carry_on(Scene(act))
    return "/fight" if act.campaign.fighting else "/delve"
