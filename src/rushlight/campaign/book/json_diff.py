"""The differences between two JSON values. They can be applied either way, and run no rule."""

import json
from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict

from rushlight.campaign.book.database import Damage

Steps = list[str | int]
_ABSENT: Any = object()


class Change(TypedDict):
    """With no `before` it adds a key or an item, and with no `after` it removes one."""

    path: Steps
    before: NotRequired[Any]
    after: NotRequired[Any]


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def differences(before: dict[str, Any], after: dict[str, Any]) -> list[Change]:
    """
    >>> differences({"party": [{"hp": 4}]}, {"party": [{"hp": 1}]})
    [{'path': ['party', 0, 'hp'], 'before': 4, 'after': 1}]
    """
    return _by_key([], before, after)


def _between(path: Steps, before: Any, after: Any) -> list[Change]:
    if before is _ABSENT:
        return [{"path": path, "after": after}]
    if after is _ABSENT:
        return [{"path": path, "before": before}]
    if before is after or before == after:
        return []
    whole: list[Change] = [{"path": path, "before": before, "after": after}]
    if isinstance(before, list) and isinstance(after, list):
        parts = _by_item(path, before, after)
    # Keys come and go only at the end, so that undo keeps their order too.
    elif isinstance(before, dict) and isinstance(after, dict) and _alike(before, after):
        parts = _by_key(path, before, after)
    else:
        return whole
    return min(parts, whole, key=lambda changes: len(compact(changes))) if parts[4:] else parts


def _alike(before: dict[str, Any], after: dict[str, Any]) -> bool:
    return all(old == new for old, new in zip(before, after, strict=False))


def _by_key(path: Steps, before: dict[str, Any], after: dict[str, Any]) -> list[Change]:
    keys = [*after, *(key for key in reversed(before) if key not in after)]
    return [
        change
        for key in keys
        for change in _between([*path, key], before.get(key, _ABSENT), after.get(key, _ABSENT))
    ]


def _by_item(path: Steps, before: list[Any], after: list[Any]) -> list[Change]:
    # Items that end both lists are set aside, so that one taken from the middle is one change.
    old, new = len(before), len(after)
    while old and new and before[old - 1] == after[new - 1]:
        old, new = old - 1, new - 1
    both = min(old, new)
    pairs = [
        *((at, before[at], after[at]) for at in range(both)),
        *((at, _ABSENT, after[at]) for at in range(both, new)),
        *((both, before[at], _ABSENT) for at in range(both, old)),
    ]
    return [change for at, was, now in pairs for change in _between([*path, at], was, now)]


def applied(
    values: dict[str, Any], changes: Sequence[Change], *, backwards: bool = False
) -> dict[str, Any]:
    """A copy that shares all that did not change. Each change must find what it expects."""
    old: Literal["before", "after"] = "after" if backwards else "before"
    new: Literal["before", "after"] = "before" if backwards else "after"
    try:
        for change in reversed(changes) if backwards else changes:
            values = _put(
                values, change["path"], change.get(old, _ABSENT), change.get(new, _ABSENT)
            )
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Damage("its history does not fit its state") from None
    return values


def _put(node: Any, path: Steps, old: Any, new: Any) -> Any:
    node, step = node.copy(), path[0]
    if path[1:]:
        node[step] = _put(node[step], path[1:], old, new)
    elif old is not _ABSENT and node[step] != old:
        raise ValueError(path)
    elif new is _ABSENT:
        del node[step]
    elif old is _ABSENT and isinstance(node, list):
        node.insert(int(step), new)
    else:
        node[step] = new
    return node
