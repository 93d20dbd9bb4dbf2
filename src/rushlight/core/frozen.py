"""Frozen records, made quick enough to be changed and consulted at every step of play."""

import dataclasses
import io
import pickle
import sys
from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast, overload

__all__ = ["Remembers", "derived", "pickled", "remembered", "replace"]

T = TypeVar("T")
_Function = TypeVar("_Function", bound=Callable[..., object])

_FIELDS = "_fields_alone"
_new, _set = object.__new__, object.__setattr__


class Remembers:
    """Keeps what is worked out from it beside its fields. No copy or pickle takes that along."""

    def __getstate__(self) -> dict[str, Any]:
        return dict(self.__dict__.get(_FIELDS, self.__dict__))

    def _keep(self, name: str, value: T) -> T:
        known = self.__dict__
        if _FIELDS not in known:
            known[_FIELDS] = known.copy()
        known[name] = value
        return value


class derived(Generic[T]):  # noqa: N801 (a decorator)
    """A property that is worked out once. It must not be used in `__post_init__`."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: Remembers, owner: type) -> T: ...
    def __get__(self, record: Remembers | None, owner: type) -> T | Self:
        return self if record is None else record._keep(self._name, self._work_out(record))


def remembered(function: _Function) -> _Function:
    """For a function of one that `Remembers`, and of plain values. Never change its result."""
    name = f"{function.__module__}.{function.__qualname__}"

    @wraps(function)
    def recall(record: Remembers, *values: Hashable) -> object:
        results: dict[object, object] = record.__dict__.get(name) or record._keep(name, {})
        if values not in results:
            results[values] = function(record, *values)
        return results[values]

    return cast(_Function, recall)


@cache
def _shape(kind: type) -> tuple[int, Callable[[Any], None] | None]:
    return len(dataclasses.fields(kind)), getattr(kind, "__post_init__", None)


if TYPE_CHECKING:  # mypy checks the names and types of the changes only for the original
    from dataclasses import replace
else:

    def replace(old, /, **changes):
        """As `dataclasses.replace`, at a fifth of the cost: it copies the fields all at once."""
        kind, known = type(old), old.__dict__
        # Not `|`, which would share the class's keys: Python reads such attributes more slowly.
        values, (count, finish) = {**known.get(_FIELDS, known), **changes}, _shape(kind)
        if len(values) != count:  # a misspelt field, or a `cached_property`
            return dataclasses.replace(old, **changes)
        new = _new(kind)
        _set(new, "__dict__", values)
        if finish:
            finish(new)
        return new


def pickled(record: object) -> bytes:
    """As `pickle.dumps`, but its records load with keys of their own, as `replace` gives them."""
    _Pickler(file := io.BytesIO()).dump(record)
    return file.getvalue()


class _Pickler(pickle.Pickler):
    def reducer_override(self, thing: object) -> Any:
        if not dataclasses.is_dataclass(kind := type(thing)):
            return NotImplemented
        return _made, (kind, {f.name: getattr(thing, f.name) for f in dataclasses.fields(kind)})


def _made(kind: type, values: dict[str, object]) -> object:
    new: object = _new(kind)
    _set(new, "__dict__", {sys.intern(name): value for name, value in values.items()})
    return new
