"""The solver's tables against every raw roll, fed through table play."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from brute_force import brute_best, brute_odds, flattened, one_round
from hypothesis import given, reject, settings
from small_fights import marpg_duels, oldschool_fights

from rushlight import odds
from rushlight.core.sides import SIDES
from rushlight.solver.marpg.duel import Duel
from rushlight.solver.oldschool.exact import Tables
from rushlight.solver.oldschool.scenes import Irregular
from rushlight.solver.solve import simulate


def tables_of(fight):
    try:
        return Tables(fight, fight.split)
    except Irregular:
        reject()


@settings(max_examples=150)
@given(oldschool_fights(most=3))
def test_one_old_school_round(fight):
    played = Counter()
    for after, chance in one_round(fight).items():
        played[tuple(c.hp for c in after.combatants)] += chance

    tables, start = tables_of(fight), np.array([0])
    mass = np.zeros_like(tables.start())
    tables.play_round(tables.scenes[0], start, start, np.ones(1), mass)
    mass[0, 0, 0] += 1 - mass.sum()  # idle ties
    solved = Counter()
    for scene, p, f in zip(*np.nonzero(mass > 1e-12), strict=True):
        solved[*tables.party_hp[p].tolist(), *tables.foes_hp[f].tolist()] += mass[scene, p, f]
    assert dict(solved) == pytest.approx({hp: float(p) for hp, p in played.items()}, abs=1e-12)


@settings(max_examples=60)
@given(oldschool_fights())
def test_a_whole_old_school_fight(fight):
    tables_of(fight)
    assert flattened(odds(fight)) == pytest.approx(brute_odds(fight), abs=1e-10)


@settings(max_examples=40)
@given(marpg_duels(openings=False))
def test_one_marpg_round(fight):
    played = Counter()
    for after, chance in one_round(fight).items():
        health = tuple((c.hp, c.ap if c.hp else 0) for c in after.combatants)
        played[health, None if after.ending else after.up_next.side] += chance

    duel, solved = Duel(fight), Counter()
    waiting = [(SIDES.index(fight.up_next.side), (0, 0), 1.0)]
    for attacker, states, chance in waiting:
        turn, victim = duel.turns[attacker], 1 - attacker
        for edge in np.flatnonzero(weights := turn.plain_weights[turn.clad[states[victim]]]):
            after = list(states)
            after[victim] = turn.after[states[victim], edge]
            health = tuple(h.states[n] for h, n in zip(duel.health, after, strict=True))
            weight, over = chance * weights[edge], not health[victim][0]
            if over or turn.new_rounds[edge]:
                solved[health, None if over else SIDES[turn.next_turn[edge]]] += weight
            else:
                waiting.append((turn.next_turn[edge], after, weight))
    assert dict(solved) == pytest.approx({key: float(p) for key, p in played.items()}, abs=1e-12)


@settings(max_examples=15)
@given(marpg_duels())
def test_a_whole_marpg_duel(fight):
    assert flattened(odds(fight)) == pytest.approx(brute_odds(fight), abs=1e-8)


@settings(max_examples=60)
@given(marpg_duels(house_rules=True))
def test_a_duel_under_any_formulas(fight):
    assert flattened(odds(fight)) == pytest.approx(brute_odds(fight), abs=1e-8)


@settings(max_examples=20)
@given(marpg_duels(habits=("never",), house_rules=True))
def test_the_best_defence_under_any_formulas(fight):
    clever = fight.having(replace(fight.named("party"), defence="best"))
    assert odds(clever).party == pytest.approx(brute_best(fight), abs=1e-8)


@settings(max_examples=80)
@given(oldschool_fights(own_perks=True))
def test_a_fight_under_any_perks(fight):
    tables_of(fight)
    assert flattened(odds(fight)) == pytest.approx(brute_odds(fight), abs=1e-10)


@settings(max_examples=30)
@given(oldschool_fights(own_perks=True))
def test_the_best_split_under_any_perks(fight):
    tables_of(fight)
    assert odds(fight, "best").party == pytest.approx(brute_best(fight), abs=1e-9)


@settings(max_examples=60)
@given(oldschool_fights(own_perks=True, most=3) | marpg_duels(house_rules=True))
def test_simulation_follows_house_rules(fight):
    if fight.game == "oldschool":
        tables_of(fight)
    simulated = simulate(fight, fights=10_000).odds()
    assert simulated.outcomes == pytest.approx(odds(fight).outcomes, abs=0.025)
