"""The solver's tables against every raw roll, fed through table play."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from brute_force import brute_best, brute_odds, flattened, one_round
from hypothesis import given, reject, settings
from small_fights import fights_with_orders, marpg_duels, marpg_fights_with_orders, oldschool_fights

from rushlight import TooLarge, odds
from rushlight.core.sides import SIDES
from rushlight.solver.marpg.duel import Duel
from rushlight.solver.oldschool.tables import Tables
from rushlight.solver.solve import as_fought, exact_odds, simulate


def exactly(fight):
    try:
        return exact_odds(fight)
    except TooLarge:
        reject()


@settings(max_examples=200)
@given(oldschool_fights(most=3) | fights_with_orders(most=3))
def test_one_old_school_round(fight):
    played = Counter()
    for after, chance in one_round(fight).items():
        played[tuple(-c.hp if c.fled else c.hp for c in after.combatants)] += chance

    exactly(fight)
    tables, start = Tables(fight, fight.split), np.array([0])
    mass = np.zeros(tables.shape)
    for places, chances in tables.round_from(0, start, start).edges:
        np.add.at(mass.reshape(-1), places, chances)
    mass[0, 0, 0] += 1 - mass.sum()  # rounds that change nothing
    solved, (party, foes) = Counter(), tables.states.values()
    for scene, p, f in zip(*np.nonzero(mass > 1e-12), strict=True):
        solved[*party.hp[p].tolist(), *foes.hp[f].tolist()] += mass[scene, p, f]
    assert dict(solved) == pytest.approx({hp: float(p) for hp, p in played.items()}, abs=1e-12)


@settings(max_examples=120)
@given(fights_with_orders() | fights_with_orders(own_perks=True))
def test_a_fight_under_any_orders(fight):
    assert flattened(exactly(fight)) == pytest.approx(brute_odds(fight), abs=1e-10)


@settings(max_examples=40)
@given(fights_with_orders(tactics="sensible"))
def test_sensible_tactics_are_played_as_the_odds_say_and_never_do_worse(fight):
    found = exactly(fight)
    assert flattened(found) == pytest.approx(brute_odds(fight), abs=1e-10)
    fought = as_fought(fight)
    plain = fought.having(*(replace(c, plan=()) for c in fought.side("party")))
    assert found.holds >= exactly(plain).holds - 1e-12
    assert not any(order.verb == "run" for c in fought.combatants for order in c.plan or ())


@settings(max_examples=60)
@given(fights_with_orders(most=3, own_perks=True))
def test_simulation_follows_orders(fight):
    expected, simulated = exactly(fight), simulate(fight, fights=10_000).odds()
    assert simulated.outcomes == pytest.approx(expected.outcomes, abs=0.025)
    assert simulated.falls == pytest.approx(expected.falls, abs=0.025)


@settings(max_examples=30)
@given(marpg_fights_with_orders())
def test_a_duel_under_any_orders(fight):
    assert flattened(exactly(fight)) == pytest.approx(brute_odds(fight), abs=1e-8)


@settings(max_examples=12)
@given(marpg_fights_with_orders(most=2))
def test_a_marpg_simulation_follows_orders(fight):
    fight = replace(fight, switches=replace(fight.switches, check_dice="1d3", hit_points="4"))
    expected, simulated = brute_odds(fight), flattened(simulate(fight, fights=20_000).odds())
    assert simulated.pop("rounds") == pytest.approx(expected.pop("rounds"), rel=0.03)
    assert simulated == pytest.approx(expected, abs=0.02)


@settings(max_examples=60)
@given(oldschool_fights())
def test_a_whole_old_school_fight(fight):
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
    assert flattened(odds(fight)) == pytest.approx(brute_odds(fight), abs=1e-10)


@settings(max_examples=30)
@given(oldschool_fights(own_perks=True))
def test_the_best_split_under_any_perks(fight):
    assert exactly(replace(fight, split="best")).party == pytest.approx(brute_best(fight), abs=1e-9)


@settings(max_examples=60)
@given(oldschool_fights(own_perks=True, most=3) | marpg_duels(house_rules=True))
def test_simulation_follows_house_rules(fight):
    simulated = simulate(fight, fights=10_000).odds()
    assert simulated.outcomes == pytest.approx(odds(fight).outcomes, abs=0.025)
