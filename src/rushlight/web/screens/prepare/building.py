"""The editor on the map. Its page is made whole from the dungeon's text after every edit."""

import asyncio
from typing import get_args
from urllib.parse import unquote, urlencode

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from rushlight.campaign import drafts
from rushlight.campaign.library import library_of, rulebook_for
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.delve.choosing import draft_of, site_of
from rushlight.delve.residents import band_words
from rushlight.dungeon import checks, mending
from rushlight.dungeon.appraisal import fight_in_room
from rushlight.dungeon.edits import path_to
from rushlight.dungeon.model import LONGEST, PLAIN_DANGER, Door, Dungeon, Relation
from rushlight.dungeon.placing import placed
from rushlight.render.fights import chance_words
from rushlight.render.maps import ink, sketch
from rushlight.solver.solve import odds
from rushlight.web.actions import BEFORE, LEADS_TO
from rushlight.web.forms import TheForm
from rushlight.web.pages import Facts, render
from rushlight.web.screens.delve.charts import digest_of
from rushlight.web.screens.pictures import kept_picture
from rushlight.web.screens.prepare import drafting
from rushlight.web.screens.prepare.dungeons import editor_url, party_of, seed_of, then
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/prepare/dungeons")

_SQUARES_ACROSS = 40  # a picture, until the GM says otherwise


def map_url(name: str, **more: object) -> str:
    return f"/prepare/dungeons/build?{urlencode({'name': name, **more})}"


for _name in ("draft-add", "draft-rename", "draft-open"):
    LEADS_TO[_name] = lambda _, name: map_url(str(name))
for _name in ("add", "remove", "room", "join", "turn"):
    BEFORE[f"build-{_name}"] = lambda _, form: lambda _, at: map_url(form.text("name"), at=at)


def _selected(dungeon: Dungeon, path: str) -> tuple[str, object]:
    """Its kind, and itself. An undo may have taken it away, and then it is the whole dungeon."""
    kind, _, which = path.partition("/")
    things: dict[str, dict[str, object]] = {
        "rooms": dict(dungeon.by_id),
        "passages": dict(dungeon.ways),
        "factions": {str(n): each for n, each in enumerate(dungeon.factions)},
        "figures": {str(n): each for n, each in enumerate(dungeon.figures)},
    }
    found = things.get(kind, {}).get(unquote(which))
    return (kind, found) if found else ("dungeon", dungeon)


def _facts(campaign: Campaign, dungeon: Dungeon, at: str, level: int | None) -> Facts:
    kind, thing = _selected(dungeon, at)
    if kind == "rooms":
        level = vars(thing)["level"]
    elif level is None:
        ends = (dungeon.by_id.get(vars(thing).get(end, "")) for end in ("from_", "to"))
        level = next((room.level for room in ends if room), dungeon.levels[0])
    assert level is not None
    shown, findings = placed(dungeon), checks.check(dungeon).findings
    library, game = library_of(campaign).reading(dict(dungeon.tables)), GAMES[campaign.game]
    return {
        "dungeon": shown,
        "level": level,
        "kind": kind,
        "thing": thing,
        "which": unquote(at.partition("/")[2]),
        "at": at if kind != "dungeon" else "",
        "ways": list(sketch.ways_on(shown, level)),
        "stairs": list(sketch.stairs_on(shown, level)),
        "findings": findings,
        "faulty": {room for each in findings if each.is_breach for room in each.rooms},
        "foes": list(library.known(game.schema.FOES)),
        "gear": game.pages.for_sheets(campaign)["gear_names"],
    }


@router.get("/build")
def page(request: Request, server: TheServer, form: TheForm) -> Response:
    with server.book.reading():
        campaign, name = server.book.campaign, form.text("name")
        if name not in campaign.drafts:
            return RedirectResponse("/prepare/dungeons", 303)
        try:
            dungeon = draft_of(campaign, name)
            if dungeon.game != campaign.game:
                raise Refusal("It is for the other game.")
        except Refusal:
            return RedirectResponse(editor_url(name), 303)
        return tab(
            request,
            "building",
            name=name,
            site=site_of(campaign, name),
            **_facts(campaign, dungeon, form.text("at"), form.maybe_number("level", -99, 99)),
            map_url=map_url,
            editor_url=editor_url,
            path_to=path_to,
            digest_of=digest_of,
            signs_of=sketch.signs_of,
            key_of=drafting.key_of,
            button_of=mending.button,
            square=ink.SQUARE,
            tints=[colour for colour, _ in ink.TINTS],
            plain_danger=PLAIN_DANGER,
            band_words=band_words,
            doors=get_args(Door),
            relations=get_args(Relation),
        )


def _fight(campaign: Campaign, name: str, room: str) -> Fight:
    dungeon = draft_of(campaign, name)
    if (party := party_of(campaign)) is None or room not in dungeon.by_id:
        raise Refusal("The odds appear once someone in the party is on their feet.")
    return fight_in_room(dungeon, dungeon.by_id[room], party)


@router.get("/odds")
async def chances(request: Request, server: TheServer, name: str, room: str) -> Response:
    fight = await asyncio.to_thread(_fight, server.book.campaign, name, room)
    found = await server.advice_lane.run(request, odds, fight, remember=True)
    wins, falls = (chance_words(found, each) for each in (found.holds, found.anyone_falls))
    return render(
        "prepare/shown.html",
        items=[f"The party wins {wins} of fair fights here, and someone falls in {falls}."],
    )


@router.post("/rework/{how}")
async def rework(how: str, request: Request, server: TheServer, form: TheForm) -> Response:
    """Mends one finding, rerolls one room, or stocks what is empty."""
    campaign, name = server.book.campaign, form.text("name")
    old, job = (
        drafts.text_of(campaign, name),
        drafting.Rework(how, form.text("which"), seed_of(form)),
    )
    text = await server.slow_lane.run(
        request, drafting.reworked, old, name, rulebook_for(campaign), job, party_of(campaign)
    )
    said = "There was nothing to do." if text == old else ""
    version = drafts.version_of(old)
    return await then(
        request,
        "draft-save",
        form,
        text=text,
        version=version,
        how="changed",
        said=said,
        anew=job.which if how == "reroll" else "",
    )


@router.post("/picture")
async def picture(request: Request, server: TheServer, form: TheForm) -> Response:
    id, across, down = await asyncio.to_thread(
        kept_picture, server.book, form.upload_bytes("picture")
    )
    h = min(max(round(_SQUARES_ACROSS * down / across), 1), LONGEST)
    return await then(request, "build-picture", form, id=id, w=str(_SQUARES_ACROSS), h=str(h))
