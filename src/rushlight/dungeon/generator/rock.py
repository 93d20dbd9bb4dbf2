"""The grid that a plan is dug in. A square of wall stays between any two things."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from rushlight.dungeon.model import Room

Square = tuple[int, int]
Path = tuple[Square, ...]

SIDES: tuple[Square, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))


def lanes(room: Room, side: Square) -> range:
    """The rows or columns where a door can be. A curved wall meets its box only at the middle."""
    start, length = (room.y or 0, room.h) if side[0] else (room.x or 0, room.w)
    margin = int(length > 3) if room.shape == "square" else (length - 1) // 2
    return range(start + margin, start + length - margin)


def door(room: Room, side: Square, lane: int) -> Square:
    """The square just outside the room."""
    x, y = room.x or 0, room.y or 0
    if side[0]:
        return (x + room.w if side[0] > 0 else x - 1), lane
    return lane, (y + room.h if side[1] > 0 else y - 1)


def run(start: Square, end: Square) -> Path:
    """Every square of a straight line."""
    xs, ys = (
        range(a, b + 1) if a <= b else range(a, b - 1, -1) for a, b in zip(start, end, strict=True)
    )
    return tuple(product(xs, ys))


def _squares(room: Room, margin: int = 0) -> Iterator[Square]:
    x, y = room.x or 0, room.y or 0
    return product(range(x - margin, x + room.w + margin), range(y - margin, y + room.h + margin))


class Rock:
    def __init__(self) -> None:
        self._floor: set[Square] = set()
        self._by_corridor: set[Square] = set()
        self._by_room: dict[Square, list[int]] = defaultdict(list)

    def fits(self, room: Room) -> bool:
        return self._floor.isdisjoint(_squares(room, 1))

    def is_clear(self, path: Path, first: int, last: int) -> bool:
        """Only its ends may touch a room, and only the rooms that it joins."""
        return self._by_corridor.isdisjoint(path) and all(
            square not in self._floor
            and all(
                (room, n) in ((first, 0), (last, len(path) - 1))
                for room in self._by_room.get(square, ())
            )
            for n, square in enumerate(path)
        )

    def hollow(self, room: Room, number: int) -> None:
        self._floor.update(_squares(room))
        for square in _squares(room, 1):
            self._by_room[square].append(number)

    def tunnel(self, path: Path) -> None:
        self._floor.update(path)
        for x, y in path:
            self._by_corridor.update(product((x - 1, x, x + 1), (y - 1, y, y + 1)))
