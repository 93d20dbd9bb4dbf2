"""Plays an Old School fight many times at once, over the same tables as the exact odds."""

from functools import partial

import numpy as np

from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.sides import SIDES, Side, enemy_of
from rushlight.core.sides import Fight as AnyFight
from rushlight.dice.cups import SeededCup
from rushlight.oldschool import Fight
from rushlight.oldschool.combat import damage_dealt
from rushlight.solver import budget
from rushlight.solver.arrays import Bools, Ints
from rushlight.solver.budget import Budget, Progress
from rushlight.solver.oldschool import careful
from rushlight.solver.oldschool.scenes import Lineup, Scene, contenders, scenes_of, split_in
from rushlight.solver.oldschool.states import hit, tied
from rushlight.solver.sample import Sample, draw
from rushlight.solver.solve import self_play

_WORK_PER_ROUND = 20_000
_WORK_PER_MEMBER = 1_500
_WORK_PER_COMBATANT_AT_THE_TABLE = 3_000


def simulate(
    fight: Fight, *, seed: int, fights: int, progress: Progress, at_the_table: int | None = None
) -> Sample:
    """A fight that has no tables is played `at_the_table` times, if that is given."""
    if fight.split == "best":
        raise Refusal("Best play cannot be simulated. Use the careful split.")
    try:
        tables = _Simulation(fight)
    except TooLarge:
        fights = at_the_table or fights
        return draw(partial(_at_the_table, fight), seed=seed, fights=fights, progress=progress)
    return draw(tables.play, seed=seed, fights=fights, progress=progress, widest=tables.widest)


class _Simulation:
    def __init__(self, fight: Fight) -> None:
        self._fight, left = fight, contenders(fight)
        self._scenes = scenes_of(left, Budget(budget.TABLES))
        self.widest = 10 * len(left.combatants)

    def play(self, plays: int, random: np.random.Generator, work: Budget) -> Sample:
        hp = {
            side: np.tile(self._scenes[0].lineups[side].roster.start, (plays, 1)) for side in SIDES
        }
        scene, rounds = np.zeros(plays, np.int64), np.zeros(plays, np.int64)
        live = np.arange(plays)
        while live.size:
            rounds[live] += 1
            for number, rows in [(n, live[scene[live] == n]) for n in np.unique(scene[live])]:
                now = {side: hp[side][rows] for side in SIDES}
                scene[rows] = self._round(self._scenes[number], now, random, work)
                for side in SIDES:
                    hp[side][rows] = now[side]
            live = live[
                (scene[live] >= 0) & hp["party"][live].any(axis=1) & hp["foes"][live].any(axis=1)
            ]
        fallen = np.tile([not c.hp for c in self._fight.combatants], (plays, 1))
        places = [n for n, c in enumerate(self._fight.combatants) if c.hp and not c.fled]
        fallen[:, places] = np.hstack([hp["party"], hp["foes"]]) == 0
        return Sample(self._fight, fallen, rounds)

    def _round(
        self, scene: Scene, hp: dict[Side, Ints], random: np.random.Generator, work: Budget
    ) -> Ints:
        """Changes `hp`, and gives each play's next scene, or -1 for a stalemate."""
        work.spend(_WORK_PER_ROUND + 6 * (hp["party"].size + hp["foes"].size))
        faces = {side: _faces(scene.lineups[side], hp[side], random) for side in SIDES}
        rolled = {side: faces[side].sum(axis=1) for side in SIDES}
        in_reach = {side: faces[side] @ scene.lineups[side].in_reach for side in SIDES}
        tie = rolled["party"] == rolled["foes"]
        following = np.full(len(tie), scene.after_tie)
        if scene.after_tie == scene.number:
            sure = [
                ~_can_vary(scene.lineups[side], hp[side]) & (in_reach[side] == 0) for side in SIDES
            ]
            following[tie & sure[0] & sure[1]] = -1
        for side in SIDES:
            enemy, won = enemy_of(side), rolled[side] > rolled[enemy_of(side)]
            roster, present = scene.lineups[enemy].roster, scene.lineups[enemy].present
            following[won] = np.take(
                scene.lineups[side].after_win, (in_reach[side] < rolled[side])[won]
            )
            if won.any():
                damage = damage_dealt(rolled[side], in_reach[side], rolled[enemy], np.minimum)[won]
                split = split_in(scene, enemy, self._fight.split)
                work.spend(len(roster) * _WORK_PER_MEMBER)
                if split == "careful":
                    work.spend(len(damage) * careful.work_done(roster, int(damage.max())) / 4)
                hp[enemy][won] = hit(roster, hp[enemy][won], present, split, damage[:, None])[:, 0]
            hurt = tie & (in_reach[side] > 0)
            hp[enemy][hurt] = tied(roster, hp[enemy][hurt], present)
        return following


def _faces(lineup: Lineup, hp: Ints, random: np.random.Generator) -> Ints:
    """What each member rolled in all: 0 for those who do not fight."""
    sides, counts = lineup.sides.at(hp), lineup.counts
    throws = ((random.random(hp.shape) * sides).astype(np.int64) + 1 for _ in range(counts.max()))
    return np.asarray(
        sum(faces * (counts > n) for n, faces in enumerate(throws)) * lineup.fighting(hp)
    )


def _can_vary(lineup: Lineup, hp: Ints) -> Bools:
    return np.asarray((lineup.fighting(hp) & (lineup.sides.at(hp) > 1)).any(axis=1))


def _at_the_table(fight: Fight, plays: int, random: np.random.Generator, work: Budget) -> Sample:
    """The slow way, for the rare fight that has no tables."""
    cup, ends = SeededCup(int(random.integers(2**62))), []
    for _ in range(plays):
        end: AnyFight = fight
        for step in self_play(fight, cup):
            work.spend(_WORK_PER_COMBATANT_AT_THE_TABLE * len(fight.combatants))
            end = step.fight
        if not end.ending:
            raise TooLarge("This fight is too long even to simulate.")
        ends.append(end)
    fallen = np.array([[not c.hp for c in end.combatants] for end in ends])
    return Sample(fight, fallen, np.array([end.rounds_played - fight.round + 1 for end in ends]))
