"""Turns, defences, damage and traps."""

import pytest
from table_play import hps, play, swordsman, waiting

from rushlight.core.errors import Refusal
from rushlight.core.sides import Ending, Surrender
from rushlight.marpg import (
    Arrival,
    Attack,
    Defend,
    Fight,
    Flee,
    Modifier,
    Pass,
    Proceed,
    Spring,
    Switches,
    Turn,
    is_stalemate,
    trap,
)

A, B = swordsman("A", "party"), swordsman("B", "party")
X, Y = swordsman("X", "foes"), swordsman("Y", "foes")
TAKE = Defend("take")


def duel(victim=X, **switches):
    return Fight((A, victim), Switches(**switches))


def turns(fight, count):
    names = []
    for _ in range(count):
        names.append(waiting(fight).name)
        fight = play(fight, Pass())
    return "".join(names)


def test_rule_7_the_fallen_are_out_at_once():
    fight = play(Fight((A, swordsman("X", "foes", wounds=19), Y)), Attack("X"), 4, TAKE)
    assert (hps(fight), turns(fight, 3)) == ([20, 0, 20], "YAY")
    with pytest.raises(Refusal, match="not in the fight"):
        play(fight, Pass(), Attack("X"))


def test_rule_7_the_last_to_fall_ends_the_fight():
    fight = play(duel(swordsman("X", "foes", body=1)), Attack("X"), 4, TAKE)
    assert (fight.ending, fight.rounds_played, waiting(fight)) == (Ending("party"), 1, None)


@pytest.mark.parametrize(("first", "order"), [((), "ABXYA"), (("Y", "B"), "YBAXY")])
def test_rule_8_order(first, order):
    assert turns(Fight((A, B, X, Y), first=first), 5) == order


def test_rule_8_an_arrival_costs_nobody_a_turn():
    assert turns(play(duel(), Pass(), Arrival((B,))), 4) == "XBAX"


def test_rule_8_surprise_takes_away_the_first_turn_and_any_defence():
    fight = play(duel(swordsman("X", "foes", surprised=True)), Attack("X"), 4)
    assert (hps(fight), fight.round, turns(fight, 2)) == ([20, 15], 2, "AX")
    assert waiting(play(fight, Attack("X"), 4)).options == ("take", "parry", "dodge")


def test_rule_8_a_surprised_party_lets_the_foes_begin():
    fight = Fight((swordsman("A", "party", surprised=True), X))
    assert turns(play(fight, Proceed()), 3) == "XAX"


@pytest.mark.parametrize(
    ("attack", "defence", "roll", "hp"),
    [
        (6, "parry", 6, 20),
        (6, "parry", 7, 17),
        (6, "parry", 15, 17),
        (8, "dodge", 4, 20),
        (8, "dodge", 5, 19),
        (2, "parry", 2, 20),
        (3, "dodge", 2, 14),
    ],
)
@pytest.mark.parametrize("early", [False, True])
def test_rule_9_a_defence_must_match_the_quality(attack, defence, roll, hp, early):
    before = [Attack("X", defence=defence), attack]
    answers = before if early else [Attack("X"), attack, Defend(defence)]
    assert hps(play(duel(), *answers, roll)) == [20, hp]


def test_rules_5_9_bare_hands_brawl_and_cannot_parry():
    fight = duel(swordsman("X", "foes", weapon=None))
    with pytest.raises(Refusal, match="cannot parry"):
        play(fight, Attack("X"), 4, Defend("parry"))
    assert waiting(play(fight, Pass(), Attack("A"), 6)) == Turn("A")
    assert hps(play(fight, Pass(), Attack("A"), 2, TAKE)) == [18, 20]


@pytest.mark.parametrize(
    ("cost", "defence", "options", "up"),
    [
        ("next-attack", "parry", None, "A"),
        ("next-attack", "dodge", None, "A"),
        ("parry-only", "parry", ("take", "dodge"), "A"),
        ("parry-only", "dodge", ("take", "parry", "dodge"), "X"),
        ("free", "parry", ("take", "parry", "dodge"), "X"),
        ("free", "dodge", ("take", "parry", "dodge"), "X"),
    ],
)
@pytest.mark.parametrize("roll", [3, 20])
def test_rule_10_what_a_defence_costs(cost, defence, options, up, roll):
    fight = Fight((A, B, X), Switches(defence_cost=cost))
    fight = play(fight, Attack("X"), 8, Defend(defence), roll, Attack("X"), 8)
    assert getattr(waiting(fight), "options", None) == options
    assert waiting(play(fight, TAKE) if options else fight) == Turn(up)


def test_rule_10_defending_against_a_miss_is_free():
    assert waiting(play(duel(), Attack("X", defence="parry"), 15, 3)) == Turn("X")


@pytest.mark.parametrize(
    ("damage", "critical", "bonus", "roll", "hp", "ap"),
    [
        ("quality", "capped", 0, 9, 20, 24),
        ("quality", "capped", 0, 4, 18, 21),
        ("quality", "uncapped", 5, 3, 16, 21),
        ("weapon", "capped", 0, 9, 16, 21),
        ("quality", "capped", 0, 2, 16, 21),
        ("quality", "uncapped", 0, 2, 14, 21),
        ("weapon", "uncapped", -5, 2, 16, 21),
        ("quality", "piercing", 0, 2, 11, 24),
        ("weapon", "piercing", -5, 2, 13, 24),
        ("quality", "piercing", 0, 3, 17, 21),
    ],
)
def test_rules_11_12_damage_and_criticals(damage, critical, bonus, roll, hp, ap):
    fight = duel(swordsman("X", "foes", armour="leather"), damage=damage, critical=critical)
    victim = play(fight, Attack("X", (Modifier("ground", bonus),)), roll, TAKE).named("X")
    assert (victim.hp, victim.ap) == (hp, ap)


@pytest.mark.parametrize(
    ("soak", "new", "last_point", "worn_out"),
    [
        ("armour", (17, 21), (15, 0), (14, 0)),
        ("armour-all", (20, 18), (15, 0), (14, 0)),
        ("pd", (18, 24), (18, 1), (17, 0)),
        ("pd-to-armour", (18, 20), (18, 0), (17, 0)),
        ("pd-then-armour", (20, 22), (19, 0), (17, 0)),
    ],
)
def test_rules_6_13_a_blow_of_6_on_leather(soak, new, last_point, worn_out):
    for wear, expected in [(0, new), (23, last_point), (24, worn_out)]:
        fight = duel(swordsman("X", "foes", armour="leather", wear=wear), soak=soak)
        victim = play(fight, Attack("X"), 3, TAKE).named("X")
        assert (victim.hp, victim.ap) == expected


@pytest.mark.parametrize(("fumble", "hp"), [(False, 16), (True, 20)])
def test_rule_2_a_fumbled_attack_misses(fumble, hp):
    fight = duel(swordsman("X", "foes", surprised=True), fumble=fumble)
    assert hps(play(fight, Attack("X", (Modifier("helpless", 15),)), 20))[1] == hp


def test_rule_14_an_unnoticed_trap_just_strikes_and_takes_no_turn():
    fight = play(duel(), Spring(trap("pit", "A", target=12, dp=4)), 5)
    assert (hps(fight), waiting(fight)) == ([16, 20], Turn("A"))


def test_rule_14_a_noticed_trap_can_be_dodged_but_not_parried():
    fight = Fight((A, X), traps=(trap("pit", "A", target=12, dp=4, noticed=True),))
    fight = play(fight, Proceed(), 10)
    assert waiting(fight).options == ("take", "dodge")
    assert hps(play(fight, Defend("dodge"), 3)) == [20, 20]


@pytest.mark.parametrize(
    ("answer", "ending"),
    [(Flee(), Ending("fled", "party")), (Surrender("foes"), Ending("surrendered", "foes"))],
)
def test_giving_way_ends_the_fight_and_is_no_stalemate(answer, ending):
    fight = play(duel(), answer)
    assert (fight.ending, is_stalemate(fight)) == (ending, False)


@pytest.mark.parametrize(
    ("switches", "stuck"),
    [
        ({"soak": "pd"}, True),
        ({"soak": "pd", "critical": "uncapped"}, False),
        ({"soak": "armour"}, False),
    ],
)
def test_fists_that_cannot_beat_pd_are_a_stalemate(switches, stuck):
    boxers = tuple(swordsman(side, side, weapon=None) for side in ("party", "foes"))
    assert is_stalemate(Fight(boxers, Switches(**switches))) is stuck
