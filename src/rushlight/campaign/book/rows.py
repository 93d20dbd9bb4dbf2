"""A campaign as one JSON text to a field. Only the fields that change are written or read again."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from sqlite3 import Connection
from typing import Any

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from rushlight.campaign.book.database import Damage
from rushlight.campaign.book.json_diff import Change, applied, compact, differences
from rushlight.campaign.format import CAMPAIGNS, AnyCampaign, adapter
from rushlight.core.errors import Refusal
from rushlight.files.fields import shown

Rows = Mapping[str, str]

_REQUIRED = {"game", "name"}


@dataclass(frozen=True)
class State:
    """The campaign is always read from the rows, so it is just what reopening would give."""

    rows: Rows
    campaign: AnyCampaign


def stored(db: Connection) -> Rows:
    found = dict(db.execute("SELECT field, value FROM state"))
    if not all(isinstance(text, str) for row in found.items() for text in row):
        raise Damage("its state cannot be read")
    return found


def history(db: Connection) -> dict[int, list[Change]]:
    """The changes of every step, undone or not."""
    try:
        found = db.execute("SELECT step, label, changes FROM history ORDER BY step")
        return {step: json.loads(changes) for step, _, changes in found}
    except (ValueError, TypeError):
        raise Damage("its history cannot be read") from None


def store(db: Connection, before: Rows, after: Rows) -> None:
    db.executemany("DELETE FROM state WHERE field = ?", [[f] for f in before if f not in after])
    db.executemany(
        "INSERT OR REPLACE INTO state VALUES (?, ?)",
        [row for row in after.items() if before.get(row[0]) != row[1]],
    )


def read(rows: Rows, known: State | None = None) -> State:
    """A field that has no row, as in an older file, takes its default."""
    if known and known.rows.get("game") != rows.get("game"):
        known = None
    same = {name for name in rows if known and known.rows.get(name) == rows[name]} - _REQUIRED
    text = ",".join(f"{compact(name)}:{rows[name]}" for name in rows if name not in same)
    kinds: dict[str, Any] = {compact(game): kind for game, kind in CAMPAIGNS.items()}
    if (kind := kinds.get(rows.get("game", ""))) is None:
        raise Damage("it names no game that Rushlight plays")
    try:
        campaign = adapter(kind).validate_json(f"{{{text}}}")
    except ValidationError as invalid:
        raise Damage(_fault(invalid, rows)) from None
    if known:
        campaign = replace(campaign, **{name: getattr(known.campaign, name) for name in same})
    return State(rows, campaign)


def first(campaign: AnyCampaign) -> State:
    values = _dump(campaign, {field.name for field in fields(campaign)})
    return _checked({name: compact(value) for name, value in values.items()}, None)


def changed(state: State, campaign: AnyCampaign) -> tuple[State, list[Change]]:
    touched = {
        field.name
        for field in fields(campaign)
        if getattr(campaign, field.name) is not getattr(state.campaign, field.name)
    }
    old, new = _dump(state.campaign, touched), _dump(campaign, touched)
    after = {name: value for name, value in new.items() if value != old[name]}
    # Against the rows and not `old`: an older file lacks the fields that were added since.
    before = {name: json.loads(state.rows[name]) for name in after if name in state.rows}
    rows = {**state.rows, **{name: compact(value) for name, value in after.items()}}
    return _checked(rows, state), differences(before, after)


def replayed(state: State, text: str, *, backwards: bool) -> State:
    """The state after a step of history, or before it."""
    try:
        changes = json.loads(text)
        touched = {change["path"][0] for change in changes}
        values = {name: json.loads(state.rows[name]) for name in touched if name in state.rows}
    except (ValueError, LookupError, TypeError):
        raise Damage("its history does not fit its state") from None
    values = applied(values, changes, backwards=backwards)
    kept = {name: row for name, row in state.rows.items() if name not in touched}
    return read(kept | {name: compact(value) for name, value in values.items()}, state)


def check_text(*texts: str) -> None:
    """Bytes that are not UTF-8 reach Python from a command line as lone surrogates."""
    try:
        "".join(texts).encode()
    except UnicodeEncodeError:
        raise Refusal("That is not UTF-8 text, so it cannot be saved. Type it again.") from None


def _dump(campaign: AnyCampaign, names: set[str]) -> dict[str, Any]:
    kind: Any = type(campaign)
    try:
        # A value of the wrong type needs no warning, as reading it back will refuse it.
        return dict(adapter(kind).dump_python(campaign, mode="json", include=names, warnings=False))
    except (PydanticSerializationError, UnicodeError) as error:
        raise Refusal(f"That cannot be saved: {error}. Nothing was changed.") from None


def _checked(rows: Rows, known: State | None) -> State:
    check_text(*rows.values())
    try:
        return read(rows, known)
    except Damage as fault:
        raise Refusal(f"That cannot be saved: {fault}. Nothing was changed.") from None


_LIMITS = {
    "le": "the most is",
    "ge": "the least is",
    "lt": "it must be under",
    "gt": "it must pass",
}


def _fault(invalid: ValidationError, rows: Rows) -> str:
    fault = invalid.errors()[0]
    if not fault["loc"]:
        return "its state cannot be read"
    field, *steps = fault["loc"]
    words, node = [str(field)], json.loads(rows.get(str(field), "null"))
    for step in steps:
        if isinstance(node, list) and isinstance(step, int) and step < len(node):
            node = node[step]
            words.append(str(node.get("name", step + 1) if isinstance(node, dict) else step + 1))
        elif isinstance(node, dict) and (step in node or step == steps[-1]):
            node = node.get(step)
            words.append(str(step))
    place = " > ".join(words)
    if fault["type"] == "missing":
        return f"{place} is missing"
    for key, limit in fault.get("ctx", {}).items():
        if key in _LIMITS:
            bound = f"{limit:,}" if isinstance(limit, int) else limit
            return f"{place} is {shown(fault['input'])}, and {_LIMITS[key]} {bound}"
    return f"{place} is {shown(fault['input'])} ({fault['msg']})"
