"""Exact distributions, counted in whole numbers of ways."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb, log2
from operator import sub
from typing import NamedTuple

from rushlight.core.errors import TooLarge
from rushlight.dice.tree import Expression, Negative, Number, Operation, Pool

# In additions of small numbers; all of it takes a few seconds.
BUDGET = 60_000_000


@dataclass(frozen=True)
class Distribution:
    """The chance of each value, in rising order."""

    chances: Mapping[int, Fraction]
    mean: Fraction

    def at_least(self, value: int) -> Fraction:
        return sum((p for shown, p in self.chances.items() if shown >= value), Fraction())


def distribution(expression: Expression) -> Distribution:
    """The exact distribution, or a quick `TooLarge` where that would pass the budget."""
    size = _size(expression)
    # Each value also has its fraction reduced and written out.
    if size.work + size.values * (300 + size.bits) > BUDGET:
        raise TooLarge(
            "That is past the budget for exact chances. Use fewer or smaller dice: "
            "1000d6, 100d100 and 20d1000 all fit. `roll` has no such budget."
        )
    ways = _ways(expression)
    total = sum(ways.values())
    mean = Fraction(sum(value * n for value, n in ways.items()), total)
    return Distribution({value: Fraction(ways[value], total) for value in sorted(ways)}, mean)


def _ways(expression: Expression) -> Mapping[int, int]:
    match expression:
        case Number(value):
            return {value: 1}
        case Negative(operand):
            return {-value: n for value, n in _ways(operand).items()}
        case Pool(count, sides, keep, lowest):
            if keep == count:
                sums = [1]
                for _ in range(count):
                    sums = _add_die(sums, sides)
                return dict(enumerate(sums, start=count))
            highest = _keep_highest(count, sides, keep)
            mirror = keep * (sides + 1)
            return {mirror - value: n for value, n in highest.items()} if lowest else highest
        case Operation(left, _, right):
            ways: Counter[int] = Counter()
            right_ways = _ways(right).items()
            for a, m in _ways(left).items():
                for b, n in right_ways:
                    ways[expression.apply(a, b)] += m * n
            return ways


def _add_die(sums: list[int], sides: int) -> list[int]:
    """The ways to each sum with one more die: a sliding window over the ways without it."""
    running = list(accumulate(sums + [0] * (sides - 1)))
    return list(map(sub, running, [0] * sides + running))


def _keep_highest(count: int, sides: int, keep: int) -> Counter[int]:
    """Sorts the rolls by the lowest face kept and by how many dice are above it."""
    ways: Counter[int] = Counter()
    for floor in range(1, sides + 1):
        sums_above = [1]
        for above in range(keep if floor < sides else 1):
            if above:
                sums_above = _add_die(sums_above, sides - floor)
            rest = count - above
            too_few = sum(comb(rest, n) * (floor - 1) ** (rest - n) for n in range(keep - above))
            arrangements = comb(count, above) * (floor**rest - too_few)
            for value, n in enumerate(sums_above, start=keep * floor + above):
                ways[value] += arrangements * n
    return ways


class _Size(NamedTuple):
    """Upper bounds on a distribution, known before it is worked out."""

    low: int
    high: int
    values: int
    bits: float
    work: float


def _size(expression: Expression) -> _Size:
    match expression:
        case Number(value):
            return _Size(value, value, 1, 0, 0)
        case Negative(operand):
            inner = _size(operand)
            return inner._replace(low=-inner.high, high=-inner.low)
        case Pool(count, sides, keep):
            values, bits = keep * (sides - 1) + 1, count * log2(sides)
            steps = count * values if keep == count else keep * sides * (2 * values + 8 * keep)
            return _Size(keep, keep * sides, values, bits, steps * (1 + bits / 500))
        case Operation(left, _, right):
            a, b = _size(left), _size(right)
            ends = [expression.apply(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
            low, high = (0, 1) if expression.compares else (min(ends), max(ends))
            pairs = a.values * b.values
            work = a.work + b.work + pairs * (6 + a.bits * b.bits / 20_000)
            return _Size(low, high, min(pairs, high - low + 1), a.bits + b.bits, work)
