"""No code reads a sentence that Rushlight wrote: reworded, the game plays and shows the same."""

from dataclasses import asdict

import pytest
from delving import Delvers, band, dungeon
from seating import gm
from web_table import table_of

from bench.soak import generated
from rushlight.campaign import encounter, foes, party
from rushlight.campaign.act import Act, Notice
from rushlight.cli.campaign.context import prompted
from rushlight.core.errors import Refusal
from rushlight.delve import moves, party_view
from rushlight.delve.playtest import playtest
from rushlight.delve.scene import Scene
from rushlight.dice.cups import SeededCup
from rushlight.web.demo import demo_book
from rushlight.web.screens.delve.menu import menu_of


def backwards(text):
    return text and text[::-1]


def reword(monkeypatch):
    """Every entry, notice, refusal, move, way and question comes out backwards."""

    def wrap(owner, name, *places):
        original = getattr(owner, name)

        def reworded(*given, **options):
            given = [backwards(each) if n in places else each for n, each in enumerate(given)]
            return original(*given, **options)

        monkeypatch.setattr(owner, name, reworded, raising=False)

    wrap(Act, "confide", 1, 2)
    wrap(Notice, "__init__", 1)
    wrap(Refusal, "__init__", 1)
    wrap(moves.Move, "__new__", 3)
    wrap(party_view.Exit, "__init__", 2)
    wrap(Scene, "ask", 2)
    wrap(Scene, "note", 2)


@pytest.mark.parametrize("bot", ["cautious", "bold"])
@pytest.mark.parametrize("seed", range(4))
def test_a_playtest_gives_the_same_figures(monkeypatch, bot, seed):
    start = generated(seed)
    usual = asdict(playtest(start.dungeons[0], start, runs=3, bot=bot, seed=seed))
    reword(monkeypatch)
    assert asdict(playtest(start.dungeons[0], start, runs=3, bot=bot, seed=seed)) == usual


def evening(game, numbers, folder):
    """A fight with a hidden foe and a hidden friend, as the players read it."""
    lurker = {"name": "Lurker"} | ({"body": 6} if game == "marpg" else {"hp": 9, "power": 6})
    with table_of(demo_book(game), folder) as table:
        friend = table.campaign.party[-1].name
        gm(table, encounter.join, [*foes.muster(table.campaign, lurker), friend], hidden=True)
        gm(table, encounter.arrange, "numbers_shown", numbers)
        gm(table, party.hurt, friend, 1)
        since = table.state.book.journal()[-1].id
        with table.state.book.act(SeededCup(3)) as act:
            encounter.proceed(act, 2)
        lines = [line for line in table.state.book.journal(public=True) if line.id >= since]
        return friend, [line.text for line in lines]


@pytest.mark.parametrize("numbers", [False, True])
@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_players_see_the_same_entries(monkeypatch, tmp_path, game, numbers):
    friend, usual = evening(game, numbers, tmp_path / "usual")
    assert len(usual) > 4
    assert not [text for text in usual if "Lurker" in text or friend in text]
    reword(monkeypatch)
    assert list(map(backwards, evening(game, numbers, tmp_path / "reworded")[1])) == usual


def test_the_menu_sorts_the_moves_the_same(monkeypatch):
    def sorted_moves():
        place = dungeon("outside-a a-b a-c", a={"residents": band("Beasts"), "cover": True})
        menu = menu_of(Delvers(place).make("sneak").outlook)
        return [[(word, move.key) for word, move in buttons] for _, buttons in menu.ways]

    usual = sorted_moves()
    assert [len(buttons) for buttons in usual] == [1, 2, 2]
    reword(monkeypatch)
    assert sorted_moves() == usual


def test_a_hint_follows_from_what_a_notice_concerns():
    campaign = Delvers(dungeon("outside-a")).campaign
    notice = Notice("Anything at all.", "spell", campaign.sheet("Bo").id)
    assert prompted(notice, campaign) == "Anything at all. Type: rushlight character learn Bo SPELL"
