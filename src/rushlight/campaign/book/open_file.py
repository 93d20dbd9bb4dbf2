"""The file under an open book: following what others do to it, and keeping it backed up."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from threading import Thread

from rushlight.campaign.book import backup_files, backup_list, database, upgrading
from rushlight.campaign.book.backup_files import Backup
from rushlight.campaign.book.database import Cover, Unreadable, cover, explained, transaction
from rushlight.core.errors import Refusal


class OpenFile:
    """Its book's lock is held around every call but `back_up` and `wait_for_backup`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backup_fault = ""  # why the last automatic backup failed
        self._place = path.absolute()
        self._unsaved_since: float | None = None  # the first change that no backup has
        self._writer: Thread | None = None  # of the latest automatic backup
        self._signature = self._look()
        self.db, self._frozen = self._connect()

    def follow(self) -> None:
        """Opens the file anew if another program has changed it, or has taken its name.

        SQLite notices its own writers, but not a copy that is poured over the file.
        """
        if (signature := self._look()) == self._signature:
            return
        if signature is None:
            self._back_up_the_rest()  # a file that was moved or deleted can still be read
        db, self._frozen = self._connect()
        self.db.close()
        self.db, self._signature = db, signature
        self._take_over_the_folder()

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

    def back_up(self, content: bytes) -> Backup:
        return backup_files.back_up(self._place, content, "manual")

    def backups(self) -> list[Backup]:
        return backup_list.beside(self._place, self.db)

    def make_sure_of_a_backup(self) -> None:
        """The file may have been copied or renamed, or its last program killed."""
        with explained(self.path):
            if not self._frozen and not backup_files.has_backup(self._place, cover(self.db)):
                self._unsaved_since = time.monotonic()
                self._back_up_the_rest()
            self._take_over_the_folder()

    def _take_over_the_folder(self) -> None:
        """Another campaign may have had the name since, or the file may have been made private."""
        backup_files.note_played(self._place, cover(self.db))
        backup_files.keep_private(self._place)

    def back_up_if_due(self) -> None:
        """Play waits only for a copy in memory, which a thread then writes."""
        since = self._unsaved_since
        due = since is not None and time.monotonic() - since >= backup_files.EVERY.total_seconds()
        if due and not (self._writer and self._writer.is_alive()):
            with suppress(Refusal), explained(self.path):
                self.follow()
                if copy := self._copy():
                    writer = Thread(target=self._write_backup, args=copy, daemon=False)
                    writer.start()
                    self._writer = writer

    def wait_for_backup(self) -> None:
        if writer := self._writer:
            writer.join()

    def close(self) -> None:
        self.wait_for_backup()
        if self._unsaved_since is not None:
            with suppress(Refusal), explained(self.path):
                self.follow()
                self._back_up_the_rest()
        self._unsaved_since = None
        self.db.close()

    def _back_up_the_rest(self) -> None:
        """Returns once all that was played is in a backup, or that has failed."""
        self.wait_for_backup()
        if self._unsaved_since is not None and (copy := self._copy()):
            self._write_backup(*copy)
            backup_files.note_played(self._place, copy[1])  # its folder may be new

    def _copy(self) -> tuple[bytes, Cover] | None:
        try:
            with explained(self.path), transaction(self.db):
                now, content = cover(self.db), self.db.serialize()
        except Refusal as failure:
            self._backup_failed(failure)
            return None
        self._unsaved_since = None
        return content, now

    def _write_backup(self, content: bytes, now: Cover) -> None:
        try:
            backup_files.back_up_automatically(self._place, content, now)
            self.backup_fault = ""
        except Refusal as failure:
            self._backup_failed(failure)

    def _backup_failed(self, failure: Refusal) -> None:
        """Play goes on without it. It is tried again after a while, and each action tells why."""
        self.backup_fault, self._unsaved_since = str(failure), time.monotonic()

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
