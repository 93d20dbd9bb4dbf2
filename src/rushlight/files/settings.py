"""Settings: `KEY=VALUE`, which overrides a switch, an entry of the library or a combatant's key."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any

from rushlight.core.errors import Refusal, pick, plain, suggest
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, Side
from rushlight.files.document import Document, steps_in, toml_in
from rushlight.files.fields import Misplaced, Read, Toml, at
from rushlight.files.library import Kind, Library
from rushlight.files.rulebooks import game_of, rulebook_of

_INNER = ("skills", "weapon", "armour")
# These replace what others then change.
_FIRST = ("rulebook", "preset", "rules.preset")


def setting(text: str) -> tuple[str, object]:
    """Reads `KEY=VALUE`, where the value is TOML or else a bare word.

    >>> setting("soak=pd"), setting("dice=[4, 6]")
    (('soak', 'pd'), ('dice', [4, 6]))
    """
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise Refusal(f"{text!r} is not a setting. Write KEY=VALUE, such as soak=pd.")
    return key.strip(), setting_value(value)


def setting_value(text: str) -> object:
    try:
        return toml_in(f"value = {text}")["value"]
    except ValueError:
        return text.strip()


SettingValue = Annotated[object, Read(lambda text: setting_value(str(text)))]


def with_settings(document: Document, settings: Mapping[str, object], source: str = "") -> Document:
    """The document must be sound, so that whatever is wrong now is the settings' doing."""
    label = " ".join(f"{key}={value}" for key, value in settings.items())
    source = source or f"{document.source} with {label}"
    changed = replace(document, source=source, data=deepcopy(document.data), text="")
    # A new name comes last, so that the other settings can go by the name in the file.
    for key in sorted(settings, key=lambda k: (plain(k) not in _FIRST, plain(k).endswith(".name"))):
        if steps_in(key)[1:]:
            rulebook_of(changed)  # which this key reads, and an earlier one may have spoilt
        with changed.blamed(), at():
            _override(changed, key, deepcopy(settings[key]))
    return changed


def _override(document: Document, key: str, value: object) -> None:
    schema, (first, *rest) = GAMES[game_of(document)].schema, steps_in(key)
    if rest and plain(first) == "rules":
        first, *rest = rest
    kinds = {kind.table: kind for kind in schema.KINDS}
    if not rest:
        _set_switch(document, first, value)
    elif _entries(document, first):
        _set_combatant(document, key, value)
    elif plain(first) in kinds:
        _set_entry(document, kinds[plain(first)], rest, value)
    elif parts := schema.parts_of(rulebook_of(document).switches, plain(first)):
        _put(parts, ".".join(rest), value)
        _put(inner(document.data, "rules"), first, parts)
    else:
        _set_combatant(document, key, value)


def _set_switch(document: Document, key: str, value: object) -> None:
    schema = GAMES[game_of(document)].schema
    key = pick(key, [*schema.SWITCHES, *schema.SETTINGS, "rulebook"], "setting")
    if key == "surprise":
        others = (side for side in SIDES if side != plain(str(value)))
        for entry in (entry for side in others for entry in _listed(document, side)):
            schema.expose(entry)
    if key == "preset":
        _put(document.data, "rules", {})
    if key == "rulebook" and document.folder is None:
        raise Refusal("Only a fight that is read from a file can be given a rulebook.")
    if key == "rulebook":  # a path that is typed starts where the typist is
        value = None if plain(str(value)) == "none" else str(Path(str(value)).absolute())
    _put(inner(document.data, "rules") if key in schema.SWITCHES else document.data, key, value)


def _set_entry(document: Document, kind: Kind[Any], steps: list[str], value: object) -> None:
    """`steps` are an entry's name, and perhaps one of its keys."""
    table, library = inner(document.data, kind.table), rulebook_of(document).library
    if len(steps) == 1:
        _put(table, steps[0], value)
        return
    name, key = ".".join(steps[:-1]), steps[-1]
    if Document("", table).get(name) is None:
        _put(table, *_as_it_is(library, kind, name))
    _put(inner(table, name), key, value)


def _as_it_is(library: Library, kind: Kind[Any], name: str) -> tuple[str, object]:
    """A new entry is made with a whole table, so that a slip in a name changes nothing."""
    try:
        entry = library.named(kind, name)
    except Refusal as unknown:
        raise Refusal(
            f"{unknown} For a new one, write {kind.table}.NAME={{ key = value }}."
        ) from None
    return entry.name, kind.write(entry, library)


def _set_combatant(document: Document, key: str, value: object) -> None:
    who, _, field = key.rpartition(".")
    owner, _, table = who.rpartition(".")
    is_inner = owner and plain(table) in _INNER
    if not (entries := _entries(document, who := owner if is_inner else who)):
        names = (_name_of(entry) for side in SIDES for entry in _listed(document, side))
        tables = (kind.table for kind in GAMES[game_of(document)].schema.KINDS)
        raise Refusal(f"Unknown combatant {who!r}. {suggest(who, [*names, *tables])}")
    for entry in entries:
        _put(inner(entry, table) if is_inner else entry, field, value)


def _listed(document: Document, side: Side) -> list[Toml]:
    entries = document.get(side, [])
    return entries if isinstance(entries, list) else [entries]


def _name_of(entry: Toml) -> str:
    table = Document("", entry)
    return str(table.get("name") or table.get("kind"))


def _entries(document: Document, who: str) -> list[Toml]:
    return [
        e for side in SIDES for e in _listed(document, side) if plain(_name_of(e)) == plain(who)
    ]


def inner(table: Toml, key: str) -> Toml:
    """The table under a key, which is added if it is not there."""
    found = Document("", table).get(key, {})
    if not isinstance(found, dict):
        raise Misplaced(
            f"To set a part of {key!r}, write it as a table in the file, "
            "or change it for everyone, as in weapons.NAME.KEY=VALUE."
        )
    _put(table, key, found)
    return found


def _put(table: Toml, key: str, value: object) -> None:
    table[next((old for old in table if plain(old) == plain(key)), key)] = value
