"""Actions, undo and the journal."""

import json
import random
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
        "UPDATE state SET value = json_remove(value, '$.wounds') WHERE field = 'characters'",
    )
    older = sql(book, "SELECT * FROM state ORDER BY field, place")
    with book.act() as act:
        act.put(replace(AINO))
    assert book.revision == 0
    with book.act() as act:
        act.change(minute=500)
        act.put(replace(AINO, wounds=1))
    later = book.campaign
    book.undo()
    assert (book.campaign, sql(book, "SELECT * FROM state ORDER BY field, place")) == (START, older)
    book.redo()
    assert book.campaign == later != START


def test_a_history_that_does_not_fit_is_refused(book):
    wait(book)
    sql(book, "UPDATE state SET value = '7' WHERE field = 'minute'")
    with pytest.raises(Refusal, match="is damaged: its history does not fit"):
        book.undo()
    assert book.campaign.minute == 7


def crowded(count):
    sheets = tuple(replace(AINO, id=f"#{n}", name=f"Aino {n}") for n in range(count))
    drafts = {f"Cave {n}": f"Cave {n}, a room.\n" * 500 for n in range(count)}
    return replace(START, characters=sheets, drafts=drafts)


def test_only_what_changed_is_written_and_read_again(tmp_path):
    def work(count):
        with Book.create(tmp_path / str(count), crowded(count)) as book:
            before, statements = book.campaign, []
            with book.reading() as db:
                db.set_trace_callback(statements.append)
            with book.act() as act:
                act.put(replace(before.characters[1], wounds=1))
                act.change(drafts={**before.drafts, "Cave 1": before.drafts["Cave 1"] + "A pit."})
            book.undo(), book.redo(), wait(book)
            assert book.campaign.characters[0] is before.characters[0]
            assert book.campaign.drafts["Cave 0"] is before.drafts["Cave 0"]
            assert not [each for each in statements if "value FROM state" in each]
            return db.total_changes

    assert work(2) == work(30)


def test_small_edits_to_a_long_draft_add_little_to_the_file(book):
    text = "".join(f"room {number} is dark\n" for number in range(7000))
    sizes = []
    for number in range(21):
        text = text.replace(f"room {number * 300} is dark", "a lit room")
        with book.act() as act:
            act.change(drafts={"Cave": text})
        sizes.append(book.path.stat().st_size)
    assert sizes[-1] - sizes[0] <= 8192


def test_any_rearranging_reopens_and_undoes_as_it_was(tmp_path):
    rng = random.Random(1)

    def stirred(items, new):
        items = [item for item in items if rng.random() < 0.8]
        for item in rng.sample(new, rng.randrange(len(new) + 1)):
            items.insert(rng.randint(0, len(items)), item)
        return rng.sample(items, len(items)) if rng.random() < 0.2 else items

    def seen(campaign):
        return campaign, list(campaign.drafts), list(campaign.shown)

    with Book.in_memory(crowded(3)) as book:
        states = [seen(book.campaign)]
        for n in range(80):
            with book.act() as act:
                now, sheets = act.campaign, [AINO, replace(AINO, name=f"New {n}")]
                wanted = replace(
                    now,
                    characters=tuple(stirred(now.characters, sheets)),
                    drafts=dict(stirred(now.drafts.items(), [(str(n % 7), "x" * n)])),
                    shown=dict(stirred(now.shown.items(), [(n % 5, n % 2 == 0)])),
                    minute=n,
                )
                act.campaign = wanted
            assert book.campaign == wanted
            states.append(seen(book.campaign))
        book.save_as(tmp_path / "saved")
        with Book.open(tmp_path / "saved") as saved:
            assert seen(saved.campaign) == states[-1]
        for state in reversed(states[:-1]):
            book.undo()
            assert seen(book.campaign) == state
        for state in states[1:]:
            book.redo()
            assert seen(book.campaign) == state


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM state WHERE field = 'characters' AND place = 1",
        "UPDATE state SET key = 'Cave 0' WHERE field = 'drafts'",
        "UPDATE state SET key = NULL WHERE field = 'drafts' AND place = 2",
    ],
)
def test_rows_that_are_not_a_whole_field_are_damage(tmp_path, harm):
    with Book.create(tmp_path / "keep", crowded(3)) as book:
        sql(book, harm)
        with pytest.raises(Refusal, match="is damaged"):
            wait(book)
