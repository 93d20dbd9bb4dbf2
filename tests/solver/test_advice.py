from dataclasses import replace

import pytest
from brute_force import brute_best, brute_odds, legal_splits
from support import FIGHTS, fight_of

from rushlight import advice, load_fight, marpg, odds
from rushlight.dice.throws import Faces
from rushlight.oldschool import Action, Goal, Plans, advance, need
from rushlight.oldschool.combat import Clash, Total
from rushlight.solver.oldschool.outlook import simulated_odds

TINY = """
party = [{name = "A", hp = 2, power = 3}, {name = "B", hp = 3, power = 1, spells = "strength"}]
foes = [{name = "F", hp = 4, power = 4}]
"""


def test_splits_are_ranked_by_their_true_chances():
    fight = advance(advance(fight_of(TINY), Plans()).fight, Clash(Total(2, 2), Total(4, 4))).fight
    (given,) = advice(fight)
    every = {advance(fight, split).fight for split in legal_splits(fight, need(fight))}
    truth = sorted(map(brute_best, every), reverse=True)
    assert [option.wins for option in given.options] == pytest.approx(truth)
    assert given.basis == "best"


def test_running_costs_what_the_foes_roll():
    lone = fight_of('party = [{name = "A", hp = 3, power = 2}]\nfoes = [{kind = "orc"}]')
    (given,) = advice(lone)
    assert given.flights[0].gets_out == {"A": pytest.approx(2 / 6)}
    assert given.fighting_on == {"A": pytest.approx(odds(lone).party)}
    chased = advance(lone, Plans(goals={"foes": Goal("pursue")}, begin=False)).fight
    assert advice(chased)[0].flights[0].gets_out == {"A": 0}


def test_a_rearguard_buys_the_others_their_escape():
    flight = advice(load_fight(FIGHTS / "goblins.toml"))[0]
    all_run, veteran_covers = flight.flights[:2]
    assert veteran_covers.rearguard == "Veteran"
    assert veteran_covers.gets_out["Scout"] > all_run.gets_out["Scout"]
    assert veteran_covers.gets_out["Veteran"] < all_run.gets_out["Veteran"]


def test_strength_is_weighed_against_fighting():
    fight = fight_of(TINY)
    casting = advance(fight, Plans({"B": Action("cast", "strength", ("A",))}, begin=False)).fight
    fighting = advance(fight, Plans({"B": Action()}, begin=False)).fight
    spell = advice(fight)[1]
    assert (spell.caster, spell.target) == ("B", "A")
    assert (spell.wins_casting, spell.wins_fighting) == pytest.approx(
        (brute_odds(casting)["party"], brute_odds(fighting)["party"])
    )


def hit(fight):
    fight = marpg.advance(fight, marpg.Attack(fight.standing("foes")[0].name)).fight
    return marpg.advance(fight, Faces({fight.combatants[0].name: (3, 4)})).fight


def test_each_defence_is_given_its_chance():
    fight = load_fight(FIGHTS / "brawl.toml")
    (given,) = advice(hit(fight))
    taken = marpg.advance(hit(fight), marpg.Defend("take")).fight
    from_there = odds(taken.having(replace(taken.named("Cutpurse"), defence="best")))
    assert given.wins["take"] == pytest.approx(from_there.foes)
    assert list(given.wins.values()) == sorted(given.wins.values(), reverse=True)
    assert (set(given.wins), given.simulated) == ({"take", "parry", "dodge"}, False)


def test_a_defence_among_several_is_simulated():
    (given,) = advice(hit(load_fight(FIGHTS / "brawl.toml", {"Smith.count": 2})))
    assert given.simulated
    assert given.wins["parry"] > given.wins["dodge"]


def test_advice_plays_few_fights_where_each_is_played_at_the_table():
    stealthy = fight_of("""
    party = [{name = "A", hp = 2, power = 2}]
    foes = [{name = "F", hp = 1, power = 3, count = 2, orders = "sneak if round = 1"}]
    """)
    given, sampled = advice(stealthy)[0], simulated_odds(stealthy)
    assert given.simulated
    assert 500 <= sampled.fights < 1_500
    assert given.fighting_on == {"A": 1 - sampled.falls["A"]}


def test_many_splits_are_not_each_played_out_at_the_table():
    stealthy = fight_of("""
    party = [{name = "A", hp = 5, power = 2, count = 3}]
    foes = [{name = "F", hp = 9, power = 6, count = 3, orders = "sneak if hp = 1"}]
    """)
    hit = advance(advance(stealthy, Plans()).fight, Clash(Total(2, 2), Total(4, 4))).fight
    assert need(hit).by_agreement
    assert advice(hit) == []
