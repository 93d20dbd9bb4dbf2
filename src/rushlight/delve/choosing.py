"""The dungeons that a campaign can delve: those in play, its drafts and the starter."""

from contextlib import suppress
from functools import cache, lru_cache
from typing import Literal

from rushlight.campaign import character_files, drafts
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.library import rulebook_for
from rushlight.campaign.sites import Site
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.delve import expedition
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.reading import dungeon_in, load_dungeon
from rushlight.dungeon.writing import written
from rushlight.files.document import Document
from rushlight.files.examples import starter_dungeon, starter_party
from rushlight.files.rulebooks import Rulebook

Source = Literal["kept", "draft", "starter"]


@cache
def starter() -> Dungeon:
    return load_dungeon(starter_dungeon())


@lru_cache(maxsize=limits.DUNGEONS)
def drafted(text: str, name: str, rulebook: Rulebook) -> Dungeon:
    return dungeon_in(drafts.document_of(text, name, rulebook))


def draft_of(campaign: Campaign, name: str) -> Dungeon:
    return drafted(drafts.text_of(campaign, name), name, rulebook_for(campaign))


def site_of(campaign: Campaign, draft: str) -> Site | None:
    """The dungeon in play that follows this text, or that has none and is just what it says."""
    if site := next((site for site in campaign.sites if site.draft == draft), None):
        return site
    loose = [site for site in campaign.sites if site.draft is None]
    with suppress(Refusal):
        if loose and (
            copy := expedition.copy_of(campaign, (ours := draft_of(campaign, draft)).name)
        ):
            return next((s for s in loose if s.name == copy.name and is_same(copy, ours)), None)
    return None


def is_same(one: Dungeon, other: Dungeon) -> bool:
    return written(one) == written(other)


def require_playable(campaign: Campaign, draft: str) -> None:
    name = draft_of(campaign, draft).name
    if expedition.copy_of(campaign, name) and not site_of(campaign, draft):
        raise Refusal(
            f"Another dungeon called {name} is in play. Rename this one, or start that one afresh."
        )


@action("delve-begin")
def begin(
    act: Act,
    source: Source,
    name: str = "",
    where: str = "",
    *,
    solo: bool = False,
    ready_made: bool = False,
) -> None:
    """A delve begins, in the dungeon as the party has left it."""
    if source == "draft":
        require_playable(act.campaign, name)
    if source != "kept":
        new = draft_of(act.campaign, name) if source == "draft" else starter()
        draft, name = name if source == "draft" else None, new.name
        if not expedition.copy_of(act.campaign, name):
            expedition.add(act, new, draft)
    if ready_made and not act.campaign.party:
        character_files.import_characters(act, Document.read(starter_party()), namesakes=True)
    expedition.begin(act, name, solo=solo, where=where)
