"""The tables of a campaign file, how one is opened, and the words for what goes wrong."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple
from urllib.parse import quote

from rushlight.core.errors import Refusal

FORMAT = 2
APPLICATION = int.from_bytes(b"Rush")
PATIENCE = 15.0  # seconds to wait for another writer
_UNLOCKED = "mode=ro&immutable=1"

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE cover (
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    step INTEGER NOT NULL,  -- the steps of history after this one are undone
    last_entry INTEGER NOT NULL,
    mark TEXT NOT NULL DEFAULT ''  -- tells two copies apart that have reached the same revision
);
CREATE TABLE state (
    field TEXT NOT NULL,
    place INTEGER NOT NULL,
    key,  -- text in a mapping, the place in a list, and NULL if the value is the whole field
    value TEXT NOT NULL,
    PRIMARY KEY (field, place)
);
CREATE TABLE history (step INTEGER PRIMARY KEY, label TEXT NOT NULL, changes TEXT NOT NULL);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL,
    minute INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    public INTEGER NOT NULL,
    wording TEXT,  -- what players read, where that is not the text
    topic TEXT NOT NULL DEFAULT ''
);
CREATE INDEX entries_by_step ON entries (step);
CREATE INDEX entries_of_note ON entries (id) WHERE topic IN ('news', 'recap', 'evening');
CREATE TABLE tokens (token TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE scraps (name TEXT PRIMARY KEY, text TEXT NOT NULL);
"""


class Unreadable(Refusal):
    """The file is missing, damaged, newer, or not a campaign."""


class Newer(Unreadable):
    """A later Rushlight wrote it, and nothing need be wrong with it."""


class Damage(Refusal):
    """SQLite can read it, but it makes no sense. `explained` adds the file and the mend."""


class Cover(NamedTuple):
    id: str
    revision: int
    step: int
    last_entry: int
    mark: str = ""


def cover(db: Connection) -> Cover:
    row = db.execute("SELECT * FROM cover").fetchone()
    if row is None or [type(value) for value in row[:4]] != [str, int, int, int]:
        raise Damage("its cover is missing")
    return Cover(*row[: len(Cover._fields)])  # a newer format may have more


def set_cover(db: Connection, new: Cover) -> None:
    query = "UPDATE cover SET id = ?, revision = ?, step = ?, last_entry = ?, mark = ?"
    db.execute(query, new._replace(mark=uuid.uuid4().hex[:8]))


def unlocked(path: Path) -> Connection:
    """To read a file of any format that nothing writes to, such as a backup."""
    return _connect(_uri(path, _UNLOCKED))


def cover_of_backup(path: Path) -> Cover | None:
    with suppress(Refusal), explained(path), closing(unlocked(path)) as db:
        return cover(db)
    return None


def remains_of_cover(path: Path) -> Cover | None:
    """The cover is near the start of the file, so it outlasts most damage."""
    with suppress(Refusal, OSError), explained(path):
        if path.is_file():
            with closing(unlocked(path)) as db:
                db.execute("PRAGMA writable_schema = ON")  # or a file cut short is refused whole
                return cover(db)
    return None


def format_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def blank() -> Connection:
    """The tables of a new campaign, in memory."""
    db = _connect(":memory:")
    db.executescript(_SCHEMA)
    db.execute("INSERT INTO cover VALUES (?, 0, 0, 0, '')", [uuid.uuid4().hex])
    return db


def layout(db: Connection) -> list[tuple[str, ...]]:
    """Each column, with its table and its type."""
    return db.execute(
        "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c "
        "WHERE t.type = 'table' ORDER BY t.name, c.cid"
    ).fetchall()


@cache
def _blank_layout() -> frozenset[tuple[str, ...]]:
    with closing(blank()) as db:
        return frozenset(layout(db))


def check_tables(db: Connection) -> None:
    if not _blank_layout() <= set(layout(db)):
        raise Damage("a table is missing or changed")


def copied(db: Connection) -> Connection:
    copy = _connect(":memory:")
    db.backup(copy)
    return copy


def connect(path: Path) -> Connection:
    """Opens a sound campaign file, of any format so far. No other is created or touched."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a forbidden folder)
        raise missing(path)
    with explained(path), ExitStack() as on_failure:
        _glance(path)
        db = on_failure.enter_context(closing(_connect(_uri(path, "mode=rw"))))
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


def _uri(path: Path, query: str) -> str:
    """All of the path is escaped, or SQLite would take the server of a share for a URL's host."""
    return f"file:{quote(os.fsencode(path.resolve()), safe='')}?{query}"


def _connect(uri: str) -> Connection:
    db = sqlite3.connect(
        uri, timeout=PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )
    db.text_factory = bytes.decode  # so that broken text is told from SQLite's other errors
    return db


def _glance(path: Path) -> None:
    """A real opening would recover another program's database, and so change it."""
    with closing(unlocked(path)) as db:
        try:
            _check_format(db, path)
        except sqlite3.DatabaseError as error:
            # With no lock, a file that is being written may look damaged.
            if _code(error) != sqlite3.SQLITE_CORRUPT:
                raise


def _check_format(db: Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
        raise _foreign(path)
    check_version(format_of(db), path)


def check_version(version: int, source: object) -> None:
    if version < 1:
        raise _damaged(source, "it names no format")
    if version > FORMAT:
        raise Newer(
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
    except UnicodeDecodeError:
        raise _damaged(name, "some of its text cannot be read") from None
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.Error as error:
        code = _code(error)
        if code == sqlite3.SQLITE_NOTADB:
            raise _foreign(name) from None
        if code in _DAMAGE:
            raise _damaged(name, "its tables cannot be read") from None
        cause, mend = _TROUBLES.get(code, (f"could not be used: SQLite says '{error}'", _UNKNOWN))
        raise Refusal(
            f"{name} {cause}. Nothing was changed, and the last good state stands. {mend}"
        ) from None


_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)
_UNKNOWN = "Try again, or with a copy on this computer's own disk."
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
