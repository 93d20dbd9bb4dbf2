"""The tables that dungeons are drawn from. They are the TOML files beside this one."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from importlib.resources import files
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from rushlight.dungeon.matchmaking import Slot
from rushlight.dungeon.model import Effect, Feature, GoalKind, Relation, Trap
from rushlight.files.fields import Toml

Shape = Literal["square", "round", "cave"]
Texts = tuple[str, ...]


class Chamber(NamedTuple):
    name: str
    text: str
    tags: str  # any of: big, small, lit, smoke, cover, noisy, draught
    answer: str


class Mystery(NamedTuple):
    text: str
    answer: str


class Person(NamedTuple):
    name: str
    text: str


@dataclass(frozen=True)
class Prize:
    name: str
    text: str
    problem: str
    answer: str


@dataclass(frozen=True)
class Decay:
    """How a place itself grows worse."""

    text: str
    sign: str
    danger: Trap


@dataclass(frozen=True)
class Place:
    words: Texts  # in a map's name, these suggest the place
    names: Texts
    shapes: tuple[Shape, ...]
    gate: str
    heart: Chamber  # where the prize is
    prizes: tuple[Prize, ...]
    pressure: tuple[Decay, ...]
    rumours: Texts
    rooms: tuple[Chamber, ...]
    touches: Texts
    omens: tuple[Mystery, ...]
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
class Trick:
    effect: Effect
    secret: str
    hint: str
    name: str
    text: str


@dataclass(frozen=True)
class Find:
    name: str
    text: str
    slot: Slot


@dataclass(frozen=True)
class Plot:
    kind: GoalKind
    problem: str
    ask: str
    won: str
    lost: str
    answer: str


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
    false_clues: tuple[Mystery, ...]
    ploys: tuple[Trick, ...]
    gear: tuple[Find, ...]
    lines: Mapping[str, Texts]
    patrons: tuple[Person, ...]
    wards: tuple[Person, ...]
    plots: tuple[Plot, ...]
    leads: Mapping[GoalKind, Texts]
    hooks: Mapping[str, Texts]
    stages: Mapping[str, Texts]


def _load() -> Tables:
    data: Toml = {}
    for name in ("places", "residents", "dressing", "plots"):
        data |= tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))
    return TypeAdapter(Tables).validate_python(data)


TABLES = _load()


def place_like(name: str) -> Place:
    """The one that could have been given this name, or else the first that a word suggests."""
    for place in TABLES.places:
        if any(fnmatchcase(name, title.format(site="?*")) for title in place.names):
            return place
    words = {word.removesuffix("s") for word in re.findall(r"\w+", name.casefold())}
    return next((p for p in TABLES.places if words.intersection(p.words)), TABLES.anywhere)
