"""Exact odds under a fixed split: chance flows from the start towards fewer hit points."""

from dataclasses import replace

import numpy as np

from rushlight.errors import Refusal
from rushlight.oldschool import Fight
from rushlight.oldschool.switches import Split
from rushlight.sides import SIDES, Side, enemy_of
from rushlight.solver import budget
from rushlight.solver.arrays import Floats, Ints, possible, wavefronts
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool.clashes import Clashes, Teams, clashes_of
from rushlight.solver.oldschool.roster import Roster
from rushlight.solver.oldschool.scenes import Scene, scenes_of
from rushlight.solver.oldschool.states import Moves, States
from rushlight.solver.result import Odds, chance, chances


def contenders(fight: Fight) -> Fight:
    """The fight without those who have fallen or fled, and with nothing declared."""
    left = (replace(c, action=None, faces=None) for c in fight.combatants if c.hp and not c.fled)
    return replace(fight, combatants=tuple(left), stage="declare", goals=())


def split_in(scene: Scene, side: Side, split: Split) -> Split:
    """Foes, and a surprised party, take damage in order."""
    return "order" if side == "foes" or scene.lineups[side].surprised else split


def states_of(fight: Fight, scenes: list[Scene], side: Side, tables: Budget) -> States:
    highest = max(scene.lineups[enemy_of(side)].highest for scene in scenes)
    return States(Roster(fight.side(side), fight.switches.overkill), highest, tables)


class Tables:
    """All that a sweep needs, for a fight between rounds."""

    def __init__(self, fight: Fight, split: Split) -> None:
        fight, tables = contenders(fight), Budget(budget.TABLES)
        self.scenes = scenes_of(fight, tables)
        self.party, self.foes = (states_of(fight, self.scenes, side, tables) for side in SIDES)
        self.moves: list[tuple[Moves, Moves]] = []
        for scene in self.scenes:
            party, foes = (
                states.moves(
                    scene.lineups[side].present, split_in(scene, side, split), repeats=scene.repeats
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

    def play_round(self, scene: Scene, p: Ints, f: Ints, rounds: Floats, into: Floats) -> None:
        """Adds to `into` what comes of playing so many `rounds` from each cell, idle ties aside."""
        clashes, (party, foes) = self.clashes[scene.number], self.moves[scene.number]
        team, enemy = clashes.party.of_state[p], clashes.foes.of_state[f]
        _, rows, columns = into.shape
        flat, weight = into.reshape(-1), rounds[:, None]

        dealt = _trimmed(clashes.party_deals[team, enemy])
        row = (clashes.party.after_win[team] * rows + p) * columns
        _add(flat, row[:, None] + foes.hit[f, : dealt.shape[1]], dealt * weight)

        taken = _trimmed(clashes.foes_deal[team, enemy])
        column = clashes.foes.after_win[enemy] * rows * columns + f
        _add(flat, column[:, None] + party.hit[p, : taken.shape[1]] * columns, taken * weight)

        tied_p = np.where(clashes.foes.reaches[enemy], party.tied[p], p)
        tied_f = np.where(clashes.party.reaches[team], foes.tied[f], f)
        tied = (scene.after_tie * rows + tied_p) * columns + tied_f
        _add(flat, tied, clashes.tie[team, enemy] * rounds)


def _trimmed(by_damage: Floats) -> Floats:
    return by_damage[:, : np.flatnonzero(by_damage.any(axis=0)).max(initial=0) + 1]


def _add(flat: Floats, places: Ints, amounts: Floats) -> None:
    np.add.at(flat, places.ravel(), amounts.ravel())


def odds(fight: Fight) -> Odds:
    if fight.split == "best":
        raise Refusal("Best play is not available. Use the careful split.")
    tables = Tables(fight, fight.split)
    mass, rounds = tables.start(), 0.0
    party_health, foes_health = tables.party_hp.sum(axis=1), tables.foes_hp.sum(axis=1)
    for scene, (party, foes) in zip(tables.scenes, tables.moves, strict=True):
        here, clashes = mass[scene.number], tables.clashes[scene.number]
        known = party_health[: len(party.hit)], foes_health[: len(foes.hit)]
        for p, f in wavefronts(*known, falling=True):
            arrived, moves_on = here[p, f], _moves_on(clashes, p, f)
            if (live := np.flatnonzero((arrived > 0) & (moves_on > 0))).size:
                p, f, played = p[live], f[live], possible(arrived[live] / moves_on[live])
                here[p, f] = 0
                rounds += played.sum()
                tables.play_round(scene, p, f, played, mass)
    # Chance stays behind only where the fight is over, or can never move on.
    return odds_from(fight, mass.sum(axis=0), tables.party_hp, tables.foes_hp, rounds)


def _moves_on(clashes: Clashes, p: Ints, f: Ints) -> Floats:
    return clashes.moves_on[clashes.party.of_state[p], clashes.foes.of_state[f]]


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
