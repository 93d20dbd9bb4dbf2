"""Other writers, sudden deaths and full disks."""

import random
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from rushlight.campaign.book import Book, database
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.core.errors import Refusal

WRITER = """
import sys
from rushlight.campaign.book import Book
from rushlight.core.errors import Refusal

path, actions, room = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
with Book.open(path) as book:
    if room:
        import resource
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    print("ready", flush=True)
    input()
    try:
        for _ in range(actions):
            with book.act() as act:
                act.change(minute=act.campaign.minute + 1)
                act.tell("A long tale. " * 400)
            print(act.campaign.minute, flush=True)
    except Refusal as refusal:
        print(book.campaign.minute, refusal)
"""


@pytest.fixture
def path(tmp_path):
    with Book.create(tmp_path / "keep", MarpgCampaign(name="Keep", minute=0)) as book:
        return book.path


@pytest.fixture
def writers(path):
    """Starts processes that have the campaign open, and that act when they are sent a line."""
    with ExitStack() as stack:

        def start(count, actions, room=0):
            command = [sys.executable, "-c", WRITER, str(path), str(actions), str(room)]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            started = [
                stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(count)
            ]
            for writer in started:
                stack.callback(writer.kill)
            assert [writer.stdout.readline() for writer in started] == ["ready\n"] * count
            return started

        yield start


def go(writer):
    print(file=writer.stdin, flush=True)


def actions_in(path):
    """How many actions the file holds, each of them whole."""
    with Book.open(path) as book:
        count = book.campaign.minute
        assert [line.minute for line in book.journal()] == list(range(1, count + 1))
        assert book.revision == count
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("SELECT count(*) FROM history").fetchone() == (count,)
    return count


def test_two_processes_lose_no_action(path, writers):
    both = writers(2, 60)
    for writer in both:
        go(writer)
    while any(writer.poll() is None for writer in both):
        with Book.open(path) as book, book.reading():
            assert book.campaign.minute == book.revision
    acknowledged = [int(line) for writer in both for line in writer.stdout]
    assert sorted(acknowledged) == list(range(1, 121))
    assert actions_in(path) == 120


def test_a_killed_writer_loses_no_acknowledged_action(path, writers):
    moments = random.Random(4)
    for writer in writers(8, 10_000):
        go(writer)
        first = writer.stdout.readline()
        time.sleep(moments.uniform(0, 0.03))
        writer.kill()
        writer.wait()
        acknowledged = int([first, *writer.stdout][-1])
        assert actions_in(path) in (acknowledged, acknowledged + 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
@pytest.mark.parametrize("room", [1_000, 70_000], ids=["for the rollback journal", "for the file"])
def test_a_failed_write_leaves_the_last_good_state(path, writers, room):
    (writer,) = writers(1, 100, room)
    go(writer)
    *acknowledged, refusal = writer.stdout
    assert refusal.startswith(f"{len(acknowledged)} {path} could not be")
    assert "the last good state stands" in refusal
    assert actions_in(path) == len(acknowledged)


@pytest.mark.parametrize(
    ("pragma", "message"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_file_that_cannot_be_written_says_why(path, pragma, message):
    with Book.open(path) as book:
        with book.reading() as db:
            db.execute(f"PRAGMA {pragma}")
        with pytest.raises(Refusal, match=message), book.act() as act:
            act.change(name="Keep" * 10_000)
        assert book.campaign.name == "Keep"


def test_a_lock_that_is_held_too_long_is_not_taken_for_damage(path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refusal, match="locked by another program"):
            Book.create(path, MarpgCampaign(name="Other"), force=True)
    with Book.open(path) as book:
        assert book.campaign.name == "Keep"


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_killed_writers_and_upgrades_leave_a_whole_campaign():
    command = [sys.executable, Path(__file__).parents[1] / "kills.py", "20"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert sum(int(line.split()[0]) for line in lines) == 20
