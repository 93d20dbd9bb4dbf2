"""The campaign's name and its switches, with what each value does."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/prepare/switches")


def _as_typed(switches: object) -> dict[str, str]:
    return {
        key: ", ".join(map(str, value))
        if isinstance(value, tuple)
        else str("any" if value is None else value).lower()
        for key, value in vars(switches).items()
    }


@router.get("")
def page(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        campaign = server.book.campaign
        now, usual = _as_typed(campaign.switches), _as_typed(type(campaign.switches)())
        return tab(request, "switches", now=now, usual=usual)
