"""Writes TOML, and a fight as its file has it, leaving out what is the default."""

from collections.abc import Mapping
from fractions import Fraction

import tomlkit
from tomlkit.items import Table

from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, Fight
from rushlight.files.fields import Toml
from rushlight.files.records import changed


def fight_toml(fight: Fight) -> str:
    """The combatants who stand, and the switches. With no foes, it is a party file."""
    schema = GAMES[fight.game].schema
    data = {"game": fight.game, "rules": changed(fight.switches)} | schema.definitions_of(fight)
    data |= {side: [schema.entry_of(each) for each in fight.standing(side)] for side in SIDES}
    return to_toml({key: value for key, value in data.items() if value})


def to_toml(data: Toml) -> str:
    """Tables at the top get headings, and those inside them are written inline."""
    loose = {key: value for key, value in data.items() if not _has_heading(value)}
    parts = [tomlkit.dumps({key: inline(value) for key, value in loose.items()})]
    for key, value in data.items():
        if isinstance(value, Mapping):
            parts.append(f"[{key}]\n{table(value).as_string()}")
        elif key not in loose:
            parts += [f"[[{key}]]\n{table(each).as_string()}" for each in value]
    return "\n".join(filter(None, parts))


def _has_heading(value: object) -> bool:
    listed = (
        isinstance(value, list | tuple) and value and all(isinstance(v, Mapping) for v in value)
    )
    return bool(listed) or isinstance(value, Mapping)


def table(data: Mapping[str, object]) -> Table:
    written = tomlkit.table()
    written.update({key: inline(value) for key, value in data.items() if value is not None})
    return written


def inline(value: object) -> object:
    if isinstance(value, Mapping):
        written = tomlkit.inline_table()
        written.update({key: inline(each) for key, each in value.items() if each is not None})
        return written
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array.multiline(len(value) > 1 and isinstance(value[0], Mapping))
    return str(value) if isinstance(value, Fraction) else value
