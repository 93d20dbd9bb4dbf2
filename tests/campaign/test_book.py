"""Actions, undo and the journal."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from rushlight.campaign.book import AlreadyDone, Book, export_json
from rushlight.campaign.marpg.state import Item, MarpgCampaign, Sheet
from rushlight.core.errors import Refusal

AINO = Sheet(name="Aino", body=6, items=(Item(name="rope"), Item(name="鍵"), Item(name="lamp")))
START = MarpgCampaign(name="Keep", characters=(AINO,))


@pytest.fixture
def book(tmp_path):
    with Book.create(tmp_path / "a keep?#%20.rushlight", START) as book:
        yield book


def wait(book, text="Time passes.", **options):
    with book.act(**options) as act:
        act.change(minute=act.campaign.minute + 1)
        act.tell(text)


def texts(book, **options):
    return [line.text for line in book.journal(**options)]


def sql(book, statement):
    with closing(sqlite3.connect(book.path)) as db, db:
        return db.execute(statement).fetchall()


def test_between_actions_a_copy_of_the_file_is_the_whole_campaign(book, tmp_path):
    wait(book)
    (tmp_path / "copy").write_bytes(book.path.read_bytes())
    with Book.open(tmp_path / "copy") as other:
        assert (other.id, other.campaign) == (book.id, replace(START, minute=481))
        assert other.undo() == "Time passes."
        assert other.campaign == START


def test_undo_and_redo_say_what_they_did_and_a_new_action_ends_redo(book):
    wait(book, "One.")
    with book.act() as act:
        act.label = "the second"
        act.tell("Two.")
    assert [book.undo(), book.undo(), book.redo()] == ["the second", "One.", "One."]
    assert (book.undoable, book.redoable, texts(book)) == ("One.", "the second", ["One."])
    wait(book, "Three.")
    assert (book.redoable, book.revision) == (None, 6)
    assert [(line.id, line.text) for line in book.journal()] == [(1, "One."), (3, "Three.")]


@pytest.mark.parametrize("way", ["undo", "redo"])
def test_there_may_be_nothing_to_undo_or_redo(book, way):
    with pytest.raises(Refusal, match=f"nothing to {way}"):
        getattr(book, way)()
    assert (book.undoable, book.redoable, book.revision) == (None, None, 0)


def test_an_exception_changes_nothing_and_spends_no_token(book):
    def slip():
        with book.act(once="t") as act:
            act.change(minute=0)
            act.tell("Never.")
            raise KeyError

    with pytest.raises(KeyError):
        slip()
    assert (book.campaign, book.journal(), book.revision) == (START, [], 0)
    wait(book, once="t")


def test_an_act_that_does_nothing_leaves_redo_alone(book):
    wait(book)
    book.undo()
    with book.act() as act:
        act.put(replace(AINO))
    assert (book.undoable, book.redoable, book.revision) == (None, "Time passes.", 2)


def test_a_value_past_its_limit_is_refused_by_name(book):
    message = "Aino > wounds is 5000, and the most is 1,000"
    with pytest.raises(Refusal, match=message), book.act() as act:
        act.put(replace(AINO, wounds=5000))
    assert book.campaign == START


@pytest.mark.parametrize("do", [lambda a: a.tell("\udcff"), lambda a: a.change(name="\udcff")])
def test_bytes_that_are_not_text_are_refused(book, do):
    with pytest.raises(Refusal, match="cannot be saved"), book.act() as act:
        do(act)
    assert book.revision == 0


def test_a_token_holds_across_undo_and_reopening(book):
    wait(book, once="tap")
    wait(book)
    book.undo(revision=(seen := book.revision))
    with Book.open(book.path) as other:
        with pytest.raises(Refusal, match="happened since"):
            other.undo(revision=seen)
        other.undo()
        with pytest.raises(AlreadyDone):
            wait(other, once="tap")
    assert book.campaign == START


def test_a_book_sees_what_another_wrote_and_otherwise_keeps_its_campaign(book):
    assert book.campaign is book.campaign
    before = book.campaign
    with Book.open(book.path) as other:
        wait(other)
    assert (book.campaign.minute, book.revision) == (481, 1)
    assert book.campaign.switches is before.switches


def test_threads_share_a_book(book):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (wait(book), book.journal(last=1)), range(40)))
    assert (book.campaign.minute, len(book.journal())) == (520, 40)


def test_players_read_only_their_wording_of_what_is_public(book):
    with book.act() as act:
        act.tell("Open.")
        act.confide("The orc has 2 hp.", "The orc reels.")
        act.confide("A trap.")
    wait(book, "Secret.", secret=True)
    assert texts(book, public=True) == ["Open.", "The orc reels."]
    assert texts(book, public=True, last=1) == ["The orc reels."]
    assert texts(book, last=2, before=4) == ["The orc has 2 hp.", "A trap."]
    assert texts(book, last=0) == []
    with book.act() as act:
        act.change(shown={1: False, 2: True, 3: True})
    assert texts(book, public=True) == ["The orc reels.", "A trap."]
    assert [line.is_public for line in book.journal()] == [False, True, True, False]
    book.undo()
    assert texts(book, public=True) == ["Open.", "The orc reels."]


def test_history_holds_only_the_difference(book):
    with book.act() as act:
        act.put(replace(AINO, wounds=2, items=AINO.items[::2]))
    removed, wounded = json.loads(export_json(book))["history"][0]["changes"]
    assert (removed["path"], removed["before"]["name"]) == (["characters", 0, "items", 1], "鍵")
    assert wounded == {"path": ["characters", 0, "wounds"], "before": 0, "after": 2}


def test_undo_crosses_fields_that_an_older_file_lacks(book):
    sql(book, "DELETE FROM state WHERE field = 'minute'")
    sql(
        book,
        "UPDATE state SET value = json_remove(value, '$[0].wounds') WHERE field = 'characters'",
    )
    older = sql(book, "SELECT * FROM state ORDER BY field")
    with book.act() as act:
        act.change(minute=500)
        act.put(replace(AINO, wounds=1))
    later = book.campaign
    book.undo()
    assert (book.campaign, sql(book, "SELECT * FROM state ORDER BY field")) == (START, older)
    book.redo()
    assert book.campaign == later != START


def test_a_history_that_does_not_fit_is_refused(book):
    wait(book)
    sql(book, "UPDATE state SET value = '7' WHERE field = 'minute'")
    with pytest.raises(Refusal, match="is damaged: its history does not fit"):
        book.undo()
    assert book.campaign.minute == 7
