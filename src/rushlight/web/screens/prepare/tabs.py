"""What the tabs share."""

from fastapi import Request
from starlette.responses import Response

from rushlight.web.pages import gm_page
from rushlight.web.workers import MOST_SECONDS


def tab(request: Request, name: str, /, **facts: object) -> Response:
    return gm_page(request, f"prepare/{name}.html", most_seconds=MOST_SECONDS, **facts)
