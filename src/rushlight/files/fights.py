"""Fight files and party files, and the entries in them."""

import re
from collections.abc import Mapping
from itertools import pairwise
from os import PathLike
from typing import Any

from rushlight.core.errors import Refusal, plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, Fight, Side
from rushlight.files.document import Document
from rushlight.files.fields import Misplaced, Toml
from rushlight.files.kinds import require_kind
from rushlight.files.library import Library
from rushlight.files.rulebooks import game_of, rulebook_of, without_rulebook
from rushlight.files.settings import inner, setting_value, with_settings

_KEY = re.compile(r"(?:(\w+)\.)?(\w+)\s*=")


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
    rulebook = rulebook_of(document)
    # A campaign's party file holds the whole sheets too, which only an import reads.
    data = {k: v for k, v in without_rulebook(document.data).items() if plain(k) != "characters"}
    with document.blamed():
        fight = GAMES[game_of(document)].schema.read_fight(
            data, rulebook.library, rulebook.switches, whole_cast=document.whole_cast
        )
        for side in SIDES if needs_foes else SIDES[:1]:
            if not fight.side(side):
                raise Misplaced(f"Nobody is listed under [[{side}]]. Add someone.")
    if not settings:
        return fight
    if any(plain(key).endswith(".count") for key in settings):  # orders may name who is gone
        document = replace(document, whole_cast=False)
    return fight_in(with_settings(document, settings), needs_foes=needs_foes)


def newcomers(library: Library, switches: object, side: Side, *entries: Toml) -> tuple[Any, ...]:
    """The combatants of these entries, written as in a fight file."""
    data: Toml = {side: list(entries) if entries[1:] else entries[0]}
    with Document("As typed", data).blamed():
        return GAMES[library.game].schema.read_fight(data, library, switches).combatants


def _masked(text: str) -> str:
    """An `=` or a comma inside quotes or brackets starts nothing."""
    for pattern in (r'"[^"]*"', r"(?<!\w)'[^']*'", r"\{[^{}]*\}", r"\[[^\[\]]*\]"):
        text = re.sub(pattern, lambda found: "." * len(found[0]), text)
    return text


def entries_in(text: str, library: Library) -> list[Toml]:
    """Several entries, as they are typed. Lines and semicolons part them, and so do commas."""
    entries: list[str] = []
    for line in re.split(r"[;\n]", text):
        commas = [n for n, letter in enumerate(_masked(line)) if letter == ","]
        first, *rest = (line[a + 1 : b] for a, b in pairwise([-1, *commas, len(line)]))
        entries.append(first)
        for piece in rest:
            if _begins_another(entries[-1], piece, library):
                entries.append(piece)
            else:
                entries[-1] += f",{piece}"
    return [entry_in(entry) for entry in entries if entry.strip(" ,\r\t")]


def _begins_another(last: str, piece: str, library: Library) -> bool:
    """A comma may also stand between a foe's values, or in a name, as in `Grak, the Bold`."""

    def known(entry: str) -> bool:
        kind = str(entry_in(entry).get("kind", ""))
        return bool(library.called(GAMES[library.game].schema.FOES, kind))

    if not piece.strip() or _KEY.match(piece.strip()):
        return False
    if not (keys := list(_KEY.finditer(_masked(last)))):
        return not known(f"{last},{piece}")
    in_words = isinstance(setting_value(last[keys[-1].end() :]), str)
    return known(piece) or not in_words


def entry_in(text: str) -> Toml:
    """Reads an entry as it is typed on one line: a count, a kind, then any keys of a fight file.

    >>> entry_in("2 orcs hp=6, name=Big orc, perks = ['tough']")
    {'count': 2, 'kind': 'orcs', 'hp': 6, 'name': 'Big orc', 'perks': ['tough']}
    """
    text = text.strip()
    keys = list(_KEY.finditer(_masked(text)))
    count, kind = re.findall(
        r"(?s)(?:([0-9]{1,9})\s*[x×]?\s)?(.*)", text[: keys[0].start()] if keys else text
    )[0]
    entry: Toml = {"count": int(count)} if count else {}
    entry |= {"kind": kind.strip(" ,")} if kind.strip(" ,") else {}
    for key, end in zip(keys, [*(key.start() for key in keys[1:]), len(text)], strict=False):
        table = inner(entry, key[1]) if key[1] else entry
        table[key[2].casefold()] = setting_value(text[key.end() : end].strip(" ,"))
    return entry
