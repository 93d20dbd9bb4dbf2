"""Sneaking, watchers and surprise."""

from dataclasses import replace

import pytest
from table_play import dice, foe, hps, pc, plans, play, rolls, skirmish, waiting

from rushlight.core.errors import Refusal
from rushlight.oldschool import BESTIARY, Evenly, Ground, InOrder, Sharing, advance
from rushlight.oldschool.events import Noticed
from rushlight.oldschool.stealth import Hiding, giveaways, slip_past_in_the_open, undetected

STABS = ("backstabbing",)


def test_rules_4_20_only_undetected_backstabbers_roll_twice_and_only_once():
    sneak = pc(perks=STABS, undetected=True, weapon=None)
    fight = play(skirmish(sneak, pc("B", perks=STABS), pc("C", undetected=True), foe()), plans())
    assert dice(fight) == {"A": (4, 4), "B": (6,), "C": (6,), "X": (6,)}
    fight = play(fight, rolls(A=(3, 4), B=1, C=1, X=2), InOrder(), plans())
    assert (hps(fight)[3], dice(fight)["A"]) == (3, (4,))


def test_rule_16_no_backstab_out_of_reach():
    fight = skirmish(pc(perks=STABS, undetected=True), foe(), at="short")
    assert dice(play(fight, plans()))["A"] == (6,)


@pytest.mark.parametrize(
    ("hiding", "watcher", "searched", "signs"),
    [
        (Hiding(), "soldier", False, []),
        (Hiding(), "soldier", True, ["searched for"]),
        (Hiding("nothing", quiet=False), "soldier", False, ["seen", "heard"]),
        (Hiding("dark"), "soldier", False, []),
        (Hiding("dark"), "orc", False, ["seen"]),
        (Hiding("smoke"), "orc", False, []),
        (Hiding("smoke"), "hellhound", False, ["seen", "smelled"]),
        (Hiding(scent_masked=True), "hellhound", False, []),
    ],
)
def test_rule_19_hiding_against_senses(hiding, watcher, searched, signs):
    assert giveaways(hiding, BESTIARY[watcher].senses, searched=searched) == signs


def test_rule_19_it_takes_two_sneaks_to_surprise_a_lone_guard():
    assert [slip_past_in_the_open(sneaks, guards=1) for sneaks in (1, 2)] == [0, 1]


@pytest.mark.parametrize(("guard", "hidden"), [("wait", 6), ("watch", 1)])
def test_rule_19_a_watcher_does_not_roll_and_covers_five(guard, hidden):
    fight = replace(skirmish(*map(pc, "ABCDEF"), foe()), ground=Ground("short"))
    fight = play(fight, plans(X=guard, **dict.fromkeys("ABCDEF", "sneak")))
    assert (fight.round, sum(c.undetected for c in fight.combatants)) == (2, hidden)


@pytest.mark.parametrize(
    ("senses", "hiding", "friend", "signs"),
    [
        ((), Hiding(), "fight", None),
        ((), Hiding(), "wait", ("seen",)),
        (("dark",), Hiding("dark"), "fight", ("seen",)),
        (("dark",), Hiding("smoke"), "fight", None),
        (("scent",), Hiding(), "fight", ("smelled",)),
        (("scent",), Hiding(scent_masked=True), "fight", None),
    ],
)
def test_rule_19_a_sneak_in_melee_needs_a_friend_and_hiding(senses, hiding, friend, signs):
    fight = replace(skirmish(pc(), pc("B"), foe(senses=senses)), hiding=hiding)
    step = advance(fight, plans(A="sneak", B=friend, X="wait"))
    if friend == "fight":
        step = advance(advance(step.fight, rolls(B=1)).fight, InOrder())
    assert step.fight.named("A").undetected == (signs is None)
    assert [e.signs for e in step.events if isinstance(e, Noticed)] == ([signs] if signs else [])


def test_rule_19_nobody_sneaks_with_nothing_to_hide_behind():
    fight = replace(skirmish(pc(), foe()), hiding=Hiding("nothing"))
    with pytest.raises(Refusal, match="nothing to hide behind"):
        advance(fight, plans(A="sneak"))


@pytest.mark.parametrize(("at_door", "unseen"), [(True, 0), (False, 3)])
def test_rule_19_a_guard_at_a_door_sees_all_who_come_by_it(at_door, unseen):
    assert undetected(Hiding(), (), 4, 1, at_door=at_door)[0] == unseen


def test_rule_20_victims_roll_unless_asleep_or_down():
    victims = foe(), foe("Y", posture="asleep"), foe("Z", posture="down")
    assert list(dice(play(skirmish(pc(undetected=True), *victims), plans()))) == ["A", "X"]


def test_rule_20_the_surprisers_choose_the_order_for_one_round():
    fight = skirmish(pc(), pc("B", 2), foe(undetected=True))
    fight = play(fight, plans(), rolls(A=1, B=1, X=5))
    assert waiting(fight) == Sharing("party", 3, chooser="foes", by_agreement=False)
    with pytest.raises(Refusal, match="in order"):
        play(fight, Evenly())
    fight = play(fight, InOrder(("B",)), plans(), rolls(A=1, X=2))
    assert (hps(fight), waiting(fight).by_agreement) == ([9, 0, 10], True)


def test_rule_20_surprisers_who_lose_share_as_usual():
    fight = play(skirmish(pc(undetected=True), foe()), plans(), rolls(A=1, X=3))
    assert waiting(fight) == Sharing("party", 2, chooser="party", by_agreement=True)
