"""All that a sweep needs of a fight under a fixed split, and where a round leads from each cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rushlight.core.sides import SIDES, Side, enemy_of
from rushlight.oldschool import Fight
from rushlight.oldschool.switches import Split
from rushlight.solver import budget
from rushlight.solver.arrays import Floats, Ints, by_health
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool.clashes import Clashes, clashes_of
from rushlight.solver.oldschool.lineups import Irregular
from rushlight.solver.oldschool.scenes import OUTCOMES, TIE, WON, Scene, Scenes, contenders
from rushlight.solver.oldschool.states import Moves, States
from rushlight.solver.oldschool.volleys import Volleys

_EDGES_AT_A_TIME = 200_000
_ROLLS = np.s_[:, :, :, None], np.s_[:, :, None, :]


@dataclass(frozen=True, eq=False)
class Wavefront:
    """Cells that cannot lead to each other. A round that changes nothing is left out."""

    cells: Ints  # as flat places in an array of (scene, party's state, foes' state)
    edges: list[tuple[Ints, Floats]]  # the places that they lead to, and the chances
    moves_on: Floats  # the sum of those chances


class Tables:
    """For a fight between rounds. `starts` are further states that a side may start in."""

    def __init__(
        self, fight: Fight, split: Split, starts: dict[Side, Ints] | None = None, share: float = 1
    ) -> None:
        """They may take this `share` of the budget for exact odds.

        Under the best split they follow only the foes, since the party can come to any state.
        """
        self._followed: Sequence[Side] = ["foes"] if split == "best" else SIDES
        self._budget = Budget(budget.TABLES * share)
        self.scenes = Scenes(contenders(fight), self._budget)
        splits: dict[Side, Split] = {"party": split, "foes": "order"}
        self.states = {
            side: States(lineup.roster.start, splits[side], self._budget)
            for side, lineup in self.scenes[0].lineups.items()
        }
        for side, hp in (starts or {}).items():
            self.states[side].ids(hp)
        self.moves: dict[int, dict[Side, Moves]] = {}
        self.following: dict[int, Ints] = {}  # (party's deeds, foes' deeds, outcome)
        self._explore(sweep := Budget(budget.SWEEP * share))
        self.order = self._in_order()
        self.shape = (len(self.scenes), *(len(self.states[side]) for side in SIDES))

        Budget(budget.BYTES).spend(self.shape[1] * self.shape[2] * 8 * (len(self.scenes) + 4))
        for moves, side in product(self.moves.values(), SIDES):
            moves[side].finish(self.states[enemy_of(side)].hp, sweep)
        for moves in self.moves.values():
            cells = np.prod([np.count_nonzero(moves[side].health) for side in SIDES], dtype=float)
            sweep.spend(cells * (self._width(moves) / 2 + 10))
        self.work = self._budget.spent + sweep.spent * budget.TABLES / budget.SWEEP

    @cached_property
    def clashes(self) -> dict[int, Clashes]:
        return {
            scene: clashes_of(party.teams, foes.teams, (party.wounds.blows, foes.wounds.blows))
            for scene, (party, foes) in ((n, each.values()) for n, each in self.moves.items())
        }

    def _explore(self, sweep: Budget) -> None:
        """Follows each side's states through the scenes, until no scene meets a new one."""
        met: dict[int, dict[Side, set[int]]] = defaultdict(lambda: {side: set() for side in SIDES})
        met[0] = {side: set(range(len(self.states[side]))) for side in SIDES}
        waiting = {0}
        while waiting:
            waiting.remove(number := min(waiting))
            scene = self.scenes[number]
            moves = self.moves.get(number) or self.moves.setdefault(number, self._moves_in(scene))
            sweep.afford(
                prod(len(met[number][side]) - 1 for side in SIDES) * self._width(moves) / 2
            )
            repeats = number in self._follow(scene)
            for side in reversed(SIDES):  # the foes have few states, which tell the price of more
                enemy = self.states[enemy_of(side)].hp[list(met[number][enemy_of(side)])]
                price = (len(moves[enemy_of(side)].led_to) - 1) * self._width(moves) / 2
                onward = repeats and side in self._followed
                moves[side].extend(met[number][side], enemy, sweep, price, repeats=onward)
            for following, side in product(self._follow(scene), SIDES):
                led_to = moves[side].led_to if side in self._followed else {0}
                if not led_to <= met[following][side]:
                    met[following][side] |= led_to
                    waiting.add(following)

    def _moves_in(self, scene: Scene) -> dict[Side, Moves]:
        volleys = {
            side: Volleys(lineup, scene.lineups[enemy_of(side)].roster.heaviest, self._budget)
            for side, lineup in scene.lineups.items()
        }
        return {side: Moves(scene, side, self.states[side], volleys) for side in SIDES}

    def _follow(self, scene: Scene) -> set[int]:
        """The scenes that this one leads to, by the deeds that are known so far."""
        deeds = [range(scene.lineups[side].deeds_known) for side in SIDES]
        shape, known = (*map(len, deeds), len(OUTCOMES)), self.following.get(scene.number)
        if known is None or known.shape != shape:
            self._budget.spend(prod(shape) * 200)
            ways = product(*deeds, range(len(OUTCOMES)))
            table = [self.scenes.after(scene, (p, f), outcome) for p, f, outcome in ways]
            self.following[scene.number] = np.array(table, np.int64).reshape(shape)
        return set(self.following[scene.number].ravel().tolist())

    def _in_order(self) -> list[int]:
        """Each scene before any that it leads to."""
        leads_to = {n: set(table.ravel().tolist()) - {n} for n, table in self.following.items()}
        try:
            return list(TopologicalSorter(leads_to).static_order())[::-1]
        except CycleError:
            raise Irregular("A fight cannot be solved exactly when orders go in circles.") from None

    @staticmethod
    def _width(moves: dict[Side, Moves]) -> float:
        """The most edges that a cell can have."""
        party, foes = (moves[side].wounds for side in SIDES)
        return (party.blows + foes.blows) * party.after.shape[3] * foes.after.shape[3]

    def wavefronts(
        self, scene: int, *, falling: bool, mass: Floats | None = None
    ) -> Iterator[Wavefront]:
        """Each call of NumPy has a price, so small ones have their edges found together.

        Large ones come in pieces that fit the cache, without any cells that have no `mass`.
        """
        moves = self.moves[scene]
        p, f, ends = by_health(moves["party"].health, moves["foes"].health, falling=falling)
        most, found = max(int(_EDGES_AT_A_TIME / self._width(moves)), 1), slice(0, 0)
        for start, end in pairwise([0, *ends.tolist()]):
            if end - start > most / 2 and end > found.stop:
                cells = np.arange(start, end)
                cells = cells if mass is None else cells[mass[scene, p[cells], f[cells]] > 0]
                pieces = (cells[n : n + most] for n in range(0, len(cells), most))
                yield from (self.round_from(scene, p[piece], f[piece]) for piece in pieces)
                continue
            if end > found.stop:
                found = slice(start, ends[np.searchsorted(ends, start + most, side="right") - 1])
                whole = self.round_from(scene, p[found], f[found])
            some = slice(start - found.start, end - found.start)
            edges = [(places[some], chances[some]) for places, chances in whole.edges]
            yield Wavefront(whole.cells[some], edges, whole.moves_on[some])

    def round_from(self, scene: int, p: Ints, f: Ints) -> Wavefront:
        (party, foes), clashes = self.moves[scene].values(), self.clashes[scene]
        rows = party.row[party.view_of[f], p], foes.row[foes.view_of[p], f]
        teams = team, enemy = party.teams.of_row[rows[0]], foes.teams.of_row[rows[1]]
        dealt, taken = (
            each.chances[*teams, : each.width[teams].max()]
            for each in (clashes.dealt, clashes.taken)
        )
        caught = party.wounds.surprised * foes.surprises[rows[1]]
        ties = (
            party.wounds.tie * foes.teams.reaches[enemy],
            foes.wounds.tie * party.teams.reaches[team],
        )
        unhurt = _Blows(np.zeros(1, np.int64), 1)
        ways = (
            (
                dealt,
                (unhurt, _Blows(unhurt.first, dealt.shape[1])),
                WON["party"] + party.teams.falls_short[team],
            ),
            (
                taken,
                (_Blows(caught, taken.shape[1]), unhurt),
                WON["foes"] + foes.teams.falls_short[enemy],
            ),
            (
                clashes.tie[teams][:, None],
                (_Blows(ties[0], 1), _Blows(ties[1], 1)),
                np.array([TIE]),
            ),
        )
        cells, edges = (scene * self.shape[1] + p) * self.shape[2] + f, []
        moves_on = clashes.dealt.hurts[teams] + clashes.taken.hurts[teams]
        for by_damage, blows, outcome in ways:
            places, chances = self._edges(scene, rows, by_damage, blows, outcome)
            # Only a round that deals no damage can change nothing.
            chances[:, 0] *= places[:, 0] != cells[:, None, None]
            moves_on += chances[:, 0].sum(axis=(1, 2))
            edges.append((places.reshape(len(p), -1), chances.reshape(len(p), -1)))
        return Wavefront(cells, edges, moves_on)

    def _edges(
        self,
        scene: int,
        rows: tuple[Ints, Ints],
        by_damage: Floats,
        blows: tuple["_Blows", "_Blows"],
        outcome: Ints,
    ) -> tuple[Ints, Floats]:
        """(cell, damage, the roll of the foes' spells, the roll of the party's)."""
        sides = list(zip(self.moves[scene].values(), rows, blows, strict=True))
        deeds = [blow.of(moves.deeds, row) for moves, row, blow in sides]
        volleys = [blow.of(moves.volley, row) for moves, row, blow in reversed(sides)]
        afters, chances = [], by_damage[:, :, None, None]
        for (moves, row, blow), volley, axes in zip(sides, volleys, _ROLLS, strict=True):
            afters.append(blow.after(moves.wounds.after, moves.case[row], volley)[axes])
            if moves.wounds.after.shape[3] > 1:
                chances = chances * moves.wounds.volleys.chances[volley][axes]
        afters[0] *= self.shape[2]
        following = self.following[scene][*deeds, outcome[:, None]][..., None, None]
        small, middling, large = sorted(
            [following * self.shape[1] * self.shape[2], *afters], key=np.size
        )
        rest = small + middling
        fits = np.broadcast_shapes(rest.shape, large.shape) == large.shape
        return np.add(large, rest, out=large if fits else None), chances


class _Blows(NamedTuple):
    """For each cell, so many blows in a row, from its own first."""

    first: Ints
    width: int

    def of(self, table: Ints, rows: Ints) -> Ints:
        """(cell, blow), with one place on any axis along which the table makes no difference."""
        if table.shape[1] == 1:
            return table if len(table) == 1 else table[rows]
        if not self.first.any():
            return table[rows, : self.width]
        blows: Ints = table[rows[:, None], self.first[:, None] + np.arange(self.width)]
        return blows

    def after(self, table: Ints, cases: Ints, volleys: Ints) -> Ints:
        """(cell, blow, roll). Whoever loses the clash faces one volley, whatever the blow."""
        if self.width == 1:
            return table[cases[:, None], volleys, self.first[:, None]]
        if not self.first.any():
            return table[cases, volleys[:, 0], : self.width]
        runs = sliding_window_view(table, self.width, axis=2)
        return np.asarray(runs[cases, volleys[:, 0], self.first]).swapaxes(1, 2)
