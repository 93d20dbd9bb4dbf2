"""The journal's entries, as they are stored and as the GM or the players read them."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from sqlite3 import Connection

from rushlight.campaign.act import Entry, Kind, Topic
from rushlight.campaign.book.database import Cover


@dataclass(frozen=True)
class Line:
    id: int  # never given to another entry, even when this one is undone
    minute: int
    kind: Kind
    text: str
    is_public: bool
    step: int = field(default=0, compare=False, repr=False)  # the same for one action's entries
    topic: Topic = field(default="", compare=False, repr=False)


def write(db: Connection, step: int, numbered: Sequence[tuple[int, Entry]]) -> None:
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (id, step, e.minute, e.kind, e.text, e.public is not None, _wording(e), e.topic)
            for id, e in numbered
        ],
    )


def _wording(entry: Entry) -> str | None:
    return None if entry.public == entry.text else entry.public


def everything(db: Connection) -> list[tuple[int, int, Entry]]:
    """Each entry with its id and its step, undone or not."""
    return [
        (
            id,
            step,
            Entry(minute, kind, text, _for_players(text, wording) if public else None, topic),
        )
        for id, step, minute, kind, text, public, wording, topic in db.execute(
            "SELECT * FROM entries ORDER BY id"
        )
    ]


def _for_players(text: str, wording: str | None) -> str:
    return text if wording is None else wording


def read(
    db: Connection,
    cover: Cover,
    shown: Mapping[int, bool],
    *,
    public: bool,
    last: int | None,
    before: int | None,
    of_note: bool = False,
) -> list[Line]:
    newest = cover.last_entry if before is None else max(0, min(before - 1, cover.last_entry))
    # Newest first, to stop early. The plus keeps SQLite from sorting by way of the step's index.
    only = "AND topic IN ('news', 'recap', 'evening')" if of_note else ""  # as its index has it
    query = f"SELECT * FROM entries WHERE id <= ? AND +step <= ? {only} ORDER BY id DESC"
    lines: list[Line] = []
    with closing(db.execute(query, [newest, cover.step])) as rows:
        for id, step, minute, kind, text, told, wording, topic in rows:
            if last is not None and len(lines) >= last:
                break
            is_public = shown.get(id, bool(told))
            if is_public or not public:
                words = _for_players(text, wording) if public else text
                lines.append(Line(id, minute, kind, words, is_public, step, topic))
    return lines[::-1]
