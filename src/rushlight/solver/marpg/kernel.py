"""The compiled loop that plays MARPG fights. Its numbers come in tables, built from the rules."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rushlight.core import limits
from rushlight.solver.arrays import Bools, Floats, Ints
from rushlight.solver.compiled import kernel, step

# What an order does.
FIRST, WEAKEST, SPREAD, FLEE = range(4)
# Axes of a play's state.
HP, AP, OWES, ARMOUR_GONE = range(4)


class Strikes(NamedTuple):
    """A *strike* is one kind's attack, or a trap. A *case* is a strike against a kind of victim."""

    case: Ints  # (strike, victim's kind, clad)
    lands: Floats  # (case): the chance to hit
    up_to: Floats  # (hit): the chance of that hit or a better one
    guide: Ints  # the first hit in each of many equal parts of the chance, which saves a search
    stopped: Floats  # (case, defence, hit)
    blows: Ints  # (case, hit): where its blows start in `blow`
    blow: Ints
    blow_up_to: Floats
    defence: Ints  # (case, owes a turn, surprised)
    pays: Bools  # (defence)
    soak: NDArray[np.int16]  # (kind, armour points left, blow, to hp or to armour)
    # A duellist's best defence by each one's (hp, ap): there are none if nobody plays best.
    best: Ints  # who does
    duellists: Ints
    states: Ints  # (side, hp, ap)
    policy: NDArray[np.int8]  # (party's state, foe's state, hit)


class Turns(NamedTuple):
    """The order of play, and everyone's standing orders."""

    turns: Ints
    first_turn: int
    first_round: int
    traps: Ints  # (trap): its victim. Traps are the last of the strikes.
    kind: Ints
    side: Ints
    surprised: Bools
    orders: Ints  # (combatant): theirs are those from here to the next one's
    deed: Ints  # (order)
    marks: Ints  # (order, place), and then -1
    holds: Bools  # flat tables of (hp, ap, friends, round)
    table: Ints  # (order): where its table starts
    shape: Ints  # (order, axis)


@step
def _strike(
    state: Ints,
    strike: int,
    victim: int,
    surprised: bool,
    strikes: Strikes,
    order: Turns,
    random: np.random.Generator,
) -> bool:
    """Whether the victim lost anything."""
    kind, ap, luck = order.kind[victim], state[victim, AP], random.random()
    case = strikes.case[strike, kind, int(ap > 0)]
    if luck >= strikes.lands[case]:
        return False
    hit = strikes.guide[int(luck * len(strikes.guide))]
    while luck >= strikes.up_to[hit]:
        hit += 1
    defence = strikes.defence[case, state[victim, OWES], int(surprised)]
    if victim == strikes.best[strike] and not surprised:
        a, b = strikes.duellists
        ours, theirs = (
            strikes.states[0, state[a, HP], state[a, AP]],
            strikes.states[1, state[b, HP], state[b, AP]],
        )
        if not (strikes.pays[strikes.policy[ours, theirs, hit]] and state[victim, OWES]):
            defence = strikes.policy[ours, theirs, hit]
    state[victim, OWES] |= strikes.pays[defence]
    stopped = strikes.stopped[case, defence, hit]
    if stopped and random.random() < stopped:
        return False
    place = strikes.blows[case, hit]
    luck = random.random() if strikes.blow_up_to[place] < 1 else 0.0
    while luck >= strikes.blow_up_to[place]:
        place += 1
    wound, wear = (
        strikes.soak[kind, ap, strikes.blow[place], 0],
        strikes.soak[kind, ap, strikes.blow[place], 1],
    )
    state[victim, HP], state[victim, AP] = max(state[victim, HP] - wound, 0), ap - wear
    return bool(wound or wear)


@step
def _picked(state: Ints, actor: int, each: int, enemies: int, order: Turns) -> int:
    """Whom this order has the actor attack, or -1 if it names nobody who stands."""
    skipped = 0
    for friend in range(actor if order.deed[each] == SPREAD else 0):
        skipped += order.side[friend] == order.side[actor] and state[friend, HP] > 0
    skipped %= enemies
    weakest, fewest = -1, limits.HP + 1
    for n in range(order.marks.shape[1]):
        mark = order.marks[each, n]
        if mark < 0 or state[mark, HP] <= 0:
            continue
        if order.deed[each] != WEAKEST and not skipped:
            return int(mark)
        if state[mark, HP] < fewest:
            weakest, fewest = mark, state[mark, HP]
        skipped -= 1
    return weakest


@step
def _victim(state: Ints, actor: int, played: int, standing: Ints, front: Ints, order: Turns) -> int:
    """Rule 18: whom the actor attacks, or themselves if they flee."""
    side = order.side[actor]
    for each in range(order.orders[actor], order.orders[actor + 1]):
        place, now = 0, order.first_round + played - 1
        for axis, value in enumerate((state[actor, HP], state[actor, AP], standing[side] - 1, now)):
            place = place * order.shape[each, axis] + min(value, order.shape[each, axis] - 1)
        if order.holds[order.table[each] + place]:
            if order.deed[each] == FLEE:
                return actor
            victim = _picked(state, actor, each, standing[1 - side], order)
            if victim >= 0:
                return victim
    return int(front[1 - side])


@step
def _turn(state: Ints, n: int, played: int, standing: Ints, front: Ints, order: Turns) -> int:
    """The victim of the nth turn, or -1 if it goes by. Traps count back from the first turn."""
    if n < 0:
        return int(order.traps[n]) if state[order.traps[n], HP] > 0 else -1
    actor = order.turns[n]
    if state[actor, HP] <= 0 or (played == 1 and n < order.first_turn):
        return -1
    if state[actor, OWES] or (played == 1 and order.surprised[actor]):
        state[actor, OWES] = 0
        return -1
    return _victim(state, actor, played, standing, front, order)


@step
def _count(state: Ints, order: Turns, standing: Ints, front: Ints) -> bool:
    """Finds how many stand on each side and who is first of them, and says if both have any."""
    standing[0] = standing[1] = 0
    for each in range(len(state) - 1, -1, -1):
        if state[each, HP] > 0:
            standing[order.side[each]] += 1
            front[order.side[each]] = each
    return bool(standing[0] and standing[1])


@kernel
def play(
    states: Ints,
    rounds: Ints,
    plays: Ints,
    quiet: int,
    most: int,
    sides: Ints,
    strikes: Strikes,
    order: Turns,
    random: np.random.Generator,
) -> int:
    """Plays on each of these `plays`, and gives the turns that were taken.

    One is left off after so many `quiet` rounds in which nothing changed, and all are after the
    `most` turns. Hit points are below 0 for those who fled. `sides` is room for four numbers.
    """
    standing, front, turns = sides[0], sides[1], 0
    for each in plays:
        state, changed = states[each], rounds[each]
        going = _count(state, order, standing, front)
        while going and rounds[each] < changed + quiet and turns < most:
            rounds[each] += 1
            opening = rounds[each] == 1
            for n in range(-len(order.traps) if opening else 0, len(order.turns)):
                victim = _turn(state, n, rounds[each], standing, front, order)
                if victim < 0:
                    continue
                strike = len(strikes.case) + n if n < 0 else order.kind[order.turns[n]]
                turns, clad = turns + 1, state[victim, AP] > 0
                if n >= 0 and victim == order.turns[n]:
                    state[victim, HP] *= -1
                elif not _strike(
                    state,
                    strike,
                    victim,
                    opening and order.surprised[victim],
                    strikes,
                    order,
                    random,
                ):
                    continue
                changed = rounds[each]
                if clad and not state[victim, AP]:
                    state[victim, ARMOUR_GONE] = changed
                going = state[victim, HP] > 0 or _count(state, order, standing, front)
                if not going:
                    break
    return turns
