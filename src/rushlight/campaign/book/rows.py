"""A campaign as rows of JSON: one to a field, or one to each element of a list or a mapping.

Only the rows that change are dumped, compared, written and read again.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from itertools import groupby
from sqlite3 import Connection

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from rushlight.campaign.book.database import Damage
from rushlight.campaign.book.json_diff import Change, Json, Unparsed, applied, compact, differences
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.files.fields import shown
from rushlight.files.records import adapter

Field = Unparsed | list[Unparsed] | dict[str, Unparsed]
Rows = dict[str, Field]
_Element = tuple[Json, Json]  # a key, which in a list is None, and its value

_REQUIRED = {"game", "name"}


@dataclass(frozen=True)
class State:
    """The campaign is always read from the rows, so it is just what reopening would give."""

    rows: Rows
    campaign: Campaign

    def paired(self, name: str) -> list[tuple[_Element, _Element]]:
        """Each element of a field, as it is stored and as the campaign has it."""
        stored, live = _elements(self.rows.get(name)), _elements(getattr(self.campaign, name, None))
        return list(zip(stored, live, strict=True)) if len(stored) == len(live) else []


def _elements(value: object) -> list[_Element]:
    if isinstance(value, Mapping):
        return list(value.items())
    return [(None, item) for item in value] if isinstance(value, list | tuple) else []


def _like(value: object, elements: list[_Element]) -> Json:
    """A collection of the same kind as `value`."""
    if isinstance(value, Mapping):
        return dict(elements)
    items = [item for _, item in elements]
    return tuple(items) if isinstance(value, tuple) else items


def _filled(elements: list[_Element | None], fresh: object) -> Json:
    """The known elements, with those of the collection `fresh` in the gaps."""
    rest = iter(_elements(fresh))
    return _like(fresh, [element or next(rest) for element in elements])


def split(values: Mapping[str, Json]) -> Rows:
    def row(value: Json) -> Unparsed:
        return value if isinstance(value, Unparsed) else Unparsed(compact(value))

    return {
        name: _like(value, [(key, row(item)) for key, item in _elements(value)]) or row(value)
        for name, value in values.items()
    }


def parsed(rows: Rows) -> dict[str, Json]:
    return dict(json.loads(_text(rows)))


def _text(value: Rows | Field) -> str:
    if isinstance(value, Unparsed):
        return value.text
    if isinstance(value, list):
        return f"[{','.join(item.text for item in value)}]"
    return f"{{{','.join(f'{compact(key)}:{_text(value[key])}' for key in value)}}}"


def stored(db: Connection) -> Rows:
    rows: Rows = {}
    found = db.execute("SELECT field, place, key, value FROM state ORDER BY field, place")
    for name, group in groupby(found, lambda row: row[0]):
        _, places, keys, texts = zip(*group, strict=True)
        items = [Unparsed(text) for text in texts]
        if keys == (None,):
            rows[name] = items[0]
        elif all(isinstance(key, str) for key in keys):
            rows[name] = dict(zip(keys, items, strict=True))
        else:
            rows[name] = items
        sound = list(zip(places, keys, texts, strict=True)) == _table(rows[name])
        if not (sound and all(isinstance(text, str) for text in (name, *texts))):
            raise Damage("its state cannot be read")
    return rows


def _table(field: Field) -> list[tuple[int, object, str]]:
    """The place, the key and the text of each row. In a list, the key is the place."""
    if isinstance(field, Unparsed):
        return [(0, None, field.text)]
    keyed = field.items() if isinstance(field, dict) else enumerate(field)
    return [(place, key, item.text) for place, (key, item) in enumerate(keyed)]


def store(db: Connection, before: Rows, after: Rows) -> None:
    for name in before | after:
        if before.get(name) != after.get(name):
            old, new = (_table(rows[name]) if name in rows else [] for rows in (before, after))
            db.execute("DELETE FROM state WHERE field = ? AND place >= ?", [name, len(new)])
            db.executemany(
                "INSERT OR REPLACE INTO state VALUES (?, ?, ?, ?)",
                [(name, *row) for at, row in enumerate(new) if at >= len(old) or row != old[at]],
            )


def history(db: Connection) -> dict[int, list[Change]]:
    """The changes of every step, undone or not."""
    try:
        found = db.execute("SELECT step, label, changes FROM history ORDER BY step")
        return {step: json.loads(changes) for step, _, changes in found}
    except (ValueError, TypeError):
        raise Damage("its history cannot be read") from None


def read(rows: Rows, known: State | None = None) -> State:
    """A field that has no row, as in an older file, takes its default."""
    if known is None or known.rows.get("game") != rows.get("game"):
        return State(rows, _validated(rows))
    same = {name for name in rows if known.rows.get(name) == rows[name]} - _REQUIRED
    fresh, kept = {name: rows[name] for name in rows if name not in same}, {}
    for name, field in fresh.items():
        if (live := dict(known.paired(name))) and (elements := _elements(field)):
            kept[name] = [live.get(element) for element in elements]
            fresh[name] = _like(field, [element for element in elements if element not in live])
    try:
        campaign = _validated(fresh)
    except Damage:
        _validated({name: rows[name] for name in fresh})  # to number the faulty element truly
        raise
    values = {name: getattr(known.campaign, name) for name in same}
    values |= {name: _filled(kept[name], getattr(campaign, name)) for name in kept}
    return State(rows, replace(campaign, **values))


def _validated(rows: Rows) -> Campaign:
    kinds = (
        game.campaign_rules.Campaign
        for name, game in GAMES.items()
        if rows.get("game") == Unparsed(compact(name))
    )
    kind: type | None = next(kinds, None)
    if kind is None:
        raise Damage("it names no game that Rushlight plays")
    check_text(text := _text(rows))
    try:
        campaign: Campaign = adapter(kind).validate_json(text)
    except ValidationError as invalid:
        raise Damage(_fault(invalid, rows)) from None
    return campaign


def first(campaign: Campaign) -> State:
    return _checked(split(_dump(campaign, {field.name for field in fields(campaign)})), None)


def changed(state: State, campaign: Campaign) -> tuple[State, list[Change]]:
    """Elements are frozen, so one that is the very object of before keeps its row."""
    was, fresh, kept = state.campaign, {}, {}
    for name in (field.name for field in fields(campaign)):
        if (value := getattr(campaign, name)) is getattr(was, name):
            continue
        fresh[name] = value
        rows = {(key, id(item)): row for row, (key, item) in state.paired(name)}
        if rows and (elements := _elements(value)):
            kept[name] = [rows.get((key, id(item))) for key, item in elements]
            fresh[name] = _like(value, [(k, v) for k, v in elements if (k, id(v)) not in rows])
    values = _dump(replace(campaign, **fresh), set(fresh))
    values |= {name: _filled(kept[name], values[name]) for name in kept}
    after = state.rows | {
        name: field
        for name, field in split(values).items()
        # Rows that differ are no proof: an older file lacks the fields that were added since.
        if field != state.rows.get(name) and not _equal(was, campaign, name)
    }
    return _checked(after, state), differences(state.rows, after)


def _equal(one: Campaign, other: Campaign, name: str) -> bool:
    return getattr(one, name) == getattr(other, name) and _dump(one, {name}) == _dump(other, {name})


def replayed(state: State, text: str, *, backwards: bool) -> State:
    """The state after a step of history, or before it."""
    try:
        changes = json.loads(text)
    except (ValueError, TypeError):
        raise Damage("its history does not fit its state") from None
    values = applied(state.rows, changes, backwards=backwards)
    touched = {name: value for name, value in values.items() if value is not state.rows.get(name)}
    return read(values | split(touched), state)


def check_text(*texts: str) -> None:
    """Bytes that are not UTF-8 reach Python from a command line as lone surrogates."""
    try:
        "".join(texts).encode()
    except UnicodeEncodeError:
        raise Refusal("That is not UTF-8 text, so it cannot be saved. Type it again.") from None


def _dump(campaign: Campaign, names: set[str]) -> dict[str, Json]:
    kind: type = type(campaign)
    try:
        # A value of the wrong type needs no warning, as reading it back will refuse it.
        return dict(adapter(kind).dump_python(campaign, mode="json", include=names, warnings=False))
    except (PydanticSerializationError, UnicodeError) as error:
        raise Refusal(f"That cannot be saved: {error}. Nothing was changed.") from None


def _checked(rows: Rows, known: State | None) -> State:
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
    words, node = [str(field)], json.loads(_text(rows.get(str(field), Unparsed("null"))))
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
