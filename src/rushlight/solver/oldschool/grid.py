"""Every state of the party's hit points, with every way that rule 11 lets damage be split."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from rushlight.oldschool.combat import TIE_SHARE
from rushlight.oldschool.damage import ally_share, even_share
from rushlight.solver.arrays import Ints
from rushlight.solver.oldschool.lineups import Lineup
from rushlight.solver.oldschool.members import Roster

if TYPE_CHECKING:
    from rushlight.solver.oldschool.kernels import Splits

_ROWS_AT_A_TIME = 20_000

# A way to take shares: how far the state's number drops, the damage spent, and the largest even
# share that it covers.
_Option = tuple[int, int, int]


class Grid:
    """Numbers the states as the kernels want them: the toughest member first, allies last."""

    def __init__(self, roster: Roster, blows: int) -> None:
        self.roster, self.blows = roster, blows
        ranked = sorted(range(len(roster)), key=lambda m: (roster.allies[m], -roster.start[m]))
        # Each companion is a stage. The allies are one, since their shares depend on the blow.
        self.stages = [[m] for m in ranked if not roster.allies[m]] or [[]]
        self.stages.append([m for m in ranked if roster.allies[m]])
        self._ranked, self._sizes = ranked, [int(hp) + 1 for hp in roster.start]
        self.size = prod(self._sizes)

    @property
    def options_per_state(self) -> float:
        most = self.blows if self.roster.overkill == "lost" else 0
        lethal = np.maximum(self.roster.lethal(self.roster.start) / 2, most) + 1
        return float(sum(prod(lethal[m] for m in stage) for stage in self.stages))

    @cached_property
    def strides(self) -> Ints:
        strides = np.zeros(len(self.roster), np.int64)
        for place, member in enumerate(self._ranked):
            strides[member] = prod(self._sizes[m] for m in self._ranked[place + 1 :])
        return strides

    def hp(self) -> Ints:
        return np.arange(self.size)[:, None] // self.strides % self._sizes

    def within(self, most: Sequence[int]) -> Ints:
        """The states in which nobody has more than so many hit points, in rising order."""
        states = np.zeros(1, np.int64)
        for member in self._ranked:
            step = int(self.strides[member])
            states = (states[:, None] + np.arange(0, step * most[member] + 1, step)).ravel()
        return states

    def splits(
        self, hp: Ints, lineup: Lineup, roster: Roster, only: int | None, *, agreed: bool
    ) -> "Splits":
        """The `roster` holds for all states, or `only` for those in which so many stand."""
        from rushlight.solver.oldschool.kernels import Splits

        present, strides = lineup.present, self.strides
        sizes = np.array([prod(self._sizes[m] for m in stage) for stage in self.stages])
        first = np.zeros((len(sizes), sizes.max() + 1), np.int64)
        options: list[_Option] = []
        for n, stage in enumerate(self.stages):
            by_hp = (self._options(roster, member, present[member]) for member in stage)
            for digit, members in enumerate(product(*by_hp)):
                options += self._together(members, roster.heaviest)
                first[n, digit + 1] = len(options)
            first[n + 1 :, 0] = len(options)

        number, damage = np.arange(len(roster) + 1)[:, None], np.arange(self.blows)
        even = np.minimum(even_share(damage, np.maximum(number, 1)), roster.heaviest)
        column = even if agreed else np.tile(damage, (len(number), 1))
        columns = np.arange(column.max() + 1)
        fixed = np.empty((len(hp), len(columns)), np.int32)
        for start in range(0, len(hp), _ROWS_AT_A_TIME):
            some = hp[start : start + _ROWS_AT_A_TIME]
            shares = (
                columns[:, None] * present
                if agreed
                else roster.in_order(some * present, damage[None])
            )
            fixed[start : start + len(some)] = roster.after(some[:, None], shares) @ strides

        standing = (hp * present > 0).sum(axis=1)
        carried = roster.lethal(hp * present).sum(axis=1)
        drop, spent, covers = np.array(options, np.int64).T.copy()
        return Splits(
            strides=self.size // np.cumprod(sizes),
            sizes=sizes,
            first=first,
            drop=drop,
            spent=spent,
            covers=covers,
            due=carried if roster.overkill == "carries" else np.sign(standing) * self.blows,
            standing=standing,
            column=column,
            fixed=fixed,
            tied=lineup.roster.after(hp, TIE_SHARE * present) @ strides,
            agreed=agreed,
            own=np.maximum(standing, 1) == only if only else np.ones(len(hp), bool),
        )

    def _options(self, roster: Roster, member: int, present: bool) -> list[list[_Option]]:
        """Each share that one member can take, by their hit points."""
        hp, spared = np.arange(self._sizes[member])[:, None], [(0, 0, roster.heaviest)]
        if not present:
            return [spared] * len(hp)
        alike = hp.repeat(len(roster), axis=1)
        lethal, kinds = (
            roster.lethal(alike)[:, member, None],
            roster.kinds(alike)[..., member, None],
        )
        most = np.where(
            roster.overkill == "carries", np.minimum(lethal + 1, self.blows), self.blows
        )
        shares = np.arange(most.max())
        drops = (hp - roster.after(hp, shares, kinds)) * self.strides[member]
        least = ally_share(np.arange(roster.heaviest + 1), np.array(1), lethal, np.minimum)
        covers = np.array([each.searchsorted(shares, side="right") for each in least]) - 1
        options = [
            list(zip(drop, range(n), cover, strict=False))
            for drop, cover, n in zip(
                drops.tolist(), covers.tolist(), most.ravel().tolist(), strict=True
            )
        ]
        return [spared, *options[1:]]

    def _together(self, members: Sequence[list[_Option]], heaviest: int) -> list[_Option]:
        """Each set of shares that some members can take."""
        ways = members[0] if members else [(0, 0, heaviest)]
        for own in members[1:]:
            ways = [
                (a + x, b + y, min(c, z))
                for a, b, c in ways
                for x, y, z in own
                if b + y < self.blows
            ]
        return ways


def legal_shares(roster: Roster, damage: int) -> Ints:
    """The even split, then agreed ones for every result that rule 11 allows."""
    lethal = roster.lethal(roster.start)
    least = ally_share(np.array(damage), np.array(len(roster)), lethal, np.minimum) * roster.allies
    due = min(damage, int(lethal.sum()))
    shares = np.zeros((1, 0), np.int64)
    for low, high in zip(least, lethal, strict=True):
        own = np.arange(low, high + 1)
        shares = np.column_stack([np.repeat(shares, len(own), axis=0), np.tile(own, len(shares))])
        shares = shares[shares.sum(axis=1) <= due]
    if roster.overkill == "lost":
        # Whoever falls can take all the rest.
        falls = shares == lethal
        shares[np.arange(len(shares)), falls.argmax(axis=1)] += (
            damage - shares.sum(axis=1)
        ) * falls.any(axis=1)
        due = damage
    even = roster.evenly(roster.start[None], np.array([[damage]]))[0]
    return np.vstack([even, shares[shares.sum(axis=1) == due]])
