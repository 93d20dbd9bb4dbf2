"""Frozen records, made quick enough to be changed and consulted at every step of play.

What is worked out from a record is kept beside its fields, and a changed copy starts without it.
"""

import dataclasses
from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast, overload

__all__ = ["derived", "remembered", "replace"]

T = TypeVar("T")
_Function = TypeVar("_Function", bound=Callable[..., object])

_FIELDS = "_fields_alone"
_new, _set = object.__new__, object.__setattr__


def _keep(known: dict[str, Any], name: str, value: T) -> T:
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
    def __get__(self, record: object, owner: type) -> T: ...
    def __get__(self, record: object, owner: type) -> T | Self:
        if record is None:
            return self
        return _keep(record.__dict__, self._name, self._work_out(record))


def remembered(function: _Function) -> _Function:
    """For a function of a record, and of a few plain values. Its results must not be changed."""
    name = f"{function.__module__}.{function.__qualname__}"

    @wraps(function)
    def recall(record: object, *values: Hashable) -> object:
        known = record.__dict__
        results: dict[object, object] = known.get(name) or _keep(known, name, {})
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
        values, (count, finish) = known.get(_FIELDS, known) | changes, _shape(kind)
        if len(values) != count:  # a misspelt field, or a `cached_property`
            return dataclasses.replace(old, **changes)
        new = _new(kind)
        _set(new, "__dict__", values)
        if finish:
            finish(new)
        return new
