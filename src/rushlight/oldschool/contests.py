"""Power rolls outside a fight (rule 26)."""

from typing import Literal

Verdict = Literal["wins", "ties", "loses"]


def against_roll(roll: int, opposing: int) -> Verdict:
    return "ties" if roll == opposing else "wins" if roll > opposing else "loses"


def against_number(roll: int, number: int) -> Verdict:
    """A number that the GM names is there to be reached."""
    return "wins" if roll >= number else "loses"
