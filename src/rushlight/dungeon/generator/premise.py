"""What a seed settles before any room is drawn, so that a lead can tell of it."""

from dataclasses import dataclass
from random import Random
from typing import get_args

from rushlight.dungeon.generator.tables import TABLES, Person, Place
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.model import GoalKind

KINDS: tuple[GoalKind, ...] = get_args(GoalKind)


@dataclass(frozen=True)
class Premise:
    name: str
    place: Place
    kind: GoalKind
    patron: Person
    rumour: str


def premise_of(seed: int, patron: str = "") -> Premise:
    """Seeds in a row go through all the places, kinds and patrons before one comes again."""
    rng, place = Random(f"premise {seed}"), TABLES.places[seed % len(TABLES.places)]
    lap, turn = divmod(seed, len(KINDS))
    kind = Random(f"goals {lap}").sample(KINDS, len(KINDS))[turn]
    name = rng.choice(place.names).format(site=TABLES.sites[seed % len(TABLES.sites)])
    who = Person(patron, "") if patron else TABLES.patrons[seed % len(TABLES.patrons)]
    words = f"{rng.choice(place.rumours)} {TABLES.leads[kind][lap % len(TABLES.leads[kind])]}"
    return Premise(name, place, kind, who, Teller(rng).say(words, name=name, patron=who.name))


def fresh_seed(seed: int, told: str) -> int:
    """The first from this one whose place is not in `told`, or else this one."""
    seeds = range(seed, seed + len(TABLES.places))
    return next((n for n in seeds if premise_of(n).place.gate not in told), seed)
