"""The clash, armour and the three ways to share damage."""

import pytest
from table_play import foe, hps, pc, plans, play, rolls, skirmish

from rushlight.core.errors import Refusal
from rushlight.core.sides import Ending
from rushlight.oldschool import Agreed, Evenly, InOrder


def beaten(damage, *party, **switches):
    """The party, with this much damage to share."""
    fight = skirmish(*party, foe(power=50), **switches)
    return play(fight, plans(**{member.name: "wait" for member in party}), rolls(X=damage))


def test_rule_7_the_difference_is_damage():
    fight = play(skirmish(pc(), pc("B"), foe()), plans(), rolls(A=4), rolls(B=5, X=2), InOrder())
    assert hps(fight) == [10, 10, 3]


def test_rule_7_nothing_comes_of_a_round_without_fighters():
    fight = play(skirmish(pc(), foe()), plans(party="open", A="wait", X="wait"))
    assert (fight.round, hps(fight), fight.ground.range) == (2, [10, 10], "melee")


def test_rule_8_a_tie_hurts_everyone_and_gains_no_goal():
    fight = skirmish(pc(), pc("B", armour="none"), foe(armour=3))
    fight = play(fight, plans(party="open", B="wait"), rolls(A=3, X=3))
    assert (hps(fight), fight.ground.range) == ([9, 8, 9], "melee")


def test_rule_8_both_sides_can_fall():
    assert play(skirmish(pc(hp=1), foe(hp=1)), plans(), rolls(A=3, X=3)).ending == Ending("both")


@pytest.mark.parametrize(
    ("armour", "perk", "share", "hp"),
    [
        ("poor", "", 3, 7),
        ("poor", "tough", 3, 7),
        ("none", "", 3, 6),
        ("none", "tough", 3, 7),
        (2, "", 5, 7),
        (2, "", 2, 9),
        (2, "", 1, 9),
        ("poor", "", 30, 0),
    ],
)
def test_rule_9_what_a_share_costs(armour, perk, share, hp):
    assert hps(play(beaten(share, pc(armour=armour, perks=(perk,))), Evenly()))[0] == hp


@pytest.mark.parametrize(
    ("hp", "armour", "lethal"),
    [(3, "poor", 3), (3, "none", 2), (2, "none", 1), (1, "none", 1), (3, 2, 5), (1, 2, 1)],
)
def test_rule_10_the_rest_passes_on_after_the_lethal_share(hp, armour, lethal):
    fight = beaten(8, pc(hp=hp, armour=armour), pc("B"), pc("C", armour="none"))
    assert hps(play(fight, InOrder())) == [0, 10 - (8 - lethal), 10, 10]


@pytest.mark.parametrize("split", [Evenly(), Agreed({"X": 1, "Y": 1}), InOrder(("A",))])
def test_rule_10_foes_take_damage_only_in_order(split):
    fight = play(skirmish(pc(), foe(), foe("Y")), plans(), rolls(A=4, X=1, Y=1))
    with pytest.raises(Refusal):
        play(fight, split)


@pytest.mark.parametrize(
    ("overkill", "damage", "split", "left"),
    [
        ("carries", 5, Evenly(), [0, 3]),
        ("carries", 1, Evenly(), [1, 5]),
        ("carries", 5, InOrder(), [0, 3]),
        ("carries", 5, InOrder(("B",)), [2, 1]),
        ("carries", 5, Agreed({"A": 1, "B": 4}), [1, 2]),
        ("carries", 20, Agreed({"A": 2, "B": 6}), [0, 0]),
        ("lost", 20, Agreed({"A": 20}), [0, 6]),
    ],
)
def test_rule_11_splits(overkill, damage, split, left):
    fight = beaten(damage, pc(hp=2), pc("B", 6), pc("Fallen", 1), overkill=overkill)
    fight = fight.having(pc("Fallen", 0))
    assert hps(play(fight, split))[:2] == left


@pytest.mark.parametrize(
    ("overkill", "shares", "why"),
    [
        ("carries", {"A": 5}, "falls at 2"),
        ("carries", {"A": 1, "B": 3}, "add up to 5"),
        ("lost", {"A": 6}, "add up to 5"),
        ("lost", {"A": 6, "B": -1}, "at least 0"),
        ("lost", {"X": 5}, "not standing among"),
    ],
)
def test_rule_11_refuses_an_unlawful_agreement(overkill, shares, why):
    with pytest.raises(Refusal, match=why):
        play(beaten(5, pc(hp=2), pc("B", 6), overkill=overkill), Agreed(shares))


def test_rule_11_an_ally_takes_at_least_an_even_share():
    fight = beaten(5, pc(), pc("B", ally=True))
    assert hps(play(fight, Agreed({"A": 2, "B": 3})))[:2] == [8, 7]
    assert hps(play(fight, Agreed({"B": 5})))[:2] == [10, 5]
    with pytest.raises(Refusal, match="at least 3"):
        play(fight, Agreed({"A": 3, "B": 2}))
