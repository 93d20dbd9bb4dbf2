"""Whose each backup is, and what restoring it would bring back and lose."""

import json
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from sqlite3 import Connection

from rushlight.campaign.book import backup_files, database
from rushlight.campaign.book.backup_files import Backup
from rushlight.campaign.book.database import Cover, cover, explained, format_of, transaction
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.narration.words import counted

_COMPARED = 20  # steps at a time: two histories that have parted may agree on one by chance


@dataclass(frozen=True)
class _Latest:
    """The campaign as it was left. If its file is lost, `db` is the nearest backup."""

    id: str | None = None
    db: Connection | None = None
    beyond: int | None = 0  # the actions that came after `db`, if they can be counted


def backups(path: str | PathLike[str]) -> list[Backup]:
    """Newest first: those of the campaign that is at the path, or was, and of any it replaced.

    If it has none, or it is not known which campaign that is, all in the folder are given.
    """
    path = Path(path)
    with suppress(Refusal), closing(database.connect(path)) as db, explained(path), transaction(db):
        return beside(path, db)
    played = _last_played(path)
    if played is None:
        return _listed(path, _Latest())
    for backup, had in backup_files.covered(path):
        is_own = had and had.id == played.id and backup.reason != "replaced"
        if had and is_own and had.revision <= played.revision:
            with suppress(Refusal), _opened(backup) as db:
                return _listed(path, _latest(db, _actions_between(had, played)))
    return _listed(path, _Latest(played.id))


def beside(path: Path, db: Connection) -> list[Backup]:
    return _listed(path, _latest(db, 0))


def _latest(db: Connection, beyond: int | None) -> _Latest:
    now = cover(db)
    _steps(db, now.step, with_changes=True)  # so that its damage is not blamed on each backup
    return _Latest(now.id, db, beyond)


def _last_played(path: Path) -> Cover | None:
    """What is left of the file outranks the note, which an earlier campaign may have written."""
    left, noted = database.remains_of_cover(path), backup_files.noted(path)
    if left and noted and left.id == noted.id and left.revision < noted.revision:
        return noted
    return left or noted


def _actions_between(earlier: Cover, later: Cover) -> int | None:
    """None if anything but actions came between them, such as an undo."""
    actions = later.step - earlier.step
    if earlier == later or 0 < actions == later.revision - earlier.revision:
        return actions
    return None


@contextmanager
def _opened(backup: Backup) -> Iterator[Connection]:
    with explained(backup.path), closing(database.unlocked(backup.path)) as db:
        yield db


def _listed(path: Path, latest: _Latest) -> list[Backup]:
    found = [_described(backup, latest) for backup in backup_files.in_folder(path)]
    if not any(backup.is_own for backup in found):
        return found
    return [b for b in found if b.is_own or not b.campaign_id or b.reason == "replaced"]


def _described(backup: Backup, latest: _Latest) -> Backup:
    effect = "is impossible, as it cannot be read"
    with suppress(Refusal, ValueError, TypeError), _opened(backup) as db:
        if is_newer := format_of(db) > database.FORMAT:
            effect = "takes a newer Rushlight"
        id = cover(db).id
        backup = replace(backup, campaign_id=id, is_own=id == latest.id)
        (name,) = db.execute("SELECT value FROM state WHERE field = 'name'").fetchone()
        backup = replace(backup, campaign=str(json.loads(name)))
        if not is_newer:
            effect = _effect(db, latest)
    return replace(backup, effect=effect)


def _effect(db: Connection, latest: _Latest) -> str:
    own = cover(db)
    if latest.id is None:
        return "may bring back another campaign, and loses any later play"
    if own.id != latest.id:
        return "brings back another campaign, which had this file before"
    if latest.db is None:
        return "loses any later play"
    shared = _shared_steps(db, latest.db)
    if latest.beyond is None:
        loss = "the latest changes"
    elif lost := cover(latest.db).step - shared + latest.beyond:
        loss = "the last action" if lost == 1 else f"the last {lost:,} actions"
    else:
        loss = "nothing"
    if gained := own.step - shared:
        return f"brings back {counted(gained, 'action')}, and loses {loss}"
    return f"loses {loss}"


def _shared_steps(one: Connection, other: Connection) -> int:
    """Found by halving, as a history may be long and is compared with every backup's."""
    alike = format_of(one) == format_of(other)  # an upgrade rewrites the changes

    def have_parted(step: int) -> bool:
        return _steps(one, step, with_changes=alike) != _steps(other, step, with_changes=alike)

    most = min(cover(one).step, cover(other).step)
    return bisect_left(range(1, most + 1), True, key=have_parted) if have_parted(most) else most


def _steps(db: Connection, last: int, *, with_changes: bool) -> list[object]:
    """As bytes, since damaged text cannot be decoded."""
    changes = "changes" if with_changes else "''"
    queries = (
        f"SELECT step, CAST(label || {changes} AS BLOB) FROM history",
        "SELECT id, CAST(text AS BLOB) FROM entries",
    )
    span = [last - _COMPARED, last]
    return [
        db.execute(f"{query} WHERE step > ? AND step <= ? ORDER BY step, rowid", span).fetchall()
        for query in queries
    ]
