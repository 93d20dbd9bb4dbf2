"""Printing sheets, and moving characters in and out."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from rushlight.campaign import character_files
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.files.document import Document
from rushlight.render.sheets import sheet_page
from rushlight.web.actions import action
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


@action("sheet-import")
def _import(act: Act[Any], form: Form) -> None:
    source, text = form.upload("file")
    if len(text) > limits.FILE_BYTES:
        raise TooLarge(f"{source} is too long. The limit is {limits.FILE_BYTES:,} characters.")
    character_files.import_characters(act, Document.parse(text, source), form.text("name") or None)
