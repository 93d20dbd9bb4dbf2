"""One side's tables: each state of its hit points, and the state that each blow leads to.

A *blow* is what a clash does to a side: some damage under its split, a tie, or some damage that
it takes in order because it is surprised.
"""

import numpy as np

from rushlight.core.sides import Side, enemy_of
from rushlight.oldschool.combat import TIE_SHARE
from rushlight.oldschool.switches import Split
from rushlight.solver.arrays import Bools, Ints, Numbering, one_of_each
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool import careful
from rushlight.solver.oldschool.clashes import Teams, dice_rolled
from rushlight.solver.oldschool.lineups import Lineup, escaped
from rushlight.solver.oldschool.members import Roster
from rushlight.solver.oldschool.scenes import Scene
from rushlight.solver.oldschool.volleys import Volleys

_WORK_AT_A_TIME = 2e6
_WORK_PER_CALL = 5_000


def shares_of(roster: Roster, hp: Ints, split: Split, damage: Ints, shielded: Ints) -> Ints:
    """(state, blow, member), where `hp` is 0 for all who are not standing."""
    if split == "careful":
        return careful.careful(roster, hp, damage, shielded)
    return roster.evenly(hp, damage) if split == "even" else roster.in_order(hp, damage)


class States:
    """The states that a side can come to, found as the scenes are gone through."""

    def __init__(self, start: Ints, split: Split, budget: Budget) -> None:
        self.split, self.budget = split, budget
        self._numbering, self._hp = Numbering(len(start)), np.zeros((0, len(start)), np.int64)
        self.ids(start)
        self._wounds: dict[object, Wounds] = {}

    def __len__(self) -> int:
        return len(self._numbering)

    @property
    def hp(self) -> Ints:
        if len(self._hp) < len(self):
            self._hp = self._numbering.rows
        return self._hp

    def ids(self, hp: Ints) -> Ints:
        return self._numbering.ids(hp)

    def wounds(self, lineup: Lineup, enemy: Lineup, volleys: Volleys) -> "Wounds":
        """Scenes in which the side bears damage alike share their table."""
        # Past this, even an even split drops everyone.
        blows = min(enemy.highest, len(lineup.roster) * lineup.roster.heaviest) + 1
        surprise = self.split != "order" and bool(enemy.undetected.any())
        if (key := (lineup.bearing, blows, surprise, volleys.key)) not in self._wounds:
            self._wounds[key] = Wounds(self, lineup, volleys, blows, surprise=surprise)
        return self._wounds[key]


class Wounds:
    """A *case* is a state, with who is running and who is to be spared."""

    def __init__(
        self, states: States, lineup: Lineup, volleys: Volleys, blows: int, *, surprise: bool
    ) -> None:
        self._states, self._lineup, self.volleys = states, lineup, volleys
        self.tie = self.blows = blows
        self._damage = np.arange(blows)[None]
        self.surprised = blows + 1 if surprise else 0  # the first of the blows taken in order
        self._cases = Numbering(2 * len(lineup.roster), np.int32)
        width = blows + 1 + blows * surprise
        self.after = np.zeros((0, len(volleys), width, volleys.chances.shape[1]), np.int64)
        self.unhurt = np.zeros((0, width, len(lineup.roster)), bool)
        roster = lineup.roster
        knapsacks = min(blows, roster.heaviest + 1) if roster.allies.any() else 1
        weighing = careful.work(roster, blows) * knapsacks
        self._price = width * volleys.chances.size * (2 * len(roster) + 12)
        self._price += weighing // 6 if states.split == "careful" else 0

    def cases(self, hp: Ints, running: Bools, shielded: Ints) -> Ints:
        """For states that all differ."""
        flags: Ints = running + 2 * shielded * (self._states.split == "careful")
        cases = self._cases.ids(np.concatenate([hp, flags], axis=1))
        new = (cases >= len(self.after)).nonzero()[0]
        self._states.budget.spend(len(new) * self._price)
        step = max(int(_WORK_AT_A_TIME / self._price), 1)
        chunks = (new[start : start + step] for start in range(0, len(new), step))
        if tables := [self._tables(hp[some], running[some], shielded[some]) for some in chunks]:
            self.after = np.concatenate([self.after, *(after for after, _ in tables)])
            self.unhurt = np.concatenate([self.unhurt, *(unhurt for _, unhurt in tables)])
        return cases

    def ties(self, hp: Ints) -> set[int]:
        """The states that ties in a row lead to, if nobody has fled or runs."""
        left, shares = [hp], TIE_SHARE * self._lineup.present
        for _ in range(hp.max() if hp.min() >= 0 else 0):
            left.append(self._lineup.roster.after(left[-1], shares))
        return set(self._states.ids(np.array(left)).tolist())

    def _tables(self, hp: Ints, running: Bools, shielded: Ints) -> tuple[Ints, Bools]:
        roster, left = self._lineup.roster, np.maximum(hp, 0)
        standing, damage = left * self._lineup.present, self._damage.repeat(len(hp), 0)
        blows = [
            shares_of(roster, standing, self._states.split, damage, shielded),
            TIE_SHARE * (standing > 0)[:, None],
            *([roster.in_order(standing, damage)] if self.surprised else []),
        ]
        shares = np.concatenate([each.transpose(2, 0, 1) for each in blows], axis=2).transpose(
            1, 2, 0
        )
        each = (slice(None), None, None, None)  # a state, against (volley, blow, roll)
        taken = shares[:, None, :, None]
        if len(self.volleys) > 1:
            taken = taken + self.volleys.shares(hp)[:, :, None]
        after = roster.after(left[each], taken)
        if running.any() or (hp < 0).any():
            after = escaped(after, running[each]) + (hp - left)[each]
        return self._states.ids(after), shares == 0


class Moves:
    """One side in one scene. A *row* is a state, with a view of the enemy."""

    def __init__(
        self, scene: Scene, side: Side, states: States, volleys: dict[Side, Volleys]
    ) -> None:
        self.lineup, self._states, self._own = scene.lineups[side], states, volleys[side]
        enemy = enemy_of(side)
        self.wounds = states.wounds(self.lineup, scene.lineups[enemy], volleys[enemy])
        self.led_to: set[int] = set()
        nobody = np.zeros((0, len(scene.lineups[enemy].roster)), np.int64)
        self._views = Numbering(self.lineup.view(nobody).shape[1], np.bool_)
        self._done: list[set[int]] = []  # the states that have a row, by view
        self._chunks: list[tuple[Ints, ...]] = []

    def extend(
        self, states: set[int], enemy_hp: Ints, sweep: Budget, price: float, *, repeats: bool
    ) -> None:
        """Adds the rows of these states before those of the enemy and, in a scene that `repeats`,
        of all that they lead to. It refuses once the `sweep` cannot pay the `price` of each."""
        examples = one_of_each(self._views.ids(self.lineup.view(enemy_hp)))
        self._done += [set() for _ in range(len(self._views) - len(self._done))]
        for view, example in examples.items():
            done, found = self._done[view], []
            new = states - done
            if new and repeats and self.lineup.is_unbidden:
                # Ties make the longest chains, which would be found one link at a time.
                new = (new | self.wounds.ties(self._states.hp[min(states)])) - done
            while new:
                done |= new
                sweep.afford((len(done) - 1) * price * repeats)
                found.append(self._cases(np.array(sorted(new)), enemy_hp[example]))
                new = self.led_to - done if repeats else set()
            if found:
                rows, cases = map(np.concatenate, zip(*found, strict=True))
                self._add(rows, cases, view, enemy_hp[example])

    def _cases(self, states: Ints, enemy_hp: Ints) -> tuple[Ints, Ints]:
        lineup, hp = self.lineup, self._states.hp[states]
        self._states.budget.spend(len(lineup.roster) * (_WORK_PER_CALL + len(self._states)))
        case = self.wounds.cases(hp, *lineup.exposure(hp, enemy_hp))
        self.led_to.update(np.bincount(self.wounds.after[case].ravel()).nonzero()[0].tolist())
        return states, case

    def _add(self, states: Ints, case: Ints, view: int, enemy_hp: Ints) -> None:
        lineup, hp = self.lineup, self._states.hp[states]
        declared = lineup.declare(hp, enemy_hp[None].repeat(len(hp), 0))
        unhurt = self.wounds.unhurt[case] if lineup.casts else np.ones((1, 1, 1), bool)
        self._states.budget.spend(4 * unhurt.size)
        self._chunks.append(
            (
                np.full(len(states), view),
                states,
                case,
                lineup.deeds(hp, declared, unhurt),
                self._own.numbers(declared, unhurt),
                lineup.surprises(declared).astype(np.int64),
                dice_rolled(lineup, declared),
            )
        )

    def finish(self, enemy_hp: Ints, budget: Budget) -> None:
        """Once no more rows are to come."""
        views, states, self.case, deeds, volley, self.surprises, dice = map(
            np.concatenate, zip(*self._chunks, strict=True)
        )
        self.deeds, self.volley = _collapsed(deeds), _collapsed(volley)
        self.view_of = self._views.ids(self.lineup.view(enemy_hp))
        self.row = np.zeros((len(self._views), len(self._states)), np.int64)
        self.row[views, states] = np.arange(len(states))
        self.health = np.zeros(len(self._states), np.int64)  # 0 for states that are never met here
        self.health[states] = np.maximum(self._states.hp[states], 0).sum(axis=1)
        self.teams = Teams(dice, budget)


def _collapsed(table: Ints) -> Ints:
    """(row, blow), with one place on an axis that makes no difference, to spare the sweep."""
    table = table[:, :1] if (table == table[:, :1]).all() else table
    return table[:1] if table.shape[1] == 1 and (table == table[0]).all() else table
