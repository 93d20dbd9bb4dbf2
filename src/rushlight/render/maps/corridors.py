"""The squares that each passage runs through: those in the file, or else a route found here."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from rushlight.dungeon.model import Dungeon, Room

Square = tuple[int, int]

_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_AROUND = tuple((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
# What a square costs beyond its length.
_TURN, _BESIDE_ROOM, _IN_CORRIDOR, _IN_ROOM = 2, 1, 6, 25
# Squares searched for one passage, and for a whole map. Past either, a passage is dug straight.
_MOST_SEARCHED, _MOST_IN_ALL = 6_000, 100_000
_LONGEST_ROUTE = 400
_LONGEST_LISTED = 100  # squares in a straight line
_MOST_DOORWAYS = 24  # that are tried for a stair
# What a stair and its caption want clear, in squares out from the wall and to the side.
_CAPTION_BESIDE = (*product((1, 2), (-1, 1)), *product(range(3, 8), (-1, 0, 1)))
_CAPTION_ABOVE = (*product((1, 2), (-1, 1)), *product((3, 4), range(-2, 3)))


def edges(room: Room) -> tuple[int, int, int, int]:
    """Its first and last column and row: left, top, right, bottom."""
    x, y = room.x or 0, room.y or 0
    return x, y, x + room.w - 1, y + room.h - 1


def nearest(room: Room, square: Square) -> Square:
    left, top, right, bottom = edges(room)
    return min(max(square[0], left), right), min(max(square[1], top), bottom)


def _middle(room: Room) -> Square:
    left, top, right, bottom = edges(room)
    return (left + right) // 2, (top + bottom) // 2


def _apart(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _walk(corners: list[Square]) -> list[Square]:
    squares = corners[:1]
    for (x, y), (to_x, to_y) in pairwise(corners):
        squares += [(n, y) for n in _after(x, to_x)] + [(to_x, n) for n in _after(y, to_y)]
    return squares


def _after(start: int, end: int) -> Sequence[int]:
    """Of a very long stretch, only the ends and the middle, which is where marks are drawn."""
    step = 1 if end > start else -1
    steps = range(start + step, end + step, step)
    if len(steps) <= _LONGEST_LISTED:
        return steps
    middle = len(steps) // 2
    return [*steps[:3], *steps[middle - 2 : middle + 2], *steps[-3:]]


def corridors(dungeon: Dungeon) -> list[list[Square]]:
    """For each passage, from the last square inside one room to the first inside the other.

    One between levels has no squares.
    """
    return Digging(dungeon).corridors


class Digging:
    """The corridors of every level, and the stairs between them."""

    def __init__(self, dungeon: Dungeon) -> None:
        passages, searched = dungeon.passages, _Count()
        rocks = {
            level: _Rock([room for room in dungeon.rooms if room.level == level], searched)
            for level in dungeon.levels
        }
        self.corridors: list[list[Square]] = [[] for _ in passages]
        # By passage and room: from the last square inside the room to the end of its stair.
        self.stairs: dict[tuple[int, str], list[Square]] = {}
        flights: list[tuple[int, Room]] = []
        # Hidden ones go last, so that they bend no open passage.
        for n, passage in sorted(enumerate(passages), key=lambda p: (not p[1].path, p[1].hidden)):
            start, end = dungeon.by_id.get(passage.from_), dungeon.by_id.get(passage.to)
            if start and end and start.level != end.level:
                flights += [(n, start), (n, end)]
                continue
            room = start or dungeon.by_id[passage.to]
            rock = rocks[room.level]
            if passage.path:
                squares = _joined(list(passage.path), start, end)
            else:
                squares = rock.dig(start, end) if start else rock.dig(room, None)[::-1]
            rock.dug.update(squares)
            self.corridors[n] = squares
        for n, room in flights:
            self.stairs[n, room.id] = rocks[room.level].alcove(room)


@dataclass
class _Count:
    squares: int = 0


def _joined(path: list[Square], start: Room | None, end: Room | None) -> list[Square]:
    before = [nearest(start, path[0])] if start else []
    after = [nearest(end, path[-1])] if end else []
    squares = _walk(before + path + after)
    if len(squares) == 1:  # the path lies inside a room, and says nothing of where it leads
        squares.insert(1 if start else 0, (squares[0][0], squares[0][1] - 1))
    return squares


class _Rock:
    def __init__(self, rooms: Sequence[Room], searched: _Count) -> None:
        self.dug: set[Square] = set()
        self._rooms = [edges(room) for room in rooms]
        self._rows: dict[int, list[tuple[int, int, int, int]]] = {}
        self._gaps: dict[Square, int] = {}
        self._searched = searched

    def _gap(self, square: Square) -> int:
        """To the nearest room: 0 inside one, and 3 for any farther than 2."""
        if square not in self._gaps:
            self._gaps[square] = self._measured(*square)
        return self._gaps[square]

    def _measured(self, x: int, y: int) -> int:
        if y not in self._rows:
            self._rows[y] = [room for room in self._rooms if room[1] - 2 <= y <= room[3] + 2]
        near = (room for room in self._rows[y] if room[0] - 2 <= x <= room[2] + 2)
        return min((max(a - x, x - c, b - y, y - d, 0) for a, b, c, d in near), default=3)

    def _cost(self, square: Square) -> int:
        return (_IN_ROOM, _BESIDE_ROOM, 0, 0)[self._gap(square)] + _IN_CORRIDOR * (
            square in self.dug
        )

    def _is_open(self, square: Square) -> bool:
        x, y = square
        return self._gap(square) > 2 and all((x + dx, y + dy) not in self.dug for dx, dy in _AROUND)

    def alcove(self, room: Room) -> list[Square]:
        """Two squares out from the wall that has the most rock behind it, for a stair's caption."""

        def ahead(inside: Square, step: Square, n: int, aside: int = 0) -> Square:
            return inside[0] + n * step[0] + aside * step[1], inside[1] + n * step[
                1
            ] + aside * step[0]

        def crowding(doorway: tuple[Square, Square]) -> float:
            around = _CAPTION_BESIDE if doorway[1][0] else _CAPTION_ABOVE
            taken = [self._is_taken(ahead(*doorway, *place)) for place in ((1, 0), (2, 0), *around)]
            return 100 * taken[0] + 40 * taken[1] + 2 * sum(taken) + _off_centre(room, *doorway)

        central = sorted(_doorways(room), key=lambda doorway: _off_centre(room, *doorway))
        doorway = min(central[:_MOST_DOORWAYS], key=crowding)
        squares = [
            ahead(*doorway, n) for n in range(2 if self._is_taken(ahead(*doorway, 2)) else 3)
        ]
        around = _CAPTION_BESIDE if doorway[1][0] else _CAPTION_ABOVE
        self.dug.update(squares, (ahead(*doorway, *place) for place in around))
        return squares

    def _is_taken(self, square: Square) -> bool:
        return square in self.dug or not self._gap(square)

    def dig(self, start: Room, end: Room | None) -> list[Square]:
        """To a room, or else to open rock."""
        goal = nearest(end, _middle(start)) if end else (_middle(start)[0], edges(start)[1] - 3)
        door = nearest(start, goal)
        in_reach = not end or _apart(door, nearest(end, door)) <= _LONGEST_ROUTE
        route = (
            self._search(start, end) if in_reach and self._searched.squares < _MOST_IN_ALL else None
        )
        return route or _walk([door, goal])

    def _search(self, start: Room, end: Room | None) -> list[Square] | None:
        """The cheapest route, by A*."""

        west, north, east, south = edges(end or start)

        def left(square: Square) -> float:
            """It is overrated, which gives up the very best route for a far shorter search."""
            x, y = square
            return 1.5 * (max(west - x, x - east, 0) + max(north - y, y - south, 0)) if end else 0

        waiting: list[tuple[float, float, Square, Square, tuple[Square, ...]]] = []
        for inside, step in _doorways(start):
            square = inside[0] + step[0], inside[1] + step[1]
            cost = _off_centre(start, inside, step) + self._cost(square)
            heapq.heappush(waiting, (cost + left(square), cost, square, step, (inside, square)))
        self._searched.squares += len(waiting)
        done: set[tuple[Square, Square]] = set()
        while waiting and len(done) < _MOST_SEARCHED:
            _, cost, square, step, route = heapq.heappop(waiting)
            if not left(square) if end else self._is_open(square):
                return list(route)
            if (square, step) in done or len(route) > _LONGEST_ROUTE:
                continue
            done.add((square, step))
            self._searched.squares += 1
            for turn in _STEPS:
                onward = square[0] + turn[0], square[1] + turn[1]
                if onward == route[-2]:
                    continue
                rest = left(onward)
                toll = _off_centre(end, onward, turn) if end and not rest else self._cost(onward)
                total = cost + 1 + toll + _TURN * (turn != step)
                heapq.heappush(waiting, (total + rest, total, onward, turn, (*route, onward)))
        return None


def _doorways(room: Room) -> Iterator[tuple[Square, Square]]:
    left, top, right, bottom = edges(room)
    for x in range(left, right + 1):
        yield from (((x, top), (0, -1)), ((x, bottom), (0, 1)))
    for y in range(top, bottom + 1):
        yield from (((left, y), (-1, 0)), ((right, y), (1, 0)))


def _off_centre(room: Room, square: Square, step: Square) -> float:
    """Doors look best in the middle of a wall, and a round room has no corners to put them in."""
    across = 1 if step[0] else 0
    return abs(square[across] - _middle(room)[across]) * (0.3 if room.shape == "square" else 1.5)
