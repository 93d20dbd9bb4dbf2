"""Simulation against the exact odds, and against table play where there are none."""

import numpy as np
import pytest
from hypothesis import given, reject, settings
from small_fights import marpg_duels, oldschool_fights
from support import FIGHTS, fight_of

from rushlight import TooLarge, load_fight, odds, play
from rushlight.dice.cups import SeededCup
from rushlight.solver.solve import exact_odds, simulate

PLAYS = 4_000


def close_to(chance, plays=PLAYS):
    """Within four and a half standard errors."""
    return pytest.approx(chance, abs=4.5 * np.sqrt(chance * (1 - chance) / plays) + 3 / plays)


@settings(max_examples=50)
@given(oldschool_fights(most=3) | marpg_duels())
def test_simulation_agrees_with_the_exact_odds(fight):
    try:
        exact = exact_odds(fight)
    except TooLarge:
        reject()
    sample = simulate(fight, fights=PLAYS)
    simulated = sample.odds()
    for key in ("party", "foes", "both", "stalemate", "anyone_falls"):
        assert getattr(simulated, key) == close_to(getattr(exact, key))
    assert simulated.falls == {name: close_to(chance) for name, chance in exact.falls.items()}
    if exact.rounds:
        assert simulated.rounds == pytest.approx(
            exact.rounds, abs=5 * sample.rounds.std() / PLAYS**0.5 + 0.01
        )


def test_the_best_defence_is_simulated():
    fight = load_fight(FIGHTS / "brawl.toml", {"Smith.defence": "best"})
    assert simulate(fight).odds().party == close_to(odds(fight).party, 40_000)


SEVERAL = """
game = "marpg"
surprise = "foes"
order = ["C"]
rules = {damage = "weapon"}
[[party]]
name = "A"
count = 2
body = 2
skills = {knives = 9}
weapon = "knife"
defence = "parry"
[[foes]]
name = "B"
body = 2
skills = {brawling = 9}
[[foes]]
name = "C"
body = 3
skills = {knives = 5}
weapon = "knife"
"""
A_SNEAK = """
party = [
  {name = "A", hp = 4, power = 4},
  {name = "S", hp = 2, power = 4, perks = "backstabbing", orders = "sneak if round = 1"},
]
foes = [{name = "B", count = 2, hp = 2, power = 4}]
"""
TO_AND_FRO = """
range = "short"

[[party]]
name = "A"
hp = 3
power = 4
weapon = "ranged"

[[party]]
name = "W"
hp = 3
power = 3
spells = {name = "Gust", effect = "open"}
orders = "cast Gust"

[[foes]]
name = "B"
hp = 4
power = 8
weapon = "ranged"
"""


@pytest.mark.parametrize("text", [SEVERAL, A_SNEAK, TO_AND_FRO])
def test_a_fight_with_no_exact_odds_agrees_with_table_play(text):
    fight = fight_of(text)
    with pytest.raises(TooLarge):
        exact_odds(fight)
    wins = np.mean([play(fight, SeededCup(seed)).ending.result == "party" for seed in range(500)])
    assert 0.1 < wins < 0.9
    assert simulate(fight, fights=1000).odds().party == close_to(wins, 330)


def test_a_seed_repeats_a_simulation():
    first, again, other = (odds(fight_of(SEVERAL), seed=seed) for seed in (1, 1, 2))
    assert first == again != other
