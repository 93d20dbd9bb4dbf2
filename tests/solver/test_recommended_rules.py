"""What docs/open-questions.md claims of the brisk rules, on a few of its duels."""

import random
from statistics import fmean

from bench import rulesets
from rushlight.marpg.switches import PRESETS

BRISK = PRESETS["brisk"]


def test_most_duels_last_6_to_12_rounds():
    rounds = rulesets.lengths(BRISK, rulesets.pairs(30, seed=3))
    assert fmean(6 <= each <= 12 for each in rounds) > 0.75


def test_skill_weapon_armour_and_pd_each_matter():
    edges = rulesets.edges(BRISK, random.Random(3).sample(rulesets.SPREAD, 6))
    assert all(0.52 < fmean(wins) < 0.85 for wins in edges.values()), edges


def test_parrying_is_sometimes_right():
    found = [rulesets.parrying(BRISK, *pair) for pair in rulesets.pairs(3, seed=3)]
    assert fmean(each.best - max(each.never, each.always) for each in found) > 0.005
