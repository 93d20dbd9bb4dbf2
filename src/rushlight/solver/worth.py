"""What a character's next point is worth in one fight."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rushlight.core.errors import TooLarge, pick
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.solver.budget import Progress, part
from rushlight.solver.result import Odds, Purchase
from rushlight.solver.solve import odds


@dataclass(frozen=True)
class Worth:
    name: str
    odds: Odds | None
    gain: float | None  # in the party's chance to win
    note: str


@dataclass(frozen=True)
class Advice:
    fight: Fight
    now: Odds
    worths: dict[str, list[Worth]]  # by character, the best first


def advise(
    fight: Fight, who: Sequence[str] = (), *, seed: int = 0, progress: Progress | None = None
) -> Advice:
    """Solves the fight again for each use of a point by these characters, or by all the party."""
    party = [member.name for member in fight.side("party")]
    names = dict.fromkeys(pick(name, party, "party member") for name in who or party)
    offers = [
        (name, each) for name in names for each in GAMES[fight.game].solver.purchases(fight, name)
    ]
    now = odds(fight, seed=seed, progress=part(progress, 0, len(offers) + 1))
    best: dict[str, dict[str, Worth]] = {name: {} for name in names}
    for n, (name, purchase) in enumerate(offers, start=1):
        worth = _worth(purchase, now, seed, part(progress, n, len(offers) + 1))
        best[name][worth.name] = max(best[name].get(worth.name, worth), worth, key=_merit)
    ranked = {name: sorted(each.values(), key=_merit, reverse=True) for name, each in best.items()}
    return Advice(fight, now, ranked)


def _merit(worth: Worth) -> float:
    return -math.inf if worth.gain is None else worth.gain


def _worth(purchase: Purchase, now: Odds, seed: int, progress: Progress | None) -> Worth:
    if purchase.fight is None:
        return Worth(purchase.name, None, None, purchase.idle)
    try:
        after = odds(purchase.fight, seed=seed, progress=progress)
    except TooLarge as cause:
        return Worth(purchase.name, None, None, str(cause))
    gain = after.party - now.party
    if abs(gain) < 1e-12:
        return Worth(purchase.name, after, 0.0, purchase.idle or purchase.detail)
    return Worth(purchase.name, after, gain, purchase.detail)
