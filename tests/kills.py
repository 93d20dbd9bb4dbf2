"""Kills writers and upgrades at random moments, and checks what they leave.

The suite runs a few. `python tests/kills.py 2000` runs many, and needs `fork`.
"""

import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from rushlight.campaign.book import Book, backups, export_json

OLD = Path(__file__).parent / "data" / "campaigns" / "format-1"


def _play(path, pipe):
    """Opens, which upgrades, and plays in short sittings, so that kills land in backups too."""
    while True:
        with Book.open(path) as book:
            for _ in range(3):
                with book.act() as act:
                    act.change(minute=act.campaign.minute + 1)
                    act.tell("A long tale. " * 400)
                os.write(pipe, b".")


def _killed_after(seconds, path):
    """Gives how many actions were acknowledged."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            _play(path, writer)
        finally:
            os._exit(1)
    os.close(writer)
    time.sleep(seconds)
    os.kill(child, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    with os.fdopen(reader, "rb") as pipe:
        return len(pipe.read())


def _format_of(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return db.execute("PRAGMA user_version").fetchone()[0]


def kill(number, folder, seed=0):
    """Every other kill is aimed at an upgrade. Gives where they fell."""
    moments, fell, whole = random.Random(seed), Counter(), {}
    for original in sorted(OLD.glob("*.rushlight")):
        began = time.perf_counter()
        with Book.open(shutil.copy(original, folder)) as book:
            took = time.perf_counter() - began
            whole[original] = took, book.campaign.minute, book.journal(), export_json(book)
    for n in range(number):
        original = moments.choice(list(whole))
        took, minute, journal, exported = whole[original]
        (scratch := folder / str(n)).mkdir()
        path = Path(shutil.copy(original, scratch))
        if n % 2:
            Book.open(path).close()
        acknowledged = _killed_after(moments.uniform(0, took * 1.5 + 0.1 * (n % 2)), path)
        in_mid_write = Path(f"{path}-journal").exists()
        stage = "writer" if acknowledged or n % 2 else f"upgrade, left in format {_format_of(path)}"
        fell[f"{stage}, in mid-write" if in_mid_write else stage] += 1
        with Book.open(path) as book:
            done = book.campaign.minute - minute
            assert done in (acknowledged, acknowledged + 1)
            assert book.journal()[: len(journal)] == journal
            assert len(book.journal()) == len(journal) + done
            assert done or export_json(book) == exported
        assert "upgraded" in [backup.reason for backup in backups(path)]
        assert _format_of(path) > 1
        shutil.rmtree(scratch)
    return fell


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for where, count in sorted(kill(int(sys.argv[1]), Path(temporary)).items()):
            print(f"{count:>6}  {where}")
