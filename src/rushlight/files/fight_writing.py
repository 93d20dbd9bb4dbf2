"""Writes a whole fight file: who fights, and also the ground, the surprise and the traps."""

import tomllib
from itertools import groupby

from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, Fight, kind_of, numbered
from rushlight.files.fields import Toml
from rushlight.files.writing import fight_toml, to_toml


def opening_toml(fight: Fight) -> str:
    """A fight under way is written as a new one, between those who are left, as they are now."""
    data = tomllib.loads(fight_toml(fight))
    schema = GAMES[fight.game].schema
    left = [c for c in fight.combatants if c.hp and not c.fled]
    data |= schema.opening_of(fight, left)
    for side in SIDES:
        data[side] = _counted([schema.opening_entry_of(c) for c in left if c.side == side])
    return to_toml({key: value for key, value in data.items() if value})


def _counted(entries: list[Toml]) -> list[Toml]:
    """Copies become one entry with a count, where reading that gives the same names back."""
    written: list[Toml] = []
    for kind, group in groupby(entries, lambda entry: entry | {"name": kind_of(entry["name"])}):
        copies = list(group)
        alike = [copy["name"] for copy in copies] == numbered([kind["name"]] * len(copies))
        written += [kind | {"count": len(copies)}] if alike else copies
    return written
