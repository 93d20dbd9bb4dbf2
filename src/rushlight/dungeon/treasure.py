"""A dungeon's money, which in either game is written in Old School's coins."""

from rushlight.dungeon.model import Dungeon
from rushlight.oldschool.money import Coins, Rates

# Close to the means of the dice that a town rolls for its rates.
USUAL_RATES = Rates(silver=10, gold=52)


def money_in(text: str) -> str:
    """
    >>> money_in("30 gold")
    '30g'
    """
    return str(Coins.parse(text))


def worth_of(money: str) -> int:
    """Written money in copper, at the usual rates."""
    return USUAL_RATES.value(Coins.parse(money)) if money else 0


def treasure_in(dungeon: Dungeon) -> Coins:
    values = (treasure.value for room in dungeon.rooms for treasure in room.treasure)
    return sum((Coins.parse(value) for value in values if value), Coins())
