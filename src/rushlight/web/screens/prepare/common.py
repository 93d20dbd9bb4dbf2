"""What the tabs share."""

import re
from typing import Any
from urllib.parse import quote

from fastapi import Request
from starlette.responses import Response

from rushlight.web.pages import gm_page
from rushlight.web.workers import MOST_SECONDS


def tab(request: Request, name: str, /, **facts: Any) -> Response:
    return gm_page(request, f"prepare/{name}.html", most_seconds=MOST_SECONDS, **facts)


def download(text: str, name: str, suffix: str) -> Response:
    stem = re.sub(r"\W+", "-", name.lower()).strip("-") or "rushlight"
    disposition = f"attachment; filename*=UTF-8''{quote(stem)}.{suffix}"
    kind = {"toml": "application/toml", "csv": "text/csv", "html": "text/html"}[suffix]
    return Response(text, media_type=kind, headers={"Content-Disposition": disposition})
