from dataclasses import replace

import pytest
from brute_force import brute_best, brute_odds
from hypothesis import given, reject, settings
from small_fights import marpg_duels, oldschool_fights
from support import FIGHTS

from rushlight import TooLarge, load_fight, odds


def best_odds(fight):
    try:
        return odds(fight, "best")
    except TooLarge:
        reject()


@settings(max_examples=60)
@given(oldschool_fights(most=3))
def test_the_best_split_is_the_best_of_every_legal_choice(fight):
    assert best_odds(fight).party == pytest.approx(brute_best(fight), abs=1e-9)


@settings(max_examples=25)
@given(oldschool_fights(splits=["best"]))
def test_self_play_wins_as_often_as_best_play_promises(fight):
    assert best_odds(fight).party == pytest.approx(brute_odds(fight)["party"], abs=1e-9)


def with_habit(fight, habit):
    return fight.having(replace(fight.combatants[0], defence=habit))


@settings(max_examples=12)
@given(marpg_duels())
def test_the_best_defence_is_the_best_of_every_choice(fight):
    assert odds(with_habit(fight, "best")).party == pytest.approx(brute_best(fight), abs=1e-8)


@given(marpg_duels())
def test_the_best_defence_never_does_worse_than_a_habit(fight):
    habits = [odds(with_habit(fight, habit)).party for habit in ("never", "parry", "dodge")]
    assert odds(with_habit(fight, "best")).party >= max(habits) - 1e-12


def test_the_foe_can_be_the_one_who_defends_best():
    foe_best = odds(load_fight(FIGHTS / "brawl.toml", {"Cutpurse.defence": "best"})).foes
    assert foe_best > odds(load_fight(FIGHTS / "brawl.toml")).foes
