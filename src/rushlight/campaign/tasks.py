"""What a delver may have to try, and whose trade it is."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import Generic, Literal, NamedTuple

from rushlight.campaign.act import Act, CampaignT
from rushlight.campaign.sites import Denizen
from rushlight.core.errors import plain
from rushlight.dungeon.model import Room

Task = Literal["search", "listen", "spot", "climb", "steal", "lure", "pick", "force"]
Deed = Callable[[Act[CampaignT]], object]


class Errand(NamedTuple, Generic[CampaignT]):
    kind: str
    label: str
    do: Deed[CampaignT]
    who: str | None = None  # whose it is, by name, unless it is the whole party's


class Delver(NamedTuple):
    """What a player reads off their own sheet, in either game."""

    hp: int
    max_hp: int
    profession: str = ""
    poisoned: bool = False
    wealth: int = 0  # coin and valuables, in copper


class Approach(NamedTuple):
    """How things stand as the party creeps into a room."""

    room: Room
    watchers: Sequence[Denizen]
    laden: bool
    watched: bool  # whether guards know the way that it comes by


_THIEVES = ("burglar", "thief", "rogue", "tomb robber")
_TRACKERS = ("woodsman", "hunter", "ranger", "scout", "poacher", "shepherd", "tracker")

# Someone with one of these professions, perks or items needs no roll.
EXPERTS: dict[Task, tuple[str, ...]] = {
    "search": (*_THIEVES, "miner", "mason"),
    "listen": (*_THIEVES, *_TRACKERS),
    "spot": _THIEVES,
    "climb": (*_THIEVES, "sailor", "woodsman", "acrobat", "miner"),
    "steal": (*_THIEVES, "backstabbing"),
    "lure": _TRACKERS,
    "pick": (*_THIEVES, "locksmith"),
    "force": ("miner", "blacksmith", "crowbar"),
}
MASKS_SCENT = _TRACKERS
LIGHTS = ("torch", "lantern", "lamp", "candle")


def has_any(knacks: Iterable[str], wanted: Collection[str]) -> bool:
    """Whether a profession, perk or item has one of the wanted words in it.

    >>> has_any(["retired Tomb-robber", "torches"], ["torch"]), has_any(["short rope"], ["rope"])
    (True, False)
    """
    return _has_any(tuple(knacks), tuple(wanted))


@lru_cache(maxsize=4096)
def _has_any(knacks: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
    words = set(map(plain, (*wanted, *(_THIEVES if set(wanted) & set(_THIEVES) else ()))))
    # The scrap of rope that everyone starts with is too short to climb by.
    return any(word in knack for knack in set(map(plain, knacks)) - {"shortrope"} for word in words)
