"""Where faces come from: a seeded generator, or real dice that someone has rolled."""

import random
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Protocol

from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.dice.rolling import Roll, evaluate
from rushlight.dice.throws import Faces, Throw, Throws
from rushlight.dice.tree import Expression
from rushlight.dice.typed import Total, faces_for


class OutOfFaces(Refusal):
    """The real dice that were supplied have run out."""


class Cup(Protocol):
    def throw(self, throw: Throw) -> tuple[int, ...]: ...


class SeededCup:
    """Rolls for you. Without a seed it picks one, so that any roll can be replayed."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = random.randrange(10**9) if seed is None else seed
        self.random = random.Random(self.seed)

    def throw(self, throw: Throw) -> tuple[int, ...]:
        return tuple(self.random.randint(1, sides) for sides in throw.dice)


class RealCup:
    """Hands out faces that were rolled at the table, in the order given.

    A list can run on into the next throw, or stop short. So a number in it is a total only if it
    is marked as one, or if it is the whole list and too high for a face.
    """

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = deque(faces)
        self.totals: list[tuple[Throw, int]] = []  # the throws that were given as one number
        self._alone = len(self.left) == 1

    def throw(self, throw: Throw) -> tuple[int, ...]:
        if self._has_total_for(throw):
            faces = faces_for(throw, [total := self.left.popleft()])
            self.totals.append((throw, int(total)))
            return faces
        typed = [self.left.popleft() for _ in throw.dice[: len(self.left)]]
        # Even the last few faces are checked, so that a slip is never passed over.
        faces = faces_for(replace(throw, dice=throw.dice[: len(typed)]), typed)
        if len(faces) < len(throw.dice):
            self.left.extend(typed)
            missing = throw.dice[len(faces)]
            could_be_total = throw.summed and len(typed) == 1 and typed[0] >= len(throw.dice)
            mend = f" For a total, write {Total(typed[0])}." if could_be_total else ""
            raise OutOfFaces(f"The faces ran out: {throw.who} still needs a d{missing}.{mend}")
        return faces

    @contextmanager
    def all_or_none(self) -> Iterator[None]:
        """Takes back what was handed out, if the faces run out meanwhile."""
        before = self.left.copy(), self.totals.copy()
        try:
            yield
        except OutOfFaces:
            self.left, self.totals = before
            raise

    def _has_total_for(self, throw: Throw) -> bool:
        if not (self.left and throw.dice[1:]):
            return False
        return isinstance(self.left[0], Total) or (self._alone and self.left[0] > max(throw.dice))


def throw_all(cup: Cup, need: Throws) -> Faces:
    """All the dice, or none of them."""
    with cup.all_or_none() if isinstance(cup, RealCup) else nullcontext():
        return Faces({throw.who: cup.throw(throw) for throw in need.throws})


def total_of(cup: Cup, who: str, dice: tuple[int, ...], purpose: str) -> int:
    return sum(cup.throw(Throw(who, dice, purpose, summed=True)))


def roll_of(cup: Cup, who: str, expression: Expression, purpose: str) -> Roll:
    return evaluate(expression, cup.throw(Throw.of(who, expression, purpose)))
