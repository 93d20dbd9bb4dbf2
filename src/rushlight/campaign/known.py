"""The campaign as a player knows it. What is worked out from this can betray no secret."""

from typing import Any

from rushlight.campaign.act import OwnCampaignT
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.library import library_of
from rushlight.campaign.lookups import characters_of
from rushlight.campaign.state import Campaign, Player
from rushlight.core.frozen import replace
from rushlight.core.sides import Named
from rushlight.files.library import Library


def as_known_to(campaign: OwnCampaignT, player: Player) -> OwnCampaignT:
    """The sheets that they know of, and the library that is on offer. There is no fight in it."""
    unseen = {sheet.id for sheet in campaign.characters if sheet.status == "absent"}
    if campaign.fighting:
        unseen |= {*campaign.current_encounter.hidden, *(c.id for c in campaign.fight.side("foes"))}
    unseen -= set(characters_of(campaign, player.characters))
    sheets = [rules_of(campaign).as_known(s) for s in campaign.characters if s.id not in unseen]
    # A companion cannot do without a leader, so one who is unseen has a nameless stand-in.
    sheets += [
        replace(rules_of(campaign).as_known(leader), name="someone", status="absent")
        for leader in map(campaign.sheet, sorted(unseen.intersection(s.leader_id for s in sheets)))
    ]
    library = library_of(campaign)
    kept = {entry.name for entry in homebrew_for_players(campaign)} - set(campaign.offered)
    shelves: dict[str, Any] = {
        f"{word}s": tuple(e for e in library.own(kind) if word != "foe" and e.name not in kept)
        for word, kind in library.kinds.items()
    }
    return replace(campaign, characters=tuple(sheets), encounter=None, requests=(), **shelves)


def homebrew_for_players(campaign: Campaign) -> list[Named]:
    """What the GM could offer: all their own entries but foes, and changes to the game's."""
    library, usual = library_of(campaign), Library(campaign.game)
    return [
        entry
        for kind, entry in library.entries()
        if kind.word != "foe" and not usual.find(kind, entry.name)
    ]
