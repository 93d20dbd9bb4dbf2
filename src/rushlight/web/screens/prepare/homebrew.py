"""The tab of all that the GM has defined."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.homebrew import defined
from rushlight.core import limits
from rushlight.web.screens.party.sheets import choices
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/prepare/homebrew")


@router.get("")
def page(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        campaign = server.book.campaign
        return tab(
            request, "homebrew", defined=defined(campaign), limits=limits, **choices(campaign)
        )
