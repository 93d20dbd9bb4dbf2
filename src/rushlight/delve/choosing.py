"""The dungeons that a campaign can delve: those in play, its drafts and the starter."""

from contextlib import suppress
from functools import cache, lru_cache
from typing import Literal

from rushlight.campaign import adventures, character_files, drafts
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.library import rulebook_for
from rushlight.campaign.sites import Site
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.delve import expedition, following
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.reading import dungeon_in, load_dungeon
from rushlight.dungeon.writing import written
from rushlight.files.document import Document
from rushlight.files.examples import starter_dungeon, starter_party
from rushlight.files.rulebooks import Rulebook

Source = Literal["kept", "draft", "starter", "lead"]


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
    if ready_made and not act.campaign.party:
        _gather(act, own=source == "starter" or name == starter().name)
    expedition.begin(act, _in_play(act, source, name), solo=solo, where=where)


def _gather(act: Act, *, own: bool) -> None:
    """The starter has its `own` four."""
    if own and act.campaign.game == starter().game:
        character_files.import_characters(act, Document.read(starter_party()), namesakes=True)
    else:
        expedition.gather(act)


def _in_play(act: Act, source: Source, name: str) -> str:
    """Gives the dungeon's own name."""
    if source == "kept":
        return adventures.site_named(act.campaign, name).name
    if source == "lead":
        return following.prepare(act, name).name
    if source == "draft":
        require_playable(act.campaign, name)
    new = draft_of(act.campaign, name) if source == "draft" else starter()
    if not expedition.copy_of(act.campaign, new.name):
        expedition.add(act, new, name if source == "draft" else None)
    return adventures.site_named(act.campaign, new.name).name


@action("delve-offer")
def offer(act: Act, source: Source, name: str = "") -> None:
    """The party is given the hook, and need not take it. An unplaced one waits for a journey."""
    name = _in_play(act, source, name)
    site = adventures.site_named(act.campaign, name)
    act.label = f"{site.name} is put in the party's way."
    if site.where is None:
        act.notify(f"{site.name} will lie wherever the party travels next.")
    else:
        adventures.hear_of(act, site.name)
