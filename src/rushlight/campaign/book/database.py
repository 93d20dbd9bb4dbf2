"""The tables of a campaign file, how one is opened, and the words for what goes wrong."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from rushlight.errors import Refusal

FORMAT = 1
APPLICATION = int.from_bytes(b"Rush")
PATIENCE = 15.0  # seconds to wait for another writer

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE cover (
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    step INTEGER NOT NULL,  -- the steps of history after this one are undone
    last_entry INTEGER NOT NULL
);
CREATE TABLE state (field TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE history (step INTEGER PRIMARY KEY, label TEXT NOT NULL, changes TEXT NOT NULL);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL,
    minute INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    public INTEGER NOT NULL,
    wording TEXT  -- what players read, where that is not the text
);
CREATE INDEX entries_by_step ON entries (step);
CREATE TABLE tokens (token TEXT PRIMARY KEY) WITHOUT ROWID;
"""


class Unreadable(Refusal):
    """The file is missing, damaged, newer, or not a campaign."""


class Damage(Refusal):
    """SQLite can read it, but it makes no sense. `explained` adds the file and the mend."""


class Cover(NamedTuple):
    id: str
    revision: int
    step: int
    last_entry: int


def cover(db: Connection) -> Cover:
    row = db.execute("SELECT id, revision, step, last_entry FROM cover").fetchone()
    if row is None:
        raise Damage("its cover is missing")
    return Cover(*row)


def set_cover(db: Connection, new: Cover) -> None:
    db.execute("UPDATE cover SET id = ?, revision = ?, step = ?, last_entry = ?", new)


def blank() -> Connection:
    """The tables of a new campaign, in memory."""
    db = _connect(":memory:")
    db.executescript(_SCHEMA)
    db.execute("INSERT INTO cover VALUES (?, 0, 0, 0)", [uuid.uuid4().hex])
    return db


def copied(db: Connection) -> Connection:
    copy = _connect(":memory:")
    db.backup(copy)
    return copy


def connect(path: Path) -> Connection:
    """Opens a sound campaign file. Any other is neither created nor touched."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a forbidden folder)
        raise missing(path)
    uri = path.resolve().as_uri()
    with explained(path), ExitStack() as on_failure:
        _glance(uri, path)
        db = on_failure.enter_context(closing(_connect(f"{uri}?mode=rw")))
        _check_format(db, path)
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damage("it fails SQLite's check")
        # FULL, and the folder is synced too: it is deleting the rollback journal that commits.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        on_failure.pop_all()
    return db


def missing(path: Path) -> Unreadable:
    return Unreadable(
        f"There is no campaign file at {path}. Check the name, or start one with "
        "`rushlight campaign new`."
    )


def _connect(uri: str) -> Connection:
    return sqlite3.connect(
        uri, timeout=PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )


def _glance(uri: str, path: Path) -> None:
    """A real opening would recover another program's database, and so change it."""
    with closing(_connect(f"{uri}?mode=ro&immutable=1")) as db:
        try:
            _check_format(db, path)
        except sqlite3.DatabaseError as error:
            # With no lock, a file that is being written may look damaged.
            if _code(error) != sqlite3.SQLITE_CORRUPT:
                raise


def _check_format(db: Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
        raise _foreign(path)
    check_version(db.execute("PRAGMA user_version").fetchone()[0], path)


def check_version(version: int, source: object) -> None:
    if version > FORMAT:
        raise Unreadable(
            f"{source} was written by a newer Rushlight: its format is {version}, and this one "
            f"reads up to {FORMAT}. Upgrade Rushlight to open it."
        )


@contextmanager
def transaction(db: Connection, *, writing: bool = False) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    try:
        yield
        db.execute("COMMIT")
    finally:
        db.rollback()


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turns the database's errors into refusals."""
    name = path or "The campaign"
    try:
        yield
    except Damage as damage:
        raise _damaged(name, str(damage)) from None
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.Error as error:
        code = _code(error)
        if code == sqlite3.SQLITE_NOTADB:
            raise _foreign(name) from None
        if code not in _TROUBLES:
            raise _damaged(name, "its tables cannot be read") from None
        cause, mend = _TROUBLES[code]
        raise Refusal(
            f"{name} {cause}. Nothing was changed, and the last good state stands. {mend}"
        ) from None


_LOCKED = "is locked by another program", "Close that program, or try again."
_FORBIDDEN = "is read-only or out of reach", "Check its permissions and those of its folder."
_TROUBLES = {
    sqlite3.SQLITE_FULL: ("could not be saved, as the disk is full", "Make room and try again."),
    sqlite3.SQLITE_IOERR: (
        "could not be read or saved",
        "Check that the disk is there, with room.",
    ),
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: _FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: _FORBIDDEN,
    sqlite3.SQLITE_PERM: _FORBIDDEN,
}


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _damaged(name: object, how: str) -> Unreadable:
    return Unreadable(
        f"{name} is damaged: {how}. It was left as it is. Bring back a backup with "
        "`rushlight campaign restore`."
    )


def _foreign(name: object) -> Unreadable:
    return Unreadable(
        f"{name} is not a Rushlight campaign. Check the name. If it once was one, bring back a "
        "backup with `rushlight campaign restore`."
    )
