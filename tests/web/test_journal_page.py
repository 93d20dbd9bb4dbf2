"""The journal's page, its downloads, and the backups."""

import re

import pytest
from web_table import SCRIPTED, table_of

from rushlight.campaign import rulings
from rushlight.campaign.book import Book, backups
from rushlight.core.games import GAMES


@pytest.fixture
def table(tmp_path):
    book = Book.create(
        tmp_path / "keep.rushlight", GAMES["oldschool"].campaign_rules.Campaign(name="Keep")
    )
    with table_of(book, tmp_path) as table:
        yield table


def test_the_pages_hold_every_entry_once(table):
    assert "Nothing has happened yet" in table.page("/journal")
    with table.state.book.act() as act:
        for n in range(320):
            rulings.note(act, f"mark {n}.")
    pages = [table.page(f"/journal?page={page}") for page in (3, 2, 1)]
    assert re.findall(r"mark (\d+)\.</span>", "".join(pages)) == list(map(str, range(320)))
    assert ["Earlier" in page for page in pages] == [False, True, True]
    assert "mark 0.</span>" in table.page("/journal?page=99")
    assert re.findall(r"mark (\d+)\.</span>", table.page("/journal?find=MARK+7.")) == ["7"]


def test_a_secret_reaches_the_players_download_only_while_shown(table):
    table.do("note", text="The abbot lies", secret=1)
    entry, players = table.state.book.journal()[-1].id, "/journal/markdown?public=1"
    assert "abbot" in table.page("/journal/markdown")
    assert "abbot" not in table.page(players)
    table.do("journal-publish", show=entry)
    assert "abbot" in table.page(players)
    table.do("journal-publish", hide=entry)
    assert "abbot" not in table.page(players)


def test_a_backup_and_an_export_each_bring_the_campaign_back(table):
    table.post("/journal/backup")
    backup = backups(table.state.book.path)[0].name
    table.do("journal-retitle", name="Marsh")
    file = {"file": ("marsh.json", table.page("/journal/export"))}
    assert backup in table.page("/journal")
    assert table.post("/journal/restore", backup="none").status_code == 400
    table.post("/journal/restore", backup=backup)
    assert table.campaign.name == "Keep"
    bad = table.gm.post("/journal/import", files={"file": ("a.json", "{")}, headers=SCRIPTED)
    assert (bad.status_code, table.campaign.name) == (400, "Keep")
    table.gm.post("/journal/import", files=file, headers=SCRIPTED)
    assert table.campaign.name == "Marsh"


def test_dice_have_no_button_unless_it_is_asked_for(table):
    with table.state.book.act() as act:
        act.confide("The abbot lies.")
        act.confide("The reaction is 7.", kind="detail")
    assert table.page("/journal").count('name="show"') == 1
    assert table.page("/journal?every=1").count('name="show"') == 2
