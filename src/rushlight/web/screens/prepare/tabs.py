"""What the tabs share."""

from fastapi import Request
from starlette.responses import Response

from rushlight.core import limits
from rushlight.core.games import GAMES
from rushlight.web.pages import gm_page
from rushlight.web.server_state import server_of
from rushlight.web.workers import MOST_SECONDS


def tab(request: Request, name: str, /, **facts: object) -> Response:
    screen = GAMES[server_of(request).book.campaign.game].prepare_screen
    shared = {"screen": screen, "limits": limits, "most_seconds": MOST_SECONDS}
    return gm_page(request, f"prepare/{name}.html", **shared | facts)
