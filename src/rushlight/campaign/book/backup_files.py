"""Dated copies of a campaign, in a folder beside it.

The folder goes by the file's name, which another campaign may have had. So each copy is asked
whose it is.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from rushlight.campaign.book import database
from rushlight.campaign.book.database import Cover
from rushlight.core.errors import Refusal
from rushlight.files import saving
from rushlight.narration.words import counted, duration_words

Reason = Literal["automatic", "manual", "replaced", "restored", "upgraded"]

EVERY = timedelta(minutes=1)
KEPT_LATEST = 3
KEPT_HOURS = 6  # of play: the last automatic backup of each is kept too
KEPT_DAYS = 10  # likewise
_STAMP = "%Y-%m-%dT%H-%M-%S.%fZ"
_REASONS: dict[str, Reason] = {reason: reason for reason in get_args(Reason)}
_NAME = re.compile(rf"(.+Z)-({'|'.join(_REASONS)})\.rushlight")
_LAST_PLAYED = "last-played.json"


class Played(NamedTuple):
    """How far a campaign had got. It is noted outside its file, to tell what damage has cost."""

    cover: Cover
    at: datetime


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime  # in UTC
    reason: Reason
    lacks: str = field(default="", compare=False)  # what restoring it would lose, as a sentence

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


def _covered(path: Path) -> Iterator[tuple[Backup, Cover | None]]:
    return ((backup, database.cover_of_backup(backup.path)) for backup in in_folder(path))


def backups(path: str | PathLike[str]) -> list[Backup]:
    """Newest first: those of the campaign that is at the path, or was, and of any it replaced."""
    return backups_of(Path(path), last_played(Path(path)))


def backups_of(path: Path, played: Played | None) -> list[Backup]:
    found = list(_covered(path))
    ids = (cover.id for backup, cover in found if cover and backup.reason != "replaced")
    owner = played.cover.id if played else next(ids, None)
    return [
        replace(backup, lacks=_lacks(backup, cover, played))
        for backup, cover in found
        if cover is None or cover.id == owner or backup.reason == "replaced"
    ]


def _lacks(backup: Backup, cover: Cover | None, played: Played | None) -> str:
    if cover is None:
        return "It cannot be read."
    if played is None:
        return "Anything that was played after it is not in it."
    if cover.id != played.cover.id:
        return "It is of another campaign, which had this file before."
    if cover == played.cover:
        return "It holds all that was played."
    behind = played.cover.step - cover.step
    what = f"the last {counted(behind, 'action')}" if behind > 0 else "the latest changes"
    minutes = max(-((backup.made - played.at) // timedelta(minutes=1)), 1)
    return f"It lacks {what}, from the {duration_words(minutes)} after it was made."


def last_played(path: Path) -> Played | None:
    """By the campaign's file, or if that cannot be read, by the note beside its backups."""
    with suppress(Refusal), closing(database.connect(path)) as db, database.explained(path):
        return played_now(path, database.cover(db))
    with suppress(OSError, ValueError, TypeError):
        cover, at = json.loads((folder(path) / _LAST_PLAYED).read_bytes())
        return Played(Cover(*cover), datetime.fromisoformat(at))
    return None


def played_now(path: Path, cover: Cover) -> Played:
    try:
        return Played(cover, datetime.fromtimestamp(path.stat().st_mtime, UTC))
    except OSError:
        return Played(cover, datetime.now(UTC))


def note_played(path: Path, cover: Cover) -> None:
    with suppress(OSError):
        note = json.dumps([cover, played_now(path, cover).at.isoformat()])
        (folder(path) / _LAST_PLAYED).write_text(note, encoding="utf-8")


def back_up(path: Path, content: bytes, reason: Reason) -> Backup:
    made = datetime.now(UTC)
    backup = Backup(folder(path) / f"{made:{_STAMP}}-{reason}.rushlight", made, reason)
    with saving.writing(backup.path.parent):
        backup.path.parent.mkdir(exist_ok=True)
        saving.put(backup.path, content, like=path)
    return backup


def has_backup(path: Path, cover: Cover) -> bool:
    """Whether the newest copy that a plain restore would consider is of this very state."""
    own = (c for b, c in _covered(path) if c and c.id == cover.id and b.reason != "replaced")
    return next(own, None) == cover


def back_up_automatically(path: Path, content: bytes, cover: Cover) -> None:
    made = back_up(path, content, "automatic").made
    own = [b for b, c in _covered(path) if b.reason == "automatic" and c and c.id == cover.id]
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


def set_aside(path: Path) -> None:
    """Keeps the bytes of a file that cannot be read, and takes away its rollback journal.

    SQLite would play a journal that was left behind into the next file of that name.
    """
    copy = folder(path) / f"{datetime.now(UTC):{_STAMP}}-unreadable"
    journal = Path(f"{path}-journal")
    if os.path.lexists(path):
        content = path.read_bytes()
        copy.parent.mkdir(exist_ok=True)
        saving.put(copy, content, like=path)
    if journal.exists():
        copy.parent.mkdir(exist_ok=True)
        journal.replace(f"{copy}-journal")
