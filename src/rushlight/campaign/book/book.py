"""An open campaign file. Each action, undo and redo is one transaction."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from sqlite3 import Connection
from threading import RLock
from typing import Any, Self

from rushlight.campaign import evenings
from rushlight.campaign.act import Act
from rushlight.campaign.book import database, journal, pictures, rows
from rushlight.campaign.book.backup_files import Backup
from rushlight.campaign.book.database import Cover, cover, explained, set_cover, transaction
from rushlight.campaign.book.json_diff import compact
from rushlight.campaign.book.open_file import OpenFile
from rushlight.campaign.book.restoring import install
from rushlight.campaign.encounter import reconcile
from rushlight.campaign.state import Campaign
from rushlight.campaign.transaction import acting
from rushlight.core.errors import Refusal
from rushlight.dice.cups import Cup, SeededCup

_KEEP_SCRAP = "INSERT OR REPLACE INTO scraps VALUES (?, ?)"
_PLAYED = "last played"  # a scrap: when players were last told anything, in real seconds


class AlreadyDone(Refusal):
    """A token came a second time, as after a double tap."""


class Book:
    """A campaign with its history and its journal. Threads may share one.

    >>> from rushlight.campaign.marpg.state import MarpgCampaign
    >>> with Book.in_memory(MarpgCampaign(name="The Marches")) as book:
    ...     with book.act() as act:
    ...         act.tell("It rains.")
    ...     book.undo()
    'It rains.'
    """

    def __init__(self, source: Path | Connection) -> None:
        self._lock = RLock()
        self._source = OpenFile(source) if isinstance(source, Path) else source
        self._state: rows.State | None = None
        self._seen: tuple[Connection, int, Cover] | None = None
        try:
            with self.reading():
                self._current()
            if self._file:
                self._file.make_sure_of_a_backup()
        except BaseException:
            self._db.close()
            raise

    @classmethod
    def create(cls, path: str | PathLike[str], campaign: Campaign, *, force: bool = False) -> Self:
        with cls.in_memory(campaign) as draft:
            draft.save_as(path, force=force)
        return cls.open(path)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        return cls(Path(path))

    @classmethod
    def in_memory(cls, campaign: Campaign) -> Self:
        state = rows.first(campaign)
        db = database.blank()
        rows.store(db, {}, state.rows)
        return cls(db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._source.close()

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def id(self) -> str:
        with self.reading() as db:
            return cover(db).id

    @property
    def revision(self) -> int:
        """Rises with each action, undo, redo and restore."""
        with self.reading() as db:
            return cover(db).revision

    @property
    def stamp(self) -> str:
        """Differs whenever the campaign does, even between two copies of one revision."""
        with self.reading() as db:
            now = cover(db)
        return f"{now.id}.{now.revision}.{now.mark}"

    @property
    def campaign(self) -> Campaign:
        with self.reading():
            return self._current().campaign

    @property
    def undoable(self) -> str | None:
        return self._label(0)

    @property
    def redoable(self) -> str | None:
        return self._label(1)

    def journal(
        self, *, public: bool = False, last: int | None = None, before: int | None = None
    ) -> list[journal.Line]:
        """Oldest first: the `last` lines, or all, with an id under `before`."""
        with self.reading() as db:
            shown = self._current().campaign.shown
            return journal.read(db, cover(db), shown, public=public, last=last, before=before)

    def recaps(self, *, public: bool = False) -> list[evenings.Evening]:
        """Each evening, with only the lines of its recap."""
        with self.reading() as db:
            shown = self._current().campaign.shown
            lines = journal.read(
                db, cover(db), shown, public=public, last=None, before=None, of_note=True
            )
        return evenings.evenings_of(lines)

    @contextmanager
    def act(
        self, cup: Cup | None = None, *, secret: bool = False, once: str | None = None
    ) -> Iterator[Act[Any]]:
        """What the block does to the act is saved when it ends. An exception changes nothing."""
        with self._writing(once) as state:
            with acting(state.campaign, cup or SeededCup(), secret=secret) as act:
                act.has_entry = lambda id: id in (e.id for e in self.journal(last=1, before=id + 1))
                reconcile(act)  # a fight that an earlier release stored has no tactics yet
                yield act
            after, changes = rows.changed(state, act.campaign)
            if changes or act.entries:
                self._mark_the_evening(act)
                self._record(act, compact(changes))
                self._store(state, after)
        if self._file and self._file.backup_fault:
            act.notify(f"No backup was made. {self._file.backup_fault}", "backup")

    def undo(self, *, revision: int | None = None) -> str:
        """With a `revision`, only if nothing has happened since, as a double tap would have it."""
        return self._turn(revision, backwards=True)

    def redo(self, *, revision: int | None = None) -> str:
        return self._turn(revision, backwards=False)

    def save_as(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Writes a copy, history and all. This book stays with its own file."""
        with self.reading() as db:
            copy = database.copied(db)
        with closing(copy):
            install(copy, Path(path), force=force)

    def move_to(self, path: Path) -> None:
        """Gives a book in memory a new file, in which it goes on."""
        with self._lock:
            self.save_as(path)
            old, self._source = self._source, OpenFile(path)
            old.close()

    def back_up(self) -> Backup:
        if self._file is None:
            raise Refusal("This campaign has no file to back up. Save it first.")
        with self.reading() as db:
            content = db.serialize()
        return self._file.back_up(content)

    def back_up_if_due(self) -> None:
        """For a program that stays open, so that the last actions before a pause are copied."""
        with self._lock:
            if self._file:
                self._file.back_up_if_due()

    def backups(self) -> list[Backup]:
        if self._file:
            self._file.wait_for_backup()
        with self.reading():
            return self._file.backups() if self._file else []

    def scrap(self, name: str) -> str:
        with self.reading() as db:
            found = db.execute("SELECT text FROM scraps WHERE name = ?", [name]).fetchone()
        return found[0] if found else ""

    def keep_scrap(self, name: str, text: str) -> None:
        """Keeps work in progress. It is no action, so undo passes it by."""
        if text != self.scrap(name):
            with self._writing(None):
                self._db.execute(_KEEP_SCRAP, [name, text])

    def has_picture(self, id: str) -> bool:
        with self.reading() as db:
            return id in pictures.ids(db)

    def picture(self, id: str) -> bytes | None:
        with self.reading() as db:
            return pictures.read(db, id)

    def keep_picture(self, content: bytes) -> str:
        """Gives its id. It stays for good, so that undo can bring back a dungeon that names it."""
        with self._writing(None):
            return pictures.keep(self._db, content)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """All that is read from the book within this block is of one revision."""
        with self._lock, explained(self.path):
            if self._db.in_transaction:
                yield self._db
            else:
                if self._file:
                    self._file.follow()
                with transaction(self._db):
                    yield self._db

    @property
    def _file(self) -> OpenFile | None:
        return self._source if isinstance(self._source, OpenFile) else None

    @property
    def _db(self) -> Connection:
        return self._source.db if isinstance(self._source, OpenFile) else self._source

    @contextmanager
    def _writing(self, once: str | None) -> Iterator[rows.State]:
        rows.check_text(once or "")
        with self._lock, explained(self.path):
            if self._db.in_transaction:
                raise RuntimeError("An action cannot begin within another, or while reading.")
            with self._file.writing() if self._file else transaction(self._db, writing=True):
                if self._db.execute("SELECT 1 FROM tokens WHERE token = ?", [once]).fetchone():
                    raise AlreadyDone("That was done already.")
                yield self._current()
                if once is not None:
                    self._db.execute("INSERT INTO tokens VALUES (?)", [once])

    def _version(self) -> tuple[Connection, int, Cover]:
        """Differs if the file was opened anew, another wrote to it, or a commit did not hold."""
        return self._db, self._db.execute("PRAGMA data_version").fetchone()[0], cover(self._db)

    def _store(self, before: rows.State, after: rows.State) -> None:
        """Comes after the new cover is set."""
        rows.store(self._db, before.rows, after.rows)
        self._state, self._seen = after, self._version()

    def _current(self) -> rows.State:
        now = self._version()
        if self._state is None or now != self._seen:
            stored = rows.stored(self._db)
            if self._state is None or stored != self._state.rows:
                self._state = rows.read(stored, self._state)
            self._seen = now
        return self._state

    def _mark_the_evening(self, act: Act[Campaign]) -> None:
        """The mark is a step of its own, so that it outlasts undoing the evening's first action."""
        told = [entry for entry in act.entries if entry.public]
        if not (self._file and told):
            return
        last, now = self.scrap(_PLAYED), int(time.time())
        self._db.execute(_KEEP_SCRAP, [_PLAYED, str(now)])
        if last.isdecimal() and now - int(last) >= evenings.BREAK:
            topics = [told[0].topic, *(line.topic for line in self.journal(public=True, last=1))]
            if "evening" not in topics and told[0].topic != "recap":
                evenings.begin(mark := Act(self._current().campaign, act.cup))
                self._record(mark, compact([]))

    def _record(self, act: Act[Campaign], changes: str) -> None:
        label = act.label or (act.entries[0].text if act.entries else "A change")
        rows.check_text(label, *(entry.text + (entry.public or "") for entry in act.entries))
        db, was = self._db, cover(self._db)
        step = was.step + 1
        db.execute("DELETE FROM history WHERE step >= ?", [step])
        db.execute("DELETE FROM entries WHERE step >= ?", [step])
        db.execute("INSERT INTO history VALUES (?, ?, ?)", [step, label, changes])
        journal.write(db, step, list(enumerate(act.entries, start=was.last_entry + 1)))
        set_cover(db, Cover(was.id, was.revision + 1, step, was.last_entry + len(act.entries)))

    def _turn(self, revision: int | None, *, backwards: bool) -> str:
        with self._writing(None) as state:
            db, was = self._db, cover(self._db)
            if revision not in (None, was.revision):
                raise Refusal("Something has happened since. Look again at what comes next.")
            step = was.step + (-1 if backwards else 1)
            query = "SELECT label, changes FROM history WHERE step = ?"
            if (found := db.execute(query, [max(step, was.step)]).fetchone()) is None:
                raise Refusal(f"There is nothing to {'undo' if backwards else 'redo'}.")
            set_cover(db, was._replace(revision=was.revision + 1, step=step))
            self._store(state, rows.replayed(state, found[1], backwards=backwards))
        return str(found[0])

    def _label(self, ahead: int) -> str | None:
        with self.reading() as db:
            query = "SELECT label FROM history WHERE step = ?"
            found = db.execute(query, [cover(db).step + ahead]).fetchone()
        return found[0] if found else None
