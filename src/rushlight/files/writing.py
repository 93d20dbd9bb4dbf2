"""Writes TOML."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

import tomlkit
from tomlkit.items import Table

from rushlight.core.errors import plain
from rushlight.files.document import toml_in
from rushlight.files.fields import Toml
from rushlight.files.library import TABLES


def to_toml(data: Toml) -> str:
    """Tables at the top get headings, as do a library's entries. The rest are written inline."""
    loose = {key: value for key, value in data.items() if not _has_heading(value)}
    parts = [tomlkit.dumps({key: inline(value) for key, value in loose.items()})]
    for key, value in data.items():
        if key in TABLES.values() and all(isinstance(each, Mapping) for each in value.values()):
            parts += [
                f"[{key}.{tomlkit.key(n).as_string()}]\n{table(value[n]).as_string()}"
                for n in value
            ]
        elif isinstance(value, Mapping):
            parts.append(f"[{key}]\n{table(value).as_string()}")
        elif key not in loose:
            parts += [f"[[{key}]]\n{table(each).as_string()}" for each in value]
    return "\n".join(filter(None, parts))


def with_tables(text: str, tables: Toml, comment: str) -> str:
    """A file's text with more of a library's entries. Those that it has stay as they are."""
    written = {plain(key): (key, table) for key, table in toml_in(text).items()}
    more: Toml = {}
    for heading, entries in tables.items():
        key, own = written.get(heading, (heading, {}))
        if new := {n: entries[n] for n in entries if plain(n) not in map(plain, own)}:
            more[key] = new
    if not more:
        return text
    with suppress(ValueError):  # a table that is written inline cannot be added to from below
        toml_in(longer := f"{text.rstrip()}\n\n# {comment}\n{to_toml(more)}")
        return longer
    parsed = tomlkit.parse(text)
    for key, entries in more.items():
        parsed.setdefault(key, tomlkit.table()).update({n: inline(entries[n]) for n in entries})
    return tomlkit.dumps(parsed)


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


def typed(value: object) -> str:
    """A value as it is typed after `KEY=`.

    >>> typed("2 * body"), typed(True), typed([4, 6]), typed({"to_hp": "damage"})
    ('2 * body', 'true', '[4, 6]', '{to_hp = "damage"}')
    """
    return value if isinstance(value, str) else one_line(value)


def one_line(value: object) -> str:
    written = tomlkit.item(inline(value)).as_string()
    return re.sub(r"\n *", "", written).replace(",]", "]") if isinstance(value, list) else written
