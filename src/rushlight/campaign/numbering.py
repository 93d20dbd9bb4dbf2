"""Keeps hidden combatants last in their kind's numbering, since a gap would give them away."""

from collections.abc import Collection

from rushlight.core.sides import kind_of


def _number(name: str) -> int:
    return int(name.removeprefix(kind_of(name)) or 0)


def gaps_closed(
    seen: Collection[str], appearing: Collection[str], hidden: Collection[str]
) -> dict[str, str]:
    """New names by old, so that those `appearing` count on from those `seen`.

    >>> gaps_closed(["Orc 1"], ["Orc 3", "Rat"], ["Orc 2"])
    {'Orc 3': 'Orc 2', 'Orc 2': 'Orc 3'}

    One who seems to be alone has no number, as one who is alone has none.

    >>> gaps_closed([], ["Orc 1"], ["Orc 2"])
    {'Orc 1': 'Orc'}
    """
    names: dict[str, str] = {}
    for kind in dict.fromkeys(map(kind_of, appearing)):
        last = max((_number(name) for name in seen if kind_of(name) == kind), default=-1)
        line = [
            name
            for group in (appearing, hidden)
            for name in sorted(group, key=_number)
            if kind_of(name) == kind and _number(name) > last
        ]
        numbers = sorted(line, key=_number)
        if last < 0 and line[1:] and sum(name in appearing for name in line) == 1:
            numbers[0] = kind
        names |= zip(line, numbers, strict=True)
    return {old: new for old, new in names.items() if old != new}
