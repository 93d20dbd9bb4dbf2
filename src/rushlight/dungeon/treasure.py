"""A dungeon's money, which in either game is written in Old School's coins."""

from rushlight.dungeon.model import Dungeon
from rushlight.oldschool.money import Coins


def money_in(text: str) -> str:
    """
    >>> money_in("30 gold")
    '30g'
    """
    return str(Coins.parse(text))


def treasure_in(dungeon: Dungeon) -> Coins:
    values = (treasure.value for room in dungeon.rooms for treasure in room.treasure)
    return sum((Coins.parse(value) for value in values if value), Coins())
