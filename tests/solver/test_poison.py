"""The chance that a win leaves someone open to poison, against play at the table."""

from dataclasses import replace

import pytest
from support import fight_of

from rushlight import odds, series
from rushlight.dice.cups import SeededCup
from rushlight.render.fights import beside_the_odds
from rushlight.solver.solve import next_fight, play, quick_odds, settled

HERO = '[[party]]\nname = "Hero"\nhp = 9\npower = 8\n'
SPIDER = '[[foes]]\nname = "Spider"\nhp = 1\npower = 3\npoison = true\n'
OGRE = '[[foes]]\nname = "Ogre"\nhp = 7\npower = 4\n'
BOLT = 'spells = [{ name = "Bolt", damage = "1" }]\norders = "cast Bolt"\n'
PLAYS = 1_000


def at_the_table(fights):
    cup, exposed, first = SeededCup(1), 0, settled(fights[0])
    for _ in range(PLAYS):
        end = play(first, cup)
        for fight in fights[1:]:
            if (left := end.named("Hero")).hp:
                hero = replace(first.named("Hero"), hp=left.hp, maybe_poisoned=left.maybe_poisoned)
                end = play(next_fight([hero], first, fight), cup)
        exposed += bool(end.standing("party")) and end.named("Hero").maybe_poisoned
    return pytest.approx(exposed / PLAYS, abs=0.045)


@pytest.mark.parametrize(
    "text",
    [
        HERO + SPIDER + OGRE,
        HERO + OGRE + SPIDER,
        HERO + SPIDER + OGRE + BOLT,
        HERO + OGRE + SPIDER + "arrives = 2\n",
        'split = "best"\n' + HERO + SPIDER + OGRE,
    ],
)
def test_only_wounds_taken_while_a_poisoner_stands_are_counted(text):
    fight = fight_of(text)
    found, played = odds(fight), at_the_table([replace(fight, split="careful")])
    assert (found.method, found.poisoned["Hero"]) == ("exact", played)
    assert quick_odds(fight).poisoned["Hero"] == played


@pytest.mark.parametrize("foes", [(SPIDER, OGRE), (OGRE, SPIDER), (SPIDER, SPIDER)])
def test_a_series_counts_only_the_wounds_of_its_poisoners(foes):
    fights = [fight_of(HERO + each) for each in foes]
    found = series(fights)
    assert (found.method, found.poisoned["Hero"]) == ("exact", at_the_table(fights))


@pytest.mark.parametrize(("more", "simulated"), [("", False), (OGRE, True)])
def test_poison_is_said_to_be_simulated_only_among_foes_who_have_none(more, simulated):
    fight = fight_of(HERO + SPIDER + more)
    said = beside_the_odds([fight], odds(fight))
    assert any("poison are simulated" in line for line in said) == simulated
