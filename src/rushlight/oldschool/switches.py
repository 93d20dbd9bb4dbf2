"""The rules that a table may set."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Overkill = Literal["carries", "lost"]

# How the party shares damage when nobody is asked.
Split = Literal["careful", "even", "order", "best"]


@dataclass(frozen=True)
class Switches:
    dice: tuple[int, ...] | None = None  # the sizes on the table; None for any size (rule 2)
    overkill: Overkill = "carries"  # rule 11
    dying_hours: int = 3  # rule 24
    cohort_share: Fraction = Fraction(1, 2)  # rule 28
    rates_days: int = 90  # rule 31; 0 for never
