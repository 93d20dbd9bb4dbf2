"""Opening, replacing, backups and JSON: no file is ever lost."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from rushlight.campaign.book import AlreadyDone, Book, backups, export_json, import_json, restore
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core.errors import Refusal

START = OldSchoolCampaign(name="Keep")


def tell(book, text, **options):
    with book.act(**options) as act:
        act.change(name=text)
        act.tell(text)
    return act


@pytest.fixture
def path(tmp_path):
    with Book.create(tmp_path / "keep.rushlight", START) as book:
        tell(book, "One")
        return book.path


def name_in(path):
    with Book.open(path) as book:
        return book.campaign.name


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")


def scribble(path):
    content = path.read_bytes()
    path.write_bytes(content[:-8192] + b"\xff" * 8192)


HARMS = {
    "text": (lambda path: path.write_text("Dear diary " * 20), "not a Rushlight campaign"),
    "empty": (lambda path: path.write_text(""), "not a Rushlight campaign"),
    "foreign": (foreign, "not a Rushlight campaign"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Rushlight"),
    "cut": (lambda path: path.write_bytes(path.read_bytes()[:6000]), "is damaged"),
    "scribbled": (scribble, "is damaged"),
    "no table": (lambda path: sql(path, "DROP TABLE state"), "is damaged"),
    "no cover": (lambda path: sql(path, "DELETE FROM cover"), "is damaged"),
    "bad row": (
        lambda path: sql(path, "UPDATE state SET value = '[' WHERE field = 'towns'"),
        "is damaged",
    ),
}


@pytest.mark.parametrize(("harm", "message"), HARMS.values(), ids=HARMS)
def test_an_unreadable_file_is_left_alone_and_is_kept_when_restored_over(path, harm, message):
    harm(path)
    content, beside = path.read_bytes(), set(path.parent.iterdir())
    with pytest.raises(Refusal, match=message):
        Book.open(path)
    assert (path.read_bytes(), set(path.parent.iterdir())) == (content, beside)
    used = restore(path, force=message == "newer Rushlight")
    assert (name_in(path), used.effect) == ("One", "loses nothing")
    assert content in [file.read_bytes() for file in used.path.parent.iterdir()]


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(Refusal, match="There is no campaign file"):
        Book.open(tmp_path / "typo")
    with pytest.raises(Refusal, match="has no backups"):
        restore(tmp_path / "typo")
    with pytest.raises(Refusal, match="could not be written"):
        Book.create(tmp_path / "no" / "folder", START)
    assert not list(tmp_path.iterdir())


def test_only_force_replaces_a_campaign_and_the_old_one_can_be_restored(path):
    with pytest.raises(Refusal, match="exists already"):
        Book.create(path, START)
    with Book.open(path) as old:
        was = old.id
        with Book.create(path, MarpgCampaign(name="Other"), force=True) as new:
            assert (old.campaign, old.id, old.undoable) == (new.campaign, new.id, None)
            assert new.id != was
        (replaced,) = (backup for backup in backups(path) if backup.reason == "replaced")
        assert "another campaign" in restore(path, replaced).effect
        assert (old.campaign.name, old.id, old.revision) == ("One", was, 3)


def test_a_book_in_memory_can_be_saved(tmp_path):
    with Book.in_memory(START) as book:
        tell(book, "One")
        with pytest.raises(Refusal, match="no file"):
            book.back_up()
        book.save_as(tmp_path / "saved")
        with Book.open(tmp_path / "saved") as saved:
            assert export_json(saved) == export_json(book)


def test_restoring_keeps_tokens_and_reuses_no_id(path):
    with Book.open(path) as book:
        kept = book.back_up()
        tell(book, "Two", once="tap")
        assert restore(path, kept.name) == kept
        assert (book.campaign.name, book.revision) == ("One", 3)
        with pytest.raises(AlreadyDone):
            tell(book, "Two", once="tap")
        tell(book, "Three")
        assert [line.id for line in book.journal()] == [1, 3]
        restore(path, next(backup for backup in backups(path) if backup.reason == "replaced"))
        assert book.campaign.name == "Two"
    with pytest.raises(Refusal, match="There is no backup '9'"):
        restore(path, 9)


def test_an_open_book_follows_a_file_that_was_deleted_and_restored(path):
    with Book.open(path) as book:
        tell(book, "Two")
        path.unlink()
        with pytest.raises(Refusal, match="There is no campaign file"):
            tell(book, "Lost")
        restore(path)
        assert book.revision > 2
        tell(book, "Three")
    assert name_in(path) == "Three"


def test_restore_passes_over_a_damaged_backup(path):
    with Book.open(path) as book:
        scribble(book.back_up().path)
    with pytest.raises(Refusal, match="cannot be read"):
        restore(path, 1)
    assert restore(path).reason == "automatic"


def dated(backup, age, reason="automatic"):
    stamp = f"{datetime.now(UTC) - age:%Y-%m-%dT%H-%M-%S.%fZ}"
    return backup.with_name(f"{stamp}-{reason}.rushlight")


def test_only_automatic_backups_are_thinned(path):
    newest, oldest = backups(path)
    manual = oldest.path.rename(dated(oldest.path, timedelta(days=99), "manual"))
    for days in range(2, 30):
        dated(manual, timedelta(days=days)).write_bytes(manual.read_bytes())
    with Book.open(path) as book:
        tell(book, "Two")
    # Today's two, and the last of each of nine days before.
    assert [backup.reason for backup in backups(path)] == ["automatic"] * 11 + ["manual"]
    assert newest.path.exists()


def test_a_backup_from_the_future_does_not_pass_for_the_newest(path):
    oldest = backups(path)[-1].path
    oldest.rename(dated(oldest, timedelta(hours=-10)))
    path.write_text("")
    restore(path)
    assert name_in(path) == "One"


def test_a_failed_backup_is_a_notice_but_stops_a_replacement(tmp_path):
    path = tmp_path / "keep"
    Path(f"{path}.backups").write_text("in the way")
    with Book.create(path, START) as book:
        assert "No backup was made" in tell(book, "One").notices[0].text
    with pytest.raises(Refusal, match="could not be written"):
        Book.create(path, START, force=True)
    assert name_in(path) == "One"


@pytest.fixture
def exported(path):
    with Book.open(path) as book:
        tell(book, "Двa \u2028 'quoted'", secret=True)
        tell(book, "Three")
        book.undo()
        return export_json(book)


@pytest.mark.parametrize("layout", [str, lambda text: json.dumps(json.loads(text), indent=1)])
def test_json_carries_history_redo_and_the_journal(exported, tmp_path, layout):
    with import_json(layout(exported), "keep.json", tmp_path / "new") as book:
        assert export_json(book) == exported
        assert [line.is_public for line in book.journal()] == [True, False]
        assert book.redo() == "Three"
        for _ in range(3):
            book.undo()
        assert book.campaign == START


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: "[" * 100_000, "not JSON"),
        (lambda text: "[1]", "not a Rushlight campaign"),
        (lambda text: '{"name": "left-pad"}', "not a Rushlight campaign"),
        (lambda text: text.replace('"format": 2', '"format": 99'), "newer Rushlight"),
        (lambda text: text.replace('"before":"Keep"', '"before":7'), "changed after"),
    ],
)
def test_bad_json_is_refused_and_replaces_nothing(exported, path, edit, message):
    content = path.read_bytes()
    with pytest.raises(Refusal, match=f"keep.json .*{message}"):
        import_json(edit(exported), "keep.json", path, force=True)
    assert path.read_bytes() == content


def test_import_needs_force_to_replace(exported, path):
    with pytest.raises(Refusal, match="exists already"):
        import_json(exported, "keep.json", path)
