"""Reads who is to fight: foes as they are typed, or a fight file."""

import re
from typing import Any

from rushlight.cli.campaign.context import AnyAct
from rushlight.cli.options import document_for
from rushlight.core.errors import Refusal, plain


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


def arrivals(act: AnyAct, words: list[str], side: Any = "foes") -> list[Any]:
    """Combatants, and the names of any characters who are to fight for the party."""
    from rushlight.campaign.foes import muster
    from rushlight.campaign.game_rules import rules_of

    campaign = act.campaign
    sheets = [sheet.name for sheet in campaign.characters if side == "party"]
    kinds = [foe.name for foe in rules_of(campaign).bestiary(campaign)]
    return [
        each
        for entry in _entries(words, [*sheets, *kinds])
        for each in (
            [entry] if plain(entry) in map(plain, sheets) else muster(campaign, entry, side)
        )
    ]


def fight_for(act: AnyAct, file: str) -> Any:
    """A fight file of this campaign's game."""
    from rushlight.core.games import GAMES
    from rushlight.files.fights import fight_in

    fight = fight_in(document_for(file))
    if fight.game != act.campaign.game:
        theirs, ours = GAMES[fight.game].title, GAMES[act.campaign.game].title
        raise Refusal(f"{file} is for {theirs}, and this campaign plays {ours}.")
    return fight
