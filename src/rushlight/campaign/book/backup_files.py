"""Dated copies of a campaign, in a folder beside it.

The folder goes by the file's name, which another campaign may have had. So each copy is asked
whose it is.
"""

import json
import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, get_args

from rushlight.campaign.book import database
from rushlight.campaign.book.database import Cover
from rushlight.files import saving

Reason = Literal["automatic", "manual", "replaced", "restored", "upgraded"]

EVERY = timedelta(minutes=1)
KEPT_LATEST = 3
KEPT_HOURS = 6  # of play: the last automatic backup of each is kept too
KEPT_DAYS = 10  # likewise
_STAMP = "%Y-%m-%dT%H-%M-%S.%fZ"
_REASONS: dict[str, Reason] = {reason: reason for reason in get_args(Reason)}
_NAME = re.compile(rf"(.+Z)-({'|'.join(_REASONS)})\.rushlight")
_LAST_PLAYED = "last-played.json"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime  # in UTC
    reason: Reason
    # These are filled in when backups are listed.
    campaign: str = field(default="", compare=False)  # its name at the time
    campaign_id: str = field(default="", compare=False)
    is_own: bool = field(default=False, compare=False)  # known to be of the campaign at the path
    effect: str = field(default="", compare=False)  # ends the sentence "Restoring it ..."

    @property
    def name(self) -> str:
        return self.path.name


def folder(path: Path) -> Path:
    return Path(f"{path.resolve()}.backups")


def in_folder(path: Path) -> list[Backup]:
    """Every campaign's, newest first."""
    found = []
    with suppress(OSError):
        for file in folder(path).iterdir():
            if named := _NAME.fullmatch(file.name):
                with suppress(ValueError):
                    made = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC)
                    found.append(Backup(file, made, _REASONS[named[2]]))
    # One from the future was made while the clock was wrong, and must not pass for the newest.
    soon = datetime.now(UTC) + EVERY
    return sorted(found, key=lambda backup: (backup.made <= soon, backup.made), reverse=True)


def covered(path: Path) -> Iterator[tuple[Backup, Cover | None]]:
    return ((backup, database.cover_of_backup(backup.path)) for backup in in_folder(path))


def noted(path: Path) -> Cover | None:
    with suppress(OSError, ValueError, TypeError):
        return Cover(*json.loads((folder(path) / _LAST_PLAYED).read_bytes()))
    return None


def note_played(path: Path, cover: Cover) -> None:
    """Outside the file, to tell after damage which campaign it held, and how far that had got."""
    if noted(path) != cover:
        with suppress(OSError):
            (folder(path) / _LAST_PLAYED).write_text(json.dumps(cover), encoding="utf-8")


def privacy_model(path: Path) -> Path:
    """The file whose permissions a copy takes: the campaign's or, if that is gone, a backup's."""
    if os.path.lexists(path):
        return path
    return next((backup.path for backup in in_folder(path)), path)


def keep_private(path: Path) -> None:
    """Takes from each copy what the campaign's file denies to others. Nothing is ever granted."""
    with suppress(OSError):
        denied = ~path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
        for copy in folder(path).glob("*Z-*"):
            with suppress(OSError):
                mode = copy.lstat().st_mode
                if stat.S_ISREG(mode) and mode & denied:
                    copy.chmod(stat.S_IMODE(mode) & ~denied)


def back_up(path: Path, content: bytes, reason: Reason) -> Backup:
    made = datetime.now(UTC)
    backup = Backup(folder(path) / f"{made:{_STAMP}}-{reason}.rushlight", made, reason)
    with saving.writing(backup.path.parent):
        backup.path.parent.mkdir(exist_ok=True)
        saving.put(backup.path, content, like=privacy_model(path))
    return backup


def has_backup(path: Path, cover: Cover) -> bool:
    """Whether the newest copy that a plain restore would consider is of this very state."""
    own = (c for b, c in covered(path) if c and c.id == cover.id and b.reason != "replaced")
    return next(own, None) == cover


def back_up_automatically(path: Path, content: bytes, cover: Cover) -> None:
    made = back_up(path, content, "automatic").made
    own = [b for b, c in covered(path) if b.reason == "automatic" and c and c.id == cover.id]
    with suppress(OSError):
        _thin([backup for backup in own if backup.made <= made + EVERY])
        for draft in folder(path).glob(".*.tmp"):  # left by a program that was killed
            if draft.stat().st_mtime < (made - timedelta(hours=1)).timestamp():
                draft.unlink()


def _thin(automatic: list[Backup]) -> None:
    kept = set(automatic[:KEPT_LATEST])
    for period, number in (("%Y-%m-%d %H", KEPT_HOURS), ("%Y-%m-%d", KEPT_DAYS)):
        last_of_each = {f"{backup.made:{period}}": backup for backup in reversed(automatic)}
        kept.update(list(last_of_each.values())[-number:])
    for backup in set(automatic) - kept:
        backup.path.unlink(missing_ok=True)


def unreadable_copies(path: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder(path).glob("*Z-unreadable"), reverse=True)
    return []


def set_aside(path: Path, *, is_newer: bool) -> None:
    """Keeps the bytes of a file that cannot be read, and takes away its rollback journal.

    SQLite would play a journal that was left behind into the next file of that name.
    """
    kind = "replaced.rushlight" if is_newer else "unreadable"  # a newer Rushlight can restore it
    copy = folder(path) / f"{datetime.now(UTC):{_STAMP}}-{kind}"
    journal = Path(f"{path}-journal")
    if os.path.lexists(path):
        content = path.read_bytes()
        copy.parent.mkdir(exist_ok=True)
        saving.put(copy, content, like=path)
    if journal.exists():
        copy.parent.mkdir(exist_ok=True)
        journal.replace(f"{copy}-journal")
