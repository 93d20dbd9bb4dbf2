"""Checks: the dice at or under a target (rules 1–3)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rushlight.dice.exact import distribution
from rushlight.dice.tree import Pool
from rushlight.marpg.switches import AS_POSTED, Switches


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
    critical: bool = False


def target_of(base: int, modifiers: Iterable[Modifier]) -> int:
    return base + sum(modifier.amount for modifier in modifiers)


def check(target: int, roll: int, switches: Switches = AS_POSTED) -> Check:
    """Rules 1 and 2: the lowest total is the critical, and the highest the fumble.

    >>> check(9, 4)
    Check(target=9, roll=4, success=True, quality=5, critical=False)
    """
    dice = switches.dice
    if roll == len(dice):
        return Check(target, roll, True, max(target, 0), critical=True)
    if switches.fumble and roll == sum(dice):
        return Check(target, roll, False, max(roll - target, 1))
    return Check(target, roll, roll <= target, abs(target - roll))


@lru_cache(maxsize=16)
def rolls(dice: tuple[int, ...]) -> Mapping[int, Fraction]:
    """The chance of each total, the lowest first."""
    return distribution(Pool(len(dice), dice[0], len(dice))).chances


@lru_cache(maxsize=256)
def successes(target: int, switches: Switches) -> Mapping[Check, Fraction]:
    """Each check that succeeds, with its chance, the lowest roll first."""
    made = {check(target, roll, switches): p for roll, p in rolls(switches.dice).items()}
    return {each: p for each, p in made.items() if each.success}


def opposition(opposing: Check) -> Modifier:
    """Rule 3: the opposition's success makes a check harder, and its failure easier."""
    return Modifier("opposition", -opposing.quality if opposing.success else opposing.quality)


def chance_of(
    target: int, switches: Switches = AS_POSTED, *, against: int | None = None
) -> Fraction:
    """The chance of success, before the opposition, if any, has rolled.

    >>> chance_of(9)
    Fraction(9, 25)
    """
    if against is None:
        return sum(successes(target, switches).values(), Fraction())
    total = Fraction()
    for roll, p in rolls(switches.dice).items():
        modifier = opposition(check(against, roll, switches))
        total += p * chance_of(target_of(target, [modifier]), switches)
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
    switches: Switches = AS_POSTED,
) -> Attempt:
    """One whole check. `opposed` is the opposition's target and its roll."""
    opposing = check(*opposed, switches) if opposed else None
    against = opposing.target if opposing else None
    beforehand = chance_of(target_of(base, modifiers), switches, against=against)
    modifiers = (*modifiers, opposition(opposing)) if opposing else modifiers
    made = check(target_of(base, modifiers), roll, switches)
    return Attempt(base, modifiers, opposing, made, chance_of(made.target, switches), beforehand)
