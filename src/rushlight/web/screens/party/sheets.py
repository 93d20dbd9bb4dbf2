"""The party at a glance, and one character's sheet."""

from typing import Any, get_args
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from rushlight.campaign.links import with_names
from rushlight.campaign.marpg import characters
from rushlight.campaign.oldschool.gear import PICKS
from rushlight.campaign.oldschool.health import healers
from rushlight.campaign.oldschool.magic import known_spells
from rushlight.campaign.oldschool.perks import known_perks
from rushlight.campaign.rulings import values_of
from rushlight.campaign.state import Origin, Status
from rushlight.marpg.character import Habit
from rushlight.narration.words import listed
from rushlight.oldschool.character import REPEATABLE
from rushlight.oldschool.magic import SCHOOL_LISTS
from rushlight.render.sheets import sheet_card, sheet_facts
from rushlight.web.pages import as_shown, gm_page
from rushlight.web.server_state import TheServer

router = APIRouter()


def sheet_path(name: str) -> str:
    return f"/party/sheet?{urlencode({'name': name})}"


def choices(campaign: Any) -> dict[str, Any]:
    """What the forms of this campaign's game offer."""
    if campaign.game == "marpg":
        return {
            "skills": characters.skills(campaign),
            "weapons": characters.weapons(campaign),
            "armours": characters.armours(campaign),
            "habits": get_args(Habit),
        }
    return {
        "perks": known_perks(campaign),
        "repeatable": REPEATABLE,
        "spells": known_spells(campaign),
        "school_lists": SCHOOL_LISTS,
        "picks": {
            word: listed([item.name for item in items]) if items else "something else"
            for word, items in PICKS.items()
        },
        "has_healer": bool(healers(campaign)),
    }


def _person(campaign: Any, sheet: Any) -> dict[str, Any]:
    return {
        "sheet": sheet,
        "card": sheet_card(campaign, sheet.name),
        "facts": sheet_facts(campaign, sheet.name),
        "href": sheet_path(sheet.name),
    }


def _bands(campaign: Any) -> list[list[dict[str, Any]]]:
    """Each PC with their companions, and those who are present first."""
    bands: dict[str, list[dict[str, Any]]] = {}
    for sheet in sorted(campaign.characters, key=lambda sheet: bool(sheet.leader_id)):
        bands.setdefault(sheet.leader_id or sheet.id, []).append(_person(campaign, sheet))
    return sorted(bands.values(), key=lambda band: get_args(Status).index(band[0]["sheet"].status))


@router.get("/party")
def party(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        campaign = as_shown(server.book.campaign)
        return gm_page(request, "party/party.html", bands=_bands(campaign), **choices(campaign))


@router.get("/party/sheet")
def sheet(request: Request, server: TheServer, name: str = "") -> Response:
    with server.book.reading():
        campaign: Any = as_shown(server.book.campaign)
        # An undo can take away the character whose page is open.
        if not (found := next((s for s in campaign.characters if s.name == name), None)):
            return RedirectResponse("/party", 303)
        return gm_page(
            request,
            "party/sheet.html",
            **_person(campaign, found),
            **choices(campaign),
            others=[other.name for other in campaign.party if other.name != name],
            companions=[
                _person(campaign, other)
                for other in campaign.characters
                if other.leader_id == found.id
            ],
            values=values_of(with_names(campaign, found)),
            statuses=get_args(Status),
            origins=get_args(Origin),
        )
