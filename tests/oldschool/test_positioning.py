"""Goals, escapes, arrivals and regrouping."""

import pytest
from table_play import dice, foe, hps, pc, plans, play, rolls, skirmish

from rushlight.core.errors import Refusal
from rushlight.core.sides import Ending, Surrender
from rushlight.oldschool import Arrival, Evenly, Goal, Hold, InOrder, Regroup


@pytest.mark.parametrize(
    ("goal", "runner_hp", "rolled", "fled"),
    [
        (None, 10, 3, True),
        (None, 1, 3, False),
        ("pursue", 10, 3, False),
        ("pursue", 10, 2, True),
        ("pursue", 10, 1, True),
        ("block", 10, 3, True),
    ],
)
def test_rule_12_who_gets_away(goal, runner_hp, rolled, fled):
    fight = skirmish(pc(hp=runner_hp), pc("B"), foe())
    fight = play(fight, plans(foes=goal, A="run"), rolls(B=2, X=rolled))
    fight = play(fight, InOrder()) if rolled != 2 else fight
    assert (fight.round, fight.named("A").fled) == (2, fled)


def test_rule_12_a_side_that_runs_is_hurt_and_gone():
    fight = play(skirmish(pc(), foe()), plans(A="run"), rolls(X=4), Evenly())
    assert (hps(fight), fight.ending) == ([6, 10], Ending("fled", "party"))


@pytest.mark.parametrize(
    ("at", "goal", "hold", "then"),
    [
        ("long", "close", None, "short"),
        ("short", "close", None, "melee"),
        ("short", "open", None, "long"),
        ("long", "open", None, "long"),
        ("short", Goal(text="take the stairs"), None, "short"),
        ("short", "close", Hold("foes", block=True), "short"),
        ("short", "close", Hold("party", block=True), "melee"),
    ],
)
def test_rule_13_the_winner_moves_one_band_unless_blocked(at, goal, hold, then):
    fight = play(skirmish(pc(), foe(), at=at, hold=hold), plans(goal, "open"), rolls(A=2, X=1))
    assert fight.ground.range == then


def test_rule_13_a_cap_holds_until_the_other_side_wins_a_goal():
    fight = skirmish(pc(), foe(), foe("Y"))
    fight = play(fight, plans(Goal("cap", cap=1)), rolls(A=3, X=1, Y=1), InOrder())
    assert list(dice(play(fight, plans()))) == ["A", "X"]
    assert list(dice(play(fight, plans(X="wait")))) == ["A", "Y"]
    fight = play(fight, plans(), rolls(A=1, X=2), Evenly())
    fight = play(fight, plans(foes=Goal(text="push in")))
    assert list(dice(fight)) == ["A", "X"]
    assert list(dice(play(fight, rolls(A=1, X=2), Evenly(), plans()))) == ["A", "X", "Y"]


def test_rule_13_a_block_stops_runners_from_the_next_round():
    fight = play(skirmish(pc(), foe(), at="long"), plans(foes="block"), rolls(A=1, X=2))
    fight = play(fight, plans(A="run"), rolls(X=1))
    assert (fight.round, fight.named("A").fled) == (3, False)


@pytest.mark.parametrize(
    ("effect", "cap"), [("cap", None), ("cap", 0), ("close", 2), ("close", 0), ("none", -1)]
)
def test_rule_13_only_a_cap_has_a_number(effect, cap):
    with pytest.raises(Refusal, match="cap"):
        Goal(effect, cap=cap)


def test_rule_13_regrouping_makes_an_ally_of_a_foe():
    fight = play(skirmish(pc(), foe(), foe("Y")), Regroup(("Y",)))
    assert [(c.name, c.ally) for c in fight.side("party")] == [("A", False), ("Y", True)]
    with pytest.raises(Refusal, match="nobody standing"):
        play(fight, Regroup(("X",)))


@pytest.mark.parametrize("gone", [pc("B", fled=True), pc("B", hp=0)])
def test_rule_13_those_who_are_out_cannot_change_sides(gone):
    with pytest.raises(Refusal, match="not in the fight"):
        play(skirmish(pc(), gone, foe()), Regroup(("B",)))


def test_an_arrival_joins_under_a_name_of_its_own():
    fight = play(skirmish(pc(), foe()), Arrival((foe(power=3), pc("B"))), plans())
    assert dice(fight) == {"A": (6,), "B": (6,), "X": (6,), "X 1": (3,)}


def test_a_latecomer_is_unhurt_and_keeps_the_fight_going():
    fight = skirmish(pc(), foe(hp=1), foe("Y", arrives_in=1))
    fight = play(fight, plans(), rolls(A=6, X=1), InOrder(), plans())
    assert (hps(fight), list(dice(fight))) == ([10, 0, 10], ["A", "Y"])


def test_surrender_ends_the_fight():
    fight = play(skirmish(pc(), foe()), Surrender("foes"))
    assert (fight.ending, fight.rounds_played) == (Ending("surrendered", "foes"), 0)
