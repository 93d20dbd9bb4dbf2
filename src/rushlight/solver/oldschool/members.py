"""One side's combatants as arrays, built by calling the rules on each."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from rushlight.core.frozen import replace
from rushlight.oldschool import Combatant
from rushlight.oldschool.combatant import Modifier
from rushlight.oldschool.damage import cost, even_share, in_order, lethal_share, protection
from rushlight.oldschool.switches import Overkill
from rushlight.solver.arrays import Ints
from rushlight.solver.oldschool.varying import Varying


def stand_in(hp: int, power: int, protection: int) -> Combatant:
    return Combatant("", "party", hp, power, guards=(Modifier("", protection),))


@lru_cache(maxsize=256)
def _table(rule: Callable[[Combatant, int], int], protection: int, most: int) -> Ints:
    bearer = stand_in(1, 1, protection)
    return np.array([rule(bearer, n) for n in range(most + 1)])


class Roster:
    """Arrays of hit points end in an axis of members, and hold 0 for anyone not standing."""

    def __init__(
        self, members: Sequence[Combatant], overkill: Overkill, protected: Varying | None = None
    ) -> None:
        """Unless they are `protected` otherwise, members are so as in this round."""
        self.members, self.overkill = members, overkill
        self.start = np.array([member.hp for member in members])
        self.allies = np.array([member.ally for member in members])
        self.protected = protected or Varying(
            np.array([protection(member) for member in members])[:, None, None], self.start > 0
        )
        # A *kind* is a row of the tables, which all share who are equally protected.
        protections = sorted(set(self.protected.table.ravel().tolist()))
        self.protections = np.array(protections)
        kinds = self.protections.searchsorted(self.protected.table)
        self._kinds = replace(self.protected, table=kinds)
        most = max(member.hp for member in members)
        self._lethal = np.array([_table(lethal_share, each, most) for each in protections])
        self.heaviest = int(self._lethal[kinds.max(axis=(1, 2)), self.start].max())
        self._cost = np.array([_table(cost, each, self.heaviest) for each in protections])

    def __len__(self) -> int:
        return len(self.members)

    def kinds(self, hp: Ints) -> Ints:
        return self._kinds.at(hp)

    def lethal(self, hp: Ints) -> Ints:
        return np.asarray(self._lethal[self.kinds(hp), hp])

    def after(self, hp: Ints, shares: Ints | int, kinds: Ints | None = None) -> Ints:
        """The hit points that shares leave: of all members, or of one who is of these `kinds`."""
        kinds = self.kinds(hp) if kinds is None else kinds
        places = np.minimum(shares, self.heaviest) + kinds * self._cost.shape[1]
        return np.asarray(np.maximum(hp - self._cost.ravel()[places], 0))

    def even_share(self, hp: Ints, damage: Ints) -> Ints:
        return even_share(damage, np.maximum((hp > 0).sum(axis=1), 1)[:, None])

    # Each split takes hit points (states, members) and damage (states, blows),
    # and gives shares (states, blows, members). In memory the members come first, as NumPy is
    # slow along so short an axis.

    def evenly(self, hp: Ints, damage: Ints) -> Ints:
        shares = np.multiply(self.even_share(hp, damage), (hp.T > 0)[:, :, None], order="C")
        return np.asarray(shares).transpose(1, 2, 0)

    def in_order(self, hp: Ints, damage: Ints) -> Ints:
        shares = in_order(self.lethal(hp).T[:, :, None], damage, np.minimum)
        return np.array(shares).transpose(1, 2, 0)
