"""The tables that a simulated MARPG fight is played over, built by calling the rules."""

from functools import cache, partial
from itertools import product
from math import prod
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from rushlight.core import limits
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.core.sides import SIDES, enemy_of
from rushlight.marpg import Character, Fight, orders
from rushlight.marpg.character import Defence
from rushlight.marpg.checks import rolls
from rushlight.marpg.combat import Blow, attack, costs_turn, defences
from rushlight.marpg.tactics import habitual
from rushlight.solver import budget
from rushlight.solver.arrays import Bools, Ints
from rushlight.solver.budget import Budget
from rushlight.solver.marpg import kernel
from rushlight.solver.marpg.duel import Duel
from rushlight.solver.marpg.tables import chances_to_stop, hits_of, soak_table, targets_on
from rushlight.solver.marpg.variants import without_orders

_DEFENCES: tuple[Defence, ...] = get_args(Defence)
_DEEDS = {orders.WEAKEST: kernel.WEAKEST, orders.SPREAD: kernel.SPREAD}
_WORK_PER_CASE = 300
_GUIDES = 1024


def tables_of(fight: Fight) -> tuple[kernel.Strikes, kernel.Turns]:
    # Copies share their tables.
    plain = [
        replace(c, name="", given_id="", wounds=0, wear=0, orders=()) for c in fight.combatants
    ]
    kinds = list(dict.fromkeys(plain))
    return _strikes(fight, kinds), _turns(fight, np.array(list(map(kinds.index, plain))))


def _strikes(fight: Fight, kinds: list[Character]) -> kernel.Strikes:
    switches, strikes = fight.switches, [*(attack(kind, "") for kind in kinds), *fight.traps]
    up_to = np.cumsum([float(chance) for chance in rolls(switches.dice).values()])
    case = np.zeros((len(strikes), len(kinds), 2), np.int64)
    lands, stopped, starts, defence = (
        [0.0],
        [np.zeros((3, len(up_to)))],
        [np.zeros(len(up_to), np.int64)],
        [np.zeros((2, 2), np.int64)],
    )
    numbers: dict[Blow, int] = {}
    blow, blow_up_to = list[int](), list[float]()

    @cache
    def blows_of(n: int, target: int) -> Ints:
        first = np.zeros(len(up_to), np.int64)
        for h, hit in enumerate(hits_of(strikes[n], target, switches)):
            first[h] = len(blow)
            blow.extend(numbers.setdefault(each, len(numbers)) for each in hit.blows)
            blow_up_to.extend([*np.cumsum(list(hit.blows.values()))[:-1], 1.0])
        return first

    for (n, strike), (k, victim) in product(enumerate(strikes), enumerate(kinds)):
        if strike.weapon and kinds[n].side == victim.side:
            continue
        states = (
            replace(victim, owes_turn=owes, surprised=s)
            for owes in (False, True)
            for s in (False, True)
        )
        usual = [
            _DEFENCES.index(habitual(victim.defence, defences(s, strike, switches))[0])
            for s in states
        ]
        for clad, target in enumerate(targets_on(victim, strike, switches)):
            ways = np.array([chances_to_stop(victim, way, target, switches) for way in _DEFENCES])
            case[n, k, clad] = len(lands)
            lands.append(up_to[ways.shape[1] - 1] if ways.size else 0)
            stopped.append(np.pad(ways, ((0, 0), (0, len(up_to) - ways.shape[1]))))
            starts.append(blows_of(n, target))
            defence.append(np.reshape(usual, (2, 2)))

    soak = np.zeros((len(kinds), max(kind.ap for kind in kinds) + 1, len(numbers), 2), np.int16)
    for k, kind in enumerate(kinds):
        soak[k, : kind.ap + 1] = np.stack(soak_table(kind, tuple(numbers), switches), axis=-1)
    return kernel.Strikes(
        case,
        np.array(lands, float),
        up_to,
        np.searchsorted(up_to, np.arange(_GUIDES) / _GUIDES, side="right"),
        np.array(stopped),
        np.array(starts),
        np.array(blow, np.int64),
        np.array(blow_up_to, float),
        np.array(defence),
        np.array([costs_turn(way, switches) for way in _DEFENCES]),
        soak,
        *_best_defence(fight, len(kinds), len(strikes)),
    )


def _best_defence(
    fight: Fight, attacks: int, strikes: int
) -> tuple[Ints, Ints, Ints, NDArray[np.int8]]:
    best, pair = np.full(strikes, -1), [n for n, c in enumerate(fight.combatants) if c.standing]
    clever = [n for n in pair if fight.combatants[n].defence == "best"]
    if len(pair) != 2 or not clever:
        return (
            best,
            np.zeros(2, np.int64),
            np.zeros((0, 0, 0), np.int64),
            np.zeros((0, 0, 0), np.int8),
        )
    duel, best[:attacks] = Duel(without_orders(fight)), clever[0]
    states = np.zeros((2, *np.max([health.ids.shape for health in duel.health], axis=0)), np.int64)
    for table, health in zip(states, duel.health, strict=True):
        table[: health.ids.shape[0], : health.ids.shape[1]] = health.ids
    ways = np.array([_DEFENCES.index(way) for way in duel.options], np.int8)
    policy = (
        ways[duel.policy]
        if duel.policy.size
        else np.zeros((*duel.policy.shape[:2], len(rolls(fight.switches.dice))), np.int8)
    )
    return best, np.array(pair), states, policy


def _turns(fight: Fight, kinds: Ints) -> kernel.Turns:
    everyone, work = (
        fight.combatants,
        Budget(budget.SWEEP, "These orders go by too many things to be simulated."),
    )
    place = {c.id: n for n, c in enumerate(everyone)}
    every = [(c, order) for c in everyone for order in c.orders]
    marks = np.full((len(every), max(len(fight.side(side)) for side in SIDES)), -1)
    for row, (c, order) in zip(marks, every, strict=True):
        named = orders.marks_of(order, fight.side(enemy_of(c.side)))
        row[: len(named)] = [place[mark.id] for mark in named]
    known = cache(partial(_holding, work))
    holds = [
        known(order.when or "1", c.hp, c.max_hp, c.ap, len(fight.side(c.side)))
        for c, order in every
    ]
    return kernel.Turns(
        turns=np.array([place[c.id] for c in fight.order]),
        first_turn=fight.turn,
        first_round=fight.round,
        traps=np.array([place[trap.victim] for trap in fight.traps], np.int64),
        kind=kinds,
        side=np.array([SIDES.index(c.side) for c in everyone]),
        surprised=np.array([c.surprised for c in everyone]),
        orders=np.cumsum([0, *(len(c.orders) for c in everyone)]),
        deed=np.array([_deed(order) for _, order in every], np.int64),
        marks=marks,
        holds=np.concatenate([np.zeros(0, bool), *(table.ravel() for table in holds)]),
        table=np.cumsum([0, *(table.size for table in holds)]),
        shape=np.array([table.shape for table in holds], np.int64).reshape(-1, 4),
    )


def _deed(order: Order) -> int:
    return kernel.FLEE if order.verb == "flee" else _DEEDS.get(order.what, kernel.FIRST)


def _holding(work: Budget, when: str, hp: int, max_hp: int, ap: int, heads: int) -> Bools:
    """(hp, ap, friends, round), with one place for whatever the formula does not go by."""
    spans = {
        "hp": [1, *range(1, hp + 1)],
        "ap": list(range(ap + 1)),
        "friends": list(range(heads)),
        "round": [1, *range(1, limits.LAST_COUNTED_ROUND + 1)],
    }
    axes = [
        span if name in orders.CONDITION.used_by(when) else span[:1] for name, span in spans.items()
    ]
    work.spend(prod(map(len, axes)) * _WORK_PER_CASE)
    cases = (dict(zip(spans, values, strict=True), max_hp=max_hp) for values in product(*axes))
    return np.reshape(
        [orders.CONDITION.of(when, names) != 0 for names in cases], list(map(len, axes))
    )
