"""Reads a dungeon file, and sees that every name in it points somewhere."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, cast

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.dice.notation import parse
from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage, Resident, Room
from rushlight.files.document import Document, placed, read_text
from rushlight.files.fields import Misplaced, clean_name
from rushlight.files.fights import SCHEMAS
from rushlight.files.kinds import require_kind
from rushlight.files.records import record_of
from rushlight.games import Combatant
from rushlight.oldschool.money import Coins

T = TypeVar("T")


def load_dungeon(path: str | PathLike[str]) -> Dungeon:
    return dungeon_in(dungeon_document(read_text(path), str(path)))


def dungeon_document(text: str, source: str) -> Document:
    if re.match(r"\s*(\[\s*)?\{", text):
        raise Refusal(f"{source}: This is JSON, and a dungeon file is TOML. Try `dungeon import`.")
    return Document.parse(text, source)


def dungeon_in(document: Document) -> Dungeon:
    require_kind(document, "dungeon")
    with document.blamed():
        for key, most in (("rooms", limits.ROOMS), ("passages", limits.PASSAGES)):
            if isinstance(listed := document.get(key), list) and len(listed) > most:
                raise Misplaced(f"That is too many. A dungeon can have {most:,}.", key)
        named = {} if document.get("name") is not None else {"name": Path(document.source).stem}
        return linked(record_of(Dungeon, named | document.data))


def combatants_of(dungeon: Dungeon, resident: Resident) -> tuple[Combatant, ...]:
    entry = dict(resident.entry)
    if isinstance(entry.get("kind"), str):
        entry["kind"] = entry["kind"].strip().casefold().removesuffix("s")
    data = {"foes": entry} | ({"skills": dungeon.skills} if dungeon.game == "marpg" else {})
    return tuple(SCHEMAS[dungeon.game].FightTable.model_validate(data).build().combatants)


@contextmanager
def _at(*place: str | int) -> Iterator[None]:
    """Puts whatever is refused inside at this place."""
    try:
        yield
    except Refusal as fault:
        raise Misplaced(str(fault), *place, *getattr(fault, "place", ())) from None


def _each(key: str, records: Iterable[T], link: Callable[[T], T]) -> tuple[T, ...]:
    done = []
    for n, record in enumerate(records):
        with _at(key, n):
            done.append(link(record))
    return tuple(done)


def _unique(key: str, field: str, names: Iterable[str]) -> None:
    seen = set()
    for n, name in enumerate(names):
        with _at(key, n, field):
            if field == "id" and plain(name) == OUTSIDE:
                raise Refusal(f"The id {name!r} means the world outside. Choose another.")
            if (spelling := clean_name(name).casefold()) in seen:
                raise Refusal(f"The {field} {name!r} is taken. Give each its own.")
        seen.add(spelling)


def linked(dungeon: Dungeon) -> Dungeon:
    """The dungeon with every name spelt as where it is defined."""
    if not dungeon.rooms:
        raise Misplaced("There are no rooms. Add a [[rooms]] table, with an id, for each.")
    _unique("rooms", "id", (room.id for room in dungeon.rooms))
    _unique("factions", "name", (faction.name for faction in dungeon.factions))
    _unique("figures", "name", (figure.name for figure in dungeon.figures))
    links = _Links(dungeon)
    return replace(
        dungeon,
        factions=_each("factions", dungeon.factions, links.record),
        figures=_each("figures", dungeon.figures, links.record),
        rooms=_each("rooms", dungeon.rooms, links.room),
        passages=_each("passages", dungeon.passages, links.passage),
        encounters=_each("encounters", dungeon.encounters, links.record),
    )


class _Links:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._factions = [faction.name for faction in dungeon.factions]
        self._people = [*self._factions, *(figure.name for figure in dungeon.figures)]

    def _room(self, name: str) -> str:
        return name if name in self._dungeon.by_id else pick(name, self._dungeon.by_id, "room")

    def _relations(self, relations: Mapping[str, Any]) -> dict[str, Any]:
        return {
            pick(name, self._people, "faction or figure"): how for name, how in relations.items()
        }

    def record(self, record: T) -> T:
        """Follows each field that names something, and reads each that holds dice or money."""
        readers: dict[str, Callable[[Any], Any]] = {
            "faction": lambda name: pick(name, self._factions, "faction"),
            "room": self._room,
            "knows": lambda names: tuple(map(self._room, names)),
            "relations": self._relations,
            "damage": lambda text: parse(text) and text,
            "value": lambda text: str(Coins.parse(text)),
            "toll": lambda text: str(Coins.parse(text)),
            "danger": self.record,
        }
        changes = {}
        for key, read in readers.items():
            if value := getattr(record, key, None):
                with _at(key):
                    changes[key] = read(value)
        return cast(T, replace(cast(Any, record), **changes))

    def room(self, room: Room) -> Room:
        if (room.x is None) != (room.y is None):
            raise Misplaced(
                "A position needs both x and y. Add the other.", "y" if room.y is None else "x"
            )
        lists: dict[str, Any] = {
            key: _each(key, getattr(room, key), self.record)
            for key in ("traps", "treasure", "features")
        }
        room = replace(
            self.record(room), **lists, residents=_each("residents", room.residents, self._resident)
        )
        if sum(len(combatants_of(self._dungeon, each)) for each in room.residents) > limits.SIDE:
            raise Misplaced(f"That is too many. A room can hold {limits.SIDE}.", "residents")
        return room

    def _resident(self, resident: Resident) -> Resident:
        with placed(skip=2):
            combatants_of(self._dungeon, resident)
        return self.record(resident)

    def passage(self, passage: Passage) -> Passage:
        ends = []
        for key, name in (("from", passage.from_), ("to", passage.to)):
            with _at(key):
                ends.append(OUTSIDE if plain(name) == OUTSIDE else self._room(name))
        if ends[0] == ends[1]:
            raise Misplaced("A passage joins two different places. Change one end.", "to")
        dangerous = passage.dangerous or passage.trapped or passage.danger is not None
        return replace(self.record(passage), from_=ends[0], to=ends[1], dangerous=dangerous)
