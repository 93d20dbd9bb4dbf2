"""Exact distributions, counted in whole numbers of ways."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from itertools import accumulate, product
from math import comb, log2, prod
from operator import sub
from typing import NamedTuple

from rushlight.core.errors import TooLarge
from rushlight.dice.tree import TESTS, Expression, Name, Number, Operation, Pool, Value, apply
from rushlight.dice.writing import DividesByZero

# In additions of small numbers; all of it takes a few seconds.
BUDGET = 60_000_000
_WHOLE, _FRACTION = 6, 60  # what one operation costs


@dataclass(frozen=True)
class Distribution:
    """The chance of each value, in rising order."""

    chances: Mapping[int, Fraction]
    mean: Fraction

    def at_least(self, value: int) -> Fraction:
        return sum((p for shown, p in self.chances.items() if shown >= value), Fraction())


def distribution(expression: Expression, budget: int = BUDGET) -> Distribution:
    """The exact distribution, or a quick `TooLarge` where that would pass the budget."""
    size = _size(expression)
    # Each value also has its fraction reduced and written out.
    if size.work + size.values * (300 + size.bits) > budget:
        fitting = "1000d6, 100d100 and 20d1000 all fit. `roll` has no such budget."
        raise TooLarge(
            "That is past the budget for exact chances. Use fewer or smaller dice: "
            + (fitting if budget == BUDGET else "100d6 and 10d100 fit.")
        )
    ways: Counter[int] = Counter()
    for value, n in _ways(expression).items():
        if value is None:
            raise DividesByZero(expression)
        ways[value // 1] += n
    total = ways.total()
    mean = Fraction(sum(value * n for value, n in ways.items()), total)
    return Distribution({value: Fraction(ways[value], total) for value in sorted(ways)}, mean)


def _ways(expression: Expression) -> Mapping[Value, int]:
    match expression:
        case Number(value) | Name(_, value):
            return {value: 1}
        case Pool(count, sides, keep, lowest):
            if keep == count:
                sums = [1]
                for _ in range(count):
                    sums = _add_die(sums, sides)
                return dict(enumerate(sums, start=count))
            highest, mirror = _keep_highest(count, sides, keep), keep * (sides + 1)
            return {mirror - total if lowest else total: n for total, n in highest.items()}
        case Operation(symbol, operands):
            each = [_ways(operand) for operand in operands]
            if symbol == "if":
                return _chosen(*each)
            if len(each) == 1:
                return _mapped(symbol, each[0])
            return reduce(partial(_paired, symbol), each)


def _mapped(symbol: str, operand: Mapping[Value, int]) -> Mapping[Value, int]:
    ways: Counter[Value] = Counter()
    for value, n in operand.items():
        ways[apply(symbol, (value,))] += n
    return ways


def _paired(
    symbol: str, left: Mapping[Value, int], right: Mapping[Value, int]
) -> Mapping[Value, int]:
    ways: Counter[Value] = Counter()
    for (a, m), (b, n) in product(left.items(), right.items()):
        ways[apply(symbol, (a, b))] += m * n
    return ways


def _chosen(
    test: Mapping[Value, int], yes: Mapping[Value, int], no: Mapping[Value, int]
) -> Mapping[Value, int]:
    """The dice of the branch that is not taken are counted too, so that all ways weigh alike."""
    ways: Counter[Value] = Counter()
    for fails, m in _mapped("not", test).items():
        taken, other = (no, yes) if fails else (yes, no)
        weight = m * sum(other.values())
        for value, n in taken.items():
            ways[None if fails is None else value] += weight * n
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

    span: tuple[int, int] | None  # None where the values need not be whole, or have no easy bound
    values: int
    bits: float
    work: float


def _size(expression: Expression) -> _Size:
    match expression:
        case Number(value) | Name(_, value):
            return _Size((value, value) if isinstance(value, int) else None, 1, 0, 0)
        case Pool(count, sides, keep):
            values, bits = keep * (sides - 1) + 1, count * log2(sides)
            steps = count * values if keep == count else keep * sides * (2 * values + 8 * keep)
            return _Size((keep, keep * sides), values, bits, steps * (1 + bits / 500))
        case Operation(symbol, operands):
            sizes = [_size(operand) for operand in operands]
            if symbol == "if":
                values = sum(each.values for each in sizes)
                work = sum(each.work for each in sizes) + values * _WHOLE
                return _Size(None, values, sum(each.bits for each in sizes), work)
            if len(sizes) == 1:
                return _size_of(symbol, *sizes)
            return reduce(partial(_size_of, symbol), sizes)


def _size_of(symbol: str, *operands: _Size) -> _Size:
    spans, cases = [each.span for each in operands if each.span], prod(s.values for s in operands)
    whole = len(spans) == len(operands) and symbol != "/"
    span = (0, 1) if symbol in TESTS else None
    if whole and not span:
        ends = [int(apply(symbol, corner) or 0) for corner in product(*spans)]
        span = (0 if symbol == "abs" else min(ends), max(ends))
    step = (_WHOLE if whole else _FRACTION) + operands[0].bits * operands[-1].bits / 20_000
    return _Size(
        span,
        min(cases, span[1] - span[0] + 1) if span else cases,
        sum(each.bits for each in operands),
        sum(each.work for each in operands) + cases * step,
    )
