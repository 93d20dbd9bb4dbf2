"""Puts a whole campaign at a path. Whatever was there goes to the backups first."""

import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from os import PathLike
from pathlib import Path
from sqlite3 import Connection

from rushlight.campaign.book import backup_files, backup_list, journal, pictures, rows, upgrading
from rushlight.campaign.book.backup_files import Backup
from rushlight.campaign.book.database import (
    Damage,
    Newer,
    Unreadable,
    connect,
    cover,
    explained,
    set_cover,
    transaction,
)
from rushlight.core.errors import Refusal
from rushlight.files import saving
from rushlight.narration.words import listed

_JUST_NOW = timedelta(hours=1)


def install(source: Connection, path: Path, *, force: bool, restoring: bool = False) -> None:
    """`source` is a copy in memory, which this may change."""
    saving.check_free(path, force=force)
    if not (force and _overwrite(source, path)):
        target = path.resolve()
        with saving.writing(path):
            if restoring or target.exists():
                # The lost revision is unknown, but it rose more slowly than the milliseconds.
                now, clock = cover(source), int(time.time() * 1000)
                set_cover(source, now._replace(revision=max(now.revision + 1, clock)))
            model = backup_files.privacy_model(target) if restoring else None
            backup_files.set_aside(target, is_newer=isinstance(fault_in(target), Newer))
            saving.put(target, source.serialize(), force=force, like=model)
    with suppress(Refusal), closing(connect(path)) as db, explained(path), transaction(db):
        backup_files.back_up(path, db.serialize(), "restored" if restoring else "automatic")
        backup_files.note_played(path, cover(db))


def _overwrite(source: Connection, path: Path) -> bool:
    """One transaction in the file itself, so that those who have it open follow along.

    Gives False if there is no sound campaign to write in.
    """
    with suppress(Unreadable), closing(connect(path)) as db, explained(path):
        upgrading.upgrade(db, path)
        with transaction(db, writing=True):
            old, new = cover(db), cover(source)
            _check_whole(db)
            backup_files.back_up(path, db.serialize(), "replaced")
            for table in ("state", "history", "entries", "scraps", "tokens"):
                if table != "tokens":
                    db.execute(f"DELETE FROM {table}")
                found = source.execute(f"SELECT * FROM {table}")
                marks = ", ".join("?" * len(found.description))
                db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", found)
            pictures.replace_all(db, source)
            if old.id == new.id:
                new = new._replace(last_entry=max(old.last_entry, new.last_entry))
            set_cover(db, new._replace(revision=max(old.revision, new.revision) + 1))
        return True
    return False


def restore(
    path: str | PathLike[str], which: Backup | str | int | None = None, *, force: bool = False
) -> Backup:
    """Brings back a backup, by its name or its number (1 is the newest), and says which.

    By default that is the campaign's newest sound one. But if nothing is wrong with the campaign,
    and a backup was made by hand just now, it is that one that is meant. Only `force` replaces
    a file of a newer format.
    """
    path = Path(path)
    fault = fault_in(path)
    if isinstance(fault, Newer) and not force:
        raise Newer(
            f"{fault} It is not damaged, so nothing was restored. To go back to a backup all the "
            "same, use `rushlight campaign restore --force`."
        )
    known = backup_list.backups(path)
    if not known:
        raise Refusal(f"{path} has no backups. They would be in {backup_files.folder(path)}.")
    wanted = _usual(path, known, fault) if which is None else [_chosen(known, which)]
    for backup in wanted:
        try:
            source = _sound_copy(backup.path)
        except Newer as newer:
            if which is None and force:
                continue
            raise Newer(f"{newer} Or choose another from `rushlight campaign backups`.") from None
        except Refusal:
            continue
        with closing(source):
            install(source, path, force=True, restoring=True)
        return backup
    if which is None:
        raise Refusal(
            f"None of this campaign's backups in {backup_files.folder(path)} can be read. "
            "Nothing was changed."
        )
    raise Refusal(f"The backup {backup.name} cannot be read. Choose another.")


def _usual(path: Path, known: list[Backup], fault: Refusal | None) -> list[Backup]:
    """A `replaced` one must be asked for, or a second restore would undo the first."""
    own = [backup for backup in known if backup.is_own and backup.reason != "replaced"]
    if not own and (choices := _choices(known)):
        raise Refusal(
            f"No backup is sure to be the right one for {path}, so nothing was changed. "
            f"There are backups of {listed(choices)}. To choose one, give its number: "
            "`rushlight campaign restore NUMBER`. `rushlight campaign backups` lists them all."
        )
    last = next((backup for backup in own if backup.reason != "automatic"), None)
    if not fault and last and last.reason == "manual" and datetime.now(UTC) - last.made < _JUST_NOW:
        return [last, *own]
    return own


def _choices(known: list[Backup]) -> list[str]:
    """Each campaign, with its newest backup."""
    newest: dict[str, str] = {}
    for number, backup in enumerate(known, start=1):
        if backup.campaign:
            words = f"{backup.campaign} (number {number}, of {_when(backup)})"
            newest.setdefault(backup.campaign_id, words)
    return list(newest.values())


def _when(backup: Backup) -> str:
    return f"{backup.made.astimezone():%Y-%m-%d %H:%M}"


def restored_words(backup: Backup) -> str:
    return f"Restored {backup.campaign} from the backup of {_when(backup)}. That {backup.effect}."


def _chosen(known: list[Backup], which: Backup | str | int) -> Backup:
    wanted = which.name if isinstance(which, Backup) else Path(str(which)).name
    for number, backup in enumerate(known, start=1):
        if wanted in (str(number), backup.name, backup.path.stem):
            return backup
    raise Refusal(
        f"There is no backup {wanted!r}. Give its name, or a number from 1 (the newest) "
        f"to {len(known)}."
    )


def fault_in(path: Path) -> Refusal | None:
    """Why the file cannot be read from end to end, if it cannot."""
    try:
        _sound_copy(path).close()
    except Refusal as fault:
        return fault
    return None


def _sound_copy(path: Path) -> Connection:
    with closing(connect(path)) as db, explained(path):
        copy = upgrading.upgraded_copy(db)
        try:
            _check_whole(copy)
        except BaseException:
            copy.close()
            raise
        return copy


def _check_whole(db: Connection) -> None:
    """Opening reads only the state, so damage elsewhere can have gone into a backup unseen."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damage("it fails SQLite's check")
    cover(db)
    rows.read(rows.stored(db))
    steps = rows.history(db)
    if any(step not in steps for _, step, _ in journal.everything(db)):
        raise Damage("its history cannot be read")
    db.execute("SELECT * FROM scraps").fetchall()
