"""Checks, opposition and derived values."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from table_play import swordsman

from rushlight.marpg import SKILLS, Character, Modifier, Skill, Switches, Weapon, chance_of, check
from rushlight.marpg.checks import attempt


@pytest.mark.parametrize(
    ("target", "roll", "fumble", "success", "quality"),
    [
        (9, 4, False, True, 5),
        (9, 9, False, True, 0),
        (9, 10, False, False, 1),
        (11, 2, False, True, 11),
        (1, 2, False, True, 1),
        (-3, 2, False, True, 0),
        (22, 20, False, True, 2),
        (22, 20, True, False, 1),
        (9, 20, True, False, 11),
    ],
)
def test_rules_1_2_success_and_quality(target, roll, fumble, success, quality):
    made = check(target, roll, Switches(fumble=fumble))
    assert (made.success, made.quality, made.critical) == (success, quality, roll == 2)


@pytest.mark.parametrize(
    ("target", "fumble", "percent"),
    [(-5, False, 1), (9, False, 36), (11, False, 55), (20, False, 100), (25, True, 99)],
)
def test_rules_1_2_chances(target, fumble, percent):
    assert chance_of(target, Switches(fumble=fumble)) == Fraction(percent, 100)


@pytest.mark.parametrize(
    ("opposed", "target"), [(None, 9), ((8, 5), 6), ((8, 12), 13), ((8, 2), 1)]
)
def test_rule_3_opposition_joins_the_modifiers(opposed, target):
    weather = Modifier("rain", -2), Modifier("snow", 3)
    assert attempt(8, weather, 7, opposed).check.target == target


def test_rule_3_opposed_chance_matches_a_count_of_all_four_dice():
    totals = [a + b for a, b in product(range(1, 11), repeat=2)]
    targets = [9 - (8 if theirs == 2 else 8 - theirs) for theirs in totals]
    wins = sum(ours == 2 or ours <= target for ours, target in product(totals, targets))
    assert chance_of(9, against=8) == Fraction(wins, 10_000)


def test_rule_4_each_skill_has_its_characteristic():
    prayer = Skill("prayer", "soul")
    sage = Character("A", "party", 3, 6, 7, skills=((SKILLS["tracking"], 2), (prayer, 4)))
    skills = [*(SKILLS[name] for name in ("swords", "knives", "brawling", "tracking")), prayer]
    assert [sage.target(skill) for skill in skills] == [3, 3, 3, 8, 11]


@pytest.mark.parametrize(
    ("body", "weapon", "armour", "hp", "pd", "dp", "ap"),
    [
        (5, None, None, 20, 3, 2, 0),
        (4, "knife", None, 16, 2, 6, 0),
        (2, "short sword", "leather", 8, 3, 6, 24),
        (3, "long sword", "chain mail", 12, 5, 5, 48),
        (8, "long sword", "chain mail", 32, 7, 8, 48),
    ],
)
def test_rule_5_derived_values(body, weapon, armour, hp, pd, dp, ap):
    c = swordsman("A", "party", body, weapon=weapon, armour=armour)
    assert (c.hp, c.pd, c.dp, c.ap) == (hp, pd, dp, ap)


def test_rule_5_dp_stops_at_0():
    maul = Weapon("maul", SKILLS["brawling"], stw=9, dp=3)
    assert Character("A", "party", 1, weapon=maul).dp == 0


def test_rule_6_worn_out_armour_counts_for_nothing():
    mailed = swordsman("A", "party", armour="chain mail")
    worn = [replace(mailed, wear=wear) for wear in (47, 48)]
    assert [(c.ar, c.pd) for c in worn] == [(6, 6), (0, 3)]
