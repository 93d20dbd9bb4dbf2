"""The game's own worked example, roll for roll."""

from table_play import play, swordsman, waiting

from rushlight.marpg import Attack, Defend, Fight, Turn


def state(fight):
    return [(c.hp, c.ap) for c in fight.combatants]


def test_the_tracker_catches_the_thief():
    tracker = swordsman("Tracker", "party", 5, 4, "long sword", "chain mail")
    thief = swordsman("Thief", "foes", 5, 6, "short sword", "leather")
    assert [(c.hp, c.pd, c.dp) for c in (tracker, thief)] == [(20, 6, 7), (20, 4, 7)]

    fight = play(Fight((tracker, thief)), Attack("Thief"), 4, Defend("take"))
    fight = play(fight, Attack("Tracker"), 7, Defend("take"))
    assert state(fight) == [(20, 44), (18, 21)]

    fight = play(fight, Attack("Thief"), 8, Defend("parry"), 3)
    assert (fight.round, waiting(fight)) == (3, Turn("Tracker"))

    fight = play(fight, Attack("Thief", defence="dodge"), 10, 6)
    fight = play(fight, Attack("Tracker"), 2, Defend("take"))
    assert (state(fight), fight.rounds_played) == ([(19, 38), (18, 21)], 3)
