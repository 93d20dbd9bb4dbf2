"""The game's own worked example, roll for roll."""

from dataclasses import replace

from table_play import dice, hps, pc, plans, play, rolls, skirmish, waiting

from rushlight.oldschool import BESTIARY, Evenly, InOrder, Sharing


def test_two_adventurers_meet_three_goblins():
    goblins = [replace(BESTIARY["goblin"], name=name) for name in "XYZ"]
    fight = play(skirmish(pc("A", 3, 2), pc("B", 3, 6), *goblins), plans())
    assert dice(fight) == {"A": (2,), "B": (6,), "X": (3,), "Y": (3,), "Z": (3,)}

    fight = play(fight, rolls(X=3, Y=2, Z=2, A=1, B=4))
    assert waiting(fight) == Sharing("party", 2, chooser="party", by_agreement=True)
    fight = play(fight, Evenly())
    assert hps(fight) == [2, 2, 3, 3, 3]

    fight = play(fight, plans(), rolls(X=1, Y=2, Z=1, A=1, B=6))
    assert waiting(fight) == Sharing("foes", 3, chooser="foes", by_agreement=False)
    fight = play(fight, InOrder(("Y",)))
    assert hps(fight) == [2, 2, 3, 0, 3]
    assert (fight.rounds_played, fight.ending) == (2, None)
