"""Files that the browser saves."""

import re
from urllib.parse import quote

from starlette.responses import Response

_KINDS = {"toml": "application/toml", "md": "text/markdown", "json": "application/json"}


def download(text: str, name: str, ending: str) -> Response:
    stem = re.sub(r"\W+", "-", name.casefold()).strip("-") or "rushlight"
    saved = f"attachment; filename*=UTF-8''{quote(stem)}.{ending}"
    return Response(text, media_type=_KINDS[ending], headers={"Content-Disposition": saved})
