"""Checks: 2d10 at or under a target (rules 1–3)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

DICE = (10, 10)
CRITICAL_ROLL, FUMBLE_ROLL = 2, 20

_WAYS = Counter(map(sum, product(*(range(1, sides + 1) for sides in DICE))))
ROLLS = {roll: Fraction(ways, _WAYS.total()) for roll, ways in _WAYS.items()}


@dataclass(frozen=True)
class Modifier:
    name: str
    amount: int


@dataclass(frozen=True)
class Check:
    target: int
    roll: int
    success: bool
    quality: int  # of success or of failure; never negative

    @property
    def critical(self) -> bool:
        return self.roll == CRITICAL_ROLL


def target_of(base: int, modifiers: Iterable[Modifier]) -> int:
    return base + sum(modifier.amount for modifier in modifiers)


def check(target: int, roll: int, *, fumble: bool = False) -> Check:
    """Rules 1 and 2.

    >>> check(9, 4)
    Check(target=9, roll=4, success=True, quality=5)
    """
    if roll == CRITICAL_ROLL:
        return Check(target, roll, True, max(target, 0))
    if fumble and roll == FUMBLE_ROLL:
        return Check(target, roll, False, max(roll - target, 1))
    return Check(target, roll, roll <= target, abs(target - roll))


def opposition(opposing: Check) -> Modifier:
    """Rule 3: the opposition's success makes a check harder, and its failure easier."""
    return Modifier("opposition", -opposing.quality if opposing.success else opposing.quality)


def chance_of(target: int, *, against: int | None = None, fumble: bool = False) -> Fraction:
    """The chance of success, before the opposition, if any, has rolled.

    >>> chance_of(9)
    Fraction(9, 25)
    """
    if against is None:
        hits = (p for roll, p in ROLLS.items() if check(target, roll, fumble=fumble).success)
        return sum(hits, Fraction())
    total = Fraction()
    for roll, p in ROLLS.items():
        modifier = opposition(check(against, roll, fumble=fumble))
        total += p * chance_of(target_of(target, [modifier]), fumble=fumble)
    return total


@dataclass(frozen=True)
class Attempt:
    """A check with all its working."""

    base: int
    modifiers: tuple[Modifier, ...]
    opposing: Check | None
    check: Check
    chance: Fraction  # of the final target
    chance_beforehand: Fraction  # before the opposition rolled


def attempt(
    base: int,
    modifiers: tuple[Modifier, ...],
    roll: int,
    opposed: tuple[int, int] | None = None,
    *,
    fumble: bool = False,
) -> Attempt:
    """One whole check. `opposed` is the opposition's target and its roll."""
    opposing = check(*opposed, fumble=fumble) if opposed else None
    against = opposing.target if opposing else None
    beforehand = chance_of(target_of(base, modifiers), against=against, fumble=fumble)
    modifiers = (*modifiers, opposition(opposing)) if opposing else modifiers
    made = check(target_of(base, modifiers), roll, fumble=fumble)
    return Attempt(
        base, modifiers, opposing, made, chance_of(made.target, fumble=fumble), beforehand
    )
