"""The GM's secret, the seats, and the recent campaigns.

They live in the user's own folder, so they survive a restart and are in no history or export.
"""

import json
import os.path
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rushlight.campaign.book.backup_files import in_folder
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge

_SCHEMA = """
CREATE TABLE IF NOT EXISTS gm (one INTEGER PRIMARY KEY CHECK (one = 1), secret TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seats (
    secret TEXT PRIMARY KEY, campaign TEXT NOT NULL, name TEXT NOT NULL, characters TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS recent (path TEXT PRIMARY KEY, name TEXT NOT NULL);
"""
_RECENT = 8


@dataclass(frozen=True)
class Seat:
    """A player's place at the table. With no characters, it is a screen for all to watch."""

    secret: str
    name: str
    characters: tuple[str, ...]  # by id


def _new_secret() -> str:
    return secrets.token_urlsafe(18)


def _can_be_had(campaign: Path) -> bool:
    return os.path.exists(campaign) or bool(in_folder(campaign))  # noqa: PTH110 (never raises)


class Keys:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "keys.sqlite"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
            with closing(sqlite3.connect(self._path)) as db:
                db.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise Refusal(
                f"{self._path} cannot be used to keep the table's links: {error}."
            ) from None
        self._run("INSERT OR IGNORE INTO gm VALUES (1, ?)", _new_secret())

    def _run(self, query: str, *values: str | int) -> list[Any]:
        with closing(sqlite3.connect(self._path)) as db, db:
            return db.execute(query, values).fetchall()

    @property
    def gm(self) -> str:
        return str(self._run("SELECT secret FROM gm")[0][0])

    def renew_gm(self) -> None:
        self._run("UPDATE gm SET secret = ?", _new_secret())

    def is_gm(self, secret: str) -> bool:
        return secrets.compare_digest(secret.encode(errors="replace"), self.gm.encode())

    def seats(self, campaign: str) -> list[Seat]:
        rows = self._run(
            "SELECT secret, name, characters FROM seats WHERE campaign = ? ORDER BY rowid", campaign
        )
        return [
            Seat(secret, name, tuple(json.loads(characters))) for secret, name, characters in rows
        ]

    def seat(self, campaign: str, secret: str) -> Seat | None:
        given = secret.encode(errors="replace")
        return next(
            (s for s in self.seats(campaign) if secrets.compare_digest(s.secret.encode(), given)),
            None,
        )

    def add_seat(self, campaign: str, name: str, characters: Sequence[str]) -> Seat:
        if len(self.seats(campaign)) >= limits.SEATS:
            raise TooLarge(f"A table has {limits.SEATS} seats at most. Revoke one first.")
        seat = Seat(_new_secret(), name, tuple(characters))
        self._run(
            "INSERT INTO seats VALUES (?, ?, ?, ?)",
            seat.secret,
            campaign,
            name,
            json.dumps(characters),
        )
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

    def revoke(self, secret: str) -> None:
        self._run("DELETE FROM seats WHERE secret = ?", secret)

    def recent(self) -> list[tuple[Path, str]]:
        rows = self._run("SELECT path, name FROM recent ORDER BY rowid DESC LIMIT ?", _RECENT)
        return [(Path(path), name) for path, name in rows if _can_be_had(Path(path))]

    def remember(self, path: Path, name: str) -> None:
        self._run("INSERT OR REPLACE INTO recent VALUES (?, ?)", str(path.absolute()), name)
