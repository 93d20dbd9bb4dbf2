"""Printing sheets, and exporting characters."""

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from rushlight.campaign import character_files
from rushlight.core.errors import Refusal
from rushlight.render.sheets import sheet_page
from rushlight.web.downloads import download
from rushlight.web.forms import TheForm
from rushlight.web.server_state import TheServer

router = APIRouter()


@router.get("/party/print")
def printed(server: TheServer, form: TheForm) -> Response:
    campaign = server.book.campaign
    playing = [s.name for s in campaign.characters if s.status in ("present", "absent")]
    if not (names := form.texts("name") or playing):
        raise Refusal("Nobody is in play, so there is nothing to print.")
    return HTMLResponse(sheet_page(campaign, names))


@router.get("/party/export")
def export(server: TheServer, name: str = "") -> Response:
    return download(character_files.characters_toml(server.book.campaign, name), name, "toml")


@router.get("/party/file")
def party_file(server: TheServer) -> Response:
    campaign = server.book.campaign
    return download(character_files.party_toml(campaign), f"{campaign.name} party", "toml")
