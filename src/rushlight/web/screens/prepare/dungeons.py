"""The campaign's dungeons, and their text view."""

import asyncio
from contextlib import suppress
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, Response

from rushlight.campaign import drafts
from rushlight.campaign.form import Form
from rushlight.campaign.library import rulebook_for
from rushlight.campaign.lining_up import lined_up
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.delve import following
from rushlight.delve.choosing import drafted
from rushlight.dungeon.generator import FEWEST_ROOMS, MOST_ROOMS
from rushlight.dungeon.importers import IMPORT_BYTES
from rushlight.files.library import Library
from rushlight.files.rulebooks import Rulebook
from rushlight.render.maps.pictured import printed_pictures
from rushlight.web.actions import do
from rushlight.web.downloads import download
from rushlight.web.forms import TheForm
from rushlight.web.pages import render
from rushlight.web.screens.prepare import drafting
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer, server_of

router = APIRouter(prefix="/prepare/dungeons")

_MOST_SEED = 999_999_999


def editor_url(name: str) -> str:
    return f"/prepare/dungeons/edit?{urlencode({'name': name})}"


def party_of(campaign: Campaign) -> Fight | None:
    fight = lined_up(campaign, [])
    return fight if fight.combatants else None


def _text(campaign: Campaign, form: Form) -> str:
    """As it stands in the editor, saved or not."""
    return form.long_text("text") or drafts.text_of(campaign, form.text("name"))


def seed_of(form: Form) -> int:
    """Drawn from the form and its stamp, so that a double tap makes the same dungeon, once."""
    typed = form.maybe_number("seed", 0, _MOST_SEED)
    return int(form.digest(), 16) % 10**6 if typed is None else typed


async def then(request: Request, name: str, form: Form, /, **found: str) -> Response:
    """Takes an action with what has been made or found for it, which a second tap might change."""
    pairs = [*form.pairs, *found.items(), ("as_sent", form.digest())]
    return await do(name, request, server_of(request), Form(pairs))


@router.get("")
def shelf(request: Request) -> Response:
    return tab(
        request,
        "dungeons",
        limits=limits,
        rooms=(FEWEST_ROOMS, MOST_ROOMS),
        most_seed=_MOST_SEED,
        import_bytes=IMPORT_BYTES,
    )


@router.get("/edit")
def editor(request: Request, server: TheServer, form: TheForm) -> Response:
    # A dungeon that has gone still has its page, so that what is typed there is not swept away.
    with server.book.reading():
        text = server.book.campaign.drafts.get(name := form.text("name"), "")
        return tab(request, "dungeon", name=name, text=text, version=drafts.version_of(text))


@router.post("/preview")
async def preview(request: Request, server: TheServer, form: TheForm) -> Response:
    campaign, lane = server.book.campaign, server.slow_lane
    ours = rulebook_for(campaign)
    name, text, players = form.text("name"), form.long_text("text"), form.text("view") == "players"
    saved, survey, fault, appraisal = campaign.drafts.get(name, ""), None, "", None
    try:
        survey = await lane.run(request, drafting.survey, text, name, ours, players, remember=True)
        if form.text("view") == "odds":
            if (party := party_of(campaign)) is None:
                raise Refusal("Nobody in the party is present and on their feet.")
            appraisal = await lane.run(
                request, drafting.appraised, text, name, ours, party, remember=True
            )
    except Refusal as refusal:
        fault = str(refusal)
    if (stale := survey is None) and saved != text:
        with suppress(Refusal):
            survey = await lane.run(
                request, drafting.survey, saved, name, ours, players, remember=True
            )
    facts = {"survey": survey, "fault": fault, "stale": stale, "appraisal": appraisal}
    return render(
        "prepare/survey.html",
        edited=saved != text,
        reference=form.text("view") == "reference",
        example=GAMES[campaign.game].schema.EXAMPLE,
        **facts,
    )


@router.post("/generate")
async def generate(request: Request, server: TheServer, form: TheForm) -> Response:
    campaign, rooms = server.book.campaign, form.number("rooms", FEWEST_ROOMS, MOST_ROOMS)
    party = party_of(campaign) if form.flag("tuned") else None
    ours = rulebook_for(campaign) if form.flag("own") else Rulebook(Library(campaign.game))
    name, text = await server.slow_lane.run(
        request,
        drafting.generated,
        rooms,
        seed_of(form) if form.text("seed") else following.unlike_the_rest(campaign, seed_of(form)),
        form.maybe_number("levels", 1, 9),
        party,
        ours,
        following.setting_of(campaign),
    )
    return await then(request, "draft-add", form, name=name, text=text)


@router.post("/template")
async def begin(request: Request, server: TheServer, form: TheForm) -> Response:
    name, text = form.text("name", "The Old Cellar"), drafting.template(server.book.campaign.game)
    return await then(request, "draft-add", form, name=name, text=text)


@router.post("/upload")
async def upload(request: Request, server: TheServer, form: TheForm) -> Response:
    name, text = await server.slow_lane.run(
        request, drafting.uploaded, *form.upload("upload"), server.book.campaign.game
    )
    return await then(request, "draft-add", form, name=name[: limits.NAME_LENGTH], text=text)


@router.post("/fix")
async def fix(request: Request, server: TheServer, form: TheForm) -> Response:
    text, said = await server.slow_lane.run(
        request,
        drafting.fixed,
        form.long_text("text"),
        form.text("name"),
        rulebook_for(server.book.campaign),
    )
    return await then(request, "draft-save", form, text=text, how="fixed", said="\n".join(said))


@router.post("/stock")
async def stock(request: Request, server: TheServer, form: TheForm) -> Response:
    old, party = form.long_text("text"), party_of(server.book.campaign)
    text = await server.slow_lane.run(
        request,
        drafting.stocked,
        old,
        form.text("name"),
        rulebook_for(server.book.campaign),
        seed_of(form),
        party,
    )
    said = "There was nothing left to fill." if text == old else ""
    return await then(request, "draft-save", form, text=text, how="stocked", said=said)


@router.get("/print")
@router.post("/print")
async def print_(request: Request, server: TheServer, form: TheForm) -> Response:
    campaign, name = server.book.campaign, form.text("name")
    party = party_of(campaign) if form.flag("odds") else None
    text, players = _text(campaign, form), form.flag("players")
    dungeon = await asyncio.to_thread(drafted, text, name, rulebook_for(campaign))
    pictures = await asyncio.to_thread(printed_pictures, server.book, dungeon, players=players)
    return HTMLResponse(
        await server.slow_lane.run(request, drafting.printed, dungeon, players, party, pictures)
    )


@router.post("/print/waiting")
def waiting_to_print(form: TheForm) -> Response:
    """A new tab would stay blank for as long as the odds of every room take."""
    return render(
        "prepare/waiting_to_print.html", name=form.text("name"), text=form.long_text("text")
    )


@router.get("/download")
@router.post("/download")
def file(server: TheServer, form: TheForm) -> Response:
    campaign, name = server.book.campaign, form.text("name")
    text = drafting.downloaded(_text(campaign, form), name, rulebook_for(campaign))
    return download(text, name, "toml")
