import pytest
from support import FIGHTS, fight_of

from rushlight import TooLarge, load_fight, odds, play
from rushlight.core.games import GAMES
from rushlight.core.sides import Surrender
from rushlight.dice.cups import SeededCup
from rushlight.solver.solve import exact_odds, simulate

STANDOFF = """
range = "long"
party = [{name = "A", hp = 2, power = 1}]
foes = [{name = "B", hp = 2, power = 1}]
"""
HARMLESS = """
game = "marpg"
rules = {soak = "pd"}
party = [{name = "A", body = 5}]
foes = [{name = "B", body = 5}]
"""


@pytest.mark.parametrize("text", [STANDOFF, HARMLESS])
def test_a_fight_that_cannot_end_is_a_stalemate(text):
    result = odds(fight_of(text))
    assert (result.stalemate, result.party, result.rounds) == (1, 0, None)
    assert play(fight_of(text), SeededCup(1)).ending.result == "stalemate"


def test_a_stalemate_may_come_only_when_the_armour_is_gone():
    fight = fight_of(HARMLESS, **{"soak": "pd-to-armour", "A.armour": "leather"})
    after = play(fight, SeededCup(1))
    assert (after.ending.result, after.named("A").ap, odds(fight).stalemate) == ("stalemate", 0, 1)


def test_only_the_impossible_has_no_chance():
    lopsided = (
        'party = [{name = "A", hp = 1000, power = 6}]\nfoes = [{name = "B", hp = 1, power = 2}]'
    )
    result = odds(fight_of(lopsided))
    assert 0 < result.foes < 1e-50
    assert 1 - 1e-12 < result.party < 1


def test_a_sure_win_is_exactly_one():
    sure = 'party = [{name = "A", count = 4, hp = 3, power = 6}]\nfoes = [{kind = "goblin"}]'
    result = odds(fight_of(sure))
    assert (result.party, result.foes, result.falls["Goblin"]) == (1, 0, 1)


@pytest.mark.parametrize("split", ["even", "careful"])
def test_the_largest_fight_is_past_the_exact_budget(split):
    side = '[{name = "T", count = 200, hp = 1000, power = 1000}]'
    with pytest.raises(TooLarge, match="too large"):
        exact_odds(fight_of(f"party = {side}\nfoes = {side}"), split)


def test_best_play_past_its_budget_offers_careful():
    with pytest.raises(TooLarge, match="--split careful"):
        odds(load_fight(FIGHTS / "horde.toml"), "best")


@pytest.mark.parametrize("text", [STANDOFF, HARMLESS])
def test_simulation_finds_a_stalemate(text):
    result = simulate(fight_of(text), fights=100).odds()
    assert (result.stalemate, result.rounds) == (1, None)


def test_a_harmless_crowd_is_a_stalemate_without_a_search(monkeypatch):
    monkeypatch.delattr("rushlight.marpg.tactics.advance")
    crowd = fight_of(HARMLESS, **{"A.count": 200, "B.count": 200, "A.defence": "dodge"})
    assert play(crowd, SeededCup(1)).ending.result == "stalemate"


def test_a_harmless_duel_is_no_stalemate_while_a_trap_is_to_come():
    trap = 'traps = [{name = "Pit", victim = "A", target = 30, dp = 30}]'
    after = play(fight_of(HARMLESS + trap, damage="weapon"), SeededCup(1))
    assert after.ending.result == "foes"


@pytest.mark.parametrize("name", ["goblins", "duel"])
def test_simulating_a_fight_that_is_over_gives_its_result(name):
    fight = load_fight(FIGHTS / f"{name}.toml")
    yielded = GAMES[fight.game].rules.advance(fight, Surrender("foes")).fight
    for over in (play(fight, SeededCup(1)), yielded):
        sampled, known = simulate(over, fights=10).odds(), odds(over)
        assert (sampled.party, sampled.foes) == (known.party, known.foes)
        assert sampled.falls == known.falls


def test_best_play_offers_careful_where_a_cap_decides_who_loses_a_weapon():
    doorway = """
    hold = {side = "party", cap = 1}
    party = [{name = "A", hp = 2, power = 2}]
    foes = [{kind = "orc", count = 2, weapon = "ranged"}]
    """
    with pytest.raises(TooLarge, match=r"a cap holds back.*--split careful"):
        odds(fight_of(doorway), "best")
