"""Dated copies of a campaign, in a folder beside it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from os import PathLike
from pathlib import Path
from sqlite3 import Connection
from typing import Literal, cast

from rushlight.campaign.book import disk

Reason = Literal["automatic", "manual", "replaced"]

EVERY = timedelta(hours=1)
KEPT_LATEST = 6
KEPT_DAYS = 10  # of play: the last automatic backup of each is kept too

_STAMP = "%Y-%m-%dT%H-%M-%S.%fZ"
_NAME = re.compile(r"(.+Z)-(automatic|manual|replaced)\.rushlight")


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime  # in UTC
    reason: Reason

    @property
    def name(self) -> str:
        return self.path.name


def folder(path: Path) -> Path:
    return Path(f"{path.resolve()}.backups")


def backups(path: str | PathLike[str]) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for file in folder(Path(path)).iterdir():
            if named := _NAME.fullmatch(file.name):
                with suppress(ValueError):
                    made = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC)
                    found.append(Backup(file, made, cast("Reason", named[2])))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def back_up(db: Connection, path: Path, reason: Reason) -> Backup:
    """The caller holds a transaction that has written nothing yet."""
    made = datetime.now(UTC)
    backup = Backup(folder(path) / f"{made:{_STAMP}}-{reason}.rushlight", made, reason)
    with disk.writing(backup.path.parent):
        backup.path.parent.mkdir(exist_ok=True)
        disk.put(backup.path, db.serialize())
    return backup


def back_up_if_due(db: Connection, path: Path) -> None:
    now = datetime.now(UTC)
    # One from the future, made while the clock was wrong, must not put off all the others.
    if not any(now - EVERY <= backup.made <= now for backup in backups(path)):
        back_up(db, path, "automatic")
        _thin([b for b in backups(path) if b.reason == "automatic" and b.made <= now + EVERY])


def _thin(automatic: list[Backup]) -> None:
    last_of_day = {backup.made.date(): backup for backup in reversed(automatic)}
    kept = {*automatic[:KEPT_LATEST], *list(last_of_day.values())[-KEPT_DAYS:]}
    for backup in set(automatic) - kept:
        with suppress(OSError):
            backup.path.unlink()


def set_aside(path: Path) -> None:
    """Keeps the bytes of a file that cannot be read, and takes away its rollback journal.

    SQLite would play a journal that was left behind into the next file of that name.
    """
    copy = folder(path) / f"{datetime.now(UTC):{_STAMP}}-unreadable"
    journal = Path(f"{path}-journal")
    if path.exists():
        content = path.read_bytes()
        copy.parent.mkdir(exist_ok=True)
        disk.put(copy, content)
    if journal.exists():
        copy.parent.mkdir(exist_ok=True)
        journal.replace(f"{copy}-journal")
