"""One side's combatants as arrays, built by calling the rules on each."""

from collections.abc import Sequence

import numpy as np

from rushlight.core.frozen import replace
from rushlight.oldschool import Combatant
from rushlight.oldschool.combatant import Modifier
from rushlight.oldschool.damage import cost, even_share, in_order, lethal_share, protection
from rushlight.oldschool.switches import Overkill
from rushlight.solver.arrays import Ints
from rushlight.solver.oldschool.varying import Varying


class Roster:
    """Arrays of hit points end in an axis of members, and hold 0 for anyone not standing."""

    def __init__(
        self, members: Sequence[Combatant], overkill: Overkill, protected: Varying | None = None
    ) -> None:
        """Unless they are `protected` otherwise, members are so as in this round."""
        self.members, self.overkill = members, overkill
        self.start = np.array([member.hp for member in members])
        self.allies = np.array([member.ally for member in members])
        now = np.array([protection(member) for member in members])[:, None, None]
        self.protected = protected or Varying(now, self.start > 0)
        # A *kind* is a row of the tables, which all share who are equally protected.
        self.protections, kinds = np.unique(self.protected.table, return_inverse=True)
        self._kinds = replace(self.protected, table=kinds.reshape(self.protected.table.shape))
        bearers = [
            Combatant("", "party", 1, 1, guards=(Modifier("", each),))
            for each in self.protections.tolist()
        ]
        hps = range(self.start.max() + 1)
        self._lethal = np.array([[lethal_share(b, hp) for hp in hps] for b in bearers])
        self.heaviest = int(self._lethal[self._kinds.table.max(axis=(1, 2)), self.start].max())
        self._cost = np.array([[cost(b, n) for n in range(self.heaviest + 1)] for b in bearers])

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
        left: Ints = np.asarray(hp - self._cost.take(places))
        np.maximum(left, 0, out=left)
        return left

    def even_share(self, hp: Ints, damage: Ints) -> Ints:
        return even_share(damage, np.maximum((hp > 0).sum(axis=1), 1)[:, None])

    # Each split takes hit points (states, members) and damage (states, blows),
    # and gives shares (states, blows, members).

    def evenly(self, hp: Ints, damage: Ints) -> Ints:
        return self.even_share(hp, damage)[:, :, None] * (hp > 0)[:, None, :]

    def in_order(self, hp: Ints, damage: Ints) -> Ints:
        return np.stack(in_order(self.lethal(hp).T[:, :, None], damage, np.minimum), axis=-1)
