"""An open campaign file. Each action, undo and redo is one transaction."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from sqlite3 import Connection
from threading import RLock
from typing import Any, Self

from rushlight.campaign.act import Act
from rushlight.campaign.book import database, journal, rows
from rushlight.campaign.book.backups import Backup, back_up, back_up_if_due
from rushlight.campaign.book.changes import compact
from rushlight.campaign.book.database import Cover, cover, explained, set_cover, transaction
from rushlight.campaign.book.replacing import install
from rushlight.campaign.closing import close
from rushlight.campaign.format import AnyCampaign
from rushlight.dice.cups import Cup, SeededCup
from rushlight.errors import Refusal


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

    def __init__(self, path: Path | None, db: Connection | None = None) -> None:
        self.path = path
        self._place = path.absolute() if path else None
        self._lock = RLock()
        self._file = self._identity()
        self._db = db or self._connect()
        self._state: rows.State | None = None
        self._seen: Cover | None = None
        try:
            with self.reading():
                self._current()
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(
        cls, path: str | PathLike[str], campaign: AnyCampaign, *, force: bool = False
    ) -> Self:
        with cls.in_memory(campaign) as draft:
            draft.save_as(path, force=force)
        return cls.open(path)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        return cls(Path(path))

    @classmethod
    def in_memory(cls, campaign: AnyCampaign) -> Self:
        state = rows.first(campaign)
        db = database.blank()
        rows.store(db, {}, state.rows)
        return cls(None, db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._db.close()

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
    def campaign(self) -> AnyCampaign:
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

    @contextmanager
    def act(
        self, cup: Cup | None = None, *, secret: bool = False, once: str | None = None
    ) -> Iterator[Act[Any]]:
        """What the block does to the act is saved when it ends. An exception changes nothing."""
        with self._writing(once) as state:
            act: Act[Any] = Act(state.campaign, cup or SeededCup(), secret)
            yield act
            close(act)
            after, changes = rows.changed(state, act.campaign)
            if changes or act.entries:
                self._back_up_first(act)
                self._record(act, compact(changes))
                rows.store(self._db, state.rows, after.rows)
                self._state = after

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

    def back_up(self) -> Backup:
        if self._place is None:
            raise Refusal("This campaign has no file to back up. Save it first.")
        with self.reading() as db:
            return back_up(db, self._place, "manual")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """All that is read from the book within this block is of one revision."""
        with self._lock, explained(self.path):
            if self._db.in_transaction:
                yield self._db
            else:
                self._follow()
                with transaction(self._db):
                    yield self._db

    @contextmanager
    def _writing(self, once: str | None) -> Iterator[rows.State]:
        rows.check_text(once or "")
        with self._lock, explained(self.path):
            if self._db.in_transaction:
                raise RuntimeError("An action cannot begin within another, or while reading.")
            self._follow()
            self._seen = None
            try:
                with transaction(self._db, writing=True):
                    if self._db.execute("SELECT 1 FROM tokens WHERE token = ?", [once]).fetchone():
                        raise AlreadyDone("That was done already.")
                    yield self._current()
                    if once is not None:
                        self._db.execute("INSERT INTO tokens VALUES (?)", [once])
            finally:
                self._seen = None  # the rows say whether the commit held

    def _current(self) -> rows.State:
        now = cover(self._db)
        if self._state is None or now != self._seen:
            stored = rows.stored(self._db)
            if self._state is None or stored != self._state.rows:
                self._state = rows.read(stored, self._state)
            self._seen = now
        return self._state

    def _identity(self) -> tuple[int, int] | None:
        try:
            found = self._place.stat() if self._place else None
        except OSError:
            return None
        return (found.st_dev, found.st_ino) if found else None

    def _connect(self) -> Connection:
        assert self._place is not None
        return database.connect(self._place)

    def _follow(self) -> None:
        """Another file may have taken the name. What went into the old one would be lost."""
        if (file := self._identity()) != self._file:
            db = self._connect()
            self._db.close()
            self._db, self._file, self._seen = db, file, None

    def _back_up_first(self, act: Act[Any]) -> None:
        if self._place:
            try:
                back_up_if_due(self._db, self._place)
            except Refusal as failure:
                act.notify(f"No backup was made. {failure}")

    def _record(self, act: Act[Any], changes: str) -> None:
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
            self._state = rows.replayed(state, found[1], backwards=backwards)
            rows.store(db, state.rows, self._state.rows)
            set_cover(db, was._replace(revision=was.revision + 1, step=step))
        return str(found[0])

    def _label(self, ahead: int) -> str | None:
        with self.reading() as db:
            query = "SELECT label FROM history WHERE step = ?"
            found = db.execute(query, [cover(db).step + ahead]).fetchone()
        return found[0] if found else None
