"""Best play: the splits that win most often, by backward induction over every state."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from rushlight.oldschool import Fight
from rushlight.solver import budget
from rushlight.solver.arrays import Bools, Floats, Ints
from rushlight.solver.budget import Budget, Progress, part_of, unwatched
from rushlight.solver.oldschool.clashes import Teams, clashes_of, trimmed
from rushlight.solver.oldschool.exact import odds_from
from rushlight.solver.oldschool.grid import Grid
from rushlight.solver.oldschool.members import Roster
from rushlight.solver.oldschool.scenes import Irregular, Lineup, Scene, contenders, scenes_of
from rushlight.solver.oldschool.states import States
from rushlight.solver.result import Odds

if TYPE_CHECKING:
    from rushlight.solver.oldschool.kernels import Clash, Splits

_TOO_LARGE = (
    "This fight is too large to find the best split. "
    "Use --split careful, which is quick and usually within a point or two of it."
)
_MOST_STATES = 2**22
_NO_POLICY = np.zeros((0, 0), np.int32)


class BestPlay:
    """The party's chance to win from every state, for a fight between rounds.

    `foes_hp` are further states that the foes may start in.
    """

    def __init__(
        self, fight: Fight, foes_hp: Ints | None = None, work: float = budget.BEST
    ) -> None:
        self._fight, left, tables = fight, contenders(fight), Budget(budget.TABLES, _TOO_LARGE)
        try:
            self._scenes = scenes_of(left, tables)
        except Irregular as cause:
            raise Irregular(f"{cause} Use --split careful, which can be simulated.") from None
        party, self.foes = (States(self._scenes, side, tables) for side in ("party", "foes"))
        self.grid = Grid(party.roster, party.blows)
        Budget(_MOST_STATES, _TOO_LARGE).spend(self.grid.size)
        if foes_hp is not None:
            self.foes.ids(foes_hp)
        self._starts = len(self.foes)
        self._moves = [
            self.foes.moves(scene.lineups["foes"], "order", repeats=scene.repeats)
            for scene in self._scenes
        ]
        columns = sum(len(moves.hit) for moves in self._moves)
        tables_of_splits = sum(len(_rosters(scene.lineups["party"])) for scene in self._scenes)
        per_state = (
            2 * columns + 6 * len(party.roster) + (party.blows + 8) * (tables_of_splits + 1) / 2
        )
        Budget(budget.BYTES, _TOO_LARGE).spend(8 * self.grid.size * per_state)
        Budget(work, _TOO_LARGE).spend(
            columns * self.grid.size * self.grid.options_per_state * party.blows
        )

        self._hp, self._foes_hp = self.grid.hp(), self.foes.hp
        sweep = Budget(budget.SWEEP, _TOO_LARGE)
        self._clashes = [
            clashes_of(
                Teams(scene.lineups["party"], self._hp, sweep),
                Teams(scene.lineups["foes"], self._foes_hp, sweep),
                (party.blows, self.foes.blows),
                tie_repeats=scene.after_tie == scene.number,
            )
            for scene in self._scenes
        ]
        self._splits: dict[tuple[bytes, bytes, bool], list[Splits]] = {}
        self._columns = list(self._reachable())
        # (scene, foes' state, party's state). Pages that are never touched cost no memory.
        self.values = np.zeros((len(self._scenes), len(self.foes), self.grid.size))

    def _reachable(self) -> Iterator[tuple[Scene, int, Ints]]:
        """Each (scene, foes' state) in order of play, with the most hp that the party can have."""
        roster, health = self.grid.roster, self._foes_hp.sum(axis=1)
        most = np.full((len(self._scenes), len(self.foes), len(roster)), -1)
        most[0, : self._starts] = roster.start
        for scene, moves, clashes in zip(self._scenes, self._moves, self._clashes, strict=True):
            for f in np.argsort(-health, kind="stable").tolist():
                if (hp := most[scene.number, f].copy()).min() < 0 or not health[f]:
                    continue
                yield scene, f, hp
                enemy = clashes.foes.of_state[f]
                # However they are protected, a tie costs those whom it hurts at least 1.
                hurt = scene.lineups["party"].present & clashes.foes.reaches[enemy]
                after_tie = np.maximum(hp - hurt, 0)
                for following, foes, party in (
                    *((s, moves.hit[f], hp) for s in set(scene.lineups["party"].after_win)),
                    (clashes.foes.after_win[enemy], f, hp),
                    (scene.after_tie, [f, moves.tied[f]], after_tie),
                ):
                    most[following, foes] = np.maximum(most[following, foes], party)

    def solve(self, progress: Progress = unwatched) -> "BestPlay":
        # Numba takes a second to load, so only best play pays for it.
        from rushlight.solver.oldschool.kernels import solve_column

        self.values[:, ~self._foes_hp.any(axis=1), 1:] = 1
        for done, (scene, f, most) in enumerate(reversed(self._columns), start=1):
            wanted, clash = self._within(most), self._clash(scene, f)
            for splits in self._splits_in(scene):
                solve_column(self.values, scene.number, f, wanted, splits, clash, _NO_POLICY)
            progress(done / len(self._columns))
        return self

    def win_chances(self, party_hp: Ints, foes_hp: Ints) -> Floats:
        return np.asarray(self.values[0, self.foes.ids(foes_hp), party_hp @ self.grid.strides])

    def odds(self, progress: Progress = unwatched) -> Odds:
        """Follows the chance forwards. The whole policy would not fit, so it is found again."""
        from rushlight.solver.oldschool.kernels import flow_column, solve_column

        mass, rounds = np.zeros(self.values.shape), 0.0
        mass[0, 0, -1] = 1
        policy = np.zeros((self.grid.size, self.grid.blows), np.int32)
        for done, (scene, f, _) in enumerate(self._columns, start=1):
            if (visited := np.flatnonzero(mass[scene.number, f])).size:
                wanted, clash = self._within(self._hp[visited].max(axis=0)), self._clash(scene, f)
                for splits in self._splits_in(scene):
                    solve_column(self.values, scene.number, f, wanted, splits, clash, policy)
                rounds += flow_column(mass, scene.number, f, splits.tied, clash, policy)
            progress(done / len(self._columns))
        reached = np.flatnonzero(mass.any(axis=(0, 1)))
        ends = mass[:, :, reached].sum(axis=0).T
        return odds_from(self._fight, ends, self._hp[reached], self._foes_hp, rounds)

    def _within(self, most: Ints) -> Bools:
        return np.asarray((self._hp <= most).all(axis=1))

    def _splits_in(self, scene: Scene) -> list["Splits"]:
        lineup = scene.lineups["party"]
        if (key := (*lineup.bearing, lineup.surprised)) not in self._splits:
            self._splits[key] = [
                self.grid.splits(self._hp, lineup, roster, standing)
                for standing, roster in _rosters(lineup).items()
            ]
        return self._splits[key]

    def _clash(self, scene: Scene, f: int) -> "Clash":
        from rushlight.solver.oldschool.kernels import Clash

        clashes, moves = self._clashes[scene.number], self._moves[scene.number]
        enemy = clashes.foes.of_state[f]
        return Clash(
            team=clashes.party.of_state,
            deals=trimmed(clashes.party_deals[:, enemy]).copy(),
            takes=trimmed(clashes.foes_deal[:, enemy]).copy(),
            tie=clashes.tie[:, enemy].copy(),
            moves_on=clashes.moves_on[:, enemy].copy(),
            foes_hit=moves.hit[f].copy(),
            foes_tied=np.where(clashes.party.reaches, moves.tied[f], f),
            after_win=clashes.party.after_win,
            after_loss=int(clashes.foes.after_win[enemy]),
            after_tie=scene.after_tie,
            tie_hurts_party=bool(clashes.foes.reaches[enemy]),
        )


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


def odds(fight: Fight, progress: Progress) -> Odds:
    return BestPlay(fight).solve(part_of(progress, 0, 0.6)).odds(part_of(progress, 0.6, 1))
