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
    (party, foes), clashes = tables.moves[scene].values(), tables.clashes[scene]
    columns, live = (-foes.health).argsort(kind="stable"), int(np.count_nonzero(foes.health))
    enemy, hit = _teams_and_wounds(foes, columns[:live])
    hit, width = columns.argsort()[hit], len(columns)
    rows, levels = _by_level(tables, party)
    team, after = _teams_and_wounds(party, rows)
    teams = team.tolist()
    fighting = sorted(set(teams))
    wins = (clashes.dealt.chances[each].take(enemy, axis=0) for each in fighting)
    runs = dict(zip(fighting, _runs(wins, len(fighting), hit[:, :-1], width), strict=True))
    source, target, taken = _losses(clashes.taken.chances, team, after[:, :-1])
    ties, tied = clashes.tie[:, enemy][team], after[:, -1:] * width + hit[:, -1]

    grid, played = np.ascontiguousarray(mass[:, columns]), np.zeros((len(rows), width))
    flat, across, step = grid.reshape(-1), np.arange(live), max(_CELLS_AT_A_TIME // live, 1)
    firsts = source.searchsorted(levels).tolist()
    for (start, end), (first, last) in zip(pairwise(levels), pairwise(firsts), strict=True):
        arrived = grid[rows[start:end]]
        changes = (n for n in range(start + 1, end) if teams[n] != teams[n - 1])
        for low, high in pairwise([start, *changes, end]):
            np.matmul(arrived[low - start : high - start], runs[teams[low]], out=played[low:high])
        played[start:end] = possible(played[start:end])
        for edges in (slice(n, min(n + step, last)) for n in range(first, last, step)):
            chances = played[source[edges], :live]
            chances *= taken[edges].take(enemy, axis=1)
            np.add.at(flat, (target[edges, None] * width + across).ravel(), chances.ravel())
        np.add.at(
            flat, tied[start:end].ravel(), (played[start:end, :live] * ties[start:end]).ravel()
        )
        progress(end / len(rows))
    rounds = float(played[:, :live].sum())
    played[:, :live] = 0
    grid[rows] = played
    mass[:, columns] = grid
    return rounds


def _by_level(tables: Tables, party: Moves) -> tuple[Ints, list[int]]:
    """The party's states, and the bounds of runs in which none can lead to another.

    An even split costs everyone something, which makes for far fewer levels.
    """
    states, live = tables.states["party"], party.health.nonzero()[0]
    level = states.hp[live].max(axis=1) if states.split == "even" else party.health[live]
    order = np.lexsort((party.teams.of_row[party.row[0, live]], -level))
    level = level[order]
    return live[order], [0, *((level[1:] != level[:-1]).nonzero()[0] + 1).tolist(), len(live)]


def _losses(taken: Floats, team: Ints, after: Ints) -> tuple[Ints, Ints, Floats]:
    """Edges from each of the party's rows, with their chances against each team of the foes.

    Blows in a row that leave the party in one state make one edge.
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
