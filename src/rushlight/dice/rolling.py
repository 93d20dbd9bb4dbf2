"""The value of an expression for given faces, with its working."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rushlight.dice.tree import Expression, Negative, Number, Operation, Pool


@dataclass(frozen=True)
class PoolRoll:
    faces: tuple[int, ...]
    dropped: frozenset[int]  # places in `faces`

    @property
    def total(self) -> int:
        return sum(face for place, face in enumerate(self.faces) if place not in self.dropped)


@dataclass(frozen=True)
class Roll:
    expression: Expression
    pools: tuple[PoolRoll, ...]
    total: int


def evaluate(expression: Expression, faces: Sequence[int]) -> Roll:
    """The roll that `faces` make, one for each die in `dice_in(expression)`."""
    rolled: list[PoolRoll] = []
    total = _value(expression, iter(faces), rolled)
    return Roll(expression, tuple(rolled), total)


def _value(expression: Expression, faces: Iterator[int], rolled: list[PoolRoll]) -> int:
    match expression:
        case Number(value):
            return value
        case Negative(operand):
            return -_value(operand, faces, rolled)
        case Operation(left, _, right):
            return expression.apply(_value(left, faces, rolled), _value(right, faces, rolled))
        case Pool(count, _, keep, lowest):
            shown = tuple(islice(faces, count))
            ranked = sorted(range(count), key=shown.__getitem__, reverse=not lowest)
            rolled.append(PoolRoll(shown, frozenset(ranked[keep:])))
            return rolled[-1].total
