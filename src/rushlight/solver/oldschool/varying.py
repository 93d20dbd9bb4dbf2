"""What formulas make of a side's members, as that changes with their hit points and friends."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from rushlight.core.frozen import replace
from rushlight.oldschool import Combatant, Fight
from rushlight.oldschool.orders import CONDITION, conditions
from rushlight.oldschool.perks import perks_of, worked_out
from rushlight.solver.arrays import Bools, Ints, clipped
from rushlight.solver.budget import Budget

_WORK_PER_CASE = 2_000


@dataclass(frozen=True, eq=False)
class Varying:
    """One number for each row. An axis of the table that makes no difference has one place."""

    table: Ints  # (row, hit points, friends)
    present: Bools

    @property
    def goes_by_friends(self) -> bool:
        return bool(self.table.shape[2] > 1)

    def at(self, hp: Ints, rows: Ints | None = None) -> Ints:
        """For these states, each member having their own row unless `rows` are given.

        The result broadcasts against `hp`.
        """
        _, hps, most = self.table.shape
        if hps == most == 1:
            return self.table.ravel() if rows is None else self.table.take(rows)
        rows = np.arange(len(self.table)) if rows is None else rows
        friends = ((hp > 0) & self.present).sum(axis=-1, keepdims=True) - 1
        return np.asarray(self.table[rows, clipped(hp, hps - 1), clipped(friends, most - 1)])

    def among(self, friends: int) -> "Varying":
        return replace(self, table=self.table[:, :, friends, None])


def under_perks(
    fight: Fight,
    bearers: Sequence[Combatant],
    measure: Callable[[Combatant], int],
    present: Bools,
    work: Budget,
) -> Varying:
    """A row for each bearer."""
    if not fight.own_perks:
        return Varying(np.array([measure(each) for each in bearers])[:, None, None], present)

    @cache
    def cases(bearer: Combatant) -> Ints:
        perks, band = perks_of(bearer, fight.own_perks), fight.ground.range
        return _cases(
            lambda hp, n: measure(worked_out(replace(bearer, hp=hp), fight.own_perks, n, band)),
            [name for name in ("hp", "friends") if any(perk.uses(name) for perk in perks)],
            bearer,
            present,
            work,
        )

    return _stacked([cases(_nameless(each)) for each in bearers], present)


def holding(
    fight: Fight, orders: Sequence[tuple[Combatant, str]], present: Bools, work: Budget
) -> Varying:
    """A row for each of these conditions, which says whether it holds for its bearer."""

    @cache
    def cases(bearer: Combatant, when: str) -> Ints:
        names = conditions(fight, bearer, max(int(present.sum()) - 1, 0))
        return _cases(
            lambda hp, friends: CONDITION.of(when, names | {"hp": hp, "friends": friends}) != 0,
            CONDITION.used_by(when),
            bearer,
            present,
            work,
        )

    always = np.ones((1, 1), np.int64)
    return _stacked([cases(_nameless(c), when) if when else always for c, when in orders], present)


def _nameless(bearer: Combatant) -> Combatant:
    """Copies share their cases."""
    return replace(bearer, name="", given_id="")


def _cases(
    measure: Callable[[int, int], int],
    used: Collection[str],
    bearer: Combatant,
    present: Bools,
    work: Budget,
) -> Ints:
    """(hit points, friends). The fallen are as they would be with 1."""
    hps = [1, *range(1, bearer.hp + 1)] if "hp" in used else [bearer.hp]
    numbers = range(max(present.sum(), 1) if "friends" in used else 1)
    work.spend(len(hps) * len(numbers) * _WORK_PER_CASE)
    return np.array([[measure(hp, friends) for friends in numbers] for hp in hps], np.int64)


def _stacked(rows: Sequence[Ints], present: Bools) -> Varying:
    hps, most = (np.arange(max(row.shape[axis] for row in rows)) for axis in (0, 1))
    table = np.array([row.take(hps, 0, mode="clip").take(most, 1, mode="clip") for row in rows])
    # A formula may go by either for one number, and not for this one.
    table = table[:, :1] if (table == table[:, :1]).all() else table
    return Varying(table[:, :, :1] if (table == table[:, :, :1]).all() else table, present)
