"""The dungeons that a campaign can delve, and beginning on one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign import character_files, drafts
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.sides import named
from rushlight.delve import expedition
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.reading import load_dungeon
from rushlight.files.document import Document
from rushlight.files.examples import starter_dungeon, starter_party
from rushlight.web.actions import action
from rushlight.web.forms import TheForm
from rushlight.web.pages import gm_page
from rushlight.web.screens.prepare import drafting
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/delve")

_draft = lru_cache(maxsize=limits.DUNGEONS)(drafting.read)


@dataclass(frozen=True)
class Offer:
    source: str  # `kept`, `draft` or `starter`
    name: str
    dungeon: Dungeon | None
    unplaced: bool = False
    raids: int = 0
    fault: str = ""


@cache
def _starter() -> Dungeon:
    return load_dungeon(starter_dungeon())


def _kept(campaign: Any, dungeon: Dungeon) -> Dungeon | None:
    return next((d for d in campaign.dungeons if plain(d.name) == plain(dungeon.name)), None)


def _offer(campaign: Any, source: str, name: str, dungeon: Dungeon) -> Offer:
    if (kept := _kept(campaign, dungeon)) is None:
        return Offer(source, name, dungeon, dungeon.hook.style == "unplaced")
    site = named(campaign.sites, kept.name)
    return Offer("kept", kept.name, kept, site.where is None, site.raids)


def _draft_offer(campaign: Any, name: str) -> Offer:
    try:
        return _offer(campaign, "draft", name, _draft(campaign.drafts[name], name))
    except Refusal as fault:
        return Offer("draft", name, None, fault=str(fault))


def _offers(campaign: Any) -> Iterator[Offer]:
    yield from (_offer(campaign, "kept", kept.name, kept) for kept in campaign.dungeons)
    fresh = [_draft_offer(campaign, name) for name in campaign.drafts]
    if campaign.game == _starter().game:
        fresh.append(_offer(campaign, "starter", _starter().name, _starter()))
    yield from (offer for offer in fresh if offer.source != "kept")


@router.get("/choose")
def shelf(request: Request, server: TheServer, form: TheForm) -> Response:
    with (book := server.book).reading():
        campaign, only = book.campaign, form.text("draft")
        offers = [_draft_offer(campaign, only)] if only in campaign.drafts else _offers(campaign)
        return gm_page(request, "delve/choose.html", offers=list(offers), starter=_starter().name)


def _chosen(campaign: Any, form: Form) -> Dungeon:
    name = form.text("name")
    match pick(form.text("source"), ("kept", "draft", "starter"), "source"):
        case "kept":
            kept: Dungeon = named(campaign.dungeons, expedition.site_named(campaign, name).name)
            return kept
        case "draft":
            return _draft(drafts.text_of(campaign, name), name)
    return _starter()


@action("delve-begin")
def _begin(act: Act[Any], form: Form) -> str:
    dungeon = _chosen(act.campaign, form)
    if (kept := _kept(act.campaign, dungeon)) is None:
        expedition.add(act, kept := dungeon)
    if form.flag("ready_made") and not act.campaign.party:
        character_files.import_characters(act, Document.read(starter_party()), namesakes=True)
    act.label = f"The delve of {kept.name} begins."
    expedition.begin(act, kept.name, solo=form.flag("solo"), where=form.text("where"))
    return "/delve"


@action("delve-forget")
def _forget(act: Act[Any], form: Form) -> None:
    expedition.forget(act, form.text("name"))
    act.notify(act.entries[-1].text)
