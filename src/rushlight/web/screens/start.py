"""Starting a campaign, opening one, or bringing back one whose file is lost."""

import os.path
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from rushlight.campaign.book import (
    Book,
    Newer,
    Unreadable,
    backups,
    fault_in,
    restore,
    restored_words,
)
from rushlight.campaign.form import Form
from rushlight.core.errors import Refusal, pick
from rushlight.core.games import GAMES
from rushlight.core.sides import GameName
from rushlight.files.fields import clean_name
from rushlight.web.actions import done
from rushlight.web.demo import demo_book
from rushlight.web.folders import free_path
from rushlight.web.forms import TheForm
from rushlight.web.pages import render
from rushlight.web.server_state import ServerState, TheServer

router = APIRouter()


def recovery_url(path: Path) -> str:
    return f"/start?{urlencode({'path': path.absolute()})}"


def _path(form: Form) -> Path:
    typed = form.text("path").strip('"')
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises for ~nobody)


def _is_open(server: ServerState, path: Path) -> bool:
    book = server.opened
    return bool(book and book.path and book.path.absolute() == path.absolute())


@router.get("/start")
def start(server: TheServer, form: TheForm) -> Response:
    stamp = server.stamp  # taken first, so that a change while the page is made is not missed
    campaign, lost = None, _path(form) if form.text("path") else server.lost
    if server.opened:
        try:
            campaign = server.opened.campaign
        except Refusal:
            lost = lost or server.opened.path
    with server.restoring:
        fault = fault_in(lost) if lost else None
        if lost and not fault:  # it has been put back
            if server.lost and server.lost.absolute() == lost.absolute():
                server.open(Book.open(lost))
            if _is_open(server, lost):
                return RedirectResponse("/", 303)
            lost = None
    return render(
        "start.html",
        recent=server.keys.recent(),
        folder=server.folder,
        campaign=campaign,
        stamp=stamp,
        lost=lost,
        fault=fault,
        is_newer=isinstance(fault, Newer),
        is_damaged=isinstance(fault, Unreadable),
        is_gone=lost is not None and not os.path.lexists(lost),
        backups=backups(lost) if lost else [],
    )


def _game(form: Form) -> GameName:
    return pick(form.text("game"), GAMES, "game")


@router.post("/start/new")
def new(request: Request, server: TheServer, form: TheForm) -> Response:
    name = clean_name(form.text("name"))
    server.open(Book.create(free_path(server.folder, name), GAMES[_game(form)].new_campaign(name)))
    return done(request, go="/party")


@router.post("/start/open")
def reopen(request: Request, server: TheServer, form: TheForm) -> Response:
    try:
        server.open(Book.open(path := _path(form)))
    except Unreadable as fault:
        if not backups(path):
            raise
        return done(request, notices=[str(fault)], go=recovery_url(path))
    return done(request, go="/")


@router.post("/start/restore")
def bring_back(request: Request, server: TheServer, form: TheForm) -> Response:
    path = _path(form)
    with server.restoring:
        # Windows does not let a file be replaced while it is open.
        if server.opened and _is_open(server, path):
            book, server.opened, server.lost = server.opened, None, path
            book.close()
        try:
            back = restore(path, form.text("backup") or None, force=form.flag("force"))
        finally:
            with suppress(Refusal):
                server.open(Book.open(path))
    return done(request, notices=[restored_words(back)], go="/")


@router.post("/start/demo")
def demo(request: Request, server: TheServer, form: TheForm) -> Response:
    server.open(demo_book(_game(form)))
    return done(request, go="/")
