"""Reads the pieces of what people type at a prompt: names and newcomers."""

import re
from collections.abc import Iterable

from rushlight.core.errors import completed, plain
from rushlight.core.sides import SIDES, CombatantT, Fight, kind_of, side_in
from rushlight.files.fights import entries_in, newcomers
from rushlight.files.library import Library


def leading(text: str, known: Iterable[str], what: str) -> tuple[str, str]:
    """The longest known phrase that the text starts with, and the rest.

    >>> leading("goblin 2 get up", ["Goblin", "Goblin 2"], "name")
    ('Goblin 2', 'get up')
    """
    choices, words = list(known), text.split()
    # "Goblins run" and "Scout runs" are meant too.
    spelt = {plain(choice) + end: choice for end in ("s", "") for choice in choices}
    for length in range(len(words), 0, -1):
        if choice := spelt.get(plain(" ".join(words[:length]).rstrip(":,"))):
            return choice, " ".join(words[length:])
    return completed("".join(words[:1]).rstrip(":,"), choices, what), " ".join(words[1:])


def groups(fight: Fight) -> dict[str, list[str]]:
    """What can be named: a side, all the copies of a combatant, or one of them."""
    named: dict[str, list[str]] = {side: [c.name for c in fight.standing(side)] for side in SIDES}
    for combatant in fight.standing():
        if (kind := kind_of(combatant.name)) != combatant.name:
            named.setdefault(kind, []).append(combatant.name)
    # Where one bears the bare name of a kind, only the plural is left for all of it.
    bare = [c.name for c in fight.standing() if c.name in named]
    named |= {f"{kind}s": [kind, *named[kind]] for kind in bare}
    return named | {combatant.name: [combatant.name] for combatant in fight.combatants}


def names_in(text: str, fight: Fight) -> tuple[str, ...]:
    """Names or groups, one after another, with or without commas."""
    names: list[str] = []
    while text := text.strip(" ,").removeprefix("and "):
        group, text = leading(re.sub(r",\s*", ", ", text), groups(fight), "combatant")
        names += groups(fight)[group]
    return tuple(names)


def split_at(text: str, word: str) -> tuple[str, str]:
    """The text before and after the last `word` in it.

    >>> split_at("Ray of frost ON orc", "on")
    ('Ray of frost', 'orc')
    """
    found = re.fullmatch(rf"(.*)\s{word}\s(.*)", text, re.IGNORECASE)
    return (found[1].strip(), found[2].strip()) if found else (text, "")


def newcomers_in(text: str, fight: Fight[CombatantT], library: Library) -> tuple[CombatantT, ...]:
    """Reads `foes 2 orc`, or `party name = "Bo", hp = 3, power = 4` as in a fight file."""
    word, _, rest = text.partition(" ")
    return newcomers(library, fight.switches, side_in(word), *entries_in(rest, library) or [{}])
