"""Fight files and party files, and the settings that override them."""

import tomllib
from collections.abc import Mapping
from copy import deepcopy
from os import PathLike
from types import ModuleType
from typing import Any

from rushlight.errors import Refusal, pick, plain, suggest
from rushlight.files import marpg, oldschool
from rushlight.files.document import Document
from rushlight.files.fields import Misplaced
from rushlight.games import GAMES, Fight
from rushlight.sides import SIDES, Side

SCHEMAS: dict[str, ModuleType] = {"oldschool": oldschool, "marpg": marpg}

_TOP_SETTINGS = ("surprise", "range", "split", "hold", "order")
_INNER = ("skills", "weapon", "armour")


def load_fight(path: str | PathLike[str], settings: Mapping[str, Any] | None = None) -> Fight:
    """The fight in a file. `settings` override switches (`soak`) or numbers (`Thief.body`)."""
    return fight_in(Document.read(path), settings)


def load_party(path: str | PathLike[str], settings: Mapping[str, Any] | None = None) -> Fight:
    """As `load_fight`, for a file that may have no foes."""
    return fight_in(Document.read(path), settings, needs_foes=False)


def fight_in(
    document: Document, settings: Mapping[str, Any] | None = None, *, needs_foes: bool = True
) -> Fight:
    schema = schema_of(document)
    with document.blamed():
        fight: Fight = schema.FightTable.model_validate(document.data).build()
        for side in SIDES if needs_foes else SIDES[:1]:
            if not fight.side(side):
                raise Misplaced(f"Nobody is listed under [[{side}]]. Add someone.")
    if not settings:
        return fight
    # The file is sound, so whatever is wrong now is the settings' doing.
    label = " ".join(f"{key}={value}" for key, value in settings.items())
    changed = Document(f"{document.source} with {label}", deepcopy(document.data))
    with changed.blamed():
        for key, value in settings.items():
            _override(changed, schema, key, value)
    return fight_in(changed, needs_foes=needs_foes)


def schema_of(document: Document) -> ModuleType:
    """The module of tables for the document's game."""
    with document.blamed():
        try:
            game = pick(str(document.get("game", "oldschool")), GAMES, "game")
        except Refusal as unknown:
            raise Misplaced(str(unknown), "game") from None
    return SCHEMAS[game]


def setting(text: str) -> tuple[str, Any]:
    """Reads `KEY=VALUE`, where the value is TOML or else a bare word.

    >>> setting("soak=pd"), setting("dice=[4, 6]")
    (('soak', 'pd'), ('dice', [4, 6]))
    """
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise Refusal(f"{text!r} is not a setting. Write KEY=VALUE, such as soak=pd.")
    return key.strip(), setting_value(value)


def setting_value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except ValueError:
        return text.strip()


def _override(document: Document, schema: ModuleType, key: str, value: Any) -> None:
    who, _, field = key.rpartition(".")
    top = [name for name in schema.FightTable.model_fields if name in _TOP_SETTINGS]
    if who and plain(who) != "rules":
        owner, _, table = who.rpartition(".")
        for entry in _entries(document, owner if owner and plain(table) in _INNER else who):
            _put(_inner(entry, table) if owner and plain(table) in _INNER else entry, field, value)
        return
    try:
        field = pick(field, [*schema.RulesTable.model_fields, *top], "setting")
    except Refusal as unknown:
        raise Misplaced(str(unknown)) from None
    _put(document.data if field in top else _inner(document.data, "rules"), field, value)


def _inner(table: dict[str, Any], key: str) -> dict[str, Any]:
    inner = Document("", table).get(key, {})
    if not isinstance(inner, dict):
        raise Misplaced(f"To set a part of {key!r}, write it as a table in the file.")
    _put(table, key, inner)
    return inner


def _entries(document: Document, who: str) -> list[dict[str, Any]]:
    entries: list[tuple[str, dict[str, Any]]] = []
    for side in SIDES:
        listed = document.get(side, [])
        for entry in listed if isinstance(listed, list) else [listed]:
            table = Document(document.source, entry)
            entries.append((table.get("name") or table.get("kind"), entry))
    if found := [entry for name, entry in entries if plain(name) == plain(who)]:
        return found
    raise Misplaced(f"Unknown combatant {who!r}. {suggest(who, (name for name, _ in entries))}")


def _put(table: dict[str, Any], key: str, value: Any) -> None:
    table[next((old for old in table if plain(old) == plain(key)), key)] = value


def newcomers(fight: Fight, side: Side, entry: dict[str, Any]) -> tuple[Any, ...]:
    """The combatants of one entry, written as in a fight file, who are to join this fight."""
    document = Document("Joining", {"game": fight.game, side: entry})
    with document.blamed():
        joining = SCHEMAS[fight.game].FightTable.model_validate(document.data).build()
    return tuple(joining.combatants)
