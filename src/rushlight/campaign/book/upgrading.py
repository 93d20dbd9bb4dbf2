"""Brings a campaign of an earlier format up to date, with all its history.

History is a chain of differences, which name the fields of their day. So it is played back into
whole states, the steps in `upgrades/` rewrite those, and the differences are taken anew.
"""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from sqlite3 import SQLITE_ERROR, Connection, OperationalError

from rushlight.campaign.book import backup_files, database, rows
from rushlight.campaign.book.database import FORMAT, Damage, format_of, transaction
from rushlight.campaign.book.json_diff import Change, applied, compact, differences
from rushlight.campaign.book.upgrades import STEPS
from rushlight.campaign.book.upgrades.step import State


def upgrade(db: Connection, path: Path | None = None) -> None:
    """One transaction, so a kill leaves the old file or the new. A file is backed up first."""
    if format_of(db) < FORMAT:
        with transaction(db, writing=True):
            # Asked again, since another program may have got there first.
            if (version := format_of(db)) < FORMAT:
                _upgrade(db, version, path)
    database.check_tables(db)


def _upgrade(db: Connection, version: int, path: Path | None) -> None:
    content = db.serialize()
    try:
        for old in range(version, FORMAT):
            for statement in STEPS[old].tables:
                db.execute(statement)
    except OperationalError as error:
        if error.sqlite_errorcode != SQLITE_ERROR:
            raise
        raise Damage("a table is missing or changed") from None
    database.check_tables(db)
    state, history = _rewritten(db, version)
    if path:
        backup_files.back_up(path, content, "upgraded")
    _store(db, state, history)
    db.execute(f"PRAGMA user_version = {FORMAT}")


def upgraded_copy(db: Connection) -> Connection:
    """In memory, for a file that must not be changed."""
    with ExitStack() as on_failure:
        copy = database.copied(db)
        on_failure.callback(copy.close)
        upgrade(copy)
        on_failure.pop_all()
    return copy


def upgrade_contents(db: Connection, version: int) -> None:
    """For today's tables, filled from an export of an earlier format."""
    if version < FORMAT:
        _store(db, *_rewritten(db, version))


def _store(db: Connection, state: rows.State, history: dict[int, list[Change]]) -> None:
    rows.store(db, rows.stored(db), state.rows)
    changed = [(compact(changes), step) for step, changes in history.items()]
    db.executemany("UPDATE history SET changes = ? WHERE step = ?", changed)


def _rewritten(db: Connection, version: int) -> tuple[rows.State, dict[int, list[Change]]]:
    history, now = rows.history(db), database.cover(db).step
    try:
        present = rows.parsed(rows.stored(db))
        first, state = _earliest(present, now, history)
        states = _onwards(state, first, history)
        for old in range(version, FORMAT):
            states = STEPS[old].states(states)
        changes, present = {}, (before := next(states))
        for step, after in enumerate(states, start=first + 1):
            changes[step], before = differences(before, after), after
            present = after if step == now else present
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Damage("its state cannot be read") from None
    return rows.read(rows.split(present)), changes


def _earliest(state: State, step: int, history: dict[int, list[Change]]) -> tuple[int, State]:
    """A step that does not fit could never be undone, and is no reason to refuse the campaign."""
    with suppress(Damage):
        while step in history:
            state, step = applied(state, history[step], backwards=True), step - 1
    return step, state


def _onwards(state: State, step: int, history: dict[int, list[Change]]) -> Iterator[State]:
    yield state
    with suppress(Damage):
        while (step := step + 1) in history:
            yield (state := applied(state, history[step]))
