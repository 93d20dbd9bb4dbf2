"""Real dice that were added up at the table before anyone typed them."""

from collections.abc import Sequence

from rushlight.core.errors import Refusal


def faces_totalling(total: int, dice: Sequence[int], who: str) -> tuple[int, ...]:
    """Faces that these dice can show and that add up to `total`, as level as they can be.

    >>> faces_totalling(11, [2, 6, 6], "The orcs")
    (2, 4, 5)
    """
    if not len(dice) <= total <= sum(dice):
        raise Refusal(f"{who} can roll from {len(dice)} to {sum(dice)}, not {total}.")
    faces = [0] * len(dice)
    for done, n in enumerate(sorted(range(len(dice)), key=dice.__getitem__)):
        faces[n] = min(dice[n], total // (len(dice) - done))
        total -= faces[n]
    return tuple(faces)
