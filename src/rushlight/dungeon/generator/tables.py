"""The tables that dungeons are drawn from. They are the TOML files beside this one."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from random import Random
from typing import Literal, TypeVar

from pydantic import TypeAdapter

from rushlight.dungeon.model import Feature, Relation, Trap
from rushlight.files.fields import Toml

T = TypeVar("T")
Shape = Literal["square", "round", "cave"]
Texts = tuple[str, ...]
# A name, a description, and any of: big, small, lit, smoke, cover, noisy, draught.
Chamber = tuple[str, str, str]


@dataclass(frozen=True)
class Prize:
    name: str
    text: str
    problem: str


@dataclass(frozen=True)
class Place:
    words: Texts  # in a map's name, these suggest the place
    names: Texts
    shapes: tuple[Shape, ...]
    gate: str
    heart: Chamber  # where the prize is
    prizes: tuple[Prize, ...]
    pressure: str
    rooms: tuple[Chamber, ...]
    touches: Texts
    omens: Texts
    valuables: Texts
    features: tuple[Feature, ...]
    traps: tuple[Trap, ...]


@dataclass(frozen=True)
class People:
    name: str
    body: Toml  # as in a fight file
    leaders: Texts = ()
    motive: str = ""
    wants: Texts = ()
    resources: str = ""
    signs: Texts = ()
    keeps_word: bool = True


@dataclass(frozen=True)
class Beast:
    name: str
    body: Toml
    most: int  # in one room
    motive: str
    use: str
    sign: str


@dataclass(frozen=True)
class Quarrel:
    how: Relation
    text: str
    wants: tuple[str, str]


@dataclass(frozen=True)
class Hazard:
    text: str
    danger: Trap
    needs: Texts


@dataclass(frozen=True)
class Tables:
    places: tuple[Place, ...]
    anywhere: Place  # for a map whose name suggests no place
    peoples: tuple[People, ...]
    beasts: tuple[Beast, ...]
    quarrels: tuple[Quarrel, ...]
    sites: Texts
    rooms: tuple[Chamber, ...]
    again: Texts  # tells a room from an earlier one of its name
    features: tuple[Feature, ...]
    traps: tuple[Trap, ...]
    hazards: tuple[Hazard, ...]
    lines: Mapping[str, Texts] = field(default_factory=dict)


def _load() -> Tables:
    data: Toml = {}
    for name in ("places", "residents", "dressing"):
        data |= tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))
    return TypeAdapter(Tables).validate_python(data)


TABLES = _load()


def place_like(name: str) -> Place:
    words = {word.removesuffix("s") for word in re.findall(r"\w+", name.casefold())}
    return next((p for p in TABLES.places if words.intersection(p.words)), TABLES.anywhere)


def deck(cards: Sequence[T], rng: Random) -> Iterator[T]:
    """Deals every card before any comes again."""
    while cards:
        yield from rng.sample(cards, len(cards))


class Teller:
    """Deals lines from the tables, with this dungeon's own names in their blanks."""

    def __init__(self, rng: Random) -> None:
        self.names: dict[str, str] = {}
        self._decks = {key: deck(lines, rng) for key, lines in TABLES.lines.items()}

    def line(self, table: str, **names: str) -> str:
        return self.say(next(self._decks[table]), **names)

    def say(self, text: str, **names: str) -> str:
        """`{Name}` is `{name}` at the start of a sentence."""
        names = self.names | names
        return text.format_map(names | {capital(k): capital(v) for k, v in names.items()})


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def the(name: str) -> str:
    return f"the {re.sub(r'(?i)^(the|an?) ', '', name)}"
