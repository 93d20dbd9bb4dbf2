"""The chances of each way that a clash can go, for each pair of teams of fighters."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rushlight.oldschool.combat import damage_dealt
from rushlight.solver.arrays import SLIGHTEST, Bools, Floats, Ints, Numbering, clipped, possible
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool.lineups import Declared, Lineup


def dice_rolled(lineup: Lineup, declared: Declared) -> Ints:
    """A number for each member's dice: their sides, how many, and whether they are in reach."""
    options = declared.option
    packed = 8 * declared.sides + 2 * lineup.counts[options] + lineup.in_reach[options]
    return np.asarray(packed * declared.fighting)


@lru_cache(maxsize=64)
def _backwards(sides: int) -> Floats:
    """The chances of a die's faces, from its highest down to 0."""
    return np.array([1 / sides] * sides + [0.0])


class Teams:
    """The sets of dice that one side can roll in a scene. Many rows roll the same set."""

    def __init__(self, dice: Ints, budget: Budget) -> None:
        budget.spend(dice.size)
        numbering = Numbering(dice.shape[1], np.int32)
        self.of_row = numbering.ids(np.sort(dice, axis=1))
        self._known: dict[tuple[int, ...], Floats] = {(): np.ones(1)}
        self._budget = budget

        # The chances of each sum, by those in reach and by the rest.
        self.sums: list[tuple[Floats, Floats]] = []
        for team in numbering.rows.tolist():
            rolled: list[tuple[int, ...]] = [(), ()]
            for packed in filter(None, team):
                rolled[packed % 2] += (packed // 8,) * (packed % 8 // 2)
            self.sums.append((self._sum(rolled[True]), self._sum(rolled[False])))

        self.reaches: Bools = np.array([len(near) > 1 for near, _ in self.sums])
        self.falls_short: Bools = np.array([len(far) > 1 for _, far in self.sums])
        width = max(len(near) + len(far) - 1 for near, far in self.sums)
        budget.spend(sum(len(near) * len(far) + width for near, far in self.sums))
        self.totals: Floats = np.zeros((len(self.sums), width))
        for row, (near, far) in zip(self.totals, self.sums, strict=True):
            row[: len(near) + len(far) - 1] = np.convolve(near, far) if len(far) > 1 else near
        self.totals = possible(self.totals)

    def _sum(self, dice: tuple[int, ...]) -> Floats:
        known = len(dice)
        while dice[:known] not in self._known:
            known -= 1
        chances = self._known[dice[:known]]
        for n, sides in enumerate(dice[known:], start=known + 1):
            self._budget.spend(len(chances) * sides / 8 + 500)
            chances = np.correlate(chances, _backwards(sides), "full")
            if chances[-1] < SLIGHTEST:  # no total is rarer than the highest
                chances = possible(chances)
            self._known[dice[:n]] = chances
        return chances

    def wins(self, enemy: "Teams", blows: int) -> Floats:
        """The chance of winning and dealing each damage: (team, enemy team, damage)."""
        totals = enemy.totals.shape[1]
        rolls = sum(len(near) * len(far) for near, far in self.sums)
        self._budget.spend(2 * rolls * totals + len(self.sums) * enemy.totals.size * blows / 30)
        against, tables = np.arange(totals)[:, None, None], []
        last = None
        in_reach = np.arange(max(len(near) for near, _ in self.sums))[:, None]
        for near, far in self.sums:
            if far is not last:  # most teams have nobody out of reach, and share these
                rolled = in_reach + np.arange(len(far))
                damage = clipped(damage_dealt(rolled, in_reach, against, np.minimum), blows - 1)
                last, places, chances = far, against * blows + damage, far * (rolled > against)
            weights = chances[:, : len(near)] * near[:, None]
            by_total = np.bincount(places[:, : len(near)].ravel(), weights.ravel(), totals * blows)
            tables.append(enemy.totals @ by_total.reshape(totals, blows))
        return possible(np.array(tables))


class Wins:
    """One side's wins. The first two axes of each array are the party's team and the foes'."""

    def __init__(self, chances: Floats) -> None:
        self.chances = np.ascontiguousarray(chances)  # by damage
        self.hurts: Floats = chances[..., 1:].sum(axis=2)
        # One more than the greatest damage that can come up.
        self.width: Ints = ((chances > 0) * np.arange(chances.shape[2])).max(axis=2) + 1


@dataclass(frozen=True, eq=False)
class Clashes:
    dealt: Wins  # by the party
    taken: Wins
    tie: Floats


def clashes_of(party: Teams, foes: Teams, blows: tuple[int, int]) -> Clashes:
    """`blows` are the numbers of damage values that the party and the foes can take."""
    shared = min(party.totals.shape[1], foes.totals.shape[1])
    tie = possible(party.totals[:, :shared] @ foes.totals[:, :shared].T)
    taken = foes.wins(party, blows[0]).transpose(1, 0, 2)
    return Clashes(Wins(party.wins(foes, blows[1])), Wins(taken), tie)
