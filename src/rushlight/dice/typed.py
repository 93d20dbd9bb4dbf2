"""Real dice as they are typed: the one reading, for every box, prompt and option."""

import re
from collections.abc import Sequence

from rushlight.core.errors import Refusal
from rushlight.dice.throws import Throw
from rushlight.dice.totals import faces_totalling

# These dice show their highest face as 0, or 00.
_WITH_A_ZERO = (10, 100)


class Total(int):
    """A number that stands for all the dice of one throw."""

    def __str__(self) -> str:
        return f"t{int(self)}"


def faces_in(text: str) -> list[int]:
    """
    >>> [str(number) for number in faces_in("3, 00 t7")]
    ['3', '0', 't7']
    """
    words = [word for word in re.split(r"[,;\s]+", text) if word]
    for word in words:
        if not re.fullmatch(r"[tT]?[0-9]{1,9}", word):
            raise Refusal(
                f"{word!r} is not the face of a die. Write whole numbers, such as 3,4, "
                "or t7 for a total."
            )
    return [int(word) if word.isdecimal() else Total(word[1:]) for word in words]


def faces_for(throw: Throw, numbers: Sequence[int]) -> tuple[int, ...]:
    """What the dice show, from all that was typed for this throw: its faces, or its total.

    >>> check = Throw("Aino", (10, 10), "attack", summed=True)
    >>> faces_for(check, [0, 3]), faces_for(check, [7])
    ((10, 3), (3, 4))
    """
    if len(numbers) == 1 < len(throw.dice):
        if not throw.summed:
            raise Refusal(f"{throw.who} needs each face, as their total does not settle this roll.")
        return faces_totalling(int(numbers[0]), throw.dice, throw.who)
    if numbers[1:] and any(isinstance(number, Total) for number in numbers):
        raise Refusal(f"{throw.who} needs a face for each die, or one total for them all.")
    zeros = {n: sides for n, sides in enumerate(throw.dice) if sides in _WITH_A_ZERO}
    return throw.check([int(number) or zeros.get(n, 0) for n, number in enumerate(numbers)])
