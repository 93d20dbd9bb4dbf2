"""One side's table: each state of its hit points, and the state that each blow leads to."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rushlight.core.sides import Side, enemy_of
from rushlight.oldschool.combat import TIE_SHARE
from rushlight.oldschool.switches import Split
from rushlight.solver.arrays import Bools, Ints, Numbering
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool import careful
from rushlight.solver.oldschool.members import Roster
from rushlight.solver.oldschool.scenes import Lineup, Scene

SPLITS: dict[Split, Callable[[Roster, Ints, Ints], Ints]] = {
    "even": Roster.evenly,
    "order": Roster.in_order,
    "careful": careful.careful,
}

_WORK_AT_A_TIME = 2e6
_WORK_PER_CALL = 300


def hit(roster: Roster, hp: Ints, present: Bools, split: Split, damage: Ints) -> Ints:
    """The hit points (states, blows, members) after each blow. The absent take none of it."""
    return roster.after(hp[:, None], SPLITS[split](roster, hp * present, damage))


def tied(roster: Roster, hp: Ints, present: Bools) -> Ints:
    return roster.after(hp, TIE_SHARE * present)


def work_per_state(roster: Roster, split: Split, blows: int) -> float:
    weighing = careful.work(roster, blows) * (blows if roster.allies.any() else 1)
    return blows * (2 * len(roster) + 20) + (weighing / 4 if split == "careful" else 0)


@dataclass(frozen=True, eq=False)
class Moves:
    """Where each state goes, for the states that can be met in a scene."""

    hit: Ints  # (state, damage); the last column stands for any greater damage too
    tied: Ints


class States:
    """The states that a side can come to, found as the scenes are gone through."""

    def __init__(self, scenes: list[Scene], side: Side, budget: Budget) -> None:
        self.roster = roster = scenes[0].lineups[side].roster
        self._budget = budget
        highest = max(scene.lineups[enemy_of(side)].highest for scene in scenes)
        heaviest = max(scene.lineups[side].roster.heaviest for scene in scenes)
        # Past this, even an even split drops everyone.
        self.blows = min(highest, len(roster) * heaviest) + 1
        self._numbering = Numbering(len(roster))
        self._numbering.ids(roster.start)
        self._rows: dict[tuple[bytes, bytes, Split], list[Ints]] = {}

    def __len__(self) -> int:
        return len(self._numbering)

    @property
    def hp(self) -> Ints:
        return self._numbering.rows

    def ids(self, hp: Ints) -> Ints:
        return self._numbering.ids(hp)

    def moves(self, lineup: Lineup, split: Split, *, repeats: bool) -> Moves:
        """The moves of the states so far and, in a scene that repeats, of all they lead to."""
        roster, present = lineup.roster, lineup.present
        rows = self._rows.setdefault((*lineup.bearing, split), [])
        price = work_per_state(roster, split, self.blows)
        at_a_time = max(int(_WORK_AT_A_TIME / price), 1)
        done, known = sum(map(len, rows)), len(self)
        while (waiting := (len(self) if repeats else known) - done) > 0:
            self._budget.afford(waiting * price)
            hp = self.hp[done : done + min(waiting, at_a_time)]
            self._budget.spend(len(hp) * price + len(self.roster) * (_WORK_PER_CALL + len(self)))
            damage = np.tile(np.arange(self.blows), (len(hp), 1))
            hurt = hit(roster, hp, present, split, damage)
            after = np.concatenate([hurt, tied(roster, hp, present)[:, None]], axis=1)
            rows.append(self._numbering.ids(after))
            done += len(hp)
        rows[:] = [np.concatenate(rows)]
        return Moves(rows[0][:, :-1], rows[0][:, -1])
