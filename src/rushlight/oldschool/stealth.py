"""Sneaking, which needs no dice (rule 19)."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

# Sees in the dark; sees through smoke and flames; has a good nose.
Sense = Literal["dark", "smoke", "scent"]
Concealment = Literal["nothing", "cover", "dark", "smoke"]
Giveaway = Literal["seen", "heard", "smelled", "searched for"]

PEOPLE_A_WATCHER_COVERS = 5


@dataclass(frozen=True)
class Hiding:
    """How someone is trying to go unnoticed."""

    behind: Concealment = "cover"
    quiet: bool = True
    scent_masked: bool = False  # or the approach is from downwind


def giveaways(hiding: Hiding, senses: Collection[Sense], *, searched: bool) -> list[Giveaway]:
    """What gives a sneak away to one watcher. With nothing, the sneak is undetected.

    >>> giveaways(Hiding(behind="dark"), ["dark", "scent"], searched=False)
    ['seen', 'smelled']
    """
    signs: dict[Giveaway, bool] = {
        "seen": hiding.behind == "nothing" or hiding.behind in senses,
        "heard": not hiding.quiet,
        "smelled": "scent" in senses and not hiding.scent_masked,
        "searched for": searched,
    }
    return [sign for sign, present in signs.items() if present]


def slip_past_in_the_open(sneaks: int, guards: int) -> int:
    """How many hidden sneaks stay undetected, when each guard can search only one approach."""
    return max(sneaks - guards, 0)


def undetected(
    hiding: Hiding, senses: Collection[Sense], sneaks: int, searching: int, *, at_door: bool = False
) -> tuple[int, list[Giveaway]]:
    """How many sneaks get past watchers, of whom some are `searching`; or else why none do.

    A guard who is `at_door` sees all who come by it.
    """
    unsearched = 0 if at_door else slip_past_in_the_open(sneaks, searching)
    signs = giveaways(hiding, senses, searched=not unsearched)
    return 0 if signs else unsearched, signs
