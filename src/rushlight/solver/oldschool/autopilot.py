"""Answers an Old School fight's choices as the odds assume they are answered."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import product

import numpy as np

from rushlight.core.frozen import replace
from rushlight.dice.throws import Faces, Throw, Throws
from rushlight.dice.totals import faces_totalling
from rushlight.oldschool import (
    Agreed,
    Combatant,
    Declarations,
    Evenly,
    Fight,
    InOrder,
    Plans,
    Sharing,
    advance,
    need,
)
from rushlight.oldschool.combat import Clash
from rushlight.oldschool.switches import Overkill
from rushlight.oldschool.tactics import usual_plans
from rushlight.solver import budget
from rushlight.solver.arrays import Ints
from rushlight.solver.budget import Budget, Progress, unwatched
from rushlight.solver.oldschool.best import BestPlay
from rushlight.solver.oldschool.careful import armour_of, careful, spell_worth, worth
from rushlight.solver.oldschool.grid import legal_shares
from rushlight.solver.oldschool.members import Roster
from rushlight.solver.oldschool.scenes import contenders
from rushlight.solver.oldschool.variants import split_of

_WORK_PER_COMBATANT = 5_000


class Autopilot:
    def __init__(self, progress: Progress = unwatched) -> None:
        self._progress = progress

    def choose(self, fight: Fight, need: object) -> Plans | InOrder | Evenly | Agreed:
        if not isinstance(need, Sharing):
            return usual_plans(fight)
        if not need.by_agreement or fight.split == "order":
            return InOrder()
        if split_of(fight) == "best":
            return best_splits(fight, need, 1, progress=self._progress)[0]
        return Evenly() if fight.split == "even" else careful_split(fight, need)


def careful_split(fight: Fight, need: Sharing, sparing: str = "") -> Evenly | Agreed:
    """The careful split, among all but the one to be spared."""
    bearers = (c for c in fight.standing(need.side) if c.name != sparing)
    return _careful_split(
        tuple(replace(c, faces=None) for c in bearers), fight.switches.overkill, need
    )


@lru_cache(maxsize=4096)  # a playtest deals one party the same blow again and again
def _careful_split(
    bearers: tuple[Combatant, ...], overkill: Overkill, need: Sharing
) -> Evenly | Agreed:
    roster = Roster(bearers, overkill)
    shielded = np.array([[spell_worth(bearer) for bearer in bearers]])
    shares = careful(roster, roster.start[None], np.array([[need.damage]]), shielded)
    return _split(roster, shares[0, 0], need)


def every_split(fight: Fight, need: Sharing, most: int) -> list[Evenly | Agreed]:
    """A split for every result that is allowed, or none if there are more than `most`."""
    roster = Roster(fight.standing(need.side), fight.switches.overkill)
    if (min(roster.heaviest, need.damage) + 1) ** len(roster) > 1000 * most:
        return []
    shares = legal_shares(roster, need.damage)
    return [_split(roster, row, need) for row in shares] if len(shares) <= most else []


def best_splits(
    fight: Fight,
    need: Sharing,
    most: int,
    work: float = budget.BEST,
    progress: Progress = unwatched,
) -> list[Evenly | Agreed]:
    """The splits after which best play wins most often, the best first."""
    assert fight.clash is not None
    harmless = Clash(fight.clash.party, replace(fight.clash.foes, in_reach=0))
    # The next round as it would be with no wounds, and with nothing else that they could spoil.
    quiet = (
        replace(c, action=None)
        for c in fight.standing()
        if not c.doing.fights and c.doing.kind != "wait"
    )
    unhurt = replace(fight.having(*quiet), stage="roll", clash=None)
    following = contenders(finish_round(advance(unhurt, harmless).fight))
    best = BestPlay(following, work=work).solve(progress)

    roster = Roster(fight.standing("party"), fight.switches.overkill)
    shares = legal_shares(roster, need.damage)
    left = roster.after(roster.start, shares)
    party = np.tile(best.grid.roster.start, (len(shares), 1))
    party[:, [c.standing for c in contenders(fight).side("party")]] = left
    chances = best.win_chances(party, best.foes.hp[0]).round(9)
    # Among equals, such as when all is lost, keep as much standing as can be kept.
    kept = worth(roster)[np.arange(len(roster)), armour_of(roster, roster.start), left]
    ranked = np.lexsort((-kept.sum(axis=1), -chances))
    _, firsts = np.unique(left[ranked], axis=0, return_index=True)
    return [_split(roster, shares[ranked[n]], need) for n in np.sort(firsts)[:most]]


def _split(roster: Roster, shares: Ints, need: Sharing) -> Evenly | Agreed:
    agreed = Agreed({m.name: int(s) for m, s in zip(roster.members, shares, strict=True) if s})
    even = roster.evenly(roster.start[None], np.array([[need.damage]]))
    return Evenly() if (shares == even).all() else agreed


def finish_round(fight: Fight) -> Fight:
    """Plays out a round whose clash is settled. Damage dice still to come roll their middle."""
    while not fight.ending and fight.stage not in ("declare", "roll"):
        if isinstance(wanted := need(fight), Throws):
            faces = {
                t.who: [(sides + 1 + n % 2) // 2 for n, sides in enumerate(t.dice)]
                for t in wanted.throws
            }
            fight = advance(fight, Faces(faces)).fight
        else:
            fight = _shared(fight, wanted)
    return fight


def _shared(fight: Fight, wanted: Declarations | Sharing | None) -> Fight:
    assert wanted is not None, "the fight is not over"
    split = "careful" if fight.split == "best" else fight.split
    return advance(fight, Autopilot().choose(replace(fight, split=split), wanted)).fight


def ends_of_round(fight: Fight, work: Budget) -> dict[Fight, float]:
    """As `finish_round`, but with every way that the damage dice can fall, and its chance."""
    if fight.ending or fight.stage in ("declare", "roll"):
        return {fight: 1.0}
    if not isinstance(wanted := need(fight), Throws):
        return ends_of_round(_shared(fight, wanted), work)
    ends: dict[Fight, float] = defaultdict(float)
    throw = wanted.throws[0]
    for faces, chance in _ways_to_fall(throw, work):
        work.spend(_WORK_PER_COMBATANT * len(fight.combatants))
        for end, share in ends_of_round(
            advance(fight, Faces({throw.who: faces})).fight, work
        ).items():
            ends[end] += chance * share
    return ends


def _ways_to_fall(throw: Throw, work: Budget) -> Iterator[tuple[Sequence[int], float]]:
    if throw.summed:
        work.spend(sum(throw.dice) ** 2)
        chances = reduce(np.convolve, (np.full(sides, 1 / sides) for sides in throw.dice))
        for total, chance in enumerate(chances.tolist(), len(throw.dice)):
            yield faces_totalling(total, throw.dice, throw.who), chance
    else:
        for faces in product(*(range(1, sides + 1) for sides in throw.dice)):
            yield faces, 1 / math.prod(throw.dice)
