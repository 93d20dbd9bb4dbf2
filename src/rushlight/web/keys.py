"""The GM's secret, the seats, and the recent campaigns.

They live in the user's own folder, so they survive a restart and are in no history or export.
"""

import json
import os.path
import secrets
import sqlite3
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any, Literal

from rushlight.campaign.book.backup_files import in_folder
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge

_SCHEMA = """
CREATE TABLE IF NOT EXISTS gm (one INTEGER PRIMARY KEY CHECK (one = 1), secret TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seats (
    secret TEXT PRIMARY KEY, campaign TEXT NOT NULL, name TEXT NOT NULL, characters TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS recent (path TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS doors (campaign TEXT PRIMARY KEY, code TEXT NOT NULL);
"""
# Seats of format 1 were all given out by the GM, and had no ids.
_UPGRADE = """
BEGIN;
ALTER TABLE seats ADD COLUMN id TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN came TEXT NOT NULL DEFAULT 'given';
UPDATE seats SET id = lower(hex(randomblob(8)));
PRAGMA user_version = 2;
COMMIT;
"""
_RECENT = 8

# The GM gave the seat out, or else a player asked for it and has been let in, or not yet.
Came = Literal["given", "joined", "waiting"]


@dataclass(frozen=True)
class Seat:
    """A player's place at the table."""

    secret: str
    name: str
    characters: tuple[str, ...]  # those that the GM gave it, by id
    id: str
    came: Came

    @property
    def watches(self) -> bool:
        """A screen for all to see."""
        return self.came == "given" and not self.characters


def _new_secret() -> str:
    return secrets.token_urlsafe(18)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _can_be_had(campaign: Path) -> bool:
    return os.path.exists(campaign) or bool(in_folder(campaign))  # noqa: PTH110 (never raises)


class Keys:
    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / "keys.sqlite", Lock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
            self._db = sqlite3.connect(self._path, check_same_thread=False)
            weakref.finalize(self, self._db.close)
            self._db.executescript(_SCHEMA)
            if self._db.execute("PRAGMA user_version").fetchone()[0] == 0:
                self._db.executescript(_UPGRADE)
        except (OSError, sqlite3.Error) as error:
            raise Refusal(
                f"{self._path} cannot be used to keep the table's links: {error}."
            ) from None
        self._run("INSERT OR IGNORE INTO gm VALUES (1, ?)", _new_secret())

    def _run(self, query: str, *values: str | int) -> list[Any]:
        with self._lock, self._db as db:
            return db.execute(query, values).fetchall()

    @property
    def gm(self) -> str:
        return str(self._run("SELECT secret FROM gm")[0][0])

    def renew_gm(self) -> None:
        self._run("UPDATE gm SET secret = ?", _new_secret())

    def is_gm(self, secret: str) -> bool:
        return _same(secret, self.gm)

    def seats(self, campaign: str) -> list[Seat]:
        query = (
            "SELECT secret, name, characters, id, came FROM seats WHERE campaign = ? ORDER BY rowid"
        )
        return [
            Seat(secret, name, tuple(json.loads(characters)), id, came)
            for secret, name, characters, id, came in self._run(query, campaign)
        ]

    def seat(self, campaign: str, secret: str) -> Seat | None:
        return next((seat for seat in self.seats(campaign) if _same(secret, seat.secret)), None)

    def knows(self, secret: str) -> bool:
        """Whether it is a seat's, in any campaign."""
        return any(_same(secret, known) for (known,) in self._run("SELECT secret FROM seats"))

    def add_seat(
        self,
        campaign: str,
        name: str,
        characters: Sequence[str],
        came: Came = "given",
        id: str = "",
    ) -> Seat:
        if len(self.seats(campaign)) >= limits.SEATS:
            raise TooLarge(f"A table has {limits.SEATS} seats at most. The GM can revoke one.")
        seat = Seat(_new_secret(), name, tuple(characters), id or secrets.token_hex(8), came)
        row = (seat.secret, campaign, name, json.dumps(characters), seat.id, came)
        self._run("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)", *row)
        return seat

    def reseat(self, secret: str, characters: Sequence[str]) -> None:
        self._run(
            "UPDATE seats SET characters = ? WHERE secret = ?", json.dumps(characters), secret
        )

    def upgrade_seats(self, campaign: str, ids: Mapping[str, str]) -> None:
        """Seats of format 1 hold their characters' names. `ids` gives the id for each name."""
        for seat in self.seats(campaign):
            if (now := tuple(ids.get(each, each) for each in seat.characters)) != seat.characters:
                self.reseat(seat.secret, now)

    def let_in(self, secret: str) -> None:
        self._run("UPDATE seats SET came = 'joined' WHERE secret = ?", secret)

    def hand_over(self, old: Seat, new: Seat) -> None:
        """The new link has the old seat, and the old link nothing."""
        with self._lock, self._db as db:
            db.execute("DELETE FROM seats WHERE secret = ?", [new.secret])
            db.execute("UPDATE seats SET secret = ? WHERE secret = ?", [new.secret, old.secret])

    def door(self, campaign: str) -> str | None:
        """The code to join by, while the door is open."""
        rows = self._run("SELECT code FROM doors WHERE campaign = ?", campaign)
        return str(rows[0][0]) if rows else None

    def opens(self, campaign: str, code: str) -> bool:
        return (door := self.door(campaign)) is not None and _same(code, door)

    def open_door(self, campaign: str) -> None:
        self._run("INSERT OR IGNORE INTO doors VALUES (?, ?)", campaign, _new_secret())

    def close_door(self, campaign: str) -> None:
        self._run("DELETE FROM doors WHERE campaign = ?", campaign)
        self._run("DELETE FROM seats WHERE campaign = ? AND came = 'waiting'", campaign)

    def revoke(self, secret: str) -> None:
        self._run("DELETE FROM seats WHERE secret = ?", secret)

    def recent(self) -> list[tuple[Path, str]]:
        rows = self._run("SELECT path, name FROM recent ORDER BY rowid DESC LIMIT ?", _RECENT)
        return [(Path(path), name) for path, name in rows if _can_be_had(Path(path))]

    def remember(self, path: Path, name: str) -> None:
        self._run("INSERT OR REPLACE INTO recent VALUES (?, ?)", str(path.absolute()), name)
