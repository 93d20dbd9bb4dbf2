"""Puts a whole campaign at a path. Whatever was there goes to the backups first."""

import time
from contextlib import closing, suppress
from os import PathLike
from pathlib import Path
from sqlite3 import Connection

from rushlight.campaign.book import disk, rows
from rushlight.campaign.book.backups import Backup, back_up, backups, folder, set_aside
from rushlight.campaign.book.database import (
    Unreadable,
    connect,
    copied,
    cover,
    explained,
    set_cover,
    transaction,
)
from rushlight.errors import Refusal
from rushlight.files.saving import check_free


def install(source: Connection, path: Path, *, force: bool, restoring: bool = False) -> None:
    """`source` is a copy in memory, which this may change."""
    check_free(path, force=force)
    if force:
        with suppress(Unreadable), closing(connect(path)) as db, explained(path):
            _overwrite(db, source, path)
            return
    target = path.resolve()
    with disk.writing(path):
        if restoring or target.exists():
            # The revision that was lost is unknown, but it rose more slowly than the milliseconds.
            now = cover(source)
            set_cover(source, now._replace(revision=max(now.revision + 1, int(time.time() * 1000))))
        set_aside(target)
        disk.put(target, source.serialize(), force=force)


def _overwrite(db: Connection, source: Connection, path: Path) -> None:
    """One transaction in the file itself, so that those who have it open follow along."""
    with transaction(db, writing=True):
        old, new = cover(db), cover(source)
        rows.read(rows.stored(db))
        back_up(db, path, "replaced")
        for table in ("state", "history", "entries", "tokens"):
            if table != "tokens":
                db.execute(f"DELETE FROM {table}")
            found = source.execute(f"SELECT * FROM {table}")
            marks = ", ".join("?" * len(found.description))
            db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", found)
        if old.id == new.id:
            new = new._replace(last_entry=max(old.last_entry, new.last_entry))
        set_cover(db, new._replace(revision=max(old.revision, new.revision) + 1))


def restore(path: str | PathLike[str], which: Backup | str | int | None = None) -> Backup:
    """Brings back a backup, by its name or its number (1 is the newest), and says which.

    By default that is the newest one that is sound.
    """
    path = Path(path)
    known = backups(path)
    if not known:
        raise Refusal(f"{path} has no backups. They would be in {folder(path)}.")
    for backup in known if which is None else [_chosen(known, which)]:
        if source := _loaded(backup):
            with closing(source):
                install(source, path, force=True, restoring=True)
            return backup
    if which is None:
        raise Refusal(f"None of the backups in {folder(path)} can be read. Nothing was changed.")
    raise Refusal(f"The backup {backup.name} cannot be read. Choose another.")


def _chosen(known: list[Backup], which: Backup | str | int) -> Backup:
    wanted = which.name if isinstance(which, Backup) else Path(str(which)).name
    for number, backup in enumerate(known, start=1):
        if wanted in (str(number), backup.name, backup.path.stem):
            return backup
    raise Refusal(
        f"There is no backup {wanted!r}. Give its name, or a number from 1 (the newest) "
        f"to {len(known)}."
    )


def _loaded(backup: Backup) -> Connection | None:
    with suppress(Unreadable), closing(connect(backup.path)) as db, explained(backup.path):
        cover(db)
        rows.read(rows.stored(db))
        return copied(db)
    return None
