"""Characters as TOML: whole sheets to keep or move, and the party as a party file."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from rushlight.campaign.act import Act
from rushlight.campaign.encounter import lined_up
from rushlight.campaign.format import CAMPAIGNS
from rushlight.campaign.inventory import checked_gear
from rushlight.campaign.keepers import keeper_of
from rushlight.campaign.roster import enrol
from rushlight.campaign.state import Campaign
from rushlight.dice.cups import SeededCup
from rushlight.errors import Refusal, plain
from rushlight.files.document import Document
from rushlight.files.fields import Misplaced
from rushlight.files.fights import fight_in, game_of
from rushlight.files.kinds import require_kind
from rushlight.files.records import data_of, record_of
from rushlight.files.writing import fight_toml, to_toml
from rushlight.games import GAMES, Fight
from rushlight.narration.words import listed


def characters_toml(campaign: Campaign[Any, Any], who: str) -> str:
    """A character's whole sheet, with their companions'.

    A companion alone leaves their PC behind.
    """
    sheet = campaign.sheet(who)
    own = {
        key: value
        for key, value in data_of(sheet, defaults=False).items()
        if key not in ("leader", "role")
    }
    band = (
        data_of(s, defaults=False)
        for s in campaign.characters
        if getattr(s, "leader", None) == sheet.name
    )
    return to_toml({"game": campaign.game, "characters": [own, *band]})


def party_toml(campaign: Campaign[Any, Any]) -> str:
    """Those present and on their feet, as they are now, for `odds`, `balance` and the like."""
    fight = lined_up(campaign, ())
    if not fight.combatants:
        raise Refusal("Nobody in the party is present and on their feet.")
    return fight_toml(fight)


def import_characters(act: Act[Any], document: Document, name: str | None = None) -> list[str]:
    """Takes a character file, or the party of any fight file. `name` renames the first of them."""
    require_kind(document, "character", "fight")
    if not document.get("characters") and all(
        plain(key) in ("game", "characters") for key in document.data
    ):
        raise Refusal(
            f"{document.source}: There are no characters in it. "
            "Add a [[characters]] table for each, or write a file with `character export`."
        )
    keeper, game = keeper_of(act.campaign), game_of(document)
    if game != act.campaign.game:
        ours = GAMES[act.campaign.game].TITLE
        raise Refusal(
            f"{document.source} is for {GAMES[game].TITLE}, and this campaign plays {ours}."
        )
    if (entries := document.get("characters")) is None:
        party = fight_in(document, needs_foes=False).side("party")
        sheets = [keeper.sheet_of(act.campaign, combatant) for combatant in party]
    else:
        with document.blamed():
            for key in document.data:
                if plain(key) not in ("game", "characters"):
                    raise Misplaced("This belongs under a [[characters]] heading. Move it.", key)
            entries = entries if isinstance(entries, list) else [entries]
            sheets = [
                record_of(keeper.Sheet, entry, "characters", n) for n, entry in enumerate(entries)
            ]
    if name:
        sheets = [keeper.renamed(sheet, sheets[0].name, name) for sheet in sheets]
        sheets[0] = replace(sheets[0], name=name)
    for sheet in sheets:
        enrol(act, sheet)
    names = [act.campaign.sheet(sheet.name).name for sheet in sheets]
    for sheet in map(act.campaign.sheet, names):
        act.put(keeper.made_sound(act, checked_gear(sheet), None))
    act.tell(f"{listed(names)} {'joins' if len(names) == 1 else 'join'} the campaign.")
    return names


def as_party(document: Document) -> Document:
    """A character file as the party file of those in it. Any other file is left as it is."""
    if document.get("characters") is None:
        return document
    act: Act[Any] = Act(CAMPAIGNS[game_of(document)](name="A party"), SeededCup(0))
    import_characters(act, document)
    return replace(Document.parse(party_toml(act.campaign), document.source), of_characters=True)


def load_party(path: str | PathLike[str], settings: Mapping[str, Any] | None = None) -> Fight:
    """The party of a party, fight or character file. `settings` are as for `load_fight`."""
    return fight_in(as_party(Document.read(path)), settings, needs_foes=False)
