"""Where faces come from: a seeded generator, or real dice that someone has rolled."""

import random
import re
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from rushlight.core.errors import Refusal
from rushlight.dice.throws import Faces, Throw, Throws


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
    """Hands out faces that were rolled at the table, in the order given."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = deque(faces)

    def throw(self, throw: Throw) -> tuple[int, ...]:
        faces = [self.left.popleft() for _ in throw.dice[: len(self.left)]]
        # Even the last few faces are checked, so that a slip is never passed over.
        Throw(throw.who, throw.dice[: len(faces)], throw.purpose).check(faces)
        if len(faces) < len(throw.dice):
            self.left.extend(faces)
            missing = throw.dice[len(faces)]
            raise OutOfFaces(f"The faces ran out: {throw.who} still needs a d{missing}.")
        return tuple(faces)


def throw_all(cup: Cup, need: Throws) -> Faces:
    """All the dice, or none of them."""
    faces: dict[str, tuple[int, ...]] = {}
    try:
        for throw in need.throws:
            faces[throw.who] = cup.throw(throw)
    except OutOfFaces:
        if isinstance(cup, RealCup):
            cup.left.extendleft(reversed([face for shown in faces.values() for face in shown]))
        raise
    return Faces(faces)


def faces_in(text: str) -> list[int]:
    words = [word for word in re.split(r"[,;\s]+", text) if word]
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise Refusal(f"{word!r} is not the face of a die. Write whole numbers, such as 3,4.")
    return [int(word) for word in words]
