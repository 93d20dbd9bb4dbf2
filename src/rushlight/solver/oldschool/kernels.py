"""The compiled loops of best play. They hold no rules: all that they know comes in tables.

A party state is a mixed-radix number with a digit of hit points for each member, so every blow
leads to a lower number. The best split is found member by member: a state's *row* at stage k
holds, for each damage d, the best that the first k members can reach by taking d among them.

Going backwards, only the values matter. They are 32-bit, and several of the foes' states share
each row as its *lanes*, which the processor compares at once. Going forwards, the split itself
is wanted, but in few states, so only the rows that those need are filled.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rushlight.solver.arrays import Bools, Floats, Ints
from rushlight.solver.compiled import kernel, step

Values = NDArray[np.uint32]  # (scene, party's state, foes' state), in units of 1 / CERTAIN
CERTAIN = 2**32 - 2**8
LANES = 8
# A key is a value above a state's number, so that the maximum carries its own state.
STATE_BITS = 22
# A state that is reached more rarely than this takes the even split, which needs no search.
_NEGLIGIBLE = 1e-12

_Pool = NDArray[Any]  # rows end to end; 0 marks a damage that cannot be taken


class Splits(NamedTuple):
    """The ways that the party can take damage in one scene. The last stage is all the allies."""

    strides: Ints  # (stage)
    sizes: Ints
    first: Ints  # (stage, digit): its options are those from here to the next digit's
    drop: Ints  # (option): how far the state's number falls
    spent: Ints  # the damage taken, which rises through a companion's options
    covers: Ints  # allies only: the largest even share at which the option is allowed
    due: Ints  # (state): the most damage that must be shared out
    standing: Ints
    column: Ints  # (standing, damage): the column of `fixed`
    fixed: NDArray[np.int32]  # (state, column): the even split, or the order under surprise
    tied: Ints
    agreed: bool
    own: Bools  # (state): whether these are its splits, and not only steps towards others'


class Clash(NamedTuple):
    """One scene. Chances have an axis for the party's teams, and then one for the foes'."""

    team: Ints  # (party's state)
    enemy: Ints  # (foes' state)
    deals: Floats
    takes: Floats
    most_dealt: Ints  # one more than the greatest damage that can come up
    most_taken: Ints
    tie: Floats
    moves_on: Floats
    foes_hit: Ints  # (foes' state, damage)
    foes_tied: Ints  # (team, foes' state)
    after_win: Ints  # (team)
    after_loss: Ints  # (enemy)
    after_tie: int
    tie_hurts_party: Bools  # (enemy)


@step
def _raise(target: _Pool, at: int, source: _Pool, start: int, size: int) -> None:
    # An unsigned index cannot count from the end, which lets the loop be vectorised.
    to, of = np.uint64(at), np.uint64(start)
    for n in range(np.uint64(max(size, 0))):
        target[to + n] = max(target[to + n], source[of + n])


@step
def _clear(pool: _Pool, at: int, size: int) -> None:
    for n in range(np.uint64(size)):
        pool[np.uint64(at) + n] = 0


@step
def _options(splits: Splits, stage: int, p: int) -> tuple[int, int]:
    at = np.uint64(stage)
    digit = np.uint64(p) // np.uint64(splits.strides[at]) % np.uint64(splits.sizes[at])
    return splits.first[at, digit], splits.first[at, digit + np.uint64(1)]


@step
def _agree(
    best: _Pool,
    width: int,
    lanes: int,
    rows: _Pool,
    at: int,
    reach: int,
    splits: Splits,
    p: int,
    option: int,
) -> None:
    """Raises `best` by one option of the allies, after the companions' row that is `at`."""
    due, spent, columns = splits.due[p], splits.spent[option], splits.column[splits.standing[p]]
    while width and columns[width - 1] > splits.covers[option]:
        width -= 1
    start, end = max(spent, 1), min(width, due + 1, reach + spent)
    _raise(best, start * lanes, rows, at + (start - spent) * lanes, (end - start) * lanes)
    for d in range(due + 1, width if due and 0 <= due - spent < reach else 0):
        _raise(best, d * lanes, rows, at + (due - spent) * lanes, lanes)


@step
def _value(values: Values, best: _Pool, p: int, f: np.uint64, tied: int, clash: Clash) -> float:
    """`best` has one lane, and an entry for each damage."""
    team, enemy = np.uint64(clash.team[p]), np.uint64(clash.enemy[f])
    after_tie = tied if clash.tie_hurts_party[enemy] else p
    after = np.uint64(clash.after_tie), np.uint64(after_tie), np.uint64(clash.foes_tied[team, f])
    total = clash.tie[team, enemy] * values[after]
    takes, deals = clash.takes[team, enemy], clash.deals[team, enemy]
    taken, won, hit = 0.0, values[clash.after_win[team], p], clash.foes_hit[f]
    for d in range(np.uint64(clash.most_taken[team, enemy])):
        taken += takes[d] * best[d]
    for d in range(np.uint64(clash.most_dealt[team, enemy])):
        total += deals[d] * won[np.uint64(hit[d])]
    return float((total + taken) / clash.moves_on[team, enemy])


class Rings(NamedTuple):
    """A stage only looks back along its own digit, so its rows are kept in a ring."""

    keys: _Pool  # (state, lane)
    rows: _Pool
    starts: Ints  # (stage): where its ring is
    places: Ints  # of the present state's row
    best: _Pool  # (damage, lane)


@step
def _fill_rings(rings: Rings, splits: Splits, p: int) -> int:
    """Fills a state's rows, and says how much of the last one is filled."""
    keys, rows, starts, places, best = rings
    reach, most = 1, len(best) // LANES
    for stage in range(len(places)):
        start, end = _options(splits, stage, p)
        further = min(reach + splits.spent[end - 1], most)
        # All through one turn of a ring, its rows are as wide as each other.
        at = starts[stage] + p % splits.strides[stage] * further * LANES
        _clear(rows, at, further * LANES)
        for option in range(start, end):
            drop, spent = splits.drop[option], splits.spent[option]
            some = min(reach, most - spent) * LANES
            if stage:
                source = places[stage - 1] - drop * reach * LANES
                _raise(rows, at + spent * LANES, rows, source, some)
            else:
                _raise(rows, at + spent * LANES, keys, (p - drop) * LANES, some)
        places[stage], reach = at, further
    return reach


@kernel
def solve_states(
    values: Values, scene: int, foes: Ints, states: Ints, splits: Splits, clash: Clash, rings: Rings
) -> None:
    """Values some of the party's states against a few of the foes', each after all it leads to."""
    keys, best, last = rings.keys, rings.best, len(splits.sizes) - 1
    for p in states:
        width, columns, team = 1, splits.column[splits.standing[p]], np.uint64(clash.team[p])
        own, lanes = values[:, p], keys[p * LANES :]
        for lane in range(np.uint64(len(foes))):
            f = np.uint64(foes[lane])
            enemy = np.uint64(clash.enemy[f])
            lanes[lane] = own[np.uint64(clash.after_loss[enemy]), f]
            width = max(width, clash.most_taken[team, enemy])
        fixed = splits.fixed[p]
        for d in range(np.uint64(width)):
            to, of = d * np.uint64(LANES), np.uint64(fixed[np.uint64(columns[d])] * LANES)
            for n in range(np.uint64(LANES)):
                best[to + n] = keys[of + n]
        if splits.agreed:
            reach = _fill_rings(rings, splits, p)
            for option in range(*_options(splits, last, p)):
                at = rings.places[-1] - splits.drop[option] * reach * LANES
                _agree(best, width, LANES, rings.rows, at, reach, splits, p, option)
        is_own, tied = p and splits.own[p], splits.tied[p]
        for lane in range(np.uint64(len(foes))):
            f = np.uint64(foes[lane])
            enemy = np.uint64(clash.enemy[f])
            if is_own and clash.moves_on[team, enemy]:
                own[scene, f] = _value(values, best[lane::LANES], p, f, tied, clash) + 0.5
            # In a scene that repeats, a blow leads to the values that are being filled in.
            key = lanes[lane] = own[np.uint64(clash.after_loss[enemy]), f]
            for at in rings.places:
                rings.rows[np.uint64(at) + lane] = key


def rings_for(splits: Splits, most: int) -> Rings:
    """For blows of less than `most` damage."""
    stages = len(splits.sizes) - 1
    shares = np.maximum.reduceat(splits.spent, splits.first[:, 0])[:stages]
    sizes = splits.strides[:stages] * np.minimum(1 + shares.cumsum(), most) * LANES
    ends = sizes.cumsum()
    keys, rows, best = (
        np.zeros(size, np.uint32) for size in (len(splits.due) * LANES, ends[-1], most * LANES)
    )
    return Rings(keys, rows, ends - sizes, np.zeros(stages, np.int64), best)


class Search(NamedTuple):
    """The rows that have been filled, against one state of the foes."""

    values: NDArray[np.uint32]  # (state)
    slots: NDArray[np.int32]  # (stage, state): where its row is, or 0
    rows: Ints  # each after its length; the first place holds the last that is used
    best: Ints  # (damage): the answer
    waiting: Ints  # a stack of (stage, state)


@step
def _key(search: Search, p: int) -> int:
    return int(np.int64(search.values[p]) * 2**STATE_BITS + p)


@step
def _fill(search: Search, splits: Splits, stage: int, p: int) -> int:
    """The place of a state's row at a stage. Any rows that it needs are filled first."""
    _, slots, rows, best, waiting = search
    height = int(not slots[stage, p])
    waiting[0, 0], waiting[0, 1] = stage, p
    while height:
        k, q, before = waiting[height - 1, 0], waiting[height - 1, 1], height
        start, end = _options(splits, k, q)
        for option in range(start, end if k and not slots[k, q] else start):
            if not slots[k - 1, q - splits.drop[option]]:
                waiting[height, 0], waiting[height, 1] = k - 1, q - splits.drop[option]
                height += 1
        if height > before:
            continue
        height -= 1
        if slots[k, q]:
            continue
        reach = rows[slots[k - 1, q] - 1] if k else 1
        further, at = min(reach + splits.spent[end - 1], len(best)), rows[0] + 2
        slots[k, q], rows[at - 1], rows[0] = at, further, at + further - 1
        _clear(rows, at, further)
        for option in range(start, end):
            source, spent = q - splits.drop[option], splits.spent[option]
            if k:
                _raise(rows, at + spent, rows, slots[k - 1, source], min(reach, further - spent))
            elif spent < further:
                rows[at + spent] = _key(search, source)
    return int(slots[stage, p])


class Mass(NamedTuple):
    """The chance of each cell. Few of the party's states are met, so only those have a slot."""

    slots: Ints  # (state), or 0. The last entry counts them.
    chances: Floats  # (slot, scene, foes' state)


@step
def _add(mass: Mass, p: int, scene: int, f: int, chance: float) -> None:
    if chance and not mass.slots[p]:
        mass.slots[p] = mass.slots[-1] = mass.slots[-1] + 1
    mass.chances[mass.slots[p], scene, f] += chance


@step
def _flow_down(
    mass: Mass, scene: int, f: int, top: int, splits: Splits, clash: Clash, search: Search
) -> tuple[float, int]:
    """Moves on the chance of one scene and state of the foes, from the party's `top` state down.

    It gives the rounds that were played, and where it stopped: at 0, or at a state whose splits
    are not these.
    """
    rounds, enemy, best, last = 0.0, clash.enemy[f], search.best, len(splits.sizes) - 1
    for p in range(top, 0, -1):
        here = mass.chances[mass.slots[p]]
        if not here[scene, f] or not clash.moves_on[clash.team[p], enemy]:
            continue
        if not splits.own[p]:
            return rounds, p
        team = clash.team[p]
        played = max(here[scene, f] / clash.moves_on[team, enemy], 1e-100)
        here[scene, f], width = 0, clash.most_taken[team, enemy]
        rounds += played
        searched = splits.agreed and played > _NEGLIGIBLE
        fixed, columns = splits.fixed[p], splits.column[splits.standing[p]]
        for d in range(width):
            best[d] = _key(search, fixed[columns[d]]) if searched else fixed[columns[d]]
        for option in range(*(_options(splits, last, p) if searched else (0, 0))):
            at = _fill(search, splits, last - 1, p - splits.drop[option])
            _agree(best, width, 1, search.rows, at, search.rows[at - 1], splits, p, option)
        for d in range(width):
            taken = played * clash.takes[team, enemy, d]
            _add(mass, best[d] % 2**STATE_BITS, clash.after_loss[enemy], f, taken)
        deals, won, hit = clash.deals[team, enemy], here[clash.after_win[team]], clash.foes_hit[f]
        for d in range(clash.most_dealt[team, enemy]):
            won[hit[d]] += played * deals[d]
        tied = splits.tied[p] if clash.tie_hurts_party[enemy] else p
        _add(mass, tied, clash.after_tie, clash.foes_tied[team, f], played * clash.tie[team, enemy])
    return rounds, 0


@kernel
def flow(
    mass: Mass,
    values: Values,
    scene: int,
    foes: Ints,
    top: int,
    splits: Splits,
    clash: Clash,
    searches: Search,
    which: int,
) -> tuple[float, int, int]:
    """Takes the foes' states in turn. `searches` has slots and rows for each set of splits.

    It gives the rounds that were played, how many states it finished, and the `top` to go on from.
    """
    known, slots, rows, best, waiting = searches
    rounds, whole = 0.0, len(known) - 1
    for done, f in enumerate(foes):
        enemy, width = clash.enemy[f], 1
        if top == whole:
            slots[:], rows[:, 0] = 0, 0
            for p in range(len(known)):
                known[p] = values[clash.after_loss[enemy], p, f]
        for most in clash.most_taken[:, enemy]:
            width = max(width, most)
        search = Search(known, slots[which], rows[which], best[:width], waiting)
        played, stop = _flow_down(mass, scene, f, top, splits, clash, search)
        rounds, top = rounds + played, whole
        if stop:
            return rounds, done, stop
    return rounds, len(foes), top
