"""The campaign's name and its switches, with what each value does."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.core.games import GAMES
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/prepare/switches")


def _as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "any" if value is None else str(value).lower()


@router.get("")
def page(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        now = (campaign := server.book.campaign).switches
        own = GAMES[campaign.game].pages.for_switches(campaign)
        return tab(
            request, "switches", now=vars(now), usual=vars(type(now)()), spelt=_as_typed, **own
        )
