"""Work that a table waits for is kept short, and longer work tells how far it has come."""

import pytest
from support import fight_of

from rushlight import load_fight, odds
from rushlight.files.document import Document
from rushlight.files.examples import example
from rushlight.solver import budget
from rushlight.solver.balance import balance, muster
from rushlight.solver.solve import quick_odds, settled

EMBER = 'spells = ["strength", {name = "Ember", damage = "2d6", targets = 2}]\nspares = ["bow"]\n'


def coven(side, size):
    """No two are alike."""
    return "".join(
        f'[[{side}]]\nname = "{side} {chr(65 + n)}"\n'
        f"hp = {3 + n % 4}\npower = {3 + n // 4}\n{EMBER}"
        for n in range(size)
    )


def test_a_crowd_of_casters_is_given_orders_to_cast_for_a_few_seconds_work(monkeypatch):
    spent, spend = [], budget.Budget.spend

    def counted(self, work):
        spend(self, work)
        spent.append(work)

    monkeypatch.setattr(budget.Budget, "spend", counted)
    orders = settled(fight_of(coven("party", 12) + coven("foes", 12))).orders
    casters = [name for name in orders if any("cast Ember" in order for order in orders[name])]
    assert {name.split()[0] for name in casters} == {"party", "foes"}
    assert sum(spent) < 300e6


def test_a_spell_that_decides_a_battle_is_cast_though_its_first_use_is_too_close_to_call():
    fight = fight_of("""
    party = [
        {name = "Pike", hp = 5, power = 4, count = 23},
        {name = "Witch", hp = 5, power = 2, spells = [
            {name = "Might", effect = "buff", power = 4, targets = 3},
        ]},
    ]
    foes = [{kind = "orc", count = 25}]
    """)
    assert settled(fight).orders == {"Witch": ["cast Might if friends > 0"]}


def test_the_party_answers_the_foes_plan_however_long_that_took_to_find():
    """Against foes who only fight, the party wins anyhow, so its first plan tells little."""
    fight = fight_of("""
    range = "long"
    party = [
        {name = "Axe", hp = 4, power = 8},
        {name = "Monk", hp = 6, power = 2, armour = 2, spares = ["bow"], spells = ["strength"]},
        {name = "Scout", hp = 4, power = 4, spares = ["bow"], arrives = 2},
    ]
    [[foes]]
    name = "Page"
    hp = 2
    power = 3
    [[foes]]
    name = "Mage"
    hp = 5
    power = 4
    spells = [{name = "Bolt", damage = "2d6"}, "strength"]
    [[foes]]
    name = "Hag"
    hp = 6
    power = 2
    armour = 2
    spells = [{name = "Hex", effect = "curse", power = 2}, {name = "Bolt", damage = "2d6"}]
    """)
    assert settled(fight).orders["Scout"][0] == "draw bow if not melee"
    assert odds(fight).party == pytest.approx(0.109, abs=0.001)  # 0.005 under its first plan


def test_a_thief_who_sneaks_does_not_keep_the_witch_from_her_plan():
    party = f'[[party]]\nname = "Witch"\nhp = 4\npower = 2\n{EMBER}'
    party += '[[party]]\nname = "Guard"\nhp = 9\npower = 8\n'
    party += '[[party]]\nname = "Thief"\nhp = 4\npower = 4\norders = ["sneak if not undetected"]\n'
    orders = settled(fight_of(party + '[[foes]]\nkind = "orc"\ncount = 3\n')).orders
    assert orders["Thief"] == ["sneak if not undetected"]
    assert orders["Witch"][0].startswith("cast Ember")


@pytest.mark.parametrize("name", ["goblins", "four-orcs", "ambush", "duel"])
def test_the_quick_odds_of_a_small_fight_are_the_exact_ones(name):
    assert quick_odds(fight := load_fight(example(name))) == odds(fight)


@pytest.mark.parametrize("name", ["horde", "skirmish"])
def test_the_quick_odds_of_a_larger_fight_say_how_rough_they_are(name):
    rough = quick_odds(fight := load_fight(example(name)))
    low, high = rough.intervals["party"]
    full = odds(fight)
    assert (rough.method, rough.fights < full.fights) == ("simulated", True)
    assert rough.party == pytest.approx(full.party, abs=high - low)


def test_a_balance_moves_on_even_while_the_party_always_wins():
    told = []
    balance(
        muster(Document.read(example("war-band")), "Orc"),
        up_to=None,
        chance=0.99,
        progress=told.append,
    )
    assert told == sorted(told)
    assert 0 < told[1] < told[-1] < 1
