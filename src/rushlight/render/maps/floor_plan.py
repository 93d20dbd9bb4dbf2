"""A floor plan, drawn in layers: rock, corridors, rooms, doorways, and then the marks."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product
from zlib import crc32

from markupsafe import Markup

from rushlight.dungeon.model import OUTSIDE, Room
from rushlight.dungeon.ways import Route
from rushlight.render.maps import ink
from rushlight.render.maps.corridors import Square, edges
from rushlight.render.maps.doorways import WALL, WIDE, Corridor, marks_of
from rushlight.render.maps.drawn import View
from rushlight.render.maps.ink import (
    FLOOR,
    INK,
    PAPER,
    ROCK,
    SQUARE,
    Box,
    Point,
    between,
    el,
    line,
    stroke,
)

_STUB = 3  # squares of an unexplored passage, counting the one inside the known room
_ROUNDNESS = {"round": 2.0, "cave": 3.2}  # the exponent of a superellipse


def floor_plan(view: View, level: int) -> ink.Drawing:
    halls, places = _corridors(view, level), view.rooms_on(level)
    captions = [caption for hall in halls.values() for caption in _captions(view, hall)]
    points = [p for hall in halls.values() for p in hall.points]
    points += [p for caption in captions for p in caption.corners]
    for left, top, right, bottom in map(_box, places):
        points += product((left, right), (top, bottom))
    left, top, right, bottom = box = ink.box_round(points, 36)
    # A large plan is shrunk to fit a page, so its labels grow where their rooms allow.
    zoom = min(2, max((right - left) / 1000, (bottom - top) / 1300))
    return ink.Drawing(
        partial(_parts, view, places, halls), box, list(map(_space, places)), captions, points, zoom
    )


def _parts(
    view: View, every_place: list[Room], every_hall: dict[int, Corridor], window: Box
) -> list[Markup]:
    near = ink.box_round([window[:2], window[2:]], SQUARE)  # as far as the rock is hatched
    places = [room for room in every_place if ink.meet(_box(room), near)]
    halls = {n: hall for n, hall in every_hall.items() if ink.meet(hall.box, window)}
    rooms = [room for room in places if room.shape != "junction"]
    junctions = "".join(_outline(room) for room in places if room.shape == "junction")
    outlines = {room.id: _outline(room) for room in rooms}
    everything = "".join([*outlines.values(), junctions, *(hall.d for hall in halls.values())])
    parts = [
        # Dots of two sizes along the walls give the hatching a ragged edge.
        stroke(everything, ROCK, 46, stroke_dasharray="0 37", stroke_linecap="round"),
        stroke(everything, ROCK, 38, stroke_dasharray="0 23", stroke_linecap="round"),
        stroke(everything, ROCK, 30),
    ]
    # A route of our own meets no other, so it has its own walls and passes beneath.
    for hall in (hall for hall in halls.values() if not hall.passage.path):
        parts += [_tube(hall.d, INK, WIDE + 2 * WALL), _tube(hall.d, FLOOR, WIDE)]
    given = "".join(hall.d for hall in halls.values() if hall.passage.path)
    parts += [
        _tube(given, INK, WIDE + 2 * WALL),
        stroke(junctions, INK, 2 * WALL, stroke_linejoin="miter"),
        _tube(given, FLOOR, WIDE),
        el("path", d=junctions, fill=FLOOR),
    ]
    for hall in halls.values():
        # The walls of a corridor run on beneath a round room, to meet its curve.
        parts += [
            _tube(
                line([between(before, last), _threshold(room, last, before)]),
                INK,
                WIDE + 2 * WALL,
            )
            for _, room, last, before in hall.mouths()
            if room and room.shape in _ROUNDNESS
        ]
    parts += [stroke(d, INK, WALL + 0.8, fill=FLOOR) for d in outlines.values()]
    for hall in halls.values():
        parts += _openings(view, hall)
    for faction, n in view.territories.items():
        if held := "".join(outlines[room.id] for room in rooms if room.faction == faction):
            parts.append(el("path", d=held, fill=ink.tint(n)))
    for n, routes in enumerate(view.traced.values()):
        parts += [ink.way(d, n) for route in routes if (d := _traced(route, every_hall))]
    for hall in halls.values():
        parts += marks_of(view, hall)
    return parts


def _captions(view: View, hall: Corridor) -> Iterator[ink.Caption]:
    for place, room, last, before in hall.mouths():
        if not room and view.descent(hall.passage):
            outward = (last[0] - before[0]) / SQUARE, (last[1] - before[1]) / SQUARE
            lines = view.stair_caption(hall.passage, hall.passage.beyond(place))
            yield ink.Caption(between(before, last, 1.75), outward, lines)


def _space(room: Room) -> ink.Space:
    usable = SQUARE * (0.86 if room.shape in _ROUNDNESS else 1)
    return ink.Space(room, _centre(room), room.w * usable, room.h * usable)


def _corridors(view: View, level: int) -> dict[int, Corridor]:
    known = {room.id: room for room in view.rooms_on(level)}
    halls = {}
    for n, passage in view.passages_on(level).items():
        ends, squares = (known.get(passage.from_), known.get(passage.to)), view.digging.corridors[n]
        stub = max(2, min(_STUB, len(squares) - 1))
        if view.descent(passage):
            stairs = view.digging.stairs
            squares = stairs[n, passage.from_] if ends[0] else stairs[n, passage.to][::-1]
        elif passage.to in view.unexplored:
            squares = squares[:stub]
        elif passage.from_ in view.unexplored:
            squares = squares[-stub:]
        if len(squares) > 1:
            halls[n] = Corridor(passage, list(map(_middle, squares)), ends)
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
        inset = (SQUARE - WIDE) / 2 if room.shape == "junction" else 0
        return ink.rectangle((left + inset, top + inset, right - inset, bottom - inset))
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
        (abs(inside[1] - y) + WIDE / 2) / b if along == 0 else (abs(inside[0] - x) + WIDE / 2) / a
    )
    depth = (a, b)[along] * max(0.0, 1 - across**power) ** (1 / power)
    depth = max(0.0, depth - (6 if room.shape == "cave" else 2.5))
    reach = (x, y)[along] + math.copysign(depth, outside[along] - inside[along])
    return (reach, inside[1]) if along == 0 else (inside[0], reach)


def _openings(view: View, hall: Corridor) -> Iterator[Markup]:
    for place, room, last, before in hall.mouths():
        if room:
            through = _threshold(room, last, before)
            yield _tube(line([between(before, last, 0.2), through]), PAPER, WIDE)
        elif place == OUTSIDE:
            # Daylight.
            beyond = between(before, last, 1.4)
            yield _tube(line([between(before, last, 0.9), beyond]), INK, WIDE + 2 * WALL)
            yield _tube(line([between(before, last, 0.8), between(before, last, 2)]), PAPER, WIDE)
        elif view.descent(hall.passage):
            # The stair fills its last square.
            end = line([between(before, last, 0.9), between(before, last, 1.55)])
            yield _tube(end, INK, WIDE + 2 * WALL)
            yield _tube(
                line([between(before, last, 0.5), between(before, last, 1.44)]), PAPER, WIDE
            )


def _traced(route: Route, halls: dict[int, Corridor]) -> str:
    """Along each corridor, and in a curve across each room."""
    d, last = "", None
    for (start, _), n in zip(pairwise(route.rooms), route.passages, strict=True):
        if not (hall := halls.get(n)):  # it is on another level
            continue
        forward = hall.passage.from_ == start
        points, room = hall.points[:: 1 if forward else -1], hall.ends[0 if forward else 1]
        if last and room:
            bend = between(between(last, points[0]), _centre(room), 0.6)
            d += f"Q{ink.xy(bend)} {line(points)[1:]}"
        else:
            d += line(points)
        last = points[-1]
    return d
