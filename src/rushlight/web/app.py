"""Puts the table's routes together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, Depends, FastAPI, Request
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.staticfiles import StaticFiles

from rushlight.campaign.book import Unreadable
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.modules import modules_in
from rushlight.web import actions, live
from rushlight.web.guard import Guard, NotYet, require_gm
from rushlight.web.pages import render
from rushlight.web.screens import (
    delve,
    fight,
    journal,
    party,
    pictures,
    player,
    prepare,
    seats,
    start,
    town,
    world,
)
from rushlight.web.screens.start import recovery_url
from rushlight.web.server_state import NoCampaign, ServerState, TheServer, server_of

_STATIC_KINDS = (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg"))


def gm_screens() -> list[APIRouter]:
    shared = (start, fight, delve, party, town, world, journal, prepare, pictures, seats)
    modules = (*shared, *modules_in(*(f"rushlight.web.{game}" for game in GAMES)))
    return [vars(module)["router"] for module in modules if "router" in vars(module)]


def create_app(server: ServerState) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        watching = asyncio.create_task(server.watch())
        yield
        server.closing = True
        await watching
        server.close()

    # Windows may have registered these as something else, which a browser would then refuse.
    for media_type, ending in _STATIC_KINDS:
        mimetypes.add_type(media_type, ending)
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.server = server
    for router in (_router, actions.router, *gm_screens()):
        app.include_router(router, dependencies=[Depends(require_gm)])
    for router in player.ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(packages=[("rushlight.web", "static")]))
    for kind in (Refusal, HTTPException, NoCampaign, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(NotYet, player.playing.not_yet)
    app.add_middleware(Guard, server=server)
    return app


_router = APIRouter()


@_router.get("/live")
def _live(server: TheServer, browser: str = "") -> Response:
    return live.stream(server, lambda: server.gm_stamp or "none", browser)


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, NoCampaign):
        return RedirectResponse("/start", 303)
    if isinstance(error, Unreadable):
        book, is_page = server_of(request).opened, not actions.is_scripted(request)
        if request.url.path.startswith(("/seat/", "/join/")):
            error = HTTPException(503, "The table cannot read its campaign just now. Ask the GM.")
        elif book and book.path and is_page and request.method == "GET":
            return RedirectResponse(recovery_url(book.path), 303)
    status, message = (
        (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, str(error))
    )
    if actions.is_scripted(request):
        return JSONResponse({"error": message}, status)
    # A phone goes on listening, so that it comes back when the table does.
    live = request.path_params.get("secret") if status == 503 else None
    return render("error.html", status, message=message, can_go_back=status == 400, seat=live)
