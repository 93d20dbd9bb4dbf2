"""The syntax tree of dice notation and formulas, and what its operators do."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

Exact = int | Fraction
# None comes of dividing by zero, which matters only if `if`, `and` or `or` does not pass it over.
Value = Exact | None

COMPARISONS: dict[str, Callable[..., Exact]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_OPERATORS: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: Fraction(a, b) if b else None,
    "negative": operator.neg,
    "not": operator.not_,
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "count": lambda *tests: sum(tests),
    **COMPARISONS,
}
TESTS = (*COMPARISONS, "and", "or", "not")


@dataclass(frozen=True)
class Number:
    value: Exact


@dataclass(frozen=True)
class Name:
    name: str
    value: int | None = None  # once it is filled in


@dataclass(frozen=True)
class Pool:
    """`count` like dice, of which the `keep` highest, or lowest, are summed."""

    count: int
    sides: int
    keep: int
    lowest: bool = False


@dataclass(frozen=True)
class Operation:
    """An operator or a function. `count` has a comparison for each of its dice."""

    symbol: str
    operands: tuple["Expression", ...]


Expression = Number | Name | Pool | Operation


def apply(symbol: str, values: Sequence[Value]) -> Value:
    """
    >>> apply("/", [7, 2]), apply("/", [7, 0]), apply("if", [0, None, 3])
    (Fraction(7, 2), None, 3)
    """
    first, last = values[0], values[-1]
    if first is None:
        return None
    if symbol == "if":
        return values[1] if first else last
    if symbol in ("and", "or"):
        decisive = last if bool(first) == (symbol == "and") else first
        return None if decisive is None else int(decisive != 0)
    if None in values:
        return None
    result = _OPERATORS[symbol](*values)
    return int(result) if isinstance(result, bool) else result


def value_of(expression: Expression, names: Mapping[str, int], totals: Iterator[Exact]) -> Value:
    """`totals` are those of the pools, from left to right."""
    match expression:
        case Operation(symbol, operands):
            return apply(symbol, [value_of(each, names, totals) for each in operands])
        case Name(name, value):
            return names[name] if value is None else value
        case Number(number):
            return number
        case Pool():
            return next(totals)


def labelled(expression: Expression, names: Mapping[str, int]) -> Expression:
    """With the values of those names that are known."""
    match expression:
        case Name(name) if name in names:
            return Name(name, int(names[name]))
        case Operation(symbol, operands):
            return Operation(symbol, tuple([labelled(each, names) for each in operands]))
    return expression


def decided(expression: Expression) -> Expression:
    """Without the branches of `if` that are ruled out before any die is rolled."""
    match expression:
        case Operation("if", (test, yes, no)) if not pools(test):
            if (holds := value_of(test, {}, iter(()))) is not None:
                return decided(yes if holds else no)
    if isinstance(expression, Operation):
        return Operation(expression.symbol, tuple([decided(each) for each in expression.operands]))
    return expression


def parts(expression: Expression) -> list[Expression]:
    """The expression and all that is in it, from left to right."""
    found = [expression]
    for operand in expression.operands if isinstance(expression, Operation) else ():
        found += parts(operand)
    return found


def pools(expression: Expression) -> list[Pool]:
    """In the order that they are rolled in."""
    return [part for part in parts(expression) if isinstance(part, Pool)]


def dice_in(expression: Expression) -> tuple[int, ...]:
    """The size of each die, in rolling order."""
    return tuple(pool.sides for pool in pools(expression) for _ in range(pool.count))


def goes_by_sum(expression: Expression) -> bool:
    """Whether the sum of all its dice settles it, as for `2d6+1` and not for `4d6dl1`."""
    if isinstance(expression, Operation):
        rolled = [operand for operand in expression.operands if pools(operand)]
        if len(rolled) == 1:
            return goes_by_sum(rolled[0])
    return _only_adds(expression)


def _only_adds(expression: Expression) -> bool:
    match expression:
        case Pool(count, _, keep):
            return keep == count
        case Operation("+", operands):
            return all(map(_only_adds, operands))
        case Operation("-", (first, taken)):
            return _only_adds(first) and not pools(taken)
    return not pools(expression)


def is_comparison(expression: Expression) -> bool:
    return isinstance(expression, Operation) and expression.symbol in TESTS
