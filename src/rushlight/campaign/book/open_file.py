"""The file under an open book: following what others do to it, and keeping it backed up."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from rushlight.campaign.book import backup_files, database, upgrading
from rushlight.campaign.book.backup_files import Backup
from rushlight.campaign.book.database import Unreadable, cover, explained, transaction
from rushlight.core.errors import Refusal


class OpenFile:
    """Its book's lock is held around every call."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backup_fault = ""  # why the last automatic backup failed
        self._place = path.absolute()
        self._unsaved_since: float | None = None  # the first change that no backup has
        self._signature = self._look()
        self.db, self._frozen = self._connect()

    def follow(self) -> None:
        """Opens the file anew if another program has changed it, or has taken its name.

        SQLite notices its own writers, but not a copy that is poured over the file.
        """
        if (signature := self._look()) == self._signature:
            return
        if signature is None and self._unsaved_since is not None:
            self._back_up_quietly()  # a file that was moved or deleted can still be read
        db, self._frozen = self._connect()
        self.db.close()
        self.db, self._signature = db, signature
        backup_files.note_played(self._place, cover(db))

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self._frozen:
            self._signature = (0,)  # whatever stopped the upgrade may have been put right
        self.follow()
        if self._frozen:
            raise Refusal(f"This campaign can only be read until it is upgraded. {self._frozen}")
        changes = self.db.total_changes
        with transaction(self.db, writing=True):
            yield
            now = cover(self.db)
        if self.db.total_changes != changes:
            self._signature = self._look()
            backup_files.note_played(self._place, now)
            if self._unsaved_since is None:
                self._unsaved_since = time.monotonic()
            self.back_up_if_due()

    def back_up(self) -> Backup:
        return backup_files.back_up(self._place, self.db.serialize(), "manual")

    def backups(self) -> list[Backup]:
        return backup_files.backups_of(
            self._place, backup_files.played_now(self._place, cover(self.db))
        )

    def make_sure_of_a_backup(self) -> None:
        """The file may have been copied or renamed, or its last program killed."""
        with explained(self.path):
            if not self._frozen and not backup_files.has_backup(self._place, cover(self.db)):
                self._back_up_quietly()

    def back_up_if_due(self) -> None:
        since = self._unsaved_since
        if since is not None and time.monotonic() - since >= backup_files.EVERY.total_seconds():
            self._back_up_if_sound()

    def close(self) -> None:
        if self._unsaved_since is not None:
            self._back_up_if_sound()
        self._unsaved_since = None
        self.db.close()

    def _back_up_if_sound(self) -> None:
        with suppress(Refusal), explained(self.path):
            self.follow()
            self._back_up_quietly()

    def _back_up_quietly(self) -> None:
        """Play goes on without it. It is tried again after a while, and each action tells why."""
        try:
            with explained(self.path), transaction(self.db):
                now, content = cover(self.db), self.db.serialize()
            backup_files.back_up_automatically(self._place, content, now)
        except Refusal as failure:
            self.backup_fault, self._unsaved_since = str(failure), time.monotonic()
        else:
            self.backup_fault, self._unsaved_since = "", None

    def _look(self) -> tuple[int, ...] | None:
        try:
            found = self._place.stat()
        except OSError:
            return None
        return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns

    def _connect(self) -> tuple[Connection, str]:
        """An old file that cannot be upgraded is read from a copy. With it goes the cause."""
        with ExitStack() as stack:
            db = database.connect(self._place)
            stack.callback(db.close)
            try:
                with explained(self.path):
                    upgrading.upgrade(db, self._place)
            except Unreadable:
                raise
            except Refusal as cause:
                with explained(self.path):
                    return upgrading.upgraded_copy(db), str(cause)
            stack.pop_all()
            return db, ""
