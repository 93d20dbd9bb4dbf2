"""The one schema reader: plain data into dataclasses, forgiving what people do not mean."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    Protocol,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    runtime_checkable,
)

from rushlight.core.errors import Refusal, pick, plain, suggest
from rushlight.files.fields import (
    NO_KEY,
    Given,
    Misplaced,
    Place,
    Read,
    Toml,
    as_list,
    at,
    boolean,
    clean_name,
    clean_text,
    shown,
    whole_number,
)

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


@runtime_checkable
class Shortened(Protocol):
    """A record with a shorter spelling, such as bare text for its one main field."""

    def shorthand(self, value: object) -> object: ...


@runtime_checkable
class Hinted(Protocol):
    """A record that has a better mend for some unknown keys than the nearest known one."""

    def mend_for(self, key: str) -> str | None: ...


@cache
def adapter(kind: Any) -> "TypeAdapter[Any]":
    # Loaded late, since reading a file does without it.
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def data_of(record: object, *, defaults: bool = True) -> Any:
    kind: type = type(record)
    return adapter(kind).dump_python(record, mode="json", exclude_defaults=not defaults)


def changed(record: Any, *only: str) -> Toml:
    """The fields of a dataclass that differ from their defaults."""
    values = vars(record)
    return {
        field.name: values[field.name]
        for field in fields(record)
        if (not only or field.name in only) and values[field.name] != field.default
    }


def choices_of(kind: type, *only: str) -> dict[str, list[object]]:
    """A record's keys, each with all its values if they can be listed."""
    choices: dict[str, list[object]] = {}
    for name, hint in get_type_hints(kind).items():
        words = get_args(hint) if get_origin(hint) is Literal else ()
        choices[name] = [False, True] if hint is bool else list(words)
    return {name: choices[name] for name in only or choices}


def record_of(kind: type[T], data: object, *place: str | int) -> T:
    """Reads `data` as a `kind`. `Document.blamed` turns what this raises into a message."""
    record: T = _read(kind, data, place)
    return record


def value_of(kind: object, text: str, name: str) -> object:
    """Reads one typed value, which a refusal calls by its `name`."""
    for each in () if _reader_of(kind) else (kind, *get_args(kind)):
        if get_origin(each) is Literal:
            return pick(text, get_args(each), name.replace("_", " "))
    return _value(kind, text, (name,))


def _read(kind: object, value: object, place: Place) -> Any:
    try:
        return _value(kind, value, place)
    except Misplaced:
        raise
    except Refusal as fault:
        raise Misplaced(str(fault), *place) from None


def _value(kind: object, value: object, place: Place) -> object:
    origin, parts = get_origin(kind), get_args(kind)
    if reader := _reader_of(kind):
        with at(*place):
            return reader.by(value)
    if origin in (Union, UnionType):
        return _one_of(parts, value, place)
    if origin is Literal:
        return pick(str(value), parts, "value")
    if origin is tuple:
        items = as_list(value)
        kinds = [parts[0]] * len(items) if parts[-1] is ... else parts
        if len(kinds) != len(items):
            raise Refusal(f"{shown(value)} will not do. Write a list of {len(kinds)}.")
        return tuple(_read(kinds[n], item, (*place, n)) for n, item in enumerate(items))
    if isinstance(kind, type) and is_dataclass(kind):
        return _record(kind, value, place)
    if origin is Mapping:
        if not isinstance(value, Mapping):
            raise Refusal(f"{shown(value)} is not a table. Write it as {{ key = value }}.")
        return {
            _read(parts[0], key, (*place, key)): _read(parts[1], each, (*place, key))
            for key, each in value.items()
        }
    return _scalar(kind, value, place)


def _reader_of(kind: object) -> Read | None:
    mark = get_args(kind)[-1] if get_origin(kind) is Annotated else None
    return mark if isinstance(mark, Read) else None


def _scalar(kind: object, value: object, place: Place) -> object:
    base, *marks = get_args(kind) if get_origin(kind) is Annotated else (kind,)
    if base is int:
        return whole_number(value, *((marks[0].ge, marks[0].le) if marks else (-(10**9), 10**9)))
    if base is bool:
        return boolean(value)
    if base is Fraction:
        return exact_number(value)
    if base is str:
        value = str(value) if type(value) is int else value
        return clean_name(value) if place[-1:] == ("name",) else clean_text(value)
    if base not in (Any, object):
        raise TypeError(f"A field of type {kind} needs a `Read`.")
    return value


def exact_number(value: object) -> Fraction:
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


def _one_of(kinds: tuple[object, ...], value: object, place: Place) -> object:
    real = [kind for kind in kinds if kind is not NoneType]
    if value is None and len(real) < len(kinds):
        return None
    faults = []
    for kind in real:
        try:
            return _read(kind, value, place)
        except Misplaced as fault:
            faults.append(fault)
    # A field with a reader of its own has its own words too.
    if len(real) < len(kinds) and plain(str(value)) == "none" and not _reader_of(real[0]):
        return None
    raise faults[0]


@dataclass(frozen=True)
class _Layout:
    """What reading needs to know of a dataclass, worked out once."""

    hints: Mapping[str, object]
    keys: Mapping[str, str]  # each key's field: `from` is `from_`
    required: tuple[str, ...]
    given: tuple[str, ...]
    shorthand: Callable[[object], object] | None


@cache
def _layout(kind: type) -> _Layout:
    hints, every = get_type_hints(kind, include_extras=True), fields(kind)
    return _Layout(
        hints,
        keys={
            f.name.rstrip("_"): f.name
            for f in every
            if hints[f.name] != Given and NO_KEY not in get_args(hints[f.name])
        },
        required=tuple(f.name for f in every if f.default is f.default_factory is MISSING),
        given=tuple(f.name for f in every if hints[f.name] == Given),
        shorthand=kind.shorthand if isinstance(kind, Shortened) else None,
    )


def _record(kind: type, value: object, place: Place) -> object:
    layout = _layout(kind)
    with at(*place):
        written = _by_field(kind, layout.shorthand(value) if layout.shorthand else value)
    read = {name: _read(layout.hints[name], each, (*place, name)) for name, each in written.items()}
    for name in layout.required:
        if name not in read:
            if NoneType not in get_args(layout.hints[name]):
                raise Misplaced("This is missing. Add it.", *place, name.rstrip("_"))
            read[name] = None  # TOML can say so only by leaving it out
    # A record checks its fields against each other in `__post_init__`.
    with at(*place):
        return kind(**read, **dict.fromkeys(layout.given, frozenset(written)))


def _by_field(kind: type, table: object) -> dict[str, object]:
    """Keys are checked before any value, since a wrong key may explain a wrong value."""
    if not isinstance(table, Mapping):
        mend = "Write it as { key = value } or under a [heading]."
        raise Refusal(f"{shown(table)} is not a table. {mend}")
    keys, written = _layout(kind).keys, {}
    for typed, value in table.items():
        try:
            key = pick(typed, keys, "key")
        except Refusal:
            hint = kind.mend_for(typed) if isinstance(kind, Hinted) else None
            raise Misplaced(
                f"Unknown key {typed!r}. {hint or suggest(typed, keys)}", typed
            ) from None
        if keys[key] in written:
            raise Misplaced(f"{key!r} is given twice. Remove one.", typed)
        written[keys[key]] = value
    return written
