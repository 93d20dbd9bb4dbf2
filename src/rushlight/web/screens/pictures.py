"""The GM's own pictures of a dungeon's levels: taking one in, and showing it whole."""

from fastapi import APIRouter, HTTPException
from starlette.responses import Response

from rushlight.campaign.book import Book
from rushlight.files.pictures import cleaned, media_type_of
from rushlight.web.server_state import TheServer

router = APIRouter()


def kept_picture(book: Book, content: bytes) -> tuple[str, int, int]:
    """The upload's id in the campaign, and its size in pixels. Call it outside any action."""
    bare, width, height = cleaned(content)
    return book.keep_picture(bare), width, height


@router.get("/pictures/{id}")
def picture(id: str, server: TheServer) -> Response:
    if (content := server.book.picture(id)) is None:
        raise HTTPException(404, "This campaign has no such picture.")
    # An id is a hash, so what it names never changes.
    lasting = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(content, media_type=media_type_of(content), headers=lasting)
