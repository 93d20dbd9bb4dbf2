"""The chances of each way that a clash can go, for each pair of teams of fighters."""

from dataclasses import dataclass, replace

import numpy as np

from rushlight.oldschool.combat import damage_dealt
from rushlight.solver.arrays import Bools, Floats, Ints, Numbering, possible
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool.scenes import Lineup


class Teams:
    """The sets of dice that one side can roll in a scene. Many states roll the same set."""

    def __init__(self, lineup: Lineup, hp: Ints, budget: Budget) -> None:
        # A kind is the dice that one member rolls, and whether they are in reach.
        ids: dict[tuple[tuple[int, ...], bool], int] = {}
        table = np.zeros_like(lineup.sides.table)
        for own, sizes, one in zip(table, lineup.sides.table, lineup.dice, strict=True):
            for size in set(sizes.ravel().tolist()):
                own[sizes == size] = ids.setdefault(
                    ((size,) * len(one.dice), one.in_reach), len(ids)
                )
        kinds, numbering = list(ids), Numbering(len(ids))
        budget.spend(len(hp) * len(kinds))
        places = np.arange(len(hp))[:, None] * len(kinds) + replace(lineup.sides, table=table).at(
            hp
        )
        rolling = np.bincount(places[lineup.fighting(hp)], minlength=len(hp) * len(kinds))
        self.of_state = numbering.ids(rolling.reshape(len(hp), -1))
        self._known: dict[tuple[int, ...], Floats] = {(): np.ones(1)}
        self._budget = budget

        # The chances of each sum, by those in reach and by the rest.
        self.sums: list[tuple[Floats, Floats]] = []
        for counts in numbering.rows.tolist():
            dice: dict[bool, tuple[int, ...]] = {True: (), False: ()}
            for (sizes, in_reach), count in zip(kinds, counts, strict=True):
                dice[in_reach] += sizes * count
            self.sums.append((self._sum(dice[True]), self._sum(dice[False])))

        self.reaches: Bools = np.array([len(near) > 1 for near, _ in self.sums])
        self.after_win: Ints = np.array([lineup.after_win[len(far) > 1] for _, far in self.sums])
        budget.spend(sum(len(near) * len(far) + lineup.highest for near, far in self.sums))
        self.totals: Floats = np.zeros((len(self.sums), lineup.highest + 1))
        for row, (near, far) in zip(self.totals, self.sums, strict=True):
            row[: len(near) + len(far) - 1] = possible(np.convolve(near, far))

    def _sum(self, dice: tuple[int, ...]) -> Floats:
        known = next(n for n in range(len(dice), -1, -1) if dice[:n] in self._known)
        for n, sides in enumerate(dice[known:], start=known):
            self._budget.spend(len(self._known[dice[:n]]) * sides / 8 + 500)
            die = np.full(sides + 1, 1 / sides)
            die[0] = 0
            self._known[dice[: n + 1]] = possible(np.convolve(self._known[dice[:n]], die))
        return self._known[dice]

    def wins(self, enemy: "Teams", blows: int) -> Floats:
        """The chance of winning and dealing each damage: (team, enemy team, damage)."""
        totals = enemy.totals.shape[1]
        rolls = sum(len(near) * len(far) for near, far in self.sums)
        self._budget.spend(2 * rolls * totals + len(self.sums) * enemy.totals.size * blows / 30)
        against = np.arange(totals)[:, None, None]
        tables = []
        for near, far in self.sums:
            in_reach = np.arange(len(near))[:, None]
            rolled = in_reach + np.arange(len(far))
            damage = damage_dealt(rolled, in_reach, against, np.minimum).clip(0, blows - 1)
            chance = np.outer(near, far) * (rolled > against)
            by_total = np.bincount(
                (against * blows + damage).ravel(), chance.ravel(), totals * blows
            )
            tables.append(enemy.totals @ by_total.reshape(totals, blows))
        return possible(np.array(tables))


@dataclass(frozen=True, eq=False)
class Clashes:
    """The first two axes of each array are the party's team and the foes'."""

    party: Teams
    foes: Teams
    party_deals: Floats
    foes_deal: Floats
    tie: Floats  # but for idle ties, which are divided out
    moves_on: Floats  # the chance of anything but an idle tie


def clashes_of(party: Teams, foes: Teams, blows: tuple[int, int], *, tie_repeats: bool) -> Clashes:
    """`blows` are the numbers of damage values that the party and the foes can take."""
    party_deals = party.wins(foes, blows[1])
    foes_deal = np.ascontiguousarray(foes.wins(party, blows[0]).transpose(1, 0, 2))
    shared = min(party.totals.shape[1], foes.totals.shape[1])
    tie = possible(party.totals[:, :shared] @ foes.totals[:, :shared].T)
    if tie_repeats:
        tie *= np.logical_or.outer(party.reaches, foes.reaches)
    moves_on = party_deals.sum(axis=2) + foes_deal.sum(axis=2) + tie
    return Clashes(party, foes, party_deals, foes_deal, tie, moves_on)


def trimmed(by_damage: Floats) -> Floats:
    """Chances without the columns of damage that is too great to come up."""
    return by_damage[:, : np.flatnonzero(by_damage.any(axis=0)).max(initial=0) + 1]
