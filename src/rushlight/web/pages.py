"""Renders the table's templates, which escape all that they are given."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Protocol, TypeVar

from fastapi import Request
from jinja2 import Environment
from markupsafe import Markup
from starlette.responses import HTMLResponse

from rushlight.campaign.act import OwnCampaignT
from rushlight.campaign.player_view import as_known
from rushlight.core import limits
from rushlight.core.games import GAMES
from rushlight.narration import words
from rushlight.render import pages as plain_pages
from rushlight.web.prose import page_url, prose, with_links
from rushlight.web.server_state import server_of

JOURNAL_LINES = 60

Facts = dict[str, object]
CampaignT = TypeVar("CampaignT", contravariant=True)


class PageFacts(Protocol[CampaignT]):
    """What a game's own templates need, beyond what every game's are given."""

    def for_sheets(self, campaign: CampaignT) -> Facts: ...
    def for_player(self, known: CampaignT, who: str) -> Facts:
        """Plain values only, since a phone's stamp is their digest."""

    def for_switches(self, campaign: CampaignT) -> Facts: ...
    def for_town(self, campaign: CampaignT) -> Facts: ...
    def for_fight(self, campaign: CampaignT) -> Facts: ...


@cache
def environment() -> Environment:
    pages = plain_pages.environment("rushlight.web")
    pages.filters.update(
        listed=words.listed,
        signed=words.signed,
        time=words.time_words,
        day=words.day_words,
        hour=words.hour_words,
        duration=words.duration_words,
        prose=prose,
        with_links=with_links,
        page_url=page_url,
        fraction=words.fraction_words,
    )
    pages.globals.update(GAMES=GAMES)
    return pages


def render(template: str, status: int = 200, /, **facts: object) -> HTMLResponse:
    """A page or a fragment that is told nothing but `facts`."""
    return HTMLResponse(environment().get_template(template).render(facts), status)


@dataclass(frozen=True)
class _Panel:
    template: str
    contents: str  # stands for the facts, which cannot be hashed
    facts: Facts = field(compare=False)


@lru_cache(maxsize=4 * limits.SEATS)
def _rendered(panel: _Panel) -> Markup:
    return Markup(environment().get_template(panel.template).render(panel.facts))


def panel(template: str, /, **facts: object) -> Markup:
    """A part of a page that seldom changes, and is rendered again only when its facts do."""
    return _rendered(_Panel(template, repr(facts), facts))


def as_shown(campaign: OwnCampaignT) -> OwnCampaignT:
    """For someone who plays alone, the GM's screen is a player's, and keeps the GM's secrets."""
    return as_known(campaign) if campaign.solo else campaign


def gm_page(request: Request, template: str, /, **facts: object) -> HTMLResponse:
    """A page of the GM's screen. Call it within `book.reading()`, with facts of the same moment."""
    server = server_of(request)
    with (book := server.book).reading():
        alone = book.campaign.solo
        frame = {
            "alone": alone,
            "campaign": as_shown(book.campaign),
            "stamp": server.stamp,
            "gm_stamp": server.gm_stamp,
            "seated": server.seats(),
            "awaiting": server.inbox(),
            "undoable": book.undoable and ("the last move" if alone else book.undoable),
            "redoable": book.redoable and ("the next move" if alone else book.redoable),
            "recent": book.journal(public=alone, last=JOURNAL_LINES),
            "unsaved": book.path is None,
            "path": request.url.path,
        }
    return render(template, 200, **frame | facts)
