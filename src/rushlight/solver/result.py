"""What either game's solver answers with."""

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, Field, dataclass, field
from typing import Any, ClassVar, Literal, Protocol

from rushlight.core.frozen import replace
from rushlight.core.sides import Fight, Side
from rushlight.narration.words import Grid, Line


@dataclass(frozen=True)
class Odds:
    party: float
    foes: float
    both: float  # both sides fall
    stalemate: float
    rounds: float | None  # the mean; None where a stalemate is possible
    falls: Mapping[str, float]
    anyone_falls: float  # in the party
    method: Literal["exact", "simulated"] = "exact"

    # Simulated odds only: how many fights were played, and a 95% interval for each outcome.
    fights: int | None = None
    intervals: Mapping[str, tuple[float, float]] | None = None

    _: KW_ONLY
    fled: float = 0.0  # the fight ends with a side running
    routed: float = 0.0  # the part of that in which the party is left holding the field
    # For each of the party: that it holds the field with them fallen, or wounded by poisoners.
    dying: Mapping[str, float] = field(default_factory=dict)
    poisoned: Mapping[str, float] = field(default_factory=dict)
    orders: Mapping[str, list[str]] = field(default_factory=dict)  # those that were followed
    split: str | None = None  # by which the party shared damage, in a game where it does
    stages: tuple[float, ...] = ()  # of a series: the chance of having won so far

    @property
    def holds(self) -> float:
        """The chance that the party wins, or puts the foes to flight."""
        return self.party + self.routed

    def wins(self, side: Side) -> float:
        """The chance that a side is left holding the field."""
        return self.holds if side == "party" else self.foes + self.fled - self.routed

    def with_poison_of(self, sampled: "Odds") -> "Odds":
        """A sample's chances of poison after a win, for this chance of winning."""
        scale = self.holds / sampled.holds if sampled.holds else 0
        return replace(self, poisoned={n: scale * each for n, each in sampled.poisoned.items()})

    @property
    def outcomes(self) -> dict[str, float]:
        return {
            "party": self.party,
            "foes": self.foes,
            "both": self.both,
            "stalemate": self.stalemate,
            "fled": self.fled,
        }


class PlayAdvice(Protocol):
    """Advice on one choice. Each game has kinds of its own."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def words(self) -> list[Line | Grid]: ...


@dataclass(frozen=True)
class Purchase:
    """One use of the point. Where there are several of a name, the best is reported."""

    name: str
    fight: Fight | None  # None if it cannot be bought
    detail: str = ""
    idle: str = ""  # why it is expected to do nothing here


@dataclass(frozen=True)
class Dealt:
    """Where one attack's damage goes on average, misses included."""

    to_hp: float
    to_armour: float
    by_pd: float


def chance(weight: float, against: float) -> float:
    """The chance of something, which is 1 only if nothing at all weighs against it."""
    if against <= 0:
        return 1.0
    return min(float(weight / (weight + against)), math.nextafter(1, 0))


def chances(*weights: float) -> list[float]:
    """The chances of outcomes that exclude each other."""
    return [chance(w, sum(weights[:n]) + sum(weights[n + 1 :])) for n, w in enumerate(weights)]


def interval(share: float, fights: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of simulated fights, which holds up near 0 and 1.

    >>> [round(end, 4) for end in interval(0.5, 40_000)]
    [0.4951, 0.5049]
    """
    z = 1.96
    centre = share + z * z / (2 * fights)
    spread = z * math.sqrt(share * (1 - share) / fights + z * z / (4 * fights * fights))
    low, high = ((centre + sign * spread) / (1 + z * z / fights) for sign in (-1, 1))
    return min(max(low, 0.0), share), max(min(high, 1.0), share)
