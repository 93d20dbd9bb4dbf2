"""The dungeons that a campaign can delve, as a page offers them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.leads import leads_of
from rushlight.campaign.sites import Adventure
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.core.sides import named
from rushlight.delve.choosing import Source, draft_of, require_playable, starter
from rushlight.delve.expedition import copy_of
from rushlight.dungeon.model import Dungeon
from rushlight.web.actions import LEADS_TO
from rushlight.web.forms import TheForm
from rushlight.web.pages import gm_page
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/delve")

_MOST_READ = 8  # of the newest drafts, as a large one takes a good part of a second to read

LEADS_TO["delve-begin"] = LEADS_TO["delve-start-over"] = lambda campaign, result: "/delve"


@dataclass(frozen=True)
class Offer:
    source: Source
    name: str
    dungeon: Dungeon | None
    unplaced: bool = False
    raids: int = 0
    fault: str = ""
    adventure: Adventure = field(default_factory=Adventure)


def _offer(campaign: Campaign, source: Source, name: str, dungeon: Dungeon) -> Offer:
    if (kept := copy_of(campaign, dungeon.name)) is None:
        return Offer(source, name, dungeon, dungeon.hook.style == "unplaced")
    site = named(campaign.sites, kept.name)
    return Offer("kept", kept.name, kept, site.where is None, site.raids, adventure=site.adventure)


def _draft_offer(campaign: Campaign, name: str) -> Offer:
    try:
        require_playable(campaign, name)
        return _offer(campaign, "draft", name, draft_of(campaign, name))
    except Refusal as fault:
        return Offer("draft", name, None, fault=str(fault))


def _offers(campaign: Campaign) -> Iterator[Offer]:
    yield from (_offer(campaign, "kept", kept.name, kept) for kept in campaign.dungeons)
    fresh = [_draft_offer(campaign, name) for name in list(campaign.drafts)[-_MOST_READ:]]
    if starter().game == campaign.game:
        fresh.append(_offer(campaign, "starter", starter().name, starter()))
    yield from (offer for offer in fresh if offer.source != "kept")


@router.get("/choose")
def shelf(request: Request, server: TheServer, form: TheForm) -> Response:
    with (book := server.book).reading():
        campaign, only = book.campaign, form.text("draft")
        offers = [_draft_offer(campaign, only)] if only in campaign.drafts else _offers(campaign)
        older = [] if only in campaign.drafts else list(campaign.drafts)[:-_MOST_READ]
        unfinished_first = sorted(offers, key=lambda offer: bool(offer.adventure.outcome))
        facts = {
            "offers": unfinished_first,
            "leads": leads_of(campaign),
            "older": older,
            "starter": starter(),
        }
        return gm_page(request, "delve/choose.html", **facts)
