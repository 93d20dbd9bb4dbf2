"""The party at a glance, and one character's sheet."""

from typing import get_args
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from rushlight.campaign.links import with_names
from rushlight.campaign.rulings import shown_values_of
from rushlight.campaign.standing_orders import bearer
from rushlight.campaign.state import Campaign, Origin, Sheet, Status
from rushlight.core.games import GAMES
from rushlight.render.sheets import sheet_card, sheet_facts
from rushlight.web.actions import LEADS_TO
from rushlight.web.pages import Facts, as_shown, gm_page
from rushlight.web.server_state import TheServer
from rushlight.web.value_labels import labelled, value_text

router = APIRouter()


def sheet_path(name: str) -> str:
    return f"/party/sheet?{urlencode({'name': name})}"


LEADS_TO["sheet-rename"] = lambda _, name: sheet_path(str(name))


def choices(campaign: Campaign) -> Facts:
    return GAMES[campaign.game].pages.for_sheets(campaign)


def person(campaign: Campaign, sheet: Sheet) -> Facts:
    return {
        "sheet": sheet,
        "card": sheet_card(campaign, sheet.name),
        "facts": sheet_facts(campaign, sheet.name),
        "href": sheet_path(sheet.name),
    }


def _bands(campaign: Campaign) -> list[list[Facts]]:
    """Each PC with their companions, and those who are present first."""
    bands: dict[str, list[Sheet]] = {}
    for sheet in sorted(campaign.characters, key=lambda sheet: bool(sheet.leader_id)):
        bands.setdefault(sheet.leader_id or sheet.id, []).append(sheet)
    in_order = sorted(bands.values(), key=lambda band: get_args(Status).index(band[0].status))
    return [[person(campaign, sheet) for sheet in band] for band in in_order]


@router.get("/party")
def party(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        campaign = as_shown(server.book.campaign)
        return gm_page(request, "party/party.html", bands=_bands(campaign), **choices(campaign))


@router.get("/party/sheet")
def sheet(request: Request, server: TheServer, name: str = "") -> Response:
    with server.book.reading():
        campaign = as_shown(server.book.campaign)
        # An undo can take away the character whose page is open.
        if not (found := next((s for s in campaign.characters if s.name == name), None)):
            return RedirectResponse("/party", 303)
        return gm_page(
            request,
            "party/sheet.html",
            **person(campaign, found),
            **choices(campaign),
            others=[other.name for other in campaign.party if other.name != name],
            companions=[
                person(campaign, other)
                for other in campaign.characters
                if other.leader_id == found.id
            ],
            values=shown_values_of(with_names(campaign, found)),
            labelled=labelled,
            value_text=value_text,
            bearer=bearer(campaign, found.id),
            statuses=get_args(Status),
            origins=get_args(Origin),
        )
