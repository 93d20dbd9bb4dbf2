"""Numbers that carry their limits, which are checked whenever they are read or stored."""

from fractions import Fraction
from typing import Annotated

from annotated_types import Interval

from rushlight.core import limits

Hp = Annotated[int, Interval(ge=0, le=limits.HP)]
MaxHp = Annotated[int, Interval(ge=1, le=limits.HP)]
Power = Annotated[int, Interval(ge=1, le=limits.DIE)]
Bonus = Annotated[int, Interval(ge=-limits.DIE, le=limits.DIE)]
Score = Annotated[int, Interval(ge=1, le=limits.SCORE)]
Amount = Annotated[int, Interval(ge=0, le=limits.AMOUNT)]
Positive = Annotated[int, Interval(ge=1, le=limits.AMOUNT)]
Exact = Annotated[Fraction, Interval(ge=0)]
Crowd = Annotated[int, Interval(ge=0, le=limits.SIDE)]
Cap = Annotated[int, Interval(ge=1, le=limits.SIDE)]
