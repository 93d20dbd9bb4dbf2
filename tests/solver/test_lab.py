import multiprocessing

import numpy as np
import pytest
from support import FIGHTS

from rushlight import Refusal, load_fight, odds
from rushlight.core.errors import TooLarge
from rushlight.files.document import Document
from rushlight.solver.lab import damage_per_attack, sweep, variations

DUEL, GOBLINS = (Document.read(FIGHTS / f"{name}.toml") for name in ("duel", "goblins"))


@pytest.mark.parametrize(
    ("document", "text", "expected"),
    [
        (DUEL, "Critical", {"critical": ["capped", "uncapped", "piercing"]}),
        (DUEL, "rules.fumble", {"fumble": [False, True]}),
        (DUEL, "surprise", {"surprise": ["none", "party", "foes"]}),
        (DUEL, "Thief.defence", {"Thief.defence": ["never", "parry", "dodge", "best"]}),
        (DUEL, "Thief.body = 7..5, 2", {"Thief.body": [7, 6, 5, 2]}),
        (DUEL, "Thief.weapon=knife,long sword", {"Thief.weapon": ["knife", "long sword"]}),
        (GOBLINS, "split", {"split": ["careful", "even", "order", "best"]}),
        (GOBLINS, "range", {"range": ["melee", "short", "long"]}),
        (GOBLINS, "dice=any,[4,6]", {"dice": ["any", [4, 6]]}),
        (GOBLINS, "Scout.weapon_bonus=-1..1", {"Scout.weapon_bonus": [-1, 0, 1]}),
    ],
)
def test_what_a_variation_stands_for(document, text, expected):
    assert variations(document, [text]) == expected


def test_each_row_is_the_odds_of_its_own_fight():
    trials = sweep(GOBLINS, {"Goblin.count": [2, 3], "split": ["even", "order"]}, {"Scout.hp": 4})
    assert [tuple(t.set.values()) for t in trials] == [
        (2, "even"),
        (2, "order"),
        (3, "even"),
        (3, "order"),
    ]
    for trial in trials:
        assert trial.odds == odds(load_fight(FIGHTS / "goblins.toml", {"Scout.hp": 4, **trial.set}))


def test_workers_give_the_same_rows_in_the_same_order():
    varied, told = {"Goblin.count": [4, 1, 2]}, []
    pooled = sweep(GOBLINS, varied, workers=2, progress=told.append)
    alone = sweep(GOBLINS, varied)
    assert [t.odds.party for t in pooled] == pytest.approx([t.odds.party for t in alone])
    assert told == pytest.approx([1 / 3, 2 / 3, 1])


def test_an_interrupted_sweep_leaves_no_workers():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(DUEL, {"Thief.body": range(4, 60)}, workers=2, progress=interrupt)
    assert multiprocessing.active_children() == []


def test_a_bad_value_is_refused_before_anything_is_solved():
    told = []
    with pytest.raises(Refusal, match=r"Thief\.body=0"):
        sweep(DUEL, {"Thief.body": [5, 0]}, progress=told.append)
    assert told == []


def test_too_many_combinations_are_refused():
    with pytest.raises(TooLarge, match="1,600 combinations"):
        sweep(GOBLINS, {"Scout.hp": range(1, 41), "Veteran.hp": range(1, 41)})


def test_one_row_that_is_too_large_does_not_lose_the_rest():
    horde = Document.read(FIGHTS / "horde.toml")
    even, best = sweep(horde, {"split": ["even", "best"]})
    assert even.odds.method == "exact"
    assert best.odds is None
    assert "careful" in best.refused


def test_the_sample_agrees_with_the_exact_length_and_pd_spares_the_armour():
    worn, spared = sweep(DUEL, {"soak": ["armour", "pd"]}, courses=True)
    for trial in (worn, spared):
        assert np.mean(trial.course.lengths) == pytest.approx(trial.odds.rounds, rel=0.03)
    assert len(worn.course.armour_gone["Thief"]) > 0
    assert len(spared.course.armour_gone["Thief"]) == 0


def test_damage_per_attack_matches_a_count_of_every_roll():
    # The Thief: target 11 and DP 7, against AR 6.
    rolls = [a + b for a in range(1, 11) for b in range(1, 11)]
    blows = [min(11 if roll == 2 else 11 - roll, 7) for roll in rolls if roll <= 11]
    dealt = damage_per_attack(load_fight(FIGHTS / "duel.toml"))["Thief"]
    assert dealt.to_armour == pytest.approx(sum(min(blow, 6) for blow in blows) / 100)
    assert dealt.to_hp == pytest.approx(sum(max(blow - 6, 0) for blow in blows) / 100)
