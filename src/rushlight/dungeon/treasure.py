"""A dungeon's money."""

from rushlight.core.money import Coins
from rushlight.dungeon.model import Dungeon


def money_in(text: str) -> str:
    """
    >>> money_in("30 gold")
    '30g'
    """
    return str(Coins.parse(text))


def treasure_in(dungeon: Dungeon) -> Coins:
    values = (treasure.value for room in dungeon.rooms for treasure in room.treasure)
    return sum((Coins.parse(value) for value in values if value), Coins())
