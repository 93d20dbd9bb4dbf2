"""Scenes: everything about a fight but its hit points, and which scene follows which.

Surprise, range, weapons about to be lost, sleepers, holds and arrivals make a few opening
scenes. They only ever run one way, into a melee that repeats.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from graphlib import TopologicalSorter

import numpy as np

from rushlight.core.errors import TooLarge
from rushlight.core.sides import SIDES, Side, enemy_of
from rushlight.oldschool import Fight, Plans, advance
from rushlight.oldschool.combat import Clash, PowerDice, Total, loses_weapon
from rushlight.oldschool.damage import protection
from rushlight.oldschool.switches import Split
from rushlight.oldschool.tactics import usual_goal
from rushlight.solver.arrays import Bools, Ints
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool.members import Roster
from rushlight.solver.oldschool.varying import Varying, varying

# The winner, and whether any of their fighters was out of reach; or a tie.
Outcome = tuple[Side, bool] | None

_WORK_PER_COMBATANT = 10_000


class Irregular(TooLarge):
    """What the next scene is depends on who has fallen, so the fight has no tables."""


@dataclass(frozen=True, eq=False)
class Lineup:
    """One side in one scene. The arrays have an entry for each member."""

    roster: Roster
    present: Bools
    willing: Bools
    cap: int | None
    dice: tuple[PowerDice, ...]  # as the scene starts
    sides: Varying  # of each member's die
    surprised: bool
    after_win: tuple[int, int]  # the next scene, with all fighters in reach and without

    def fighting(self, hp: Ints) -> Bools:
        fighting = (hp > 0) & self.willing
        return fighting & (fighting.cumsum(axis=-1) <= self.cap) if self.cap else fighting

    @property
    def in_reach(self) -> Bools:
        return np.array([dice.in_reach for dice in self.dice])

    @property
    def bearing(self) -> tuple[bytes, bytes]:
        """The same for lineups that bear damage alike."""
        return self.present.tobytes(), repr(self.roster.protected.table.tolist()).encode()

    @property
    def counts(self) -> Ints:
        return np.array([len(dice.dice) for dice in self.dice])

    @cached_property
    def highest(self) -> int:
        """The most that the side can roll."""
        rolls = self.sides.table.max(axis=(1, 2)) * self.counts * self.willing
        return sum(sorted(rolls.tolist(), reverse=True)[: self.cap])


@dataclass(frozen=True, eq=False)
class Scene:
    number: int
    lineups: dict[Side, Lineup]
    after_tie: int

    @property
    def repeats(self) -> bool:
        wins = (number for lineup in self.lineups.values() for number in lineup.after_win)
        return self.number in (self.after_tie, *wins)


def scenes_of(fight: Fight, budget: Budget) -> list[Scene]:
    """The scenes that can come about, the first one first, and each before any that it leads to."""
    ids, following = {fight: 0}, []
    found = [fight]
    for scene in found:
        budget.spend(_WORK_PER_COMBATANT * len(fight.combatants))
        nexts = {outcome: _after(scene, outcome) for outcome in _outcomes(scene)}
        for after in nexts.values():
            if ids.setdefault(after, len(ids)) == len(found):
                found.append(after)
        following.append({outcome: ids[after] for outcome, after in nexts.items()})
    leads_to = {n: set(nexts.values()) - {n} for n, nexts in enumerate(following)}
    order = list(TopologicalSorter(leads_to).static_order())[::-1]
    place = {old: new for new, old in enumerate(order)}
    return [
        _scene(
            place[old],
            found[old],
            {outcome: place[n] for outcome, n in following[old].items()},
            budget,
        )
        for old in order
    ]


def _outcomes(scene: Fight) -> list[Outcome]:
    outcomes: list[Outcome] = [None]
    for side in SIDES:
        willing = [c for c in scene.standing(side) if c.doing.fights]
        reserves = willing[len(scene.fighters(side)) :]
        if any(c.undetected or loses_weapon(c, scene.ground.range) for c in reserves):
            raise Irregular(
                "This fight cannot be solved exactly: a cap decides who loses a weapon."
            )
        reaches = {scene.dice_of(c).in_reach for c in willing}
        outcomes += [(side, not reach) for reach in sorted(reaches)]
    return outcomes


def _after(scene: Fight, outcome: Outcome) -> Fight:
    """Plays out a round in which nobody is hurt."""
    winner, out_of_reach = outcome or (None, False)
    goals = {winner: usual_goal(scene.ground, winner, out_of_reach=out_of_reach)} if winner else {}
    fight = advance(scene, Plans(goals=goals)).fight
    if fight.stage == "roll":
        fight = advance(fight, Clash(*(Total(int(side == winner)) for side in SIDES))).fight
    return replace(fight, round=scene.round)


def _scene(number: int, fight: Fight, following: dict[Outcome, int], budget: Budget) -> Scene:
    lineups = {}
    for side in SIDES:
        near, far = (following.get((side, short), following[None]) for short in (False, True))
        lineups[side] = lineup_of(fight, side, budget, (near, far))
    return Scene(number, lineups, following[None])


def lineup_of(
    fight: Fight, side: Side, budget: Budget, after_win: tuple[int, int] = (0, 0)
) -> Lineup:
    members = fight.side(side)
    return Lineup(
        roster=Roster(members, fight.switches.overkill, varying(fight, side, protection, budget)),
        present=np.array([c.standing for c in members]),
        willing=np.array([c.standing and c.doing.fights for c in members]),
        cap=fight.ground.cap_on(side),
        dice=tuple(map(fight.dice_of, members)),
        sides=varying(fight, side, lambda member: fight.dice_of(member).sides, budget),
        surprised=fight.surprises(enemy_of(side)),
        after_win=after_win,
    )


def contenders(fight: Fight) -> Fight:
    """The fight without those who have fallen or fled, and with nothing declared."""
    left = (replace(c, action=None, faces=None) for c in fight.combatants if c.hp and not c.fled)
    return replace(fight, combatants=tuple(left), stage="declare", goals=())


def split_in(scene: Scene, side: Side, split: Split) -> Split:
    """Foes, and a surprised party, take damage in order."""
    return "order" if side == "foes" or scene.lineups[side].surprised else split
