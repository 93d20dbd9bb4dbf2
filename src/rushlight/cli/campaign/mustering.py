"""Reads who is to fight: foes as they are typed, or a fight file."""

import re

from rushlight.campaign.act import Act
from rushlight.campaign.foes import muster
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.library import library_of
from rushlight.campaign.lining_up import absentees_words, setting_in
from rushlight.cli.inputs import document_for
from rushlight.core.errors import plain
from rushlight.core.sides import Combatant, Fight, Side
from rushlight.files.fights import entries_in


def _entries(words: list[str], known: list[str]) -> list[str]:
    """Joins words that the shell has parted. A count, or a whole kind, begins the next foe.

    >>> _entries(["3", "goblins", "orc", "hp=7", "2 cave", "trolls"], ["Goblin", "Orc"])
    ['3 goblins', 'orc hp=7', '2 cave trolls']
    """
    kinds = {plain(kind) + end for kind in known for end in ("", "s")}

    def named(text: str) -> bool:
        return plain(re.sub(r"^\d+\s*|\s+\w+\s*=.*", "", text)) in kinds

    entries: list[str] = []
    for word in (word.strip(" ,") for word in words):
        last = entries[-1] if entries else ""
        whole = (named(last) or "=" in last) and not last.endswith("=")
        again = plain(word).startswith("name=") and "name=" in plain(last)
        if not entries or again or (whole and (re.match(r"\d+(\s|$)", word) or named(word))):
            entries.append(word)
        else:
            entries[-1] += f" {word}"
    return entries


def arrivals(act: Act, words: list[str], side: Side = "foes") -> list[Combatant | str]:
    """Combatants, and the names of any characters who are to fight for the party."""
    campaign = act.campaign
    sheets = [sheet.name for sheet in campaign.characters if side == "party"]
    kinds = [foe.name for foe in rules_of(campaign).bestiary(campaign)]
    coming: list[Combatant | str] = []
    for typed in _entries(words, [*sheets, *kinds]):
        if plain(typed) in map(plain, sheets):
            coming.append(typed)
        else:
            for entry in entries_in(typed, library_of(campaign)) or [{}]:
                coming += muster(campaign, entry, side)
    return coming


def fight_for(act: Act, file: str) -> Fight:
    setting = setting_in(act.campaign, document_for(file))
    if notice := absentees_words(act.campaign, setting):
        act.notify(notice)
    return setting
