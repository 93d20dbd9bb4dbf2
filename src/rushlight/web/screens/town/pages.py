"""The town's pages. MARPG has no money, so its camp is one page."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.marpg.characters import skills
from rushlight.campaign.oldschool.clock import food_of
from rushlight.campaign.oldschool.creation import is_due
from rushlight.campaign.oldschool.sheet_renderer import town_words
from rushlight.campaign.oldschool.towns import rates_words
from rushlight.web.pages import gm_page
from rushlight.web.screens.town.checks import MODIFIERS
from rushlight.web.server_state import TheServer

router = APIRouter()


def _page(request: Request, campaign: Any, template: str, **facts: Any) -> Response:
    present = [sheet.name for sheet in campaign.party]
    foes = [foe.name for foe in rules_of(campaign).bestiary(campaign)]
    anyone = list(dict.fromkeys([*present, *foes]))
    due = [s.name for s in campaign.party if campaign.game == "oldschool" and is_due(campaign, s)]
    return gm_page(request, template, due=due, present=present, foes=foes, anyone=anyone, **facts)


@router.get("/town")
def town(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        campaign: Any = server.book.campaign
        if campaign.game == "marpg":
            trained = [t.skill.name for sheet in campaign.characters for t in sheet.skills]
            known = list(dict.fromkeys([*skills(campaign), *trained, "Body", "Mind", "Soul"]))
            return _page(request, campaign, "town/camp.html", skills=known, modifiers=MODIFIERS)
        return _page(
            request,
            campaign,
            "town/town.html",
            food=sum(map(food_of, campaign.party)),
            rates={each.name: rates_words(each.rates) for each in campaign.towns},
        )


@router.get("/town/market")
def market(request: Request, server: TheServer, who: str = "", town: str = "") -> Response:
    with server.book.reading():
        campaign: Any = server.book.campaign
        if campaign.game == "marpg":
            return RedirectResponse("/town", 303)
        shown = next((each for each in campaign.towns if each.name == town), campaign.town)
        buyers = sorted(campaign.party, key=lambda sheet: sheet.name != who)
        return _page(
            request,
            campaign,
            "town/market.html",
            buyer=buyers[0] if buyers else None,
            town=shown,
            words=town_words(shown) if shown else None,
        )


@router.get("/town/checks")
def checks(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        if (campaign := server.book.campaign).game == "marpg":
            return RedirectResponse("/town", 303)
        return _page(request, campaign, "town/checks.html")
