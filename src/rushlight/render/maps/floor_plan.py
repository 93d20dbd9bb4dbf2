"""A floor plan, drawn in layers: rock, corridors, rooms, doorways, and then the marks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from zlib import crc32

from markupsafe import Markup

from rushlight.dungeon.model import OUTSIDE, Passage, Room
from rushlight.dungeon.ways import Route
from rushlight.render.maps import ink
from rushlight.render.maps.corridors import Square, corridors, edges
from rushlight.render.maps.drawn import View
from rushlight.render.maps.ink import INK, PAPER, SQUARE, Box, Point, at, between, el, line, stroke

_FLOOR, _ROCK = "url(#rl-floor)", "url(#rl-rock)"
_WIDE, _WALL = 17, 2.6
_FALSE_WALL = stroke("M0-9V9", INK, _WALL, stroke_dasharray="4 3")
_STUB = 3  # squares of an unexplored passage, counting the one inside the known room
_ROUNDNESS = {"round": 2.0, "cave": 3.2}  # the exponent of a superellipse


@dataclass(frozen=True)
class _Corridor:
    passage: Passage
    points: list[Point]  # the middle of each square, from the passage's start to its end
    ends: tuple[Room | None, Room | None]  # None for outside, or the unexplored

    def mouths(self) -> Iterator[tuple[str, Room | None, Point, Point]]:
        """For each end: its place, its room, its last square and the one before."""
        yield self.passage.from_, self.ends[0], self.points[0], self.points[1]
        yield self.passage.to, self.ends[1], self.points[-1], self.points[-2]

    @cached_property
    def d(self) -> str:
        p = self.points
        turns = [b for a, b, c in zip(p, p[1:], p[2:], strict=False) if between(a, c) != b]
        return line([p[0], *turns, p[-1]])


def floor_plan(view: View) -> ink.Drawing:
    halls = _corridors(view)
    rooms = [room for room in view.rooms if room.shape != "junction"]
    junctions = "".join(_outline(room) for room in view.rooms if room.shape == "junction")
    outlines = {room.id: _outline(room) for room in rooms}
    everything = "".join([*outlines.values(), junctions, *(hall.d for hall in halls.values())])
    parts = [
        # Dots of two sizes along the walls give the hatching a ragged edge.
        stroke(everything, _ROCK, 46, stroke_dasharray="0 37", stroke_linecap="round"),
        stroke(everything, _ROCK, 38, stroke_dasharray="0 23", stroke_linecap="round"),
        stroke(everything, _ROCK, 30),
    ]
    # A route of our own meets no other, so it has its own walls and passes beneath.
    for hall in (hall for hall in halls.values() if not hall.passage.path):
        parts += [_tube(hall.d, INK, _WIDE + 2 * _WALL), _tube(hall.d, _FLOOR, _WIDE)]
    given = "".join(hall.d for hall in halls.values() if hall.passage.path)
    parts += [
        _tube(given, INK, _WIDE + 2 * _WALL),
        stroke(junctions, INK, 2 * _WALL, stroke_linejoin="miter"),
        _tube(given, _FLOOR, _WIDE),
        el("path", d=junctions, fill=_FLOOR),
    ]
    for hall in halls.values():
        # The walls of a corridor run on beneath a round room, to meet its curve.
        parts += [
            _tube(
                line([between(before, last), _threshold(room, last, before)]),
                INK,
                _WIDE + 2 * _WALL,
            )
            for _, room, last, before in hall.mouths()
            if room and room.shape in _ROUNDNESS
        ]
    parts += [stroke(d, INK, _WALL + 0.8, fill=_FLOOR) for d in outlines.values()]
    for hall in halls.values():
        parts += _openings(hall)
    parts += [
        el("path", d=outlines[room.id], fill=ink.tint(view.territories[room.faction]))
        for room in rooms
        if room.faction
    ]
    for n, routes in enumerate(view.traced.values()):
        parts += [
            ink.way(_traced(route, halls), n)
            for route in routes
            if halls.keys() >= set(route.passages)
        ]
    for hall in halls.values():
        parts += _marks(hall)
    corners = [p for hall in halls.values() for p in hall.points]
    corners += [p for room in view.rooms for p in (_box(room)[:2], _box(room)[2:])]
    xs, ys = zip(*corners or [(0, 0)], strict=True)
    # A large plan is shrunk to fit a page, so its labels grow where their rooms allow.
    zoom = min(2, max((max(xs) - min(xs)) / 1000, (max(ys) - min(ys)) / 1300))
    spaces = [_space(r) for r in view.rooms if r.id in view.numbers or r.id == view.here]
    box = min(xs) - 36, min(ys) - 36, max(xs) + 36, max(ys) + 36
    return ink.Drawing(parts, box, spaces, zoom)


def _space(room: Room) -> ink.Space:
    usable = SQUARE * (0.86 if room.shape in _ROUNDNESS else 1)
    return ink.Space(room, _centre(room), room.w * usable, room.h * usable)


def _corridors(view: View) -> dict[int, _Corridor]:
    known = {room.id: room for room in view.rooms}
    halls = {}
    for n, squares in enumerate(corridors(view.dungeon)):
        passage = view.dungeon.passages[n]
        ends = known.get(passage.from_), known.get(passage.to)
        if passage.to in view.unexplored:
            squares = squares[: max(2, min(_STUB, len(squares) - 1))]
        if passage.from_ in view.unexplored:
            squares = squares[-max(2, min(_STUB, len(squares) - 1)) :]
        if len(squares) > 1 and (any(ends) or OUTSIDE in (passage.from_, passage.to)):
            halls[n] = _Corridor(passage, list(map(_middle, squares)), ends)
    return halls


def _middle(square: Square) -> Point:
    return (square[0] + 0.5) * SQUARE, (square[1] + 0.5) * SQUARE


def _box(room: Room) -> Box:
    left, top, right, bottom = edges(room)
    return left * SQUARE, top * SQUARE, (right + 1) * SQUARE, (bottom + 1) * SQUARE


def _centre(room: Room) -> Point:
    return between(_box(room)[:2], _box(room)[2:])


def _tube(d: str, paint: str, width: float) -> Markup:
    return stroke(d, paint, width, stroke_linejoin="miter")


def _outline(room: Room) -> str:
    left, top, right, bottom = _box(room)
    if room.shape not in _ROUNDNESS:
        inset = (SQUARE - _WIDE) / 2 if room.shape == "junction" else 0
        left, top, right, bottom = left + inset, top + inset, right - inset, bottom - inset
        return line([(left, top), (right, top), (right, bottom), (left, bottom)]) + "Z"
    (x, y), a, b = _centre(room), (right - left) / 2, (bottom - top) / 2
    if room.shape == "round":
        arc = f"A{ink.xy((a, b))} 0 0 1 "
        return f"M{ink.xy((left, y))}{arc}{ink.xy((right, y))}{arc}{ink.xy((left, y))}Z"
    count, power, points = min(200, 4 * (room.w + room.h)), _ROUNDNESS["cave"], []
    for n in range(count):
        cos, sin = math.cos(math.tau * n / count), math.sin(math.tau * n / count)
        reach = (abs(cos) ** power + abs(sin) ** power) ** (-1 / power)
        rough = crc32(f"{left} {top} {n * n}".encode()) % 97 / 97 * 8 - 4
        points.append((x + (a * reach + rough) * cos, y + (b * reach + rough) * sin))
    return line(points) + "Z"


def _threshold(room: Room, inside: Point, outside: Point) -> Point:
    """Where a corridor is well through the wall, which a round room has short of its box."""
    if room.shape not in _ROUNDNESS:
        return between(outside, inside, 0.62 if room.shape == "square" else 1)
    (x, y), power = _centre(room), _ROUNDNESS[room.shape]
    a, b = room.w * SQUARE / 2, room.h * SQUARE / 2
    along = 0 if inside[0] != outside[0] else 1
    across = (
        (abs(inside[1] - y) + _WIDE / 2) / b if along == 0 else (abs(inside[0] - x) + _WIDE / 2) / a
    )
    depth = (a, b)[along] * max(0.0, 1 - across**power) ** (1 / power)
    depth = max(0.0, depth - (6 if room.shape == "cave" else 2.5))
    reach = (x, y)[along] + math.copysign(depth, outside[along] - inside[along])
    return (reach, inside[1]) if along == 0 else (inside[0], reach)


def _openings(hall: _Corridor) -> Iterator[Markup]:
    for place, room, last, before in hall.mouths():
        if room:
            through = _threshold(room, last, before)
            yield _tube(line([between(before, last, 0.2), through]), _FLOOR, _WIDE)
        elif place == OUTSIDE:
            # Daylight, and steps down from it.
            beyond = between(before, last, 1.4)
            yield _tube(line([between(before, last, 0.9), beyond]), INK, _WIDE + 2 * _WALL)
            yield _tube(line([between(before, last, 0.8), between(before, last, 2)]), PAPER, _WIDE)
            steps = "M-8-8v16M-3.5-7v14M1-5.5v11M5.5-4v8"
            yield at(last, stroke(steps, INK, 1.1), facing=before)


def _marks(hall: _Corridor) -> Iterator[Markup]:
    passage, points = hall.passage, hall.points
    doors = []
    for place, room, last, before in hall.mouths():
        if place == OUTSIDE:
            tip = between(before, last, 1.85)
            leaving = passage.one_way and place == passage.to
            yield at(tip, ink.ENTRANCE, facing=between(before, last, 3) if leaving else last)
        elif not room:
            yield at(last, ink.UNKNOWN)
        elif room.shape in ("square", "round"):
            doors.append((between(last, before), last))
    if len(doors) == 2 and len(points) <= 3:  # a wall's thickness needs only one
        doors = [(between(points[0], points[-1]) if len(points) == 2 else doors[0][0], doors[0][1])]
    if passage.hidden:
        # It is shaded, and shut off from the rooms by a broken wall.
        ends = between(points[0], points[1]), between(points[-1], points[-2])
        yield stroke(line([ends[0], *points[1:-1], ends[1]]), INK, _WIDE, stroke_opacity="0.13")
        yield from (at(door, _FALSE_WALL, facing=inward) for door, inward in doors)
    else:
        yield from (at(door, ink.DOOR, facing=inward) for door, inward in doors)
    marks = ink.passage_marks(passage)
    for n, mark in enumerate(marks):
        place_along = (len(points) - 1) / 2 + (n - (len(marks) - 1) / 2) * 0.72
        i = min(max(int(place_along), 0), len(points) - 2)
        a, b = points[i : i + 2]
        onward = between(a, b, 9) if mark is ink.ONE_WAY else None
        yield at(between(a, b, place_along - i), mark, facing=onward)


def _traced(route: Route, halls: dict[int, _Corridor]) -> str:
    """Along each corridor, and in a curve across each room."""
    d, last = "", None
    for (start, _), n in zip(pairwise(route.rooms), route.passages, strict=True):
        hall = halls[n]
        forward = hall.passage.from_ == start
        points, room = hall.points[:: 1 if forward else -1], hall.ends[0 if forward else 1]
        if last and room:
            bend = between(between(last, points[0]), _centre(room), 0.6)
            d += f"Q{ink.xy(bend)} {line(points)[1:]}"
        else:
            d += line(points)
        last = points[-1]
    return d
