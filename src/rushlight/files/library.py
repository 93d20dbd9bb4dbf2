"""The library: every foe, spell, perk, skill, weapon, armour and item that is known by name."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import Remembers, derived, replace
from rushlight.core.games import GAMES
from rushlight.core.sides import GameName, Named, NamedT
from rushlight.files.fields import Misplaced, Toml, at, clean_name
from rushlight.files.records import changed

# Each kind of entry that either game has, and its heading in a file.
TABLES = {
    "perk": "perks",
    "spell": "spells",
    "skill": "skills",
    "weapon": "weapons",
    "armour": "armours",
    "item": "items",
    "foe": "bestiary",
}


@dataclass(frozen=True, eq=False)
class Kind(Remembers, Generic[NamedT]):
    """One kind of entry in one game. An entry may name those of the game's earlier kinds."""

    word: str
    built_in: Sequence[NamedT]
    read: Callable[[str, object, "Library"], NamedT]  # from its name, and what is written
    write: Callable[[NamedT, "Library"], object]

    @property
    def table(self) -> str:
        return TABLES[self.word]

    @derived
    def by_name(self) -> dict[str, NamedT]:
        """The built-in entries, by their plain names."""
        return {plain(entry.name): entry for entry in reversed(self.built_in)}


@dataclass(frozen=True)
class Library:
    """The game's own entries, and the GM's, each of which takes the place of its namesake."""

    game: GameName
    shelves: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by kind, plain name

    def __hash__(self) -> int:
        return hash(tuple(entry for _, entry in self.entries()))

    @property
    def kinds(self) -> dict[str, Kind[Any]]:
        return {kind.word: kind for kind in GAMES[self.game].schema.KINDS}

    def own(self, kind: Kind[NamedT]) -> tuple[NamedT, ...]:
        return tuple(self.shelves.get(kind.word, {}).values())

    def entries(self) -> Iterator[tuple[Kind[Any], Named]]:
        """All of the GM's own."""
        return ((kind, entry) for kind in self.kinds.values() for entry in self.own(kind))

    def known(self, kind: Kind[NamedT]) -> dict[str, NamedT]:
        """By name, the GM's own first."""
        shelf = self.shelves.get(kind.word, {})
        rest = (entry for entry in kind.built_in if plain(entry.name) not in shelf)
        return {entry.name: entry for entry in (*self.own(kind), *rest)}

    def find(self, kind: Kind[NamedT], name: str) -> NamedT | None:
        return self.shelves.get(kind.word, {}).get(name := plain(name)) or kind.by_name.get(name)

    def called(self, kind: Kind[NamedT], name: str) -> NamedT | None:
        """In the singular or the plural."""
        return next(filter(None, (self.find(kind, each) for each in singulars(name))), None)

    def named(self, kind: Kind[NamedT], name: str, what: str = "") -> NamedT:
        if found := self.called(kind, name):
            return found
        known = self.known(kind)
        return known[pick(name, known, what or kind.word)]

    def having(self, kind: Kind[NamedT], *entries: NamedT) -> "Library":
        shelf = {**self.shelves.get(kind.word, {}), **{plain(e.name): e for e in entries}}
        if len(shelf) > limits.ENTRIES:
            raise Refusal(f"A library can have {limits.ENTRIES:,} entries of a kind at most.")
        return replace(self, shelves={**self.shelves, kind.word: shelf})

    def reading(self, data: Toml) -> "Library":
        """With the entries under a file's headings. Other keys are passed over."""
        library, headings = self, {plain(key): key for key in data}
        for word, table in TABLES.items():
            if (key := headings.get(table)) is None or not data[key]:
                continue
            if word not in self.kinds:
                raise Misplaced(f"{GAMES[self.game].title} has no {table}. Remove this.", key)
            if not isinstance(data[key], Mapping):
                raise Misplaced(f"Give each a heading with its name, as in [{table}.Name].", key)
            kind, seen = self.kinds[word], set()
            for typed, written in data[key].items():
                with at(key, typed):
                    if plain(name := clean_name(typed)) in seen:
                        raise Refusal(f"{name!r} is given twice. Remove one.")
                    seen.add(plain(name))
                    library = library.having(kind, kind.read(name, written, library))
        return library.following(self)

    def following(self, before: "Library") -> "Library":
        """With each entry that is as it was `before` read again, if it names one that is not."""
        library = self
        moved = {
            plain(e.name)
            for kind, e in self.entries()
            if before.find(kind, e.name) not in (e, None)
        }
        moved |= {
            plain(e.name)
            for kind, e in before.entries()
            if self.find(kind, e.name) not in (e, None)
        }
        for kind, entry in before.entries() if moved else ():
            if self.find(kind, entry.name) == entry and moved & names_in(
                written := kind.write(entry, before)
            ):
                library = library.having(kind, kind.read(entry.name, written, library))
                moved.add(plain(entry.name))
        return library

    def tables(self, beneath: "Library | None" = None) -> Toml:
        """The GM's entries as a file has them, less those that the library `beneath` has too."""
        tables: Toml = {}
        for kind, entry in self.entries():
            if beneath is None or beneath.find(kind, entry.name) != entry:
                tables.setdefault(kind.table, {})[entry.name] = kind.write(entry, self)
        return tables

    def needed_by(self, data: object) -> Toml:
        """The tables of those entries that some data names, and of those that they name."""
        wanted, tables = names_in(data), dict[str, Toml]()
        # An entry names only those before it.
        for kind, entry in reversed(list(self.entries())):
            if plain(entry.name) in wanted:
                written = kind.write(entry, self)
                tables[kind.table] = {entry.name: written, **tables.get(kind.table, {})}
                wanted |= names_in(written)
        return dict(reversed(tables.items()))


def named(name: str, written: object) -> object:
    """An entry for a table that has a `name` key, which the entry's heading gives."""
    if not isinstance(written, Mapping):
        return written
    for key, value in written.items():
        if plain(key) == "name" and plain(str(value)) != plain(name):
            raise Misplaced("The heading names it already. Remove this.", key)
    return {key: value for key, value in written.items() if plain(key) != "name"} | {"name": name}


def nameless(entry: Named, library: Library | None = None) -> Toml:
    """An entry that is a plain record, as it is written under its heading."""
    return {key: value for key, value in changed(entry).items() if key != "name"}


def singulars(name: str) -> list[str]:
    """The name itself, and what it may be the plural of.

    >>> singulars("Dwarves")
    ['dwarves', 'dwarve', 'dwarv', 'dwarf', 'dwarfe']
    """
    endings = (
        ("", ""),
        ("s", ""),
        ("es", ""),
        ("ves", "f"),
        ("ves", "fe"),
        ("ies", "y"),
        ("men", "man"),
    )
    word = plain(name)
    return [word.removesuffix(many) + one for many, one in endings if word.endswith(many)]


class Find(NamedTuple):
    number: int
    name: str
    bonus: int | None


def find_in(words: str) -> Find:
    """Reads an item as people list it among treasure.

    >>> find_in("A +2 sword"), find_in("3 potions")
    (Find(number=1, name='sword', bonus=2), Find(number=3, name='potions', bonus=None))
    """
    found = re.fullmatch(
        r"(?is)(?:(?:an?|the) |([1-9][0-9]{0,2}) ?[x×]? )?(?:([+-][0-9]{1,3}) )?"
        r"(.*?)(?:,? \(?([+-][0-9]{1,3})\)?)?(?: [x×]([1-9][0-9]{0,2}))?",
        words.strip().replace("−", "-"),
    )
    assert found, "all but the name is optional"
    bonus = found[2] or found[4]
    return Find(int(found[1] or found[5] or 1), found[3], int(bonus) if bonus else None)


def names_in(data: object) -> set[str]:
    """Whatever may be the plain name of an entry, anywhere in some data."""
    if isinstance(data, str):
        short = len(data) <= limits.NAME_LENGTH
        return {*singulars(data), *singulars(find_in(data).name)} if short else set()
    parts = [*data, *data.values()] if isinstance(data, Mapping) else data
    return set().union(*map(names_in, parts)) if isinstance(parts, list | tuple) else set()
