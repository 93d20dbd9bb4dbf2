"""Scenes: everything about a fight but its hit points, and which scene follows which.

Surprise, range, weapons, sleepers, holds, arrivals and enchantments make a few opening scenes,
which lead into a melee that repeats. Table play says what each round leaves behind.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

from rushlight.core import limits
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES, Side
from rushlight.oldschool import Fight, Goal, advance
from rushlight.oldschool.combat import Clash, Total
from rushlight.oldschool.orders import CONDITION
from rushlight.oldschool.play import begun
from rushlight.oldschool.tactics import usual_goal
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool.ammunition import first_shots, with_shots
from rushlight.solver.oldschool.lineups import Lineup

# How a clash can come out: a tie, or the winner and whether any of their fighters was out of reach.
OUTCOMES: tuple[tuple[Side, bool] | None, ...] = (None, *product(SIDES, (False, True)))
TIE = OUTCOMES.index(None)
WON = {side: OUTCOMES.index((side, False)) for side in SIDES}  # add 1 for out of reach

_WORK_PER_COMBATANT = 5_000
_WORK_PER_CASE = 500


@dataclass(frozen=True, eq=False)
class Scene:
    number: int
    fight: Fight
    lineups: dict[Side, Lineup]


class Scenes(list[Scene]):
    """The scenes of a fight between rounds, found as they are asked for."""

    def __init__(self, fight: Fight, budget: Budget) -> None:
        self._budget, self._numbers = budget, dict[Fight, int]()
        self._steady = max(fight.round, _last_change(fight, budget))
        self._played = cache(self._play)
        self._number(fight)

    def after(self, scene: Scene, deeds: tuple[int, int], outcome: int) -> int:
        """The scene that follows from what each side did, and how their clash came out."""
        if not (won := OUTCOMES[outcome]):
            return self._played(scene, deeds, None)
        side, out_of_reach = won
        goal = scene.fight.goal_of(side) or usual_goal(
            scene.fight.ground, side, out_of_reach=out_of_reach
        )
        can_be = (not out_of_reach) in scene.lineups[side].reaches
        return self._played(scene, deeds, (side, goal) if goal and can_be else None)

    def _play(self, scene: Scene, deeds: tuple[int, int], won: tuple[Side, Goal] | None) -> int:
        """Plays out a round in which nobody is hurt."""
        self._budget.spend(_WORK_PER_COMBATANT * len(scene.fight.combatants))
        doers = (
            c for side, n in zip(SIDES, deeds, strict=True) for c in scene.lineups[side].doers(n)
        )
        fight = begun(
            replace(scene.fight, combatants=tuple(doers), goals=(won,) if won else ()), []
        )
        winner = won[0] if won else None
        clash = Clash(*(Total(int(side == winner)) for side in SIDES))
        fight = advance(with_shots(fight, first_shots(fight)), clash).fight
        return self._number(replace(fight, round=min(fight.round, self._steady)))

    def _number(self, fight: Fight) -> int:
        if (number := self._numbers.setdefault(fight, len(self))) == len(self):
            self._budget.spend(2 * _WORK_PER_COMBATANT * len(fight.combatants))
            lineups = {side: Lineup(fight, side, self._budget) for side in SIDES}
            self.append(Scene(number, fight, lineups))
        return number


def _last_change(fight: Fight, budget: Budget) -> int:
    """The round from which no order holds or lapses by the count of rounds."""
    timed = {
        (order.when, c.hp, c.max_hp, len(fight.side(c.side)))
        for c in fight.combatants
        for order in c.follows
        if order.when and "round" in CONDITION.used_by(order.when)
    }
    last, rounds = 1, range(1, limits.LAST_COUNTED_ROUND + 1)
    for when, hp, max_hp, heads in timed:
        spans = {"hp": range(1, hp + 1), "max_hp": [max_hp], "friends": range(heads), "round": [1]}
        used = CONDITION.used_by(when)
        for values in product(*(spans.get(name, (0, 1)) for name in used)):
            budget.spend(len(rounds) * _WORK_PER_CASE)
            names = dict(zip(used, values, strict=True))
            holds = [bool(CONDITION.of(when, names | {"round": n})) for n in rounds]
            last = max([last, *(n + 1 for n in rounds if holds[n - 1] != holds[-1])])
    return last


def contenders(fight: Fight) -> Fight:
    """The fight before its dice, without those who have fallen or fled. Nobody pursues."""
    left = [c for c in fight.combatants if c.hp and not c.fled]
    if fight.stage != "declare":  # any weapon has been drawn by now
        left = [
            replace(c, action=c.action and replace(c.action, fast_draw=""), faces=None)
            for c in left
        ]
    goals = tuple(
        (side, replace(goal, effect="none") if goal.effect == "pursue" else goal)
        for side, goal in fight.goals
    )
    return replace(fight, combatants=tuple(left), stage="declare", goals=goals, clash=None)


def undeclared(fight: Fight) -> Fight:
    fight = contenders(fight)
    declared = (c for c in fight.combatants if c.action)
    return replace(fight.having(*(replace(c, action=None) for c in declared)), goals=())
