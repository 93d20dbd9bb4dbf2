"""Fight files and party files, and the settings that override them."""

import re
from collections.abc import Mapping
from copy import deepcopy
from os import PathLike
from typing import Annotated, Any

from rushlight.core.errors import Refusal, pick, plain, suggest
from rushlight.core.games import GAMES
from rushlight.core.sides import DEFAULT_GAME, SIDES, Fight, GameName, Side
from rushlight.files.document import Document, toml_in
from rushlight.files.fields import Misplaced, Read, Toml, at
from rushlight.files.kinds import require_kind

_INNER = ("skills", "weapon", "armour")


def load_fight(path: str | PathLike[str], settings: Mapping[str, object] | None = None) -> Fight:
    """The fight in a file. `settings` override switches (`soak`) or numbers (`Thief.body`)."""
    return fight_in(Document.read(path), settings)


def fight_in(
    document: Document, settings: Mapping[str, object] | None = None, *, needs_foes: bool = True
) -> Fight:
    require_kind(document, "fight")
    if needs_foes and document.of_characters and not document.get("foes"):
        raise Refusal(
            f"{document.source}: This is a character file, so it has no foes. "
            "Name a fight file, or try these characters with `rushlight balance FILE --foe KIND`."
        )
    schema = GAMES[game_of(document)].schema
    with document.blamed():
        data = {
            key: each for key, each in document.data.items() if not _is_for_sheets(document, key)
        }
        fight = schema.read_fight(data)
        for side in SIDES if needs_foes else SIDES[:1]:
            if not fight.side(side):
                raise Misplaced(f"Nobody is listed under [[{side}]]. Add someone.")
    if not settings:
        return fight
    # The file is sound, so whatever is wrong now is the settings' doing.
    label = " ".join(f"{key}={value}" for key, value in settings.items())
    changed = Document(f"{document.source} with {label}", deepcopy(document.data))
    # A new name comes last, so that the other settings can go by the name in the file.
    renames_last = sorted(settings.items(), key=lambda pair: plain(pair[0]).endswith(".name"))
    with changed.blamed():
        for key, value in renames_last:
            _override(changed, fight.game, key, value)
    return fight_in(changed, needs_foes=needs_foes)


def _is_for_sheets(document: Document, key: str) -> bool:
    """A campaign's party file holds the whole sheets too, which only an import reads."""
    return plain(key) in ("characters", "perks") and bool(document.get("characters"))


def game_of(document: Document) -> GameName:
    with document.blamed(), at("game"):
        return pick(str(document.get("game", DEFAULT_GAME)), GAMES, "game")


def require_game(document: Document, played: GameName) -> None:
    if (game := game_of(document)) != played:
        theirs, ours = GAMES[game].title, GAMES[played].title
        raise Refusal(f"{document.source} is for {theirs}, and this campaign plays {ours}.")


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


def _override(document: Document, game: GameName, key: str, value: object) -> None:
    who, _, field = key.rpartition(".")
    if who and plain(who) != "rules":
        owner, _, table = who.rpartition(".")
        for entry in _entries(document, owner if owner and plain(table) in _INNER else who):
            _put(_inner(entry, table) if owner and plain(table) in _INNER else entry, field, value)
        return
    schema = GAMES[game].schema
    with at():
        field = pick(field, schema.SWITCHES | schema.SETTINGS, "setting")
    if field == "surprise":
        others = (side for side in SIDES if side != plain(str(value)))
        for entry in (entry for side in others for entry in _listed(document, side)):
            schema.expose(entry)
    top = field in schema.SETTINGS
    _put(document.data if top else _inner(document.data, "rules"), field, value)


def _listed(document: Document, side: Side) -> list[Toml]:
    entries = document.get(side, [])
    return entries if isinstance(entries, list) else [entries]


def _inner(table: Toml, key: str) -> Toml:
    inner = Document("", table).get(key, {})
    if not isinstance(inner, dict):
        raise Misplaced(f"To set a part of {key!r}, write it as a table in the file.")
    _put(table, key, inner)
    return inner


def _entries(document: Document, who: str) -> list[Toml]:
    entries: list[tuple[str, Toml]] = []
    for side in SIDES:
        for entry in _listed(document, side):
            table = Document(document.source, entry)
            entries.append((str(table.get("name") or table.get("kind")), entry))
    if found := [entry for name, entry in entries if plain(name) == plain(who)]:
        return found
    raise Misplaced(f"Unknown combatant {who!r}. {suggest(who, (name for name, _ in entries))}")


def _put(table: Toml, key: str, value: object) -> None:
    table[next((old for old in table if plain(old) == plain(key)), key)] = value


def newcomers(game: GameName, side: Side, entry: Toml, **top: object) -> tuple[Any, ...]:
    """The combatants of one entry, written as in a fight file that has these `top` keys."""
    document = Document("As typed", {**top, "game": game, side: entry})
    with document.blamed():
        joining = GAMES[game].schema.read_fight(document.data)
    return tuple(joining.combatants)


def entry_in(text: str) -> Toml:
    """Reads an entry as it is typed on one line: a count, a kind, then any keys of a fight file.

    >>> entry_in("2 orcs hp=6, name=Big orc, perks = ['tough']")
    {'count': 2, 'kind': 'orcs', 'hp': 6, 'name': 'Big orc', 'perks': ['tough']}
    """
    text = text.strip()
    masked = text
    # An `=` inside quotes or brackets starts no key.
    for pattern in (r'"[^"]*"', r"\{[^{}]*\}", r"\[[^\[\]]*\]"):
        masked = re.sub(pattern, lambda found: "." * len(found[0]), masked)
    keys = list(re.finditer(r"(?:(\w+)\.)?(\w+)\s*=", masked))
    count, kind = re.findall(
        r"(?s)(?:([0-9]{1,9})\s*[x×]?\s)?(.*)", text[: keys[0].start()] if keys else text
    )[0]
    entry: Toml = {"count": int(count)} if count else {}
    entry |= {"kind": kind.strip(" ,")} if kind.strip(" ,") else {}
    for key, end in zip(keys, [*(key.start() for key in keys[1:]), len(text)], strict=False):
        table = _inner(entry, key[1]) if key[1] else entry
        table[key[2].casefold()] = setting_value(text[key.end() : end].strip(" ,"))
    return entry
