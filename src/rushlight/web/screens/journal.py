"""The journal, and the campaign's exports and backups."""

import asyncio
from itertools import groupby

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.book import Book, Line, export_json, import_json, restore, restored_words
from rushlight.campaign.evenings import sifted
from rushlight.campaign.form import Form
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.core.time_units import DAY
from rushlight.render.journal import journal_markdown
from rushlight.web.actions import done
from rushlight.web.downloads import download
from rushlight.web.folders import free_path
from rushlight.web.forms import TheForm
from rushlight.web.pages import gm_page
from rushlight.web.server_state import TheServer

router = APIRouter()

PAGE_LINES = 150


def _lines(book: Book, form: Form, last: int | None = None) -> list[Line]:
    """Those that the form asks for: at least the `last` of them."""
    brief, sought, evening = form.flag("brief"), form.text("find"), _evening(form)
    public = form.flag("public") or book.campaign.solo
    lines = book.journal(public=public, last=None if brief or sought or evening else last)
    return sifted(lines, brief=brief, find=sought, evening=evening)


def _evening(form: Form) -> int | None:
    return form.maybe_number("evening", 1, limits.AMOUNT)


@router.get("/journal")
def journal(request: Request, server: TheServer, form: TheForm) -> Response:
    """Page 1 is the newest."""
    page = form.maybe_number("page", 1, limits.AMOUNT) or 1
    with (book := server.book).reading():
        lines = _lines(book, form, page * PAGE_LINES + 1)
        page = min(page, max(-(-len(lines) // PAGE_LINES), 1))
        end = len(lines) - (page - 1) * PAGE_LINES
        shown = lines[max(end - PAGE_LINES, 0) : end]
        return gm_page(
            request,
            "journal/journal.html",
            days=[list(day) for _, day in groupby(shown, lambda line: line.minute // DAY)],
            page=page,
            has_earlier=end > PAGE_LINES,
            view={key: form.text(key) for key in ("find", "brief", "public", "every", "evening")},
            evenings=book.recaps(public=form.flag("public") or book.campaign.solo),
            backups=book.backups(),
        )


@router.get("/journal/markdown")
def markdown(server: TheServer, form: TheForm) -> Response:
    with (book := server.book).reading():
        campaign, lines = book.campaign, _lines(book, form)
    name = f"{campaign.name} {'players' if form.flag('public') else 'gm'}"
    return download(journal_markdown(campaign, lines), name, "md")


@router.get("/journal/export")
def export(server: TheServer) -> Response:
    return download(export_json(server.book), server.book.campaign.name, "json")


@router.post("/journal/import")
def import_(request: Request, server: TheServer, form: TheForm) -> Response:
    source, text = form.upload("file")
    path = free_path(server.folder, source.removesuffix(".json"))
    server.open(import_json(text, source, path))
    return done(request, [f"Imported into {path}."], go="/journal")


@router.post("/journal/backup")
def back_up(request: Request, server: TheServer) -> Response:
    return done(request, [f"Backed up to {server.book.back_up().path}."])


@router.post("/journal/restore")
async def bring_back(request: Request, server: TheServer, form: TheForm) -> Response:
    if server.book.path is None:
        raise Refusal("This campaign has no file, so it has no backups.")
    back = await asyncio.to_thread(restore, server.book.path, form.text("backup"))
    server.announce()
    return done(request, notices=[restored_words(back)])
