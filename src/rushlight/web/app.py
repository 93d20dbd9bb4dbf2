"""Puts the table's routes together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, Depends, FastAPI, Request
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.staticfiles import StaticFiles

from rushlight.errors import Refusal
from rushlight.web import actions, live
from rushlight.web.guard import Guard, require_gm
from rushlight.web.house import House, NoCampaign, TheHouse
from rushlight.web.pages import render
from rushlight.web.screens import GM_ROUTERS, SEAT_ROUTERS


def create_app(house: House) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        watching = asyncio.create_task(house.watch())
        yield
        house.closing = True
        await watching
        house.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.house = house
    for router in (_router, actions.router, *GM_ROUTERS):
        app.include_router(router, dependencies=[Depends(require_gm)])
    for router in SEAT_ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(packages=[("rushlight.web", "static")]))
    for kind in (Refusal, HTTPException, NoCampaign, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, house=house)
    return app


_router = APIRouter()


@_router.get("/live")
def _live(house: TheHouse) -> Response:
    return live.stream(house, lambda: house.stamp or "none")


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, NoCampaign):
        return RedirectResponse("/start", 303)
    status, message = (
        (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, str(error))
    )
    if actions.is_scripted(request):
        return JSONResponse({"error": message}, status)
    return render("error.html", status, message=message, can_go_back=status == 400)
