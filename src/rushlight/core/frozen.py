"""`dataclasses.replace` at a fifth of the cost, for what is replaced at every step of play."""

import dataclasses
from functools import cache
from typing import TYPE_CHECKING

__all__ = ["replace"]


@cache
def _field_count(kind: type) -> int:
    return len(dataclasses.fields(kind))


if TYPE_CHECKING:  # mypy checks the names and types of the changes only for the original
    from dataclasses import replace
else:

    def replace(old, /, **changes):
        """Copies the fields at once, where a frozen class's `__init__` sets them one by one."""
        kind, values = type(old), old.__dict__ | changes
        if len(values) != _field_count(kind):  # a cached property, or a misspelt field
            return dataclasses.replace(old, **changes)
        new = object.__new__(kind)
        object.__setattr__(new, "__dict__", values)
        if hasattr(new, "__post_init__"):
            new.__post_init__()
        return new
