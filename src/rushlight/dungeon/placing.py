"""Finds places on the plan for rooms that have none."""

from collections.abc import Iterable, Iterator
from itertools import count

from rushlight.core.frozen import replace
from rushlight.dungeon.model import OUTSIDE, Dungeon, Room

_GAP = 2


def overlap(one: Room, other: Room, gap: int = 0) -> bool:
    if one.level != other.level or not one.centre or not other.centre:
        return False
    across, down = (abs(a - b) for a, b in zip(one.centre, other.centre, strict=True))
    return across < (one.w + other.w) / 2 + gap and down < (one.h + other.h) / 2 + gap


def _rings(x: int, y: int, step: int) -> Iterator[tuple[int, int]]:
    """Outwards from a square, and in each ring straight ahead before the corners."""
    for ring in count():
        span = range(-ring, ring + 1)
        rim = {(a, b) for n in span for end in (-ring, ring) for a, b in ((n, end), (end, n))}
        for a, b in sorted(rim, key=lambda at: (abs(at[0]) + abs(at[1]), -at[0], -at[1])):
            yield x + a * step, y + b * step


def put_near(room: Room, anchor: Room | None, others: Iterable[Room]) -> Room:
    """The room in the nearest free place."""
    x, y = (anchor.x or 0, anchor.y or 0) if anchor else (0, 0)
    near = sorted(
        (other for other in others if other.level == room.level and other.centre),
        key=lambda other: abs((other.x or 0) - x) + abs((other.y or 0) - y),
    )
    tries = (replace(room, x=a, y=b) for a, b in _rings(x, y, max(room.w, room.h) + _GAP + 1))
    return next(each for each in tries if not any(overlap(each, o, _GAP) for o in near))


def placed(dungeon: Dungeon) -> Dungeon:
    """With a place for every room, beside the one by which it is first reached."""
    if dungeon.has_plan:
        return dungeon
    rooms = {room.id: room for room in dungeon.rooms if room.centre}
    order, reached_by = [OUTSIDE], {OUTSIDE: OUTSIDE}
    for place in order:
        for beyond in (passage.beyond(place) for passage in dungeon.exits[place].values()):
            if beyond not in reached_by:
                reached_by[beyond] = place
                order.append(beyond)
    last = None
    for id in dict.fromkeys([*order[1:], *dungeon.by_id]):
        if id not in rooms:
            anchor = rooms.get(reached_by.get(id, OUTSIDE), last)
            rooms[id] = last = put_near(dungeon.by_id[id], anchor, rooms.values())
    return replace(dungeon, rooms=tuple(rooms[room.id] for room in dungeon.rooms))
