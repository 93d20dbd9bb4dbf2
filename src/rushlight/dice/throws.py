"""How a fight asks for dice, and how it is answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rushlight.core.errors import Refusal, pick
from rushlight.dice.tree import Expression, dice_in, goes_by_sum


@dataclass(frozen=True)
class Throw:
    """Dice that one roller must throw, by size."""

    who: str
    dice: tuple[int, ...]
    purpose: str
    summed: bool = field(default=False, compare=False)  # only their total matters

    @staticmethod
    def of(who: str, expression: Expression, purpose: str) -> "Throw":
        return Throw(who, dice_in(expression), purpose, goes_by_sum(expression))

    def check(self, faces: Sequence[int]) -> tuple[int, ...]:
        """The faces, if these dice can show them."""
        if len(faces) != len(self.dice):
            raise Refusal(f"{self.who} needs {len(self.dice)} face(s), not {len(faces)}.")
        for face, sides in zip(faces, self.dice, strict=True):
            if not 1 <= face <= sides:
                raise Refusal(f"{self.who} rolls a d{sides}, which cannot show {face}.")
        return tuple(faces)


@dataclass(frozen=True)
class Faces:
    """The answer to `Throws`: what the dice show, for some or all of the rollers."""

    by_roller: Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class Throws:
    """The need for dice, in the order that real dice are supplied."""

    throws: tuple[Throw, ...]

    def check(self, answer: Faces) -> dict[str, tuple[int, ...]]:
        wanted = {throw.who: throw for throw in self.throws}
        named = {pick(name, wanted, "roller"): faces for name, faces in answer.by_roller.items()}
        return {who: wanted[who].check(faces) for who, faces in named.items()}
