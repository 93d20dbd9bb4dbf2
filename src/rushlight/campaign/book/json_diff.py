"""The differences between two JSON values. They can be applied either way, and run no rule."""

import json
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from rushlight.campaign.book.database import Damage

Json: TypeAlias = Any  # JSON data, in which any value may be `Unparsed`
Steps = list[str | int]

_ABSENT = object()
_LONG = 200  # characters of a text that are worth a splice, and that tell a place in it


@dataclass(frozen=True)
class Unparsed:
    """A JSON value as its text, which is parsed only if a change reaches into it."""

    text: str


class Change(TypedDict):
    """With no `before` it adds a key or an item, and with no `after` it removes one."""

    path: Steps
    before: NotRequired[Json]
    after: NotRequired[Json]
    place: NotRequired[int]  # of that key among the others; by default the last
    offset: NotRequired[int]  # makes it a splice: `before` and `after` are the text from there


def compact(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_parsed)


def _parsed(value: Json) -> Json:
    return json.loads(value.text) if isinstance(value, Unparsed) else value


def differences(before: dict[str, Json], after: dict[str, Json]) -> list[Change]:
    """
    >>> differences({"party": [{"hp": 4}]}, {"party": [{"hp": 1}]})
    [{'path': ['party', 0, 'hp'], 'before': 4, 'after': 1}]
    """
    return _by_key([], before, after)


def _between(path: Steps, before: Json, after: Json) -> list[Change]:
    if before is after or before == after:
        return []
    if isinstance(before, Unparsed) or isinstance(after, Unparsed):
        return _between(path, _parsed(before), _parsed(after))
    whole: list[Change] = [{"path": path, "before": before, "after": after}]
    if isinstance(before, list) and isinstance(after, list):
        parts = _by_item(path, before, after)
    elif isinstance(before, dict) and isinstance(after, dict) and _in_one_order(before, after):
        parts = _by_key(path, before, after)
    elif isinstance(before, str) and isinstance(after, str) and len(before) > _LONG:
        parts = _splices(path, 0, before, after)
    else:
        return whole
    # A top-level value is not weighed, as that would cost all of it that did not change.
    if len(parts) <= 4 or len(path) == 1:
        return parts
    return min(parts, whole, key=lambda changes: len(compact(changes)))


def _in_one_order(before: dict[str, Json], after: dict[str, Json]) -> bool:
    """Undo keeps the order of keys too, and no change moves one."""
    return [key for key in before if key in after] == [key for key in after if key in before]


def _by_key(path: Steps, before: dict[str, Json], after: dict[str, Json]) -> list[Change]:
    changes: list[Change] = [
        {"path": [*path, key], "before": before[key], "place": place}
        for place, key in enumerate(before)
        if key not in after
    ]
    changes.reverse()  # so that each leaves the places of the next as they were
    for place, key in enumerate(after):
        if key in before:
            changes += _between([*path, key], before[key], after[key])
        else:
            changes.append({"path": [*path, key], "after": after[key], "place": place})
    return changes


def _by_item(path: Steps, before: list[Json], after: list[Json]) -> list[Change]:
    # Items that end both lists are set aside, so that one taken from the middle is one change.
    old, new = len(before), len(after)
    while old and new and before[old - 1] == after[new - 1]:
        old, new = old - 1, new - 1
    both = min(old, new)
    changes = [each for at in range(both) for each in _between([*path, at], before[at], after[at])]
    changes += [{"path": [*path, at], "after": after[at]} for at in range(both, new)]
    changes += [{"path": [*path, both], "before": before[at]} for at in range(both, old)]
    return changes


def _splices(path: Steps, offset: int, before: str, after: str) -> list[Change]:
    """Edits that lie far apart are parted at a passage that both texts have between them."""
    if before == after:
        return []
    start = _longest(before, after, lambda text, size: text[:size])
    offset, before, after = offset + start, before[start:], after[start:]
    end = _longest(before, after, lambda text, size: text[len(text) - size :])
    before, after = before[: len(before) - end], after[: len(after) - end]
    if len(before) > 2 * _LONG:
        middle = len(before) // 2
        passage = before[middle : middle + _LONG]
        nearby = after.rfind(passage, 0, middle + _LONG), after.find(passage, middle)
        if found := [at for at in nearby if at >= 0]:
            cut = min(found, key=lambda at: abs(at - middle))
            return [
                *_splices(path, offset, before[:middle], after[:cut]),
                *_splices(path, offset + cut, before[middle:], after[cut:]),
            ]
    return [{"path": path, "offset": offset, "before": before, "after": after}]


def _longest(one: str, other: str, end: Callable[[str, int], str]) -> int:
    """How many characters the texts share at that end."""
    sizes = range(1, min(len(one), len(other)) + 1)
    return bisect_left(sizes, True, key=lambda size: end(one, size) != end(other, size))


def applied(
    values: dict[str, Json], changes: Sequence[Change], *, backwards: bool = False
) -> dict[str, Json]:
    """A copy that shares all that did not change. Each change must find what it expects."""
    old: Literal["before", "after"] = "after" if backwards else "before"
    new: Literal["before", "after"] = "before" if backwards else "after"
    try:
        for each in reversed(changes) if backwards else changes:
            values = _put(
                values, each["path"], each, each.get(old, _ABSENT), each.get(new, _ABSENT)
            )
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Damage("its history does not fit its state") from None
    return values


def _put(node: Json, path: Steps, change: Change, old: Json, new: Json) -> Json:
    node, step = _parsed(node).copy(), path[0]
    if path[1:]:
        node[step] = _put(node[step], path[1:], change, old, new)
    elif "offset" in change:
        text, at = _parsed(node[step]), change["offset"]
        if not text.startswith(old, at):
            raise ValueError(path)
        node[step] = text[:at] + new + text[at + len(old) :]
    elif old is _ABSENT and isinstance(node, list):
        node.insert(int(step), new)
    elif old is _ABSENT:
        pairs = [pair for pair in node.items() if pair[0] != step]
        pairs.insert(change.get("place", len(pairs)), (step, new))
        node = dict(pairs)
    elif node[step] != old and json.loads(compact(node[step])) != old:
        raise ValueError(path)
    elif new is _ABSENT:
        del node[step]
    else:
        node[step] = new
    return node
