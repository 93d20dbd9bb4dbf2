"""The dice of one fighter, range and lost weapons."""

from dataclasses import replace

import pytest
from table_play import dice, foe, hps, pc, plans, play, rolls, skirmish

from rushlight.core.errors import Refusal
from rushlight.oldschool import BESTIARY, InOrder, Weapon, is_stalemate
from rushlight.oldschool.gear import KNIFE

SWORD, FINE = Weapon("sword"), Weapon("fine sword", bonus=3)
JAVELIN, BOW = Weapon("javelin", "thrown"), Weapon("bow", "ranged")


@pytest.mark.parametrize(
    ("weapon", "perk", "at", "action", "die"),
    [
        (SWORD, "", "melee", "fight", 6),
        (FINE, "", "melee", "fight", 9),
        (None, "", "melee", "fight", 4),
        (None, "brawler", "melee", "fight", 6),
        (KNIFE, "", "melee", "fight", 4),
        (KNIFE, "brawler", "melee", "fight", 6),
        (JAVELIN, "", "melee", "fight", 6),
        (JAVELIN, "archer", "short", "fight", 6),
        (BOW, "", "long", "fight", 6),
        (BOW, "archer", "long", "fight", 8),
        (BOW, "archer", "short", "fight", 8),
        (BOW, "archer", "melee", "fight", 4),
        (BOW, "brawler", "melee", "fight", 4),
        (SWORD, "archer", "short", "hurl", 4),
        (SWORD, "brawler", "short", "hurl", 4),
        (FINE, "", "short", "hurl", 7),
        (FINE, "", "short", "fight", 6),
        (None, "", "long", "fight", 6),
    ],
)
def test_rules_3_5_16_modifiers(weapon, perk, at, action, die):
    fight = skirmish(pc(weapon=weapon, perks=(perk,)), foe(), at=at)
    assert dice(play(fight, plans(A=action)))["A"] == (die,)


@pytest.mark.parametrize(("power", "bonus", "die"), [(1, 0, 1), (2, 0, 1), (1, 3, 2), (9, 0, 7)])
def test_rule_1_floors_once_after_every_modifier(power, bonus, die):
    fight = skirmish(pc(power=power, weapon=replace(BOW, bonus=bonus)), foe())
    assert dice(play(fight, plans()))["A"] == (die,)


@pytest.mark.parametrize(
    ("power", "weapon", "die"),
    [(7, SWORD, 6), (8, SWORD, 8), (30, SWORD, 20), (3, SWORD, 1), (7, FINE, 8), (7, None, 4)],
)
def test_rule_2_takes_the_largest_die_on_the_table(power, weapon, die):
    fight = skirmish(pc(power=power, weapon=weapon), foe(), dice=(20, 4, 8, 6))
    assert dice(play(fight, plans()))["A"] == (die,)


@pytest.mark.parametrize(
    ("weapon", "action", "at", "hp", "kept"),
    [
        (None, "fight", "melee", 8, False),
        (None, "fight", "short", 10, False),
        (SWORD, "fight", "melee", 8, True),
        (SWORD, "fight", "short", 10, True),
        (SWORD, "hurl", "short", 8, False),
        (JAVELIN, "fight", "melee", 8, False),
        (JAVELIN, "fight", "short", 8, True),
        (JAVELIN, "fight", "long", 10, True),
        (BOW, "fight", "melee", 8, False),
        (BOW, "fight", "short", 8, True),
        (BOW, "fight", "long", 8, True),
    ],
)
def test_rules_15_17_reach_and_loss(weapon, action, at, hp, kept):
    fight = play(skirmish(pc(weapon=weapon), foe(), at=at), plans(A=action), rolls(A=3, X=1))
    fight = play(fight, InOrder()) if hp < 10 else fight
    assert (fight.round, hps(fight), bool(fight.named("A").weapon)) == (2, [10, hp], kept)


@pytest.mark.parametrize(("weapon", "at"), [(SWORD, "long"), (BOW, "short"), (None, "short")])
def test_rule_15_only_a_melee_weapon_is_hurled_and_not_far(weapon, at):
    with pytest.raises(Refusal, match="hurl"):
        play(skirmish(pc(weapon=weapon), foe(), at=at), plans(A="hurl"))


@pytest.mark.parametrize(("archer", "runner", "hp"), [(2, 6, 8), (5, 1, 7)])
def test_rule_16_damage_is_capped_by_those_in_reach(archer, runner, hp):
    fight = skirmish(pc(weapon=BOW), pc("B"), foe(), at="long")
    assert hps(play(fight, plans(), rolls(A=archer, B=runner, X=3), InOrder()))[2] == hp


@pytest.mark.parametrize(("weapon", "left"), [(BOW, [10, 9]), (SWORD, [10, 10])])
def test_rule_16_a_tie_hurts_only_within_reach(weapon, left):
    fight = skirmish(pc(weapon=weapon), foe(), at="long")
    assert hps(play(fight, plans(), rolls(A=2, X=2))) == left


def test_rule_17_the_weapon_is_lost_only_if_used():
    fight = skirmish(pc(weapon=JAVELIN), pc("B", weapon=JAVELIN), foe())
    fight = play(fight, plans(B="wait"), rolls(A=1, X=1), plans())
    assert dice(fight) == {"A": (4,), "B": (6,), "X": (6,)}


def test_rule_17_closing_to_melee_does_not_cost_that_round_s_weapon():
    fight = skirmish(pc(weapon=BOW), foe(), at="short")
    fight = play(fight, plans(foes="close"), rolls(A=1, X=2))
    assert (fight.ground.range, fight.named("A").weapon) == ("melee", BOW)


@pytest.mark.parametrize(
    ("power", "at", "stuck"), [(1, "long", True), (2, "long", False), (1, "melee", False)]
)
def test_endless_harmless_ties_are_a_stalemate(power, at, stuck):
    assert is_stalemate(skirmish(pc(power=power), foe(power=1), at=at)) is stuck


@pytest.mark.parametrize(
    ("kind", "hp", "die", "senses"),
    [
        ("goblin", 3, 3, set()),
        ("orc", 5, 6, {"dark"}),
        ("hellhound", 10, 6, {"dark", "smoke", "scent"}),
        ("soldier", 5, 4, set()),
    ],
)
def test_rule_32_foes_are_armed_and_take_no_extra_damage(kind, hp, die, senses):
    fight = play(skirmish(pc(), replace(BESTIARY[kind], name="X")), plans())
    assert (dice(fight)["X"], set(BESTIARY[kind].senses)) == ((die,), senses)
    assert hps(play(fight, rolls(A=3, X=1), InOrder())) == [10, hp - 2]
