"""Best play: the splits that win most often, by backward induction over every state."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import pairwise
from threading import Event
from typing import TYPE_CHECKING

import numpy as np

from rushlight.core.errors import TooLarge
from rushlight.core.processes import cores
from rushlight.core.sides import Side
from rushlight.oldschool import Fight
from rushlight.solver import budget
from rushlight.solver.arrays import Floats, Ints
from rushlight.solver.budget import Budget, Progress, part_of, unwatched
from rushlight.solver.ends import Ends
from rushlight.solver.oldschool.clashes import Teams, clashes_of, dice_rolled
from rushlight.solver.oldschool.exact import ends_from
from rushlight.solver.oldschool.grid import Grid
from rushlight.solver.oldschool.lineups import Irregular, Lineup
from rushlight.solver.oldschool.members import Roster
from rushlight.solver.oldschool.scenes import TIE, WON, undeclared
from rushlight.solver.oldschool.tables import Tables

if TYPE_CHECKING:
    from rushlight.solver.oldschool.kernels import Clash, Mass, Splits

_TOO_LARGE = (
    "This fight is too large to find the best split. "
    "Use --split careful, which is quick and usually within a point or two of it."
)
_MOST_STATES = 2**22
_STATES_AT_A_TIME, _CELLS_AT_A_TIME = 10_000, 100_000
_MOST_THREADS = 4  # each has rings of its own

_Box = tuple[int, ...]  # the most hit points that each of the party can have


class BestPlay:
    """The party's chance to win from every state, for a fight between rounds.

    `foes_hp` are further states that the foes may start in.
    """

    def __init__(
        self, fight: Fight, foes_hp: Ints | None = None, work: float = budget.BEST
    ) -> None:
        starts: dict[Side, Ints] | None = None if foes_hp is None else {"foes": foes_hp}
        try:
            self._tables = tables = Tables(undeclared(fight), "best", starts)
            self._require_regular()
        except Irregular as cause:
            raise Irregular(f"{cause} Use --split careful, which can be simulated.") from None
        except TooLarge:
            raise TooLarge(_TOO_LARGE) from None
        self._fight, self.foes = fight, tables.states["foes"]
        blows = max(moves["party"].wounds.blows for moves in tables.moves.values())
        self.grid = grid = Grid(tables.scenes[0].lineups["party"].roster, blows)
        Budget(_MOST_STATES, _TOO_LARGE).spend(grid.size)
        columns = sum(np.count_nonzero(moves["foes"].health) for moves in tables.moves.values())
        passes = sum(len(_rosters(scene.lineups["party"])) for scene in tables.scenes)
        per_state = 1.5 * tables.shape[0] * tables.shape[2] + 6 * len(grid.roster)
        per_state += (blows + 8) * (passes + 3) / 2
        Budget(budget.BYTES, _TOO_LARGE).spend(8 * grid.size * per_state)
        Budget(work, _TOO_LARGE).spend(columns * grid.size * grid.options_per_state * blows)

        self._hp, self._splits = grid.hp(), dict[object, list["Splits"]]()
        sweep = Budget(budget.SWEEP, _TOO_LARGE)
        self._clashes = {scene: self._clash(scene, sweep) for scene in tables.order}
        self._starts = 1 if foes_hp is None else int(self.foes.ids(foes_hp).max()) + 1
        self._most = self._boxes()
        self._values = np.zeros((tables.shape[0], grid.size, len(self.foes)), np.uint32)

    def _require_regular(self) -> None:
        for moves in self._tables.moves.values():
            surprises = moves["foes"].surprises[moves["foes"].row[0, moves["foes"].health > 0]]
            if np.ptp(surprises) or not all(each.lineup.is_fixed for each in moves.values()):
                raise Irregular(
                    "There is no best split when a cap holds back a weapon or a surprise."
                )

    def _boxes(self) -> dict[int, dict[int, _Box]]:
        """The most hit points that the party can have, by scene and state of the foes.

        Each comes before any that it leads to.
        """
        tables, boxes = self._tables, dict[int, dict[int, _Box]]()
        most: dict[int, dict[int, _Box]] = {scene: {} for scene in tables.order}
        most[0] = dict.fromkeys(range(self._starts), tuple(self.grid.roster.start.tolist()))
        for scene in tables.order:
            (party, foes), clash = tables.moves[scene].values(), self._clashes[scene]
            present, wins = tuple(party.lineup.present.tolist()), set(clash.after_win.tolist())
            hits, ties = clash.foes_hit[:, : foes.wounds.blows].tolist(), clash.foes_tied.T.tolist()
            hurts, losses = (
                each[clash.enemy].tolist() for each in (clash.tie_hurts_party, clash.after_loss)
            )
            boxes[scene] = {}
            for f in np.argsort(-foes.health, kind="stable").tolist():
                if foes.health[f] and (hp := most[scene].get(f)):
                    boxes[scene][f], tied = hp, _after_a_tie(hp, present) if hurts[f] else hp
                    for won in wins:
                        _widen(most[won], hits[f], hp)
                    _widen(most[losses[f]], [f], hp)
                    _widen(most[clash.after_tie], ties[f], tied)
        return boxes

    def solve(self, progress: Progress = unwatched) -> "BestPlay":
        from rushlight.solver.oldschool.kernels import CERTAIN, rings_for, solve_states

        self._values[:, 1:, ~self.foes.hp.any(axis=1)] = CERTAIN
        blocks, size = list(self._blocks()), self.grid.size
        parts = range(0, size, _STATES_AT_A_TIME)
        # A block can value a range of states once the block before it has, so they overlap.
        done, stopped = [[Event() for _ in parts] for _ in blocks], Event()

        within = lru_cache(maxsize=2)(self.grid.within)

        def solve_block(n: int) -> None:
            scene, foes, splits = blocks[n]
            clash, boxes = self._clashes[scene], [self._most[scene][f] for f in foes.tolist()]
            rings = rings_for(splits, max(int(clash.most_taken[:, clash.enemy[foes]].max()), 1))
            wanted = within(_around(*boxes))
            for part, (start, end) in enumerate(pairwise([*wanted.searchsorted(parts), None])):
                if n:
                    done[n - 1][part].wait()
                if not stopped.is_set():
                    solve_states(self._values, scene, foes, wanted[start:end], splits, clash, rings)
                done[n][part].set()

        threads = min(cores(), len(parts), _MOST_THREADS)
        with ThreadPoolExecutor(threads) as pool:
            try:
                each = (pool.map if threads > 1 else map)(solve_block, range(len(blocks)))
                for n, _ in enumerate(each, start=1):
                    progress(n / len(blocks))
            finally:
                for event in (stopped, *(event for block in done for event in block)):
                    event.set()
        return self

    def _blocks(self) -> Iterator[tuple[int, Ints, "Splits"]]:
        from rushlight.solver.oldschool.kernels import LANES

        for scene in reversed(self._tables.order):
            columns, passes = (
                np.array(list(self._backwards(scene)), np.int64),
                self._splits_in(scene),
            )
            for start in range(0, len(columns), LANES):
                yield from ((scene, columns[start : start + LANES], splits) for splits in passes)

    def _backwards(self, scene: int) -> Iterator[int]:
        """The foes' states, each after all that it leads to, and with like boxes together."""
        left = dict(reversed(self._most[scene].items()))
        afters = self._clashes[scene].foes_hit.tolist()  # the last blow is a tie
        needs = {f: set(afters[f]) - {f} for f in left}
        while left:
            ready = (box for f, box in left.items() if left.keys().isdisjoint(needs[f]))
            least = min(ready, key=sum)
            for f in [f for f, box in left.items() if box == least]:
                if left.keys().isdisjoint(needs[f]):
                    del left[f]
                    yield f

    def win_chances(self, party_hp: Ints, foes_hp: Ints) -> Floats:
        from rushlight.solver.oldschool.kernels import CERTAIN

        values = self._values[0, party_hp @ self.grid.strides, self.foes.ids(foes_hp)]
        return np.asarray(values / CERTAIN)

    def ends(self, progress: Progress = unwatched) -> Ends:
        """Follows the chance forwards. The whole policy would not fit, so it is found again."""
        from rushlight.solver.oldschool.kernels import Mass

        tables, size, rounds = self._tables, self.grid.size, 0.0
        # Pages that are never touched cost no memory.
        mass = Mass(
            np.zeros(size + 1, np.int64), np.zeros((size + 1, tables.shape[0], len(self.foes)))
        )
        mass.slots[-2:] = mass.chances[1, 0, 0] = 1
        for n, scene in enumerate(tables.order):
            rounds += self._flow(
                mass, scene, part_of(progress, n / len(tables.order), (n + 1) / len(tables.order))
            )
        met = np.flatnonzero(mass.slots[:-1])
        left = np.zeros((mass.slots[-1], len(self.grid.roster)), np.int64)
        left[mass.slots[met] - 1] = self._hp[met]
        parties, chances = (
            [s.fight.side("party") for s in tables.scenes],
            mass.chances[1 : len(met) + 1],
        )
        return ends_from(self._fight, parties, chances.swapaxes(0, 1), left, self.foes.hp, rounds)

    def _flow(self, mass: "Mass", scene: int, progress: Progress) -> float:
        from rushlight.solver.oldschool.kernels import Search, flow

        clash, passes, size = self._clashes[scene], self._splits_in(scene), self.grid.size
        stages, foes = len(passes[0].sizes) - 1, np.array(list(self._most[scene]), np.int64)
        searches = Search(
            np.zeros(size, np.uint32),
            np.zeros((len(passes), stages, size), np.int32),
            np.zeros((len(passes), (stages * size + 1) * (self.grid.blows + 1)), np.int64),
            np.zeros(self.grid.blows, np.int64),
            np.zeros((sum(len(splits.drop) for splits in passes), 2), np.int64),
        )
        rounds, done, p = 0.0, 0, size - 1
        while len(some := foes[done : done + 1 + _CELLS_AT_A_TIME // size]):
            n = next(n for n, splits in enumerate(passes) if splits.own[p])
            played, more, p = flow(
                mass, self._values, scene, some, p, passes[n], clash, searches, n
            )
            rounds, done = rounds + played, done + more
            progress(done / len(foes))
        return rounds

    def _splits_in(self, scene: int) -> list["Splits"]:
        party, foes = self._tables.moves[scene].values()
        surprised = bool(foes.surprises.any())
        if (key := (party.lineup.bearing, surprised)) not in self._splits:
            self._splits[key] = [
                self.grid.splits(self._hp, party.lineup, roster, standing, agreed=not surprised)
                for standing, roster in _rosters(party.lineup).items()
            ]
        return self._splits[key]

    def _clash(self, scene: int, work: Budget) -> "Clash":
        from rushlight.solver.oldschool.kernels import Clash

        (party, foes), following = (
            self._tables.moves[scene].values(),
            self._tables.following[scene][0, 0],
        )
        teams = Teams(
            dice_rolled(party.lineup, party.lineup.declare(self._hp, self._hp[:, :0])), work
        )
        clashes = clashes_of(teams, foes.teams, (self.grid.blows, foes.wounds.blows))
        tie, after = clashes.tie, foes.wounds.after[foes.case[foes.row[0]], 0, :, 0]
        if following[TIE] == scene:  # a tie that hurts nobody is only a round gone by
            tie = tie * np.logical_or.outer(teams.reaches, foes.teams.reaches)
        both = clashes.dealt.chances, clashes.taken.chances
        return Clash(
            teams.of_row,
            foes.teams.of_row[foes.row[0]],
            *both,
            most_dealt=clashes.dealt.width,
            most_taken=clashes.taken.width,
            tie=tie,
            moves_on=both[0].sum(axis=2) + both[1].sum(axis=2) + tie,
            foes_hit=after.copy(),
            foes_tied=np.where(
                teams.reaches[:, None], after[:, foes.wounds.tie], np.arange(len(after))
            ),
            after_win=following[WON["party"] + teams.falls_short],
            after_loss=following[WON["foes"] + foes.teams.falls_short],
            after_tie=int(following[TIE]),
            tie_hurts_party=foes.teams.reaches,
        )


def _widen(boxes: dict[int, _Box], states: list[int], box: _Box) -> None:
    for state in set(states):
        if (old := boxes.setdefault(state, box)) != box:
            boxes[state] = _around(old, box)


@lru_cache(maxsize=64)
def _after_a_tie(box: _Box, present: tuple[bool, ...]) -> _Box:
    """It costs at least 1, however they are protected."""
    return tuple(max(hp - hurt, 0) for hp, hurt in zip(box, present, strict=True))


@lru_cache(maxsize=1024)  # many states have few boxes between them
def _around(*boxes: _Box) -> _Box:
    return tuple(map(max, zip(*boxes, strict=True)))


def _rosters(lineup: Lineup) -> dict[int | None, Roster]:
    """Splits are found member by member, so protection that goes by friends takes one pass for
    each number who stand, the fewest first."""
    whole = lineup.roster
    if not whole.protected.goes_by_friends:
        return {None: whole}
    return {
        friends + 1: Roster(whole.members, whole.overkill, whole.protected.among(friends))
        for friends in range(len(whole))
    }


def ends(fight: Fight, progress: Progress) -> Ends:
    return BestPlay(fight).solve(part_of(progress, 0, 0.6)).ends(part_of(progress, 0.6, 1))
