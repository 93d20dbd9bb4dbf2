"""What a delver may have to try, and whose trade it is."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, Literal, NamedTuple

from rushlight.campaign.act import Act
from rushlight.core.errors import plain

Task = Literal["search", "listen", "spot", "climb", "steal", "lure"]


class Errand(NamedTuple):
    kind: str
    label: str
    do: Callable[[Act[Any]], object]
    who: str | None = None  # whose it is, by name, unless it is the whole party's


_THIEVES = ("burglar", "thief", "rogue", "tomb robber")
_TRACKERS = ("woodsman", "hunter", "ranger", "scout", "poacher", "shepherd", "tracker")

# Someone with one of these professions or perks needs no roll.
EXPERTS: dict[Task, tuple[str, ...]] = {
    "search": (*_THIEVES, "miner", "mason"),
    "listen": (*_THIEVES, *_TRACKERS),
    "spot": _THIEVES,
    "climb": (*_THIEVES, "sailor", "woodsman", "acrobat", "miner"),
    "steal": (*_THIEVES, "backstabbing"),
    "lure": _TRACKERS,
}
MASKS_SCENT = _TRACKERS
LIGHTS = ("torch", "lantern", "lamp", "candle")


def has_any(knacks: Iterable[str], wanted: Collection[str]) -> bool:
    """Whether a profession, perk or item has one of the wanted words in it.

    >>> has_any(["retired Tomb-robber", "torches"], ["torch"]), has_any(["short rope"], ["rope"])
    (True, False)
    """
    # The scrap of rope that everyone starts with is too short to climb by.
    own = [plain(knack) for knack in knacks if plain(knack) != "shortrope"]
    wanted = [*wanted, *(_THIEVES if set(wanted) & set(_THIEVES) else ())]
    return any(plain(word) in knack for word in wanted for knack in own)
