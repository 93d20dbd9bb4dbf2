"""One side's combatants as arrays, built by calling the rules on each."""

from collections.abc import Sequence

import numpy as np

from rushlight.oldschool import Combatant
from rushlight.oldschool.damage import cost, even_share, in_order, lethal_share, protection
from rushlight.oldschool.switches import Overkill
from rushlight.solver.arrays import Ints


class Roster:
    """Arrays of hit points end in an axis of members, and hold 0 for anyone not standing."""

    def __init__(self, members: Sequence[Combatant], overkill: Overkill) -> None:
        self.members, self.overkill = members, overkill
        self.start = np.array([member.hp for member in members])
        self.allies = np.array([member.ally for member in members])
        self.heaviest = max(lethal_share(member, member.hp) for member in members)
        # Members who are equally protected share a row, so that it is built once.
        kinds = {protection(member): member for member in members}
        self._kind = np.array([list(kinds).index(protection(member)) for member in members])
        shares, hps = range(self.heaviest + 1), range(self.start.max() + 1)
        self._cost = np.array([[cost(m, share) for share in shares] for m in kinds.values()])
        self._lethal = np.array([[lethal_share(m, hp) for hp in hps] for m in kinds.values()])

    def __len__(self) -> int:
        return len(self.members)

    def lethal(self, hp: Ints) -> Ints:
        return np.asarray(self._lethal[self._kind, hp])

    def after(self, hp: Ints, shares: Ints | int, member: int | slice = slice(None)) -> Ints:
        """The hit points that shares leave, of all members or of one."""
        costs: Ints = self._cost[self._kind[member], np.minimum(shares, self.heaviest)]
        return np.asarray(np.maximum(hp - costs, 0))

    # Each split takes hit points (states, members) and damage (states, blows),
    # and gives shares (states, blows, members).

    def evenly(self, hp: Ints, damage: Ints) -> Ints:
        standing = hp > 0
        share = even_share(damage, np.maximum(standing.sum(axis=1), 1)[:, None])
        return share[:, :, None] * standing[:, None, :]

    def in_order(self, hp: Ints, damage: Ints) -> Ints:
        return np.stack(in_order(self.lethal(hp).T[:, :, None], damage, np.minimum), axis=-1)
