"""The compiled loops of best play. They hold no rules: all that they know comes in tables.

A party state is a mixed-radix number with a digit of hit points for each member, so every
blow leads to a lower number. The best split is found member by member: stage k holds, for each
damage d, the best state that the first k members can reach by taking d among them. A stage
only looks back along its own digit, so it is kept in a small ring rather than in full.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from rushlight.solver.arrays import Bools, Floats, Ints

# A key is a chance in fixed point above a state's number, so the maximum carries its own state.
STATE_BITS = 22
_STATE_MASK = 2**STATE_BITS - 1
_ONE = float(2 ** (62 - STATE_BITS))

_Function = TypeVar("_Function", bound=Callable[..., object])
_Policy = NDArray[np.int32]  # (state, damage): the state that the best split leads to


class Splits(NamedTuple):
    """The ways that the party can take damage in one scene. The last stage is all the allies."""

    strides: Ints  # (stage)
    sizes: Ints
    first: Ints  # (stage, digit): its options are those from here to the next digit's
    drop: Ints  # (option): how far the state's number falls
    spent: Ints  # the damage taken
    covers: Ints  # allies only: the largest even share at which the option is allowed
    due: Ints  # (state): the most damage that must be shared out
    standing: Ints
    column: Ints  # (standing, damage): the column of `fixed`
    fixed: NDArray[np.int32]  # (state, column): the even split, or the order under surprise
    tied: Ints
    agreed: bool
    own: Bools  # (state): whether these are its splits, and not only steps towards others'


class Clash(NamedTuple):
    """One scene against one state of the foes. Chances have a row for each of the party's teams."""

    team: Ints  # (state)
    deals: Floats
    takes: Floats
    tie: Floats
    moves_on: Floats
    foes_hit: Ints  # (damage)
    foes_tied: Ints  # (team)
    after_win: Ints  # (team)
    after_loss: int
    after_tie: int
    tie_hurts_party: bool


def _kernel(function: _Function) -> _Function:
    try:
        kernel = njit(cache=True, nogil=True)(function)
    except RuntimeError:  # Numba has nowhere to write its cache, so each run compiles
        kernel = njit(nogil=True)(function)
    return cast(_Function, kernel)


@njit(nogil=True, inline="always")
def _stages(p: int, keys: Ints, rings: Ints, bases: Ints, splits: Splits, width: int) -> int:
    """Fills each stage's row for state p, and gives the place of the last one."""
    above = 0
    reach = min(width, splits.due[p] + 1)
    for stage in range(len(splits.sizes) - 1):
        digit = p // splits.strides[stage] % splits.sizes[stage]
        place = bases[stage] + p % splits.strides[stage]
        row = rings[place]
        options = range(splits.first[stage, digit], splits.first[stage, digit + 1])
        if stage == 0:
            for d in range(width):
                row[d] = -1
            for option in options:
                if splits.spent[option] < width:
                    row[splits.spent[option]] = keys[p - splits.drop[option]]
        else:
            same = rings[above]
            for d in range(width):
                row[d] = same[d]
            for option in options:
                spent = splits.spent[option]
                source, target = rings[above - splits.drop[option]], row[spent:reach]
                for d in range(len(target)):
                    target[d] = max(target[d], source[d])
        above = place
    return above


@njit(nogil=True, inline="always")
def _agree(p: int, best: Ints, rings: Ints, place: int, splits: Splits) -> None:
    """Raises `best` to the best agreed split, by adding the allies' shares to the last ring."""
    columns, digit = splits.column[splits.standing[p]], p % splits.sizes[-1]
    for option in range(splits.first[-1, digit], splits.first[-1, digit + 1]):
        row = rings[place - splits.drop[option]]
        for d in range(1, len(best) if splits.due[p] else 0):
            rest = min(d, splits.due[p]) - splits.spent[option]
            if rest >= 0 and columns[d] <= splits.covers[option]:
                best[d] = max(best[d], row[rest])


@njit(nogil=True, inline="always")
def _value(p: int, best: Ints, values: Floats, foes: int, tied: Ints, clash: Clash) -> float:
    team = clash.team[p]
    after_tie = tied[p] if clash.tie_hurts_party else p
    total = clash.tie[team] * values[clash.after_tie, clash.foes_tied[team], after_tie]
    for d in range(len(best)):
        total += clash.takes[team, d] * values[clash.after_loss, foes, best[d] & _STATE_MASK]
    for d in range(clash.deals.shape[1]):
        if clash.deals[team, d]:
            total += clash.deals[team, d] * values[clash.after_win[team], clash.foes_hit[d], p]
    return float(total / clash.moves_on[team])


@_kernel
def solve_column(
    values: Floats,
    scene: int,
    foes: int,
    wanted: Bools,
    splits: Splits,
    clash: Clash,
    policy: _Policy,
) -> None:
    """Fills `values[scene, foes]`. Given rows of `policy`, it fills those with the best splits."""
    width, last = clash.takes.shape[1], len(splits.sizes) - 1
    bases = np.zeros(last + 1, np.int64)
    bases[1:] = np.cumsum(splits.strides[:last])
    rings = np.full((bases[last], width), -1, np.int64)
    source, keys = values[clash.after_loss, foes], np.zeros(len(wanted), np.int64)
    best = np.zeros(width, np.int64)
    for place in np.flatnonzero(wanted):
        p = int(place)
        keys[p] = (int(source[p] * _ONE) << STATE_BITS) | p
        columns = splits.column[splits.standing[p]]
        for d in range(width):
            best[d] = keys[splits.fixed[p, columns[d]]]
        if splits.agreed:
            _agree(p, best, rings, _stages(p, keys, rings, bases, splits, width), splits)
        if splits.own[p] and len(policy):
            for d in range(width):
                policy[p, d] = best[d] & _STATE_MASK
        elif splits.own[p] and p and clash.moves_on[clash.team[p]]:
            values[scene, foes, p] = _value(p, best, values, foes, splits.tied, clash)
        # In a scene that repeats, the source is the column being filled.
        keys[p] = (int(source[p] * _ONE) << STATE_BITS) | p
        for stage in range(last):
            rings[bases[stage] + p % splits.strides[stage], 0] = keys[p]


@_kernel
def flow_column(
    mass: Floats, scene: int, foes: int, tied: Ints, clash: Clash, policy: _Policy
) -> float:
    """Moves on all the chance in `mass[scene, foes]`, and gives the rounds that it played."""
    rounds = 0.0
    for p in range(mass.shape[2] - 1, 0, -1):
        team = clash.team[p]
        if not mass[scene, foes, p] or not clash.moves_on[team]:
            continue
        played = max(mass[scene, foes, p] / clash.moves_on[team], 1e-100)
        mass[scene, foes, p] = 0
        rounds += played
        for d in range(clash.takes.shape[1]):
            mass[clash.after_loss, foes, policy[p, d]] += played * clash.takes[team, d]
        for d in range(clash.deals.shape[1]):
            mass[clash.after_win[team], clash.foes_hit[d], p] += played * clash.deals[team, d]
        after_tie = tied[p] if clash.tie_hurts_party else p
        mass[clash.after_tie, clash.foes_tied[team], after_tie] += played * clash.tie[team]
    return rounds
