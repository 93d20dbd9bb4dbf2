"""What to write: a short sample of each part of a dungeon file, for messages to show."""

from collections.abc import Iterable

from rushlight.core.errors import plain
from rushlight.core.sides import GameName

_RESIDENTS: dict[GameName, str] = {
    "oldschool": 'residents = ["2 goblins", { name = "Old Sieve", hp = 4, power = 4 }]',
    "marpg": 'residents = [{ name = "Lookout", count = 2, body = 4, weapon = "knife" }]',
}
_TRAPS: dict[GameName, str] = {
    "oldschool": 'traps = ["Loose step", { name = "Pit", damage = "d6" }]',
    "marpg": 'traps = ["Loose step", { name = "Pit", target = 10, dp = 6 }]',
}
_FACTION = '[[factions]] with name = "Goblins" and wants = ["the bell"] on the lines below it'
_DOOR = '[[passages]] with door = "portcullis" and key = "brass key" on the lines below it'
_ANY_GAME = {
    "factions": _FACTION,
    "relations": 'relations = { Orcs = "feud" }',
    "wants": 'wants = ["the bell", "fresh meat"]',
    "toll": 'toll = "5g"',
    "treasure": 'treasure = ["30g", { name = "Silver cup", value = "12g", hidden = true }]',
    "features": 'features = ["Well", { name = "Loose statue", damage = "2d6" }]',
    "danger": 'danger = { name = "A fall", damage = "d4" }',
    "door": _DOOR,
}
# What people write for those keys, or write beside them.
_MEANT = {
    "faction": "factions",
    "trap": "traps",
    **dict.fromkeys(("resident", "monster", "monsters", "foes"), "residents"),
    **dict.fromkeys(("treasures", "loot", "gold"), "treasure"),
    **dict.fromkeys(("doors", "lock", "locked", "key"), "door"),
}


def with_a_sample(message: str, place: Iterable[str | int], game: GameName) -> str:
    """The message about this place in the file, with what to write there if there is a sample.

    >>> with_a_sample("No.", ("factions", 0, "Toll"), "marpg")
    'No. For example: toll = "5g"'
    """
    known = {"residents": _RESIDENTS[game], "traps": _TRAPS[game], **_ANY_GAME}
    keys = [_MEANT.get(plain(step), plain(step)) for step in place if isinstance(step, str)]
    sample = next((known[key] for key in reversed(keys) if key in known), None)
    gap = "\n" if "\n" in message else " "  # it may end by pointing at a column
    return f"{message}{gap}For example: {sample}" if sample else message
