"""Files as an earlier release wrote them. If these fail, mend the code: never remake the files.

Each is an evening of the tutorial, left in mid-round with one action undone.
"""

import shutil

import pytest
from campaign_play import in_hand
from support import DATA

from rushlight.campaign import encounter
from rushlight.campaign.book import Book
from rushlight.core.money import Coins, Rates
from rushlight.dice.cups import SeededCup

both_games = pytest.mark.parametrize("game", ["oldschool", "marpg"])


@pytest.fixture
def book(game, tmp_path):
    with Book.open(shutil.copy(DATA / "campaigns" / f"format-1-{game}.rushlight", tmp_path)) as old:
        yield old


@pytest.mark.parametrize("game", ["oldschool"])
def test_the_barrow_opens_as_it_was_left(book):
    campaign = book.campaign
    aino, edda = campaign.characters
    assert (campaign.name, campaign.rates) == ("The Barrow", Rates(silver=10, gold=50))
    assert (aino.build.power, aino.health.hp, aino.xp, in_hand(aino)) == (6, 4, 1, "axe")
    assert (edda.purse.adventure, edda.school.source) == (Coins(gold=12), "shadow")
    assert campaign.encounter.fight.stage not in ("declare", "roll")
    assert campaign.encounter.fight.named("Edda").doing.kind == "run"
    secret = "The goblins have smeared their spears."
    assert secret in [line.text for line in book.journal()]
    assert secret not in [line.text for line in book.journal(public=True)]
    assert book.redo() == "Aino takes 2 damage: 4 → 2 hp."
    assert book.campaign.sheet("Aino").health.hp == 2


@pytest.mark.parametrize("game", ["marpg"])
def test_the_marches_open_as_they_were_left(book):
    campaign = book.campaign
    assert (campaign.name, campaign.switches.soak) == ("The Marches", "armour")
    assert [(c.name, c.hp, c.ap) for c in campaign.encounter.fight.combatants] == [
        ("Tracker", 24, 46),
        ("Bandit 1", 17, 21),
        ("Bandit 2", 20, 24),
    ]
    ranks = {each.skill.name: each.ranks for each in campaign.sheet("Tracker").skills}
    assert ranks == {"swords": 4, "tracking": 4}
    book.redo()
    assert book.campaign.switches.soak == "pd"


@both_games
def test_it_undoes_to_the_start_and_redoes(book):
    journal, states = book.journal(), []
    while book.undoable:
        states.append(book.campaign)
        book.undo()
    assert len(states) > 10
    assert (book.campaign.characters, book.campaign.encounter, book.journal()) == ((), None, [])
    for state in reversed(states):
        book.redo()
        assert book.campaign == state
    assert book.journal() == journal


@both_games
def test_it_plays_on(book):
    left = book.campaign
    assert left.fighting
    with book.act(SeededCup(1)) as act:
        encounter.proceed(act, encounter.MOST_ROUNDS_AT_ONCE)
    with Book.open(book.path) as again:
        assert again.campaign.encounter.fight.ending
        assert again.redoable is None
        again.undo()
        assert again.campaign == left
