"""What perks make of a side's members, as that changes with their hit points and friends."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from rushlight.core.sides import Side
from rushlight.oldschool import Combatant, Fight
from rushlight.oldschool.perks import perks_of, worked_out
from rushlight.solver.arrays import Bools, Ints
from rushlight.solver.budget import Budget

_WORK_PER_CASE = 2_000


@dataclass(frozen=True, eq=False)
class Varying:
    """One number for each member. An axis of the table that makes no difference has one place."""

    table: Ints  # (member, hit points, friends)
    present: Bools

    @property
    def goes_by_friends(self) -> bool:
        return bool(self.table.shape[2] > 1)

    def at(self, hp: Ints) -> Ints:
        """For these states, or for any: the result broadcasts against `hp`."""
        members, hps, most = self.table.shape
        if hps == most == 1:
            return self.table[:, 0, 0]
        friends = ((hp > 0) & self.present).sum(axis=-1, keepdims=True) - 1
        return np.asarray(
            self.table[np.arange(members), hp.clip(0, hps - 1), friends.clip(0, most - 1)]
        )

    def among(self, friends: int) -> "Varying":
        return replace(self, table=self.table[:, :, friends, None])


def varying(fight: Fight, side: Side, measure: Callable[[Combatant], int], work: Budget) -> Varying:
    members = fight.side(side)
    present = np.array([member.standing for member in members])
    perks = {perk for member in members for perk in perks_of(member, fight.own_perks)}
    hps = max(m.hp for m in members) + 1 if any(perk.uses("hp") for perk in perks) else 1
    friends = len(members) if any(perk.uses("friends") for perk in perks) else 1
    table = np.array([measure(member) for member in members])[:, None, None]
    if hps * friends == 1:
        return Varying(table, present)

    work.spend(len(members) * hps * friends)
    table = np.tile(table, (1, hps, friends))
    copies: dict[Combatant, list[int]] = {}
    for n, member in enumerate(members):
        if member.standing and perks_of(member, fight.own_perks):
            copies.setdefault(replace(member, name="", given_id=""), []).append(n)
    for member, rows in copies.items():
        own = range(1, member.hp + 1) if hps > 1 else [member.hp]
        work.spend(len(own) * friends * _WORK_PER_CASE)
        for hp, others in product(own, range(min(friends, present.sum()))):
            now = worked_out(replace(member, hp=hp), fight.own_perks, others, fight.ground.range)
            table[rows, min(hp, hps - 1), others] = measure(now)
    # A perk may go by either for one number, and not for this one.
    table = table[:, :1] if (table == table[:, :1]).all() else table
    return Varying(table[:, :, :1] if (table == table[:, :, :1]).all() else table, present)
