"""A whole campaign as one JSON document, and back."""

import binascii
import hashlib
import json
from base64 import b64decode, b64encode
from contextlib import closing
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from sqlite3 import Connection, IntegrityError

from pydantic import ValidationError

from rushlight.campaign.act import Entry
from rushlight.campaign.book import database, journal, pictures, rows, upgrading
from rushlight.campaign.book.book import Book
from rushlight.campaign.book.database import FORMAT, Cover, Damage
from rushlight.campaign.book.json_diff import Json, compact
from rushlight.campaign.book.restoring import install
from rushlight.core.bounded_types import Amount, Positive
from rushlight.core.errors import Refusal
from rushlight.files.records import adapter

_KIND = "rushlight campaign"
_MEND = "Export the campaign again."


@dataclass(frozen=True, kw_only=True)
class _Numbered(Entry):
    id: Positive


@dataclass(frozen=True)
class _Step:
    label: str
    entries: list[_Numbered]
    changes: list[dict[str, Json]]


@dataclass(frozen=True)
class _Export:
    format: Positive
    id: str
    last_entry: Amount
    campaign: dict[str, Json]
    history: list[_Step]
    redo: list[_Step]
    scraps: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)  # in base 64, by id


def export_json(book: Book) -> str:
    with book.reading() as db:
        cover = database.cover(db)
        try:
            campaign = rows.parsed(rows.stored(db))
            steps = {
                step: {"label": label, "entries": [], "changes": json.loads(changes)}
                for step, label, changes in db.execute("SELECT * FROM history ORDER BY step")
            }
            for id, step, entry in journal.everything(db):
                steps[step]["entries"].append({"id": id, **asdict(entry)})
        except (ValueError, LookupError, TypeError):
            raise Damage("its history cannot be read") from None
        scraps = dict(db.execute("SELECT name, text FROM scraps ORDER BY name"))
        kept = {id: b64encode(content).decode() for id, content in pictures.everything(db).items()}
    document = {
        "kind": _KIND,
        "format": FORMAT,
        "id": cover.id,
        "last_entry": cover.last_entry,
        "campaign": campaign,
        "history": list(steps.values())[: cover.step],
        "redo": list(steps.values())[cover.step :],
        "scraps": scraps,
        "pictures": kept,
    }
    return _laid_out(document | {"checksum": _checksum(document)})


def _laid_out(document: dict[str, Json]) -> str:
    """A line to each step of history and each field of the campaign."""

    def lines(value: Json) -> str:
        if isinstance(value, dict):
            return "{" + ",".join(f"\n  {compact(k)}: {compact(value[k])}" for k in value) + "\n}"
        if isinstance(value, list):
            return "[" + ",".join(f"\n  {compact(item)}" for item in value) + "\n]"
        return compact(value)

    return "{\n" + ",\n".join(f'"{key}": {lines(document[key])}' for key in document) + "\n}\n"


def _checksum(document: dict[str, Json]) -> str:
    return hashlib.sha256(json.dumps(document).encode()).hexdigest()


def import_json(text: str, source: str, path: str | PathLike[str], *, force: bool = False) -> Book:
    """`source` is what messages call the text."""
    document = _parsed(text, source)
    with closing(database.blank()) as db:
        try:
            _fill(db, adapter(_Export).validate_python(document))
        except (ValidationError, IntegrityError, OverflowError, UnicodeError, binascii.Error):
            raise Refusal(f"{source} is not laid out as an exported campaign. {_MEND}") from None
        except Damage as fault:
            raise Refusal(f"{source} cannot be imported: {fault}. {_MEND}") from None
        install(db, Path(path), force=force)
    return Book.open(path)


def _parsed(text: str, source: str) -> dict[str, Json]:
    try:
        document = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{source} is not JSON, or it was cut short: {error}. {_MEND}") from None
    if not isinstance(document, dict) or document.get("kind") != _KIND:
        raise Refusal(
            f"{source} is not a Rushlight campaign. Choose a file that "
            "`rushlight campaign export` wrote."
        )
    if isinstance(version := document.get("format"), int):
        database.check_version(version, source)
    # An edit that looks sound can still break an undo that comes months later.
    if document.pop("checksum", None) != _checksum(document):
        raise Refusal(
            f"{source} was changed after it was exported, so its history may not fit. "
            "Import it as it was, and then change the campaign with a ruling."
        )
    return document


def _fill(db: Connection, export: _Export) -> None:
    rows.store(db, {}, rows.split(export.campaign))
    db.executemany("INSERT INTO scraps VALUES (?, ?)", export.scraps.items())
    for id, text in export.pictures.items():
        if pictures.keep(db, b64decode(text.encode("ascii"), validate=True)) != id:
            raise Damage("a picture is not the one that it is named for")
    for number, step in enumerate([*export.history, *export.redo], start=1):
        db.execute(
            "INSERT INTO history VALUES (?, ?, ?)", [number, step.label, compact(step.changes)]
        )
        journal.write(db, number, [(entry.id, entry) for entry in step.entries])
    done = len(export.history)
    database.set_cover(db, Cover(export.id, done, done, export.last_entry))
    upgrading.upgrade_contents(db, export.format)
    rows.read(rows.stored(db))
