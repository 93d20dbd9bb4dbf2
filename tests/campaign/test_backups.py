"""A campaign always has a backup of its own, and restoring says what it costs."""

import random
import shutil
import sqlite3
import stat
import sys
import threading
from contextlib import closing
from datetime import timedelta
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest
from support import DATA

from rushlight.campaign.book import Book, backup_files, backups, database, export_json, restore
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core.errors import Refusal
from rushlight.files.saving import save


def tell(book, *texts):
    for text in texts:
        with book.act() as act:
            act.change(name=text)
            act.tell(text)


def played(path, *texts):
    with Book.create(path, OldSchoolCampaign(name="New")) as book:
        tell(book, *texts)
    return path


def told(path):
    with Book.open(path) as book:
        return [line.text for line in book.journal()]


@pytest.fixture
def path(tmp_path):
    return played(tmp_path / "keep.rushlight", "One")


def test_a_campaign_has_a_backup_from_its_making_or_its_first_opening(tmp_path, path):
    with Book.create(tmp_path / "new", OldSchoolCampaign(name="New")):
        assert len(backups(tmp_path / "new")) == 1
    with Book.open(shutil.copy(path, tmp_path / "copy")):
        assert len(backups(tmp_path / "copy")) == 1


def test_restoring_says_how_many_actions_are_lost(path):
    with Book.open(path) as book:
        tell(book, "Two", "Three")
        path.write_bytes(path.read_bytes()[:5000])
    assert restore(path).effect == "loses the last 2 actions"
    assert told(path) == ["One"]


def test_an_open_campaign_is_backed_up_once_a_minute_has_passed(path, monkeypatch):
    with Book.open(path) as book:
        tell(book, "Two")
        book.back_up_if_due()
        assert "last action" in book.backups()[0].effect
        monkeypatch.setattr(backup_files, "EVERY", timedelta(0))
        book.back_up_if_due()
        assert book.backups()[0].effect == "loses nothing"


def test_play_goes_on_while_a_backup_is_written_and_closing_copies_the_rest(path, monkeypatch):
    disk, back_up = threading.Event(), backup_files.back_up

    def slowly(*arguments):
        assert disk.wait(20)
        return back_up(*arguments)

    monkeypatch.setattr(backup_files, "back_up", slowly)
    monkeypatch.setattr(backup_files, "EVERY", timedelta(0))
    with Book.open(path) as book:
        tell(book, "Two", "Three")
        assert "last 2 actions" in backups(path)[0].effect
        disk.set()
    newest, before, *_ = backups(path)
    assert newest.effect == "loses nothing"
    assert "last action" in before.effect


def test_a_backup_that_fails_behind_play_is_told_of_and_tried_again(path, monkeypatch):
    folder = backup_files.folder(path)
    with Book.open(path) as book:
        shutil.rmtree(folder)
        folder.write_text("in the way")
        tell(book, "Two")
        with monkeypatch.context() as patch:
            patch.setattr(backup_files, "EVERY", timedelta(0))
            book.back_up_if_due()
        assert book.backups() == []
        with book.act() as act:
            pass
        assert "No backup was made" in act.notices[0].text
        folder.unlink()
    assert backups(path)[0].effect == "loses nothing"


def test_a_file_that_is_deleted_while_open_loses_nothing(path):
    with Book.open(path) as book:
        tell(book, "Two")
        path.unlink()
    restore(path)
    assert told(path) == ["One", "Two"]


@pytest.mark.parametrize("harm", [lambda path: path.write_text(""), lambda path: path.unlink()])
def test_a_new_campaign_under_an_old_name_gets_only_its_own_backups(tmp_path, path, harm):
    path.rename(tmp_path / "old")
    harm(played(path, "Uno"))
    assert {
        told(shutil.copy(each.path, tmp_path / each.name)) == ["One"] for each in backups(path)
    } == {False}
    restore(path)
    assert told(path) == ["Uno"]


@pytest.fixture
def reused(tmp_path):
    """As format 1 left it: no note, and only the backup of the campaign that had the name."""
    old = DATA / "campaigns" / "format-1"
    path = tmp_path / "keep.rushlight"
    shutil.copyfile(old / "marches-fight.rushlight", path)
    shutil.copytree(old / "keep-fight.rushlight.backups", backup_files.folder(path))
    return path


@pytest.mark.parametrize(
    ("size", "effect"), [(0, "may bring back another"), (9000, "brings back another")]
)
def test_a_backup_not_known_to_be_this_campaigns_must_be_chosen(rushlight, reused, size, effect):
    reused.write_bytes(content := reused.read_bytes()[:size])
    at = ("--campaign", reused)
    (listed,) = rushlight("campaign", "backups", "--json", *at).json["backups"]
    assert listed["effect"].startswith(effect)
    assert "Łucja's Keep (number 1," in rushlight("campaign", "restore", *at).refusal
    assert reused.read_bytes() == content
    assert "Restored Łucja's Keep from" in rushlight("campaign", "restore", 1, *at).out
    (kept,) = rushlight("campaign", "backups", "--json", *at).json["unreadable"]
    assert Path(kept).read_bytes() == content


def test_among_two_campaigns_backups_only_the_file_can_choose(reused):
    own = DATA / "campaigns" / "format-1" / "marches-fight.rushlight.backups"
    (backup,) = own.iterdir()
    shutil.copy(backup, backup_files.folder(reused) / f"2020{backup.name[4:]}")
    content = reused.read_bytes()
    reused.write_text("")
    with pytest.raises(Refusal, match=r"Łucja's Keep \(number 1, .* and The Marches \(number 2, "):
        restore(reused)
    reused.write_bytes(content[:9000])
    assert restore(reused).campaign == "The Marches"


def test_a_campaign_that_takes_its_name_back_gets_its_own_backups(tmp_path, path):
    away = path.rename(tmp_path / "away")
    away.replace(played(path, "Uno"))
    Book.open(path).close()
    path.write_text("")
    assert restore(path).campaign == "One"


def effects(path):
    return [(backup.reason, backup.effect) for backup in backups(path)]


@pytest.mark.parametrize("lost", [False, True])
def test_after_a_restore_the_replaced_copy_is_the_one_with_more(path, lost):
    with Book.open(path) as book:
        tell(book, "Two", "Three")
    restore(path, 2)
    if lost:
        path.unlink()
    assert effects(path) == [
        ("restored", "loses nothing"),
        ("replaced", "brings back 2 actions, and loses nothing"),
        ("automatic", "brings back 2 actions, and loses nothing"),
        ("automatic", "loses nothing"),
        ("automatic", "loses the last action"),
    ]


def test_histories_that_have_parted_are_counted_from_where_they_did(path):
    with Book.open(path) as book:
        tell(book, *map(str, range(50)))
        kept = book.back_up()
        for _ in range(30):
            book.undo()
        tell(book, "Other", *map(str, range(21, 52)))
    assert restore(path, kept).effect == "brings back 30 actions, and loses the last 32 actions"


def test_an_upgrade_is_no_difference(reused):
    Book.open(reused).close()
    assert effects(reused) == [("upgraded", "loses nothing")]


def make_newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA user_version = 99; ALTER TABLE cover ADD COLUMN more")
    return path.read_bytes()


def test_only_force_restores_over_a_newer_file_which_is_then_listed(rushlight, path):
    content, command = make_newer(path), ("campaign", "restore", "--campaign", path)
    for which in ((), (1,)):
        assert "It is not damaged" in rushlight(*command, *which).refusal
    assert path.read_bytes() == content
    assert rushlight(*command, "--force").code == 0
    assert effects(path)[1] == ("replaced", "takes a newer Rushlight")
    assert (backups(path)[1].path.read_bytes(), told(path)) == (content, ["One"])


def test_a_newer_backup_is_not_passed_over_as_damaged(path):
    make_newer(backups(path)[0].path)
    path.unlink()
    with pytest.raises(Refusal, match="newer Rushlight"):
        restore(path)
    assert not path.exists()


@pytest.mark.parametrize("damaged", [False, True])
def test_restoring_twice_does_not_undo_the_first(path, damaged):
    with Book.open(path) as book:
        book.back_up()
        tell(book, "Two")
    if damaged:
        path.write_text("")
    for _ in range(3):
        restore(path)
        assert told(path) == (["One", "Two"] if damaged else ["One"])


def test_a_copy_poured_over_an_open_campaign_is_followed(tmp_path, path):
    with Book.open(shutil.copy(path, tmp_path / "copy")) as copy, Book.open(path) as book:
        tell(copy, "Left")
        tell(book, "Rite")
        stamp = book.stamp
        shutil.copyfile(copy.path, path)
        assert (book.campaign.name, book.stamp != stamp) == ("Left", True)
        tell(book, "On")
        assert [book.undo(), book.undo(), book.campaign.name] == ["On", "Left", "One"]


@pytest.mark.skipif(sys.platform == "win32", reason="has no such modes")
def test_copies_of_a_private_campaign_are_private(path):
    path.chmod(0o600)
    with Book.open(path) as book:
        tell(book, "Two")
        book.back_up()
    path.write_text("")
    restore(path)
    copies = set(backup_files.folder(path).glob("2*"))
    assert {stat.S_IMODE(file.stat().st_mode) for file in (path, *copies)} == {0o600}


@pytest.mark.skipif(sys.platform == "win32", reason="has no such modes")
def test_opening_tightens_backups_but_loosens_none_and_follows_no_link(tmp_path, path):
    newest, oldest = (backup.path for backup in backups(path))
    (other := tmp_path / "other").touch()
    newest.with_name("2020-01-01T00-00-00.000000Z-manual.rushlight").symlink_to(other)
    for file, mode in ((path, 0o640), (newest, 0o666), (oldest, 0o600), (other, 0o644)):
        file.chmod(mode)
    Book.open(path).close()
    modes = [stat.S_IMODE(file.stat().st_mode) for file in (newest, oldest, other)]
    assert modes == [0o640, 0o600, 0o644]


@pytest.mark.skipif(sys.platform == "win32", reason="has no such modes")
def test_a_private_campaign_that_is_deleted_comes_back_private(path):
    path.chmod(0o600)
    with Book.open(path) as book:
        tell(book, "Two")
        path.unlink()
    restore(path)
    files = (path, *backup_files.folder(path).glob("2*"))
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_no_text_is_written_over_a_campaign(path):
    with pytest.raises(Refusal, match="looks like a campaign file"):
        save(path, "A map", force=True)
    assert told(path) == ["One"]


@pytest.mark.parametrize("command", [("status",), ("journal",), ("campaign", "export")])
def test_a_flipped_bit_is_called_damage_and_force_keeps_the_bytes(rushlight, tmp_path, command):
    flipped = DATA / "campaigns" / "one-bit-flipped.rushlight"
    path = tmp_path / shutil.copy(flipped, "keep")
    assert "is damaged" in rushlight(*command, "--campaign", path).refusal
    assert rushlight("campaign", "new", path, "--game", "marpg", "--force").code == 0
    (kept,) = backup_files.folder(path).glob("*-unreadable")
    assert kept.read_bytes() == flipped.read_bytes()


@pytest.mark.parametrize("old", [False, True], ids=["today's format", "format 1"])
def test_any_flipped_bit_is_harmless_or_refused_and_can_be_restored(tmp_path, path, old):
    if old:
        path = tmp_path / shutil.copy(DATA / "campaigns" / "format-1-marpg.rushlight", tmp_path)
    content, bits, refused = path.read_bytes(), random.Random(1), 0
    Book.open(path).close()
    pristine = shutil.copytree(backup_files.folder(path), tmp_path / "pristine")
    places = [at for at, byte in enumerate(content) if byte]
    for at in bits.sample(places, 60):
        shutil.rmtree(backup_files.folder(path))
        shutil.copytree(pristine, backup_files.folder(path))
        path.write_bytes(
            content[:at] + bytes([content[at] ^ 1 << bits.randrange(8)]) + content[at + 1 :]
        )
        try:
            with Book.open(path) as book:
                book.journal(), export_json(book), book.undo()
                tell(book, "On")
        except Refusal:
            refused += 1
            restore(path)
            with Book.open(path) as book:
                assert book.journal()
    assert refused


def test_the_server_of_a_share_is_not_taken_for_a_host():
    class Share(PureWindowsPath):
        def resolve(self):
            return self

    parts = urlsplit(database._uri(Share(r"\\nas\games\keep?#1.rushlight"), "mode=rw"))
    assert (parts.netloc, unquote(parts.path)) == ("", r"\\nas\games\keep?#1.rushlight")


def test_an_error_that_is_not_known_is_not_called_damage(path):
    with closing(sqlite3.connect(":memory:")) as db:
        with pytest.raises(Refusal, match="SQLite says") as refusal, database.explained(path):
            db.execute("ATTACH 'x' AS")
        assert "damaged" not in str(refusal.value)
