"""Plays a MARPG fight many times at once, over tables built from the rules."""

from dataclasses import replace
from itertools import count, product
from typing import get_args

import numpy as np

from rushlight.core.sides import SIDES, enemy_of
from rushlight.marpg import Character, Fight, is_stalemate
from rushlight.marpg.character import Defence
from rushlight.marpg.combat import Blow, Strike, attack, costs_turn, defences
from rushlight.marpg.switches import Soak
from rushlight.marpg.tactics import habitual
from rushlight.solver.arrays import Bools, Ints, Numbering
from rushlight.solver.budget import Budget, Progress
from rushlight.solver.marpg.duel import Duel
from rushlight.solver.marpg.tables import chances_to_stop, hits_of, soak_table, targets_on
from rushlight.solver.sample import Sample, draw

_DEFENCES: tuple[Defence, ...] = get_args(Defence)
_WORK_PER_TURN = 5_000
_QUIET_ROUNDS = 8


def simulate(fight: Fight, *, seed: int, fights: int, progress: Progress) -> Sample:
    tables = _Tables(fight)
    return draw(
        lambda plays, random, work: _Plays(tables, plays, random, work).play(),
        seed=seed,
        fights=fights,
        progress=progress,
        widest=len(fight.combatants),
    )


class _StrikeTable:
    """One attack or trap, against each kind of victim. An *aim* is one target that it can have."""

    def __init__(
        self, strike: Strike, kinds: list[Character], fight: Fight, blows: dict[Blow, int]
    ) -> None:
        switches = fight.switches
        self.is_trap = strike.weapon is None
        met = np.array([targets_on(kind, strike, switches) for kind in kinds])
        targets = np.unique(met).tolist()
        self.aim = np.searchsorted(targets, met)  # (kind, clad)
        hits = [hits_of(strike, target, switches) for target in targets]
        most = max(hits, key=len)
        self.up_to = np.cumsum([hit.chance for hit in most])
        self.hits = np.array([len(each) for each in hits])

        # The blows of each (aim, hit) share one unit of a rising scale, by their chances.
        self.first = np.cumsum(self.hits) - self.hits
        every = [hit.blows for each in hits for hit in each]
        self.blow = np.array([blows.setdefault(b, len(blows)) for each in every for b in each])
        steps = [n + np.cumsum([0, *each.values()])[:-1] for n, each in enumerate(every)]
        self.scale, self.has_dice = np.concatenate(steps), len(self.blow) > len(every)

        self.stopped = np.zeros((len(kinds), 2, len(_DEFENCES), len(most)))
        for (n, kind), clad, (d, way) in product(enumerate(kinds), (0, 1), enumerate(_DEFENCES)):
            stopped = chances_to_stop(kind, way, int(met[n, clad]), switches)
            self.stopped[n, clad, d, : len(stopped)] = stopped
        self.defence = np.zeros((len(kinds), 2, 2), np.int64)  # (kind, owes a turn, surprised)
        for (n, kind), owes, surprised in product(enumerate(kinds), (0, 1), (0, 1)):
            victim = replace(kind, owes_turn=bool(owes), surprised=bool(surprised))
            chosen = habitual(kind.defence, defences(victim, strike, switches))[0]
            self.defence[n, owes, surprised] = _DEFENCES.index(chosen)


class _Tables:
    def __init__(self, fight: Fight) -> None:
        self.fight, everyone = fight, fight.combatants
        # Copies share their tables.
        plain = [replace(c, name="", given_id="", wounds=0, wear=0) for c in everyone]
        kinds = list(dict.fromkeys(plain))
        self.kind = np.array([kinds.index(character) for character in plain])
        blows: dict[Blow, int] = {}
        attacks = [_StrikeTable(attack(kind, ""), kinds, fight, blows) for kind in kinds]
        self.attacks = [attacks[kind] for kind in self.kind]
        self.traps = [_StrikeTable(trap, kinds, fight, blows) for trap in fight.traps]
        self.pays = np.array([costs_turn(defence, fight.switches) for defence in _DEFENCES])
        self.soak = np.zeros(
            (2, len(kinds), max(kind.ap for kind in kinds) + 1, len(blows)), np.int16
        )
        for n, kind in enumerate(kinds):
            self.soak[:, n, : kind.ap + 1] = soak_table(kind, list(blows), fight.switches)
        self.place = {character.id: n for n, character in enumerate(everyone)}
        self.members = {
            side: np.array([self.place[c.id] for c in fight.side(side)]) for side in SIDES
        }
        clever = len(fight.standing()) == 2 and any(c.defence == "best" for c in fight.standing())
        self.duel = Duel(fight) if clever else None


class _Plays:
    """Arrays have an axis of combatants, then one of the plays that are still going on."""

    def __init__(
        self, tables: _Tables, plays: int, random: np.random.Generator, work: Budget
    ) -> None:
        self.tables, self.random, self.work = tables, random, work
        everyone = tables.fight.combatants

        def each(values: list[int]) -> Ints:
            return np.repeat(np.array(values, np.int64)[:, None], plays, axis=1)

        self.hp, self.ap = (
            each([c.hp * c.standing for c in everyone]),
            each([c.ap for c in everyone]),
        )
        self.owes = each([c.owes_turn for c in everyone])
        self.surprised = np.array([c.surprised for c in everyone], np.int64)
        self.front = each([tables.place[tables.fight.standing(side)[0].id] for side in SIDES])
        self.ids, self.last_change, self.round = np.arange(plays), np.zeros(plays, np.int64), 1
        self.over = np.zeros(plays, bool)
        self.fallen = np.zeros((plays, len(everyone)), bool)
        self.rounds, self.armour_gone = np.zeros(plays, np.int64), np.zeros_like(self.hp)

    def play(self) -> Sample:
        tables, fight = self.tables, self.tables.fight
        for trap, table in zip(fight.traps, tables.traps, strict=True):
            victim = tables.place[trap.victim]
            rows = np.flatnonzero(~self.over & (self.hp[victim] > 0))
            self._strike(table, rows, np.full(len(rows), victim))
        order = [tables.place[character.id] for character in fight.order]
        for self.round in count(1):
            for actor in order[fight.turn if self.round == 1 else 0 :]:
                self._turn(actor)
            self.surprised[:] = 0
            if self.round % _QUIET_ROUNDS == 0 and self.round.bit_count() == 1:
                self.over |= self._stalemates()
            self._retire()
            if not self.ids.size:
                break
        self.fallen[:, [c.fled for c in fight.combatants]] = False
        worn = {
            c.name: gone for c, gone in zip(fight.combatants, self.armour_gone, strict=True) if c.ap
        }
        return Sample(fight, self.fallen, self.rounds, worn)

    def _turn(self, actor: int) -> None:
        rows = np.flatnonzero((self.hp[actor] > 0) & (self.owes[actor] == 0) & ~self.over)
        self.owes[actor] = 0
        turn_work = _WORK_PER_TURN if rows.size else 0
        self.work.spend(turn_work + 500 + len(self.ids) + 5 * len(rows))
        if rows.size and not self.surprised[actor]:
            enemy = SIDES.index(enemy_of(self.tables.fight.combatants[actor].side))
            self._strike(self.tables.attacks[actor], rows, self.front[enemy, rows])

    def _strike(self, table: _StrikeTable, rows: Ints, victims: Ints) -> None:
        luck = self.random.random(len(rows))
        may_land = np.flatnonzero(luck < table.up_to[-1])
        rows, victims = rows[may_land], victims[may_land]
        hit, kind = np.searchsorted(table.up_to, luck[may_land]), self.tables.kind[victims]
        clad = np.sign(self.ap[victims, rows])
        if len(table.hits) > 1:
            lands = hit < table.hits[table.aim[kind, clad]]
            rows, victims, hit, kind, clad = (a[lands] for a in (rows, victims, hit, kind, clad))
        blow = table.first[table.aim[kind, clad]] + hit
        if table.has_dice:
            blow = np.searchsorted(table.scale, blow + self.random.random(len(rows)), "right") - 1
        defence = table.defence[kind, self.owes[victims, rows], self.surprised[victims]]
        if self.tables.duel and not table.is_trap and rows.size:
            defence = self._best_defence(self.tables.duel, rows, int(victims[0]), hit, defence)
        self.owes[victims, rows] |= self.tables.pays[defence]
        through = self.random.random(len(rows)) >= table.stopped[kind, clad, defence, hit]
        hp, ap = self.hp[victims, rows], self.ap[victims, rows]
        wound, wear = self.tables.soak[:, kind, ap, table.blow[blow]] * through
        self.hp[victims, rows], self.ap[victims, rows] = np.maximum(hp - wound, 0), ap - wear
        self.last_change[rows[wound + wear > 0]] = self.round
        gone = (wear > 0) & (wear == ap)
        self.armour_gone[victims[gone], self.ids[rows[gone]]] = self.round
        if (fell := rows[wound >= hp]).size:
            for n, members in enumerate(self.tables.members.values()):
                standing = self.hp[members[:, None], fell] > 0
                self.front[n, fell] = members[standing.argmax(axis=0)]
                self.over[fell] |= ~standing.any(axis=0)

    def _best_defence(self, duel: Duel, rows: Ints, victim: int, hit: Ints, usual: Ints) -> Ints:
        if self.tables.fight.combatants[victim].defence != "best" or self.surprised[victim]:
            return usual
        states = [(self.hp[f, rows], self.ap[f, rows]) for f in self.front[:, rows[0]]]
        chosen = np.take([_DEFENCES.index(d) for d in duel.options], duel.choices(states, hit))
        return np.where(self.tables.pays[chosen] & (self.owes[victim, rows] > 0), usual, chosen)

    def _stalemates(self) -> Bools:
        """Asks the rules about plays in which nothing has changed for a while."""
        fight = self.tables.fight
        quiet = np.flatnonzero(~self.over & (self.last_change <= self.round - _QUIET_ROUNDS))
        # How much health is left makes no difference to whether any can be lost, under any
        # soak that has a name.
        ap = self.ap
        if not isinstance(fight.switches.soak, Soak):
            ap = np.sign(ap) * np.array([c.ap for c in fight.combatants])[:, None]
        numbering = Numbering(3 * len(fight.combatants))
        states = numbering.ids(np.vstack([self.hp > 0, ap, self.owes])[:, quiet].T)
        verdicts = []
        for state in numbering.rows:
            self.work.spend(10 * _WORK_PER_TURN * len(fight.combatants))
            now = (
                replace(
                    c,
                    fled=not up,
                    wear=c.wear + c.ap - int(left),
                    owes_turn=bool(owes),
                    surprised=False,
                )
                for c, (up, left, owes) in zip(
                    fight.combatants, state.reshape(3, -1).T, strict=True
                )
            )
            verdicts.append(is_stalemate(replace(fight.having(*now), traps=(), turn=0)))
        stuck = np.zeros_like(self.over)
        stuck[quiet] = np.array(verdicts, bool)[states]
        return stuck

    def _retire(self) -> None:
        if self.over.any():
            done, keep = self.ids[self.over], ~self.over
            self.fallen[done], self.rounds[done] = (self.hp[:, self.over] == 0).T, self.round
            self.hp, self.ap, self.owes, self.front = (
                array.compress(keep, axis=1) for array in (self.hp, self.ap, self.owes, self.front)
            )
            self.ids, self.last_change, self.over = (
                self.ids[keep],
                self.last_change[keep],
                self.over[keep],
            )
