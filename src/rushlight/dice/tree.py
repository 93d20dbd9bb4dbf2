"""The syntax tree that rolling and exact chances share."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Pool:
    """`count` like dice, of which the `keep` highest, or lowest, are summed."""

    count: int
    sides: int
    keep: int
    lowest: bool = False


@dataclass(frozen=True)
class Negative:
    operand: "Expression"


@dataclass(frozen=True)
class Operation:
    left: "Expression"
    symbol: str
    right: "Expression"

    @property
    def compares(self) -> bool:
        return self.symbol not in ("+", "-", "*")

    def apply(self, left: int, right: int) -> int:
        return int(OPERATORS[self.symbol](left, right))


Expression = Number | Pool | Negative | Operation


def pools(expression: Expression) -> Iterator[Pool]:
    """The pools from left to right, which is the order that they are rolled in."""
    match expression:
        case Pool():
            yield expression
        case Negative(operand):
            yield from pools(operand)
        case Operation(left, _, right):
            yield from pools(left)
            yield from pools(right)


def dice_in(expression: Expression) -> tuple[int, ...]:
    """The size of each die, in rolling order."""
    return tuple(pool.sides for pool in pools(expression) for _ in range(pool.count))


def is_comparison(expression: Expression) -> bool:
    return isinstance(expression, Operation) and expression.compares
