"""Reads plain data into dataclasses, as forgivingly as a fight file is read."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from pydantic import TypeAdapter

from rushlight.core.errors import Refusal, pick, plain
from rushlight.files.fields import Misplaced, Place, clean_name, clean_text, shown, whole_number

T = TypeVar("T")


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def data_of(record: Any, *, defaults: bool = True) -> Any:
    return adapter(cast(Any, type(record))).dump_python(
        record, mode="json", exclude_defaults=not defaults
    )


def record_of(kind: type[T], data: Any, *place: str | int) -> T:
    """Use it inside `Document.blamed`, which turns what it raises into a message."""
    record: T = adapter(cast(Any, kind)).validate_python(_respelt(kind, data, place))
    return record


def _respelt(kind: Any, value: Any, place: Place) -> Any:
    try:
        return _clean(kind, value, place)
    except Misplaced:
        raise
    except Refusal as fault:
        raise Misplaced(str(fault), *place) from None


def _clean(kind: Any, value: Any, place: Place) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _one_of(parts, value, place)
    if origin is Literal:
        return pick(str(value), parts, "value")
    if origin is tuple:
        items = value if isinstance(value, list | tuple) else [value]
        kinds = [parts[0]] * len(items) if parts[-1] is ... else parts
        if len(kinds) != len(items):
            raise Refusal(f"{shown(value)} will not do. Write a list of {len(kinds)}.")
        return [
            _respelt(k, item, (*place, n))
            for n, (k, item) in enumerate(zip(kinds, items, strict=True))
        ]
    if isinstance(kind, type) and is_dataclass(kind):
        # A record may have a shorter spelling, such as bare text for its one main field.
        return _record(kind, kind.shorthand(value) if hasattr(kind, "shorthand") else value, place)
    if origin is Mapping and isinstance(value, Mapping):
        return {
            _respelt(parts[0], k, place): _respelt(parts[1], v, (*place, k))
            for k, v in value.items()
        }
    return _scalar(kind, value, place)


def _scalar(kind: Any, value: Any, place: Place) -> Any:
    base, *marks = get_args(kind) if get_origin(kind) is Annotated else (kind,)
    if base is int:
        return whole_number(value, *((marks[0].ge, marks[0].le) if marks else (-(10**9), 10**9)))
    if base is Fraction:
        return exact_number(value)
    if base is str:
        value = str(value) if type(value) is int else value
        return clean_name(value) if place[-1:] == ("name",) else clean_text(value)
    return value


def exact_number(value: Any) -> Fraction:
    """
    >>> exact_number("3 1/2"), exact_number(0.1)
    (Fraction(7, 2), Fraction(1, 10))
    """
    parts = str(value).split()
    try:
        mixed = len(parts) == 2 and parts[0].isdigit() and "/" in parts[1]
        if (
            (len(parts) == 1 or mixed)
            and len(str(value)) < 200
            and not set(str(value)) & set("eE-")
        ):
            return sum(map(Fraction, parts), Fraction())
    except (ValueError, ZeroDivisionError):
        pass
    raise Refusal(f'{shown(value)} is not an amount. Write one such as 3, 0.5 or "1/3".')


def _one_of(kinds: tuple[Any, ...], value: Any, place: Place) -> Any:
    real = [kind for kind in kinds if kind is not NoneType]
    if value is None and len(real) < len(kinds):
        return None
    faults = []
    for kind in real:
        try:
            return _respelt(kind, value, place)
        except Misplaced as fault:
            faults.append(fault)
    if len(real) < len(kinds) and plain(str(value)) == "none":
        return None
    raise faults[0]


def _record(kind: Any, value: Any, place: Place) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise Refusal(f"{shown(value)} is not a table. Write it as {{ key = value }}.")
    hints, clean = _hints(kind), {}
    keys = {name.rstrip("_"): name for name in hints}
    for typed, each in value.items():
        try:
            key = keys[pick(typed, keys, "key")]
        except Refusal as unknown:
            raise Misplaced(str(unknown), *place, typed) from None
        if key in clean:
            raise Misplaced(f"{key!r} is given twice. Remove one.", *place, typed)
        clean[key] = _respelt(hints[key], each, (*place, key))
    for field in fields(kind):
        if field.name not in clean and field.default is field.default_factory is MISSING:
            if NoneType not in get_args(hints[field.name]):
                raise Misplaced("This is missing. Add it.", *place, field.name.rstrip("_"))
            clean[field.name] = None  # TOML can say so only by leaving it out
    return clean


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in fields(kind)}
