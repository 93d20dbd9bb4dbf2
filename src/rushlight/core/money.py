"""Coins and their rates. A dungeon's treasure is written in these in either game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rushlight.core import limits
from rushlight.core.bounded_types import Amount, Positive
from rushlight.core.errors import Refusal

_AMOUNT = re.compile(
    r"([0-9]{1,12})\s*(g(?:old|p)?|s(?:ilver|p)?|c(?:oppers?|p)?)[\s,+]*", re.IGNORECASE
)


@dataclass(frozen=True)
class Coins:
    gold: Amount = 0
    silver: Amount = 0
    copper: Amount = 0

    def __iter__(self) -> Iterator[int]:
        return iter((self.gold, self.silver, self.copper))

    def __bool__(self) -> bool:
        return any(self)

    def __add__(self, other: "Coins") -> "Coins":
        return Coins(self.gold + other.gold, self.silver + other.silver, self.copper + other.copper)

    def __sub__(self, other: "Coins") -> "Coins":
        return self + other * -1

    def __mul__(self, times: int) -> "Coins":
        return Coins(self.gold * times, self.silver * times, self.copper * times)

    def __str__(self) -> str:
        return " ".join(f"{n}{unit}" for n, unit in zip(self, "gsc", strict=True) if n) or "0c"

    def shared_with(self, other: "Coins") -> "Coins":
        return Coins(*map(min, self, other))

    @classmethod
    def parse(cls, text: str) -> "Coins":
        """
        >>> Coins.parse("2 gold, 5s 12CP")
        Coins(gold=2, silver=5, copper=12)
        """
        # "1,000g" is a thousand: a comma between digits never parts two amounts.
        bare = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", text.strip())
        if not bare or _AMOUNT.sub("", bare) or len(bare) > limits.NAME_LENGTH:
            raise Refusal(f"{text!r} is not money. Write whole coins, such as 24g or '3s 10c'.")
        found = _AMOUNT.findall(bare)
        return cls(*(sum(int(n) for n, unit in found if unit[0].lower() == u) for u in "gsc"))


@dataclass(frozen=True)
class Rates:
    silver: Positive  # copper to the silver piece
    gold: Positive  # silver to the gold piece

    @property
    def worths(self) -> tuple[int, int, int]:
        return self.gold * self.silver, self.silver, 1

    def value(self, coins: Coins) -> int:
        """In copper."""
        return (coins.gold * self.gold + coins.silver) * self.silver + coins.copper

    def change(self, copper: int) -> Coins:
        """The fewest coins that make up a value."""
        silver, copper = divmod(copper, self.silver)
        return Coins(*divmod(silver, self.gold), copper)


# Close to the means of the dice that a town rolls for its rates.
USUAL_RATES = Rates(silver=10, gold=52)


@lru_cache(maxsize=4096)
def worth_of(money: str) -> int:
    """Written money in copper, at the usual rates."""
    return USUAL_RATES.value(Coins.parse(money)) if money else 0
