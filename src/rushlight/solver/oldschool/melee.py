"""A quick sweep for the plain melee that most fights come down to.

There a won clash hurts only the foes, and a lost one only the party. So all the clashes that the
party wins in a row are one matrix, which depends only on who of it is fighting.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from rushlight.solver.arrays import Floats, Ints, possible
from rushlight.solver.budget import Progress
from rushlight.solver.oldschool.states import Moves
from rushlight.solver.oldschool.tables import Tables

_BLOCK = 16  # a power of two
_MOST_ENTRIES = 8e6  # of all the matrices
_PRODUCTS_PER_EDGE = 120  # what a matrix product gets through while a wavefront follows one edge
_CELLS_AT_A_TIME = 100_000


def suits(tables: Tables, scene: int) -> bool:
    """Whether the scene is a plain melee, with few enough states of the foes."""
    party, foes = tables.moves[scene].values()
    if (tables.following[scene] != scene).any() or not (_is_plain(party) and _is_plain(foes)):
        return False
    entries = len(party.teams.reaches) * tables.shape[2] ** 2
    edges = len(party.case) * (party.wounds.blows + foes.wounds.blows)
    return entries <= min(_MOST_ENTRIES, _PRODUCTS_PER_EDGE * edges)


def _is_plain(moves: Moves) -> bool:
    """Nobody runs or is under a spell, and every round hurts someone."""
    if len(moves.row) > 1 or len(moves.wounds.volleys) > 1 or moves.wounds.surprised:
        return False
    live = moves.health.nonzero()[0]
    team, after = _teams_and_wounds(moves, live)
    return bool(len(live) and moves.teams.reaches[team].all() and (after[:, 0] == live).all())


def _teams_and_wounds(moves: Moves, states: Ints) -> tuple[Ints, Ints]:
    """Each state's team, and what each blow leads to."""
    rows = moves.row[0, states]
    return moves.teams.of_row[rows], moves.wounds.after[moves.case[rows], 0, :, 0]


def flow(tables: Tables, scene: int, mass: Floats, progress: Progress) -> float:
    """Moves all the chance in (party's state, foes' state) to its ends, and gives the rounds."""
    melee = _Melee(tables, scene)
    grid = np.ascontiguousarray(mass[:, melee.columns])
    played = np.zeros((len(melee.rows), len(melee.columns)))
    for start, end in pairwise(melee.levels):
        melee.win(grid, played, start, end)
        melee.lose_or_tie(grid, played, start, end)
        progress(end / len(melee.rows))
    # A run of wins that reaches the last columns has ended the fight, and stays there.
    rounds = float(played[:, : melee.live].sum())
    played[:, : melee.live] = 0
    grid[melee.rows] = played
    mass[:, melee.columns] = grid
    return rounds


class _Melee:
    """The *rows* are the party's states, in levels. The *columns* are the foes', the `live` first.

    Both run from most hit points to fewest. `played` has the chance of coming to each cell of them.
    """

    def __init__(self, tables: Tables, scene: int) -> None:
        (party, foes), clashes = tables.moves[scene].values(), tables.clashes[scene]
        self.columns = (-foes.health).argsort(kind="stable")
        self.live, width = int(np.count_nonzero(foes.health)), len(self.columns)
        self._enemy, hit = _teams_and_wounds(foes, self.columns[: self.live])
        hit = self.columns.argsort()[hit]  # as columns

        self.rows, self.levels = _by_level(tables, party)
        team, after = _teams_and_wounds(party, self.rows)
        self._team: list[int] = team.tolist()

        # The last blow of each side is a tie.
        teams = sorted(set(self._team))
        wins = (clashes.dealt.chances[each].take(self._enemy, axis=0) for each in teams)
        self._runs = dict(zip(teams, _runs(wins, len(teams), hit[:, :-1], width), strict=True))
        self._source, self._target, self._taken = _losses(
            clashes.taken.chances, team, after[:, :-1]
        )
        self._ties = clashes.tie[:, self._enemy][team]
        self._tied = after[:, -1:] * width + hit[:, -1]

    def win(self, grid: Floats, played: Floats, start: int, end: int) -> None:
        """Spreads what has come to a level's rows along them, one team at a time."""
        arrived, team = grid[self.rows[start:end]], self._team
        changes = (row for row in range(start + 1, end) if team[row] != team[row - 1])
        for low, high in pairwise([start, *changes, end]):
            played[low:high] = arrived[low - start : high - start] @ self._runs[team[low]]
        played[start:end] = possible(played[start:end])

    def lose_or_tie(self, grid: Floats, played: Floats, start: int, end: int) -> None:
        """Passes a level's chance on to lower ones."""
        flat, live = grid.reshape(-1), self.live
        first, last = self._source.searchsorted([start, end]).tolist()
        step = max(_CELLS_AT_A_TIME // live, 1)
        for edges in (slice(n, min(n + step, last)) for n in range(first, last, step)):
            chances = played[self._source[edges], :live]
            chances *= self._taken[edges].take(self._enemy, axis=1)
            places = self._target[edges, None] * len(self.columns) + np.arange(live)
            np.add.at(flat, places.ravel(), chances.ravel())
        ties = played[start:end, :live] * self._ties[start:end]
        np.add.at(flat, self._tied[start:end].ravel(), ties.ravel())


def _by_level(tables: Tables, party: Moves) -> tuple[Ints, list[int]]:
    """The party's states, and the bounds of levels, in which none can lead to another.

    An even split costs everyone something, which makes for far fewer levels.
    """
    states, live = tables.states["party"], party.health.nonzero()[0]
    level = states.hp[live].max(axis=1) if states.split == "even" else party.health[live]
    order = np.lexsort((party.teams.of_row[party.row[0, live]], -level))
    level = level[order]
    return live[order], [0, *((level[1:] != level[:-1]).nonzero()[0] + 1).tolist(), len(live)]


def _losses(taken: Floats, team: Ints, after: Ints) -> tuple[Ints, Ints, Floats]:
    """Edges from each of the party's rows, with their chances against each team of the foes.

    Blows in a row that leave the party in one state make one edge. A blow of 0 never comes up.
    """
    differs = np.ones(after.shape, bool)
    differs[:, 2:] = after[:, 2:] != after[:, 1:-1]
    differs[:, 1] = False
    starts = differs.ravel().nonzero()[0]
    by_enemy = taken.transpose(1, 0, 2).take(team, axis=1).reshape(taken.shape[1], -1)
    chances = np.ascontiguousarray(np.add.reduceat(by_enemy, starts, axis=1).T)
    source, blow = np.divmod(starts, after.shape[1])
    return source, after[source, np.maximum(blow, 1)], chances


def _runs(wins: Iterable[Floats], teams: int, hit: Ints, states: int) -> Floats:
    """For each team, the chance that wins in a row take the foes from one state to another.

    That is I + W + W² + …, where W is one win. A win leads only to later states, so the sum is
    found a block of columns at a time. Nothing is subtracted, so tiny chances keep their digits.
    """
    blocks = -(-states // _BLOCK)
    size = blocks * _BLOCK
    places = np.arange(len(hit))[:, None] * size + hit
    runs = np.zeros((teams, size, size))
    for own, chances in zip(runs, wins, strict=True):
        np.add.at(own.reshape(-1), places.ravel(), chances.ravel())

    each = np.arange(blocks)
    power = runs.reshape(teams, blocks, _BLOCK, blocks, _BLOCK)[:, each, :, each]
    sums = power + np.eye(_BLOCK)
    for _ in range(_BLOCK.bit_length() - 2):
        power = possible(power @ power)
        sums += sums @ power
    for start, inside in zip(range(0, size, _BLOCK), possible(sums), strict=True):
        earlier, block = slice(start), slice(start, start + _BLOCK)
        runs[:, block, block] = inside
        runs[:, earlier, block] = possible(
            runs[:, earlier, earlier] @ runs[:, earlier, block] @ inside
        )
    return runs[:, :states, :states]
