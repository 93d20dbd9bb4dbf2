"""The value of an expression for given faces, with its working."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from rushlight.dice.tree import Expression, Pool, pools, value_of
from rushlight.dice.writing import DividesByZero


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
    left = iter(faces)
    rolled = tuple(_kept(pool, tuple(islice(left, pool.count))) for pool in pools(expression))
    if (exact := value_of(expression, {}, (pool.total for pool in rolled))) is None:
        raise DividesByZero(expression)
    return Roll(expression, rolled, math.floor(exact))


def _kept(pool: Pool, faces: tuple[int, ...]) -> PoolRoll:
    ranked = sorted(range(pool.count), key=faces.__getitem__, reverse=not pool.lowest)
    return PoolRoll(faces, frozenset(ranked[pool.keep :]))
