"""Exact odds under a fixed split: chance flows from the start towards fewer hit points."""

from collections.abc import Iterator

import numpy as np

from rushlight.core.sides import SIDES
from rushlight.oldschool import Fight
from rushlight.oldschool.switches import Split
from rushlight.solver import budget
from rushlight.solver.arrays import Floats, Ints, possible, wavefronts
from rushlight.solver.budget import Budget, Progress
from rushlight.solver.oldschool.clashes import Teams, clashes_of, trimmed
from rushlight.solver.oldschool.scenes import Scene, contenders, scenes_of, split_in
from rushlight.solver.oldschool.states import Moves, States
from rushlight.solver.result import Odds, chance, chances


class Tables:
    """All that a sweep needs, for a fight between rounds.

    `starts` are further states that the party and the foes may start in.
    """

    def __init__(self, fight: Fight, split: Split, starts: tuple[Ints, Ints] | None = None) -> None:
        fight, tables = contenders(fight), Budget(budget.TABLES)
        self.scenes = scenes_of(fight, tables)
        self.party, self.foes = (States(self.scenes, side, tables) for side in SIDES)
        if starts:
            self.party.ids(starts[0])
            self.foes.ids(starts[1])
        self.moves: list[tuple[Moves, Moves]] = []
        for scene in self.scenes:
            party, foes = (
                states.moves(
                    scene.lineups[side], split_in(scene, side, split), repeats=scene.repeats
                )
                for side, states in zip(SIDES, (self.party, self.foes), strict=True)
            )
            self.moves.append((party, foes))
        self.party_hp, self.foes_hp = self.party.hp, self.foes.hp

        sweep, blows = Budget(budget.SWEEP), (self.party.blows, self.foes.blows)
        Budget(budget.BYTES).spend(len(self.party) * len(self.foes) * 8 * (len(self.scenes) + 4))
        sweep.spend(sum(len(p.hit) * len(f.hit) for p, f in self.moves) * (sum(blows) / 2 + 10))
        self.clashes = [
            clashes_of(
                Teams(scene.lineups["party"], self.party_hp, sweep),
                Teams(scene.lineups["foes"], self.foes_hp, sweep),
                blows,
                tie_repeats=scene.after_tie == scene.number,
            )
            for scene in self.scenes
        ]

    def start(self) -> Floats:
        """The chance of each (scene, party state, foes' state) before the first round."""
        mass = np.zeros((len(self.scenes), len(self.party), len(self.foes)))
        mass[0, 0, 0] = 1
        return mass

    def edges(self, scene: Scene, p: Ints, f: Ints) -> Iterator[tuple[Ints, Floats]]:
        """Where a round leads from each cell, idle ties aside: flat places, and their chances."""
        clashes, (party, foes) = self.clashes[scene.number], self.moves[scene.number]
        team, enemy = clashes.party.of_state[p], clashes.foes.of_state[f]
        rows, columns = len(self.party), len(self.foes)

        dealt = trimmed(clashes.party_deals[team, enemy])
        row = (clashes.party.after_win[team] * rows + p) * columns
        yield row[:, None] + foes.hit[f, : dealt.shape[1]], dealt

        taken = trimmed(clashes.foes_deal[team, enemy])
        column = clashes.foes.after_win[enemy] * rows * columns + f
        yield column[:, None] + party.hit[p, : taken.shape[1]] * columns, taken

        tied_p = np.where(clashes.foes.reaches[enemy], party.tied[p], p)
        tied_f = np.where(clashes.party.reaches[team], foes.tied[f], f)
        tied = (scene.after_tie * rows + tied_p) * columns + tied_f
        yield tied[:, None], clashes.tie[team, enemy][:, None]

    def play_round(self, scene: Scene, p: Ints, f: Ints, rounds: Floats, into: Floats) -> None:
        """Adds to `into` what comes of playing so many `rounds` from each cell."""
        for places, weights in self.edges(scene, p, f):
            np.add.at(into.reshape(-1), places.ravel(), (weights * rounds[:, None]).ravel())

    def cells(self, scene: Scene, *, falling: bool) -> Iterator[tuple[Ints, Ints, Floats]]:
        """The scene's wavefronts, each with its chances of anything but an idle tie."""
        (party, foes), clashes = self.moves[scene.number], self.clashes[scene.number]
        health = (
            self.party_hp[: len(party.hit)].sum(axis=1),
            self.foes_hp[: len(foes.hit)].sum(axis=1),
        )
        for p, f in wavefronts(*health, falling=falling):
            yield p, f, clashes.moves_on[clashes.party.of_state[p], clashes.foes.of_state[f]]

    def win_chances(self, party_hp: Ints, foes_hp: Ints) -> Floats:
        """The party's chance to win from each of these states, worked backwards."""
        values = np.zeros_like(self.start())
        values[:] = np.outer(self.party_hp.any(axis=1), ~self.foes_hp.any(axis=1))
        for scene in reversed(self.scenes):
            for p, f, moves_on in self.cells(scene, falling=False):
                ways = self.edges(scene, p, f)
                total = sum((values.take(places) * weights).sum(axis=1) for places, weights in ways)
                values[scene.number, p, f] = total / np.where(moves_on > 0, moves_on, 1)
        return np.asarray(values[0, self.party.ids(party_hp), self.foes.ids(foes_hp)])


def odds(fight: Fight, progress: Progress) -> Odds:
    tables = Tables(fight, fight.split)
    mass, rounds, done = tables.start(), 0.0, 0
    for scene in tables.scenes:
        here = mass[scene.number]
        for p, f, moves_on in tables.cells(scene, falling=True):
            arrived, done = here[p, f], done + len(p)
            if (live := np.flatnonzero((arrived > 0) & (moves_on > 0))).size:
                p, f, played = p[live], f[live], possible(arrived[live] / moves_on[live])
                here[p, f] = 0
                rounds += played.sum()
                tables.play_round(scene, p, f, played, mass)
            progress(done / mass.size)
    # Chance stays behind only where the fight is over, or can never move on.
    return odds_from(fight, mass.sum(axis=0), tables.party_hp, tables.foes_hp, rounds)


def odds_from(fight: Fight, ends: Floats, party_hp: Ints, foes_hp: Ints, rounds: float) -> Odds:
    """The odds, from the chance of ending in each (party state, foes' state)."""
    party_up, foes_up = party_hp.any(axis=1), foes_hp.any(axis=1)
    party, foes, both, stalemate = chances(
        *(
            ends[party_up == a][:, foes_up == b].sum()
            for a, b in ((True, False), (False, True), (False, False), (True, True))
        )
    )
    falls = {c.name: float(not c.hp) for c in fight.combatants}
    sides = zip(SIDES, (party_hp, foes_hp), (ends.sum(axis=1), ends.sum(axis=0)), strict=True)
    for side, hp, weights in sides:
        for member, left in zip(contenders(fight).side(side), hp.T, strict=True):
            falls[member.name] = chance(weights[left == 0].sum(), weights[left > 0].sum())
    whole, weights = party_hp.all(axis=1), ends.sum(axis=1)
    anyone = chance(weights[~whole].sum(), weights[whole].sum())
    return Odds(party, foes, both, stalemate, None if stalemate else float(rounds), falls, anyone)
