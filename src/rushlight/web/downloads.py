"""Files that the browser saves."""

from urllib.parse import quote

from starlette.responses import Response

from rushlight.files.names import stem_for

_KINDS = {
    "toml": "application/toml",
    "md": "text/markdown",
    "json": "application/json",
    "csv": "text/csv",
    "html": "text/html",
}


def download(text: str, name: str, ending: str) -> Response:
    saved = f"attachment; filename*=UTF-8''{quote(stem_for(name, 'rushlight'))}.{ending}"
    return Response(text, media_type=_KINDS[ending], headers={"Content-Disposition": saved})
