"""Actions other than fighting, and spells."""

import pytest
from table_play import dice, foe, hps, pc, plans, play, rolls, skirmish

from rushlight.core.errors import Refusal
from rushlight.oldschool import STRENGTH, Action, Agreed, InOrder, Spell, Weapon

AXE, LOG = Weapon("axe", bonus=1), Weapon("log", ready=False)
SPELLS = (
    STRENGTH,
    Spell("Bolt", "damage", damage="d4"),
    Spell("Hex", "curse", power=3),
    Spell("Gust", "open"),
    Spell("Rite", ritual=True),
)


def cast(spell, *targets):
    return Action("cast", spell, targets)


def topple(damage, *targets, **more):
    return Action("other", "topple a statue", targets, damage, **more)


def unopposed(fight, **actions):
    """A round in which nobody fights."""
    return play(fight, plans(**{c.name: "wait" for c in fight.standing()} | actions))


def test_rule_6_the_fallen_do_not_act():
    fight = skirmish(pc(hp=1), pc("B"), foe())
    fight = play(fight, plans(A=topple("3", "X")), rolls(B=1, X=2), InOrder())
    assert (fight.round, hps(fight)) == (2, [0, 10, 10])


def test_rule_6_actions_come_before_escapes():
    fight = unopposed(skirmish(pc(), foe(hp=3)), A=topple("3", "X"), X="run")
    assert fight.ending.result == "party"


@pytest.mark.parametrize(("armour", "hp"), [("poor", 5), ("none", 4), (2, 7), (9, 9)])
def test_rule_9_armour_counts_once_on_the_round_s_total(armour, hp):
    fight = skirmish(pc(), pc("B"), foe(armour=armour))
    fight = play(fight, plans(B=topple("d4+1", "X")), rolls(A=3, X=1), InOrder(), rolls(B=2))
    assert hps(fight)[2] == hp


@pytest.mark.parametrize(
    ("traits", "steps", "die"),
    [
        ({"posture": "asleep"}, ["wake", "get up"], 6),
        ({"posture": "down"}, ["get up"], 6),
        ({"weapon": LOG}, [], 4),
        ({"weapon": LOG}, ["prepare"], 6),
        ({"weapon": None, "spares": (AXE,)}, [Action("draw", "AXE")], 7),
        ({"weapon": None, "spares": (LOG,)}, [Action("draw", "log"), "prepare"], 6),
    ],
)
def test_rule_14_getting_ready_takes_a_round_a_step(traits, steps, die):
    fight = skirmish(pc(**traits), foe())
    for step in steps:
        fight = unopposed(fight, A=step)
    assert dice(play(fight, plans(A="fight")))["A"] == (die,)


def test_rule_14_fast_draw_changes_weapon_and_still_fights():
    fight = skirmish(pc(spares=(AXE,), perks=("fast draw",)), foe())
    assert dice(play(fight, plans(A=Action(fast_draw="axe"))))["A"] == (7,)


def test_rule_14_a_given_weapon_changes_hands():
    fight = skirmish(pc(weapon=AXE), pc("B", weapon=None), foe())
    fight = play(unopposed(fight, A=Action("give", "axe", ("B",))), plans())
    assert dice(fight) == {"A": (4,), "B": (7,), "X": (6,)}


@pytest.mark.parametrize(
    ("traits", "action", "why"),
    [
        ({"posture": "asleep"}, "get up", "wake first"),
        ({"posture": "down"}, "fight", "get up first"),
        ({"posture": "down"}, "run", "get up first"),
        ({}, "wake", "awake already"),
        ({}, "prepare", "nothing that needs"),
        ({}, Action("draw", "axe"), "Unknown spare"),
        ({"spares": (AXE,)}, Action(fast_draw="axe"), "lacks Fast draw"),
        ({"spares": (AXE,)}, Action("draw", "axe", ("X",), "d6"), "free-form"),
        ({}, Action("give", "rope"), "one person"),
        ({}, topple("d6"), "who takes"),
        ({}, cast("Strength"), "Unknown spell"),
        ({"spells": SPELLS}, cast("Rite"), "ritual"),
        ({"spells": SPELLS}, cast("Bolt"), "Name whom"),
        ({"spells": SPELLS}, cast("Bolt", "A", "X"), "at most"),
    ],
)
def test_rules_14_21_refuse_what_cannot_be_done(traits, action, why):
    with pytest.raises(Refusal, match=why):
        play(skirmish(pc(**traits), foe()), plans(A=action))


def test_rule_21_strength_lasts_and_does_not_stack():
    fight = skirmish(pc(spells=SPELLS), foe(), at="long")
    for _ in range(2):
        fight = unopposed(unopposed(fight, A=cast("Strength")))
        assert dice(play(fight, plans()))["A"] == (8,)


@pytest.mark.parametrize(("bearer", "die"), [("A", 6), ("B", 8)])
def test_rule_21_a_wound_spoils_the_spell(bearer, die):
    fight = play(skirmish(pc(spells=SPELLS), pc("B"), foe()), plans(A=cast("Strength", "B")))
    assert dice(fight) == {"B": (6,), "X": (6,)}
    assert dice(play(fight, rolls(B=1, X=2), Agreed({bearer: 1}), plans()))["B"] == (die,)


@pytest.mark.parametrize(
    ("task", "hp"),
    [(cast("Bolt", "X"), 10), (topple("2", "X", concentrates=True), 10), (topple("2", "X"), 8)],
)
def test_rule_21_free_form_damage_spoils_only_concentration(task, hp):
    fight = unopposed(skirmish(pc(spells=SPELLS), foe()), A=task, X=topple("1", "A"))
    assert (fight.round, hps(fight)) == (2, [9, hp])


def test_rule_21_spells_of_the_gm_s_own():
    fight = skirmish(pc(spells=SPELLS), foe())
    assert hps(play(unopposed(fight, A=cast("Bolt", "X")), rolls(A=3))) == [10, 7]
    assert dice(play(unopposed(fight, A=cast("Hex", "X")), plans()))["X"] == (3,)
    assert unopposed(fight, A=cast("Gust")).ground.range == "short"
