"""What a character's next point is worth in one fight."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rushlight.core.errors import TooLarge, pick
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.solver.budget import Progress
from rushlight.solver.many import each_of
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
    fight: Fight,
    who: Sequence[str] = (),
    *,
    seed: int = 0,
    cores: int = 1,
    progress: Progress | None = None,
) -> Advice:
    """Solves the fight again for each use of a point by these characters, or by all the party."""
    party, solver = [member.name for member in fight.side("party")], GAMES[fight.game].solver
    names = dict.fromkeys(pick(name, party, "party member") for name in who or party)
    fight = fight.unplanned()
    offers = [(name, each) for name in names for each in solver.purchases(fight, name)]
    # Many purchases come to the same fight, such as the followers of two who are equals.
    fights = list(dict.fromkeys([fight, *(each.fight for _, each in offers if each.fight)]))
    jobs = [partial(_odds_or_cause, each, seed) for each in fights]
    solved = dict(zip(fights, each_of(jobs, fights, cores, progress), strict=True))
    if isinstance(now := solved[fight], str):
        raise TooLarge(now)
    best: dict[str, dict[str, Worth]] = {name: {} for name in names}
    for name, purchase in offers:
        worth = _worth(purchase, now, solved[purchase.fight] if purchase.fight else purchase.idle)
        best[name][worth.name] = max(best[name].get(worth.name, worth), worth, key=_merit)
    ranked = {name: sorted(each.values(), key=_merit, reverse=True) for name, each in best.items()}
    return Advice(fight, now, ranked)


def _odds_or_cause(fight: Fight, seed: int, progress: Progress | None = None) -> Odds | str:
    try:
        return odds(fight, seed=seed, progress=progress)
    except TooLarge as cause:
        return str(cause)


def _merit(worth: Worth) -> float:
    return -math.inf if worth.gain is None else worth.gain


def _worth(purchase: Purchase, now: Odds, after: Odds | str) -> Worth:
    if isinstance(after, str):
        return Worth(purchase.name, None, None, after)
    if abs(gain := after.holds - now.holds) < 1e-12:
        return Worth(purchase.name, after, 0.0, purchase.idle or purchase.detail)
    return Worth(purchase.name, after, gain, purchase.detail)
