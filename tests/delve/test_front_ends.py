"""The terminal and the browser take the same rulings, and show the same odds."""

import re
from contextlib import suppress

import pytest
from delving import Delvers, band, dungeon
from web_table import table_of

from rushlight.campaign.book import Book
from rushlight.cli.delve import commands
from rushlight.cli.delve.terminal_game import TerminalGame
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Refusal
from rushlight.dice.cups import SeededCup
from rushlight.web.screens.delve import playing


@pytest.fixture
def unseen():
    """The party has crept up on two goblins."""
    place = dungeon("outside-a", a={"residents": band(), "cover": True})
    return Delvers(place, solo=False).make("sneak", "a").decide("unaware").campaign


def typed(campaign, line):
    """The campaign after a line at the prompt."""
    with TerminalGame(Book.in_memory(campaign), Terminal(False), SeededCup(0), gm=True) as game:
        with suppress(Refusal):
            commands.obey(game, line)
        return game.campaign


@pytest.mark.parametrize(
    ("key", "value", "allowed"),
    [
        ("mood", 12, True),
        ("mood", -12, True),
        ("mood", 13, False),
        ("mood", -13, False),
        ("minutes", 1001, True),
        ("minutes", 100_001, False),
        ("damage", 1001, False),
    ],
)
def test_a_ruling_has_the_same_limits_in_both(unseen, tmp_path, key, value, allowed):
    after = typed(unseen, f"rule So. {key}={value}")
    with table_of(Book.in_memory(unseen), tmp_path) as table:
        page = table.page("/delve")
        situation = re.search(r'name="situation" value="(\w+)"', page)[1]
        table.post("/do/delve-rule", situation=situation, text="So.", **{key: value})
        assert table.campaign == after
    assert (after != unseen) == allowed
    low, high = re.search(rf'name="{key}" value="" min="(\S+)" max="(\d+)"', page).groups()
    assert (int(low) <= value <= int(high)) == allowed


def test_the_odds_before_a_fight_count_surprise_in_both(unseen, tmp_path, monkeypatch):
    fights = []

    async def odds_of(request, campaign, fight):
        fights.append(fight)

    monkeypatch.setattr(commands, "show_odds", lambda terminal, fight: fights.append(fight))
    monkeypatch.setattr(playing, "odds_of", odds_of)
    assert typed(unseen, "odds") == unseen
    with table_of(Book.in_memory(unseen), tmp_path) as table:
        table.page("/delve/odds")
    assert [[c.undetected for c in fight.side("party")] for fight in fights] == [[True, True]] * 2
