"""Plays an Old School fight many times at once, over the same scenes as the exact odds."""

from contextlib import suppress
from functools import partial
from typing import cast

import numpy as np

from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES, Side, enemy_of, updated
from rushlight.dice.cups import SeededCup
from rushlight.oldschool import Fight, is_stalemate
from rushlight.oldschool.combat import TIE_SHARE, damage_dealt
from rushlight.oldschool.switches import Split
from rushlight.solver.arrays import Bools, Ints, distinct
from rushlight.solver.budget import Budget, Progress
from rushlight.solver.ends import Remnant, exposed_of, hp_of
from rushlight.solver.oldschool import careful
from rushlight.solver.oldschool.ammunition import Shot, first_shots, tallied, with_shots
from rushlight.solver.oldschool.exact import widened
from rushlight.solver.oldschool.lineups import Declared, Irregular, Lineup, escaped
from rushlight.solver.oldschool.members import Roster
from rushlight.solver.oldschool.scenes import OUTCOMES, TIE, WON, Scene, Scenes, contenders
from rushlight.solver.oldschool.states import shares_of
from rushlight.solver.oldschool.variants import split_of
from rushlight.solver.oldschool.volleys import damage_options, rolls_of
from rushlight.solver.sample import Sample, draw
from rushlight.solver.solve import self_play

_QUIET_ROUNDS = 16
_WORK_PER_ROUND = 30_000
_WORK_PER_MEMBER = 1_500
_WORK_PER_COMBATANT_AT_THE_TABLE = 2_000


def simulate(
    fight: Fight,
    *,
    seed: int,
    fights: int,
    progress: Progress,
    start: Remnant | None = None,
    share: float = 1,
) -> Sample:
    if split_of(fight) == "best":
        raise Refusal("Best play cannot be simulated. Use the careful split.")
    fight = tallied(fight) if start else fight
    drawn = partial(draw, seed=seed, fights=fights, progress=progress, share=share)
    with suppress(Irregular):
        play, widest = partial(_over_scenes, fight, start), 10 * len(fight.combatants)
        return drawn(play, widest=widest, threads=True)
    return drawn(partial(_at_the_table, fight, start))


def _over_scenes(
    fight: Fight, start: Remnant | None, plays: int, random: np.random.Generator, work: Budget
) -> Sample:
    """Each batch finds its own scenes, so that threads share nothing."""
    return _Simulation(fight, start, work).play(plays, random, work)


class _Simulation:
    def __init__(self, fight: Fight, start: Remnant | None, work: Budget) -> None:
        self._fight, self._start, self._split = fight, start, split_of(fight)
        self._scenes = Scenes(contenders(fight), work)

    def play(self, plays: int, random: np.random.Generator, work: Budget) -> Sample:
        opening = self._scenes[0].lineups
        hp = {side: np.tile(opening[side].roster.start, (plays, 1)) for side in SIDES}
        party = self._fight.side("party")
        exposed, contend = exposed_of(party, plays), hp_of(party) > 0
        if self._start:
            drawn = self._start.drawn(plays, random)
            hp["party"], exposed = drawn.hp, drawn.exposed
        scene, rounds = np.zeros(plays, np.int64), np.zeros(plays, np.int64)
        live, quiet = np.arange(plays), np.zeros(plays, np.int64)
        while live.size:
            rounds[live] += 1
            for number, rows in [(n, live[scene[live] == n]) for n in np.unique(scene[live])]:
                now = {side: hp[side][rows] for side in SIDES}
                scene[rows], hurt, envenomed = self._round(self._scenes[number], now, random, work)
                if envenomed is not None:
                    exposed[np.ix_(rows, contend)] |= envenomed
                quiet[rows] = (quiet[rows] + 1) * ~hurt
                for side in SIDES:
                    hp[side][rows] = now[side]
            live = live[(hp["party"][live] > 0).any(axis=1) & (hp["foes"][live] > 0).any(axis=1)]
            if (idle := live[quiet[live] % _QUIET_ROUNDS == _QUIET_ROUNDS - 1]).size:
                states = np.column_stack([scene[idle], hp["party"][idle], hp["foes"][idle]])
                live = np.setdiff1d(live, idle[self._stalemates(states, int(rounds.max()), work)])
        whole = np.hstack([widened(self._fight, side, hp[side]) for side in SIDES])
        gear = {
            n: updated(tuple(party), self._scenes[n].fight.side("party"))
            for n in set(scene.tolist())
        }
        parties = list(map(gear.__getitem__, scene.tolist()))
        return Sample(self._fight, whole, 0 * whole, exposed, rounds, parties)

    def _stalemates(self, states: Ints, played: int, work: Budget) -> Bools:
        """Asks the rules about plays that have long been quiet. A state is a scene, and all hp."""
        distinct, ids = np.unique(states.clip(0), axis=0, return_inverse=True)
        work.spend(distinct.size * 10 * _WORK_PER_COMBATANT_AT_THE_TABLE)
        verdicts = []
        for number, *hp in distinct.tolist():
            fight = replace(self._scenes[number].fight, round=self._fight.round + played)
            left = (replace(c, hp=own) for c, own in zip(fight.combatants, hp, strict=True))
            verdicts.append(is_stalemate(fight.having(*left)))
        return np.array(verdicts)[ids]

    def _round(
        self, scene: Scene, hp: dict[Side, Ints], random: np.random.Generator, work: Budget
    ) -> tuple[Ints, Bools, Bools | None]:
        """Changes `hp`. It gives each play's next scene, whether its clash hurt anyone, and
        whom poisoners wounded, if there are any."""
        lineups, options = scene.lineups, sum(len(each.intents) for each in scene.lineups.values())
        work.spend(_WORK_PER_ROUND + (6 * len(hp["party"]) + 100) * options)
        declared = {side: lineups[side].declare(hp[side], hp[enemy_of(side)]) for side in SIDES}
        faces = {side: _faces(lineups[side], declared[side], random) for side in SIDES}
        rolled = {side: faces[side].sum(axis=1) for side in SIDES}
        reach = {s: (faces[s] * lineups[s].in_reach[declared[s].option]).sum(axis=1) for s in SIDES}
        tie, outcome = rolled["party"] == rolled["foes"], np.full(len(hp["party"]), TIE)

        shares = {}
        for side, enemy in (SIDES, SIDES[::-1]):
            won, standing = rolled[enemy] > rolled[side], hp[side].clip(0) * lineups[side].present
            outcome[won] = WON[enemy] + (reach[enemy] < rolled[enemy])[won]
            shares[side] = TIE_SHARE * (standing > 0) * (tie & (reach[enemy] > 0))[:, None]
            damage = damage_dealt(rolled[enemy], reach[enemy], rolled[side], np.minimum)[:, None]
            in_order = (side == "foes") | lineups[enemy].surprises(declared[enemy])
            roster, shielded = lineups[side].roster, lineups[side].shielded(declared[side])
            splits: list[tuple[Split, Bools]] = [
                ("order", won & in_order),
                (self._split, won & ~in_order),
            ]
            for split, rows in splits:
                if rows.any():
                    work.spend(len(roster) * _WORK_PER_MEMBER)
                    if split == "careful":
                        work.spend(rows.sum() * careful.work_done(roster, damage[rows].max()) / 4.3)
                    shares[side][rows] = _borne(
                        roster, standing[rows], split, damage[rows], shielded[rows]
                    )

        unhurt = {side: shares[side] == 0 for side in SIDES}
        deeds = [lineups[s].deeds(hp[s], declared[s], unhurt[s][:, None])[:, 0] for s in SIDES]
        spells = {
            side: _spells(
                lineups[enemy],
                declared[enemy],
                unhurt[enemy],
                lineups[side].roster.heaviest,
                random,
            )
            for side, enemy in (SIDES, SIDES[::-1])
        }
        envenomed = _envenomed(lineups["foes"], hp, shares, spells["party"])
        for side in SIDES:
            left = hp[side].clip(0)
            after = lineups[side].roster.after(left, shares[side] + spells[side])
            hp[side] = escaped(after, declared[side].running) + hp[side] - left

        shape = (*(lineups[side].deeds_known for side in SIDES), len(OUTCOMES))
        ways, way = np.unique(np.ravel_multi_index((*deeds, outcome), shape), return_inverse=True)
        found = np.transpose(np.unravel_index(ways, shape)).tolist()
        following = np.array([self._scenes.after(scene, (p, f), n) for p, f, n in found])[way]
        return following, ~(unhurt["party"].all(axis=1) & unhurt["foes"].all(axis=1)), envenomed


def _envenomed(
    foes: Lineup, hp: dict[Side, Ints], shares: dict[Side, Ints], spells: Ints
) -> Bools | None:
    """Rule 25. A poisoner who falls in the clash no longer stands when spells land."""
    if not (poisoners := foes.present & [foe.poison for foe in foes.roster.members]).any():
        return None
    before = hp["foes"].clip(0)
    clash, later = (
        ((left > 0) & poisoners).any(axis=1)[:, None]
        for left in (before, foes.roster.after(before, shares["foes"]))
    )
    return np.asarray((clash & (shares["party"] > 0)) | (later & (spells > 0)))


def _borne(roster: Roster, hp: Ints, split: Split, damage: Ints, shielded: Ints) -> Ints:
    """Many plays meet the same blow in the same state, and the careful split is dear."""
    if split != "careful":
        return shares_of(roster, hp, split, damage, shielded)[:, 0]
    firsts, alike = distinct(np.hstack([hp, damage, shielded]))
    return shares_of(roster, hp[firsts], split, damage[firsts], shielded[firsts])[:, 0].take(
        alike, 0
    )


def _faces(lineup: Lineup, declared: Declared, random: np.random.Generator) -> Ints:
    """What each member rolled in all: 0 for those who do not fight."""
    shape, faces = declared.fighting.shape, np.zeros(declared.fighting.shape, np.int64)
    for n in range(lineup.counts.max()):
        rolls = declared.fighting & (lineup.counts[declared.option] > n) if n else declared.fighting
        faces += ((random.random(shape) * declared.sides).astype(np.int64) + 1) * rolls
    return faces


def _spells(
    lineup: Lineup, declared: Declared, unhurt: Bools, most: int, random: np.random.Generator
) -> Ints:
    """The shares that the side's damage spells give to the enemy."""
    shares = np.zeros(1, np.int64)
    for option in damage_options(lineup):
        owner = lineup.owners[option]
        lands = (
            (declared.option[:, owner] == option) & declared.casting[:, owner] & unhurt[:, owner]
        )
        damage, chances = rolls_of(lineup.intents[option].action.damage, most)
        dealt = random.choice(damage, len(lands), p=chances / chances.sum()) * lands
        shares = shares + dealt[:, None] * declared.targets[option]
    return shares


def _at_the_table(
    fight: Fight, start: Remnant | None, plays: int, random: np.random.Generator, work: Budget
) -> Sample:
    """The slow way, for the rare fight that has no tables."""
    cup, ends, party = SeededCup(int(random.integers(2**62))), [], fight.side("party")
    drawn = start.drawn(plays, random) if start else None
    for hp in drawn.hp.tolist() if drawn else [None] * plays:
        hurt = (replace(c, hp=left) for c, left in zip(party, hp, strict=True)) if hp else ()
        end, shots = fight.having(*hurt), set[Shot]()
        for step in self_play(end, cup):
            work.spend(_WORK_PER_COMBATANT_AT_THE_TABLE * len(fight.combatants))
            if (end := cast(Fight, step.fight)).stage == "roll":
                shots |= first_shots(end)
        if not end.ending:
            raise TooLarge("This fight is too long even to simulate.")
        ends.append(with_shots(end, shots))
    left = np.array([hp_of(end.combatants) for end in ends])
    rounds = np.array([end.rounds_played - fight.round + 1 for end in ends])
    pairs = (zip(end.side("party"), party, strict=True) for end in ends)
    gear = [
        tuple(replace(old, weapon=new.weapon, spares=new.spares) for new, old in each)
        for each in pairs
    ]
    exposed = np.vstack([exposed_of(end.side("party"), 1) for end in ends])
    exposed |= drawn.exposed if drawn else False
    return Sample(fight, left, 0 * left, exposed, rounds, gear)
