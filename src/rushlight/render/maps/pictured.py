"""A level's map on the GM's own picture, as an SVG that holds all that it needs."""

import textwrap
from collections.abc import Collection, Iterator
from itertools import pairwise

from markupsafe import Markup

from rushlight.campaign.book import Book
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.dungeon.model import OUTSIDE, Dungeon, Picture, Room
from rushlight.dungeon.sight import as_players_see
from rushlight.render.maps import cutting, ink
from rushlight.render.maps.corridors import Square, corridors, edges
from rushlight.render.maps.cutting import Cutting, Patch, Scan
from rushlight.render.maps.drawn import name_of, one_line
from rushlight.render.maps.ink import INK, PAPER, SQUARE, Box, Point, el

_STUB = 3  # squares of an unexplored way, counting the one inside the known room
_LEAST = 14, 8  # squares, so that a first room does not fill the screen
_PHONE, _SCREEN = (330, 700), (620, 420)  # the pixels that a map is fitted to
_NAME = 12


def picture_of(dungeon: Dungeon, level: int) -> Picture | None:
    return next((each for each in dungeon.pictures if each.level == level), None)


def scan_of(book: Book, dungeon: Dungeon, level: int) -> Scan | None:
    """None if the level has no picture, or the campaign lacks it."""
    picture = picture_of(dungeon, level)
    if picture is None or not book.has_picture(picture.id):
        return None
    try:
        cutting.pixels(scan := Scan(picture, book.picture))
    except Refusal:
        return None
    return scan


def pinned(dungeon: Dungeon, picture: Picture) -> list[Room]:
    """The rooms that lie on it, wholly or in part."""
    return [
        room
        for room in dungeon.rooms
        if room.level == picture.level
        and room.x is not None
        and room.y is not None
        and -room.w < room.x < picture.w
        and -room.h < room.y < picture.h
    ]


def gm_picture(
    dungeon: Dungeon, scan: Scan, *, here: str | None = None, for_phone: bool = False
) -> str:
    """All of it, with the rooms' numbers."""
    frame = _Frame(cutting.whole(scan), for_phone)
    for room in pinned(dungeon, scan.picture):
        marks = [_number(dungeon.numbers[room.id])] if room.id in dungeon.numbers else []
        frame.mark(_centre(room), *marks, *([ink.PARTY] if room.id == here else []))
    return frame.svg(dungeon.name)


def players_picture(
    dungeon: Dungeon,
    scan: Scan,
    *,
    known: Dungeon | None = None,
    unexplored: Collection[str] = (),
    here: str | None = None,
    for_phone: bool = False,
) -> str | None:
    """Only what is `known`: by default, all that open ways reach. None if that is none of it."""
    known = known or as_players_see(dungeon)
    seen = known.by_id.keys() - unexplored
    # Where rooms overlap the smaller is within the larger, and it may be the one that is unseen.
    every = sorted(pinned(dungeon, scan.picture), key=lambda r: (-r.w * r.h, r.id in seen))
    if not (rooms := [room for room in every if room.id in seen]):
        return None
    level = {room.id for room in dungeon.rooms if room.level == scan.picture.level}
    halls, stubs = _ways(known, level, {room.id for room in rooms}, unexplored)
    patches = [
        *(Patch("bare", "square", box) for stub, _ in stubs for box in _stretches(stub)),
        *(
            Patch("shown" if traced else "bare", "square", box)
            for hall, traced in halls
            for box in _stretches(hall)
        ),
        *(Patch("shown" if r.id in seen else "covered", r.shape, _box(r)) for r in every),
    ]
    frame = _Frame(cutting.cut(scan, tuple(patches)), for_phone)
    for stub, leads_out in stubs:
        x, y = stub[-1]
        frame.mark((x + 0.5, y + 0.5), _words("out") if leads_out else ink.UNKNOWN)
    for room in rooms:
        frame.label(room, is_here=room.id == here)
    return frame.svg(dungeon.name)


def _ways(
    known: Dungeon, level: Collection[str], seen: Collection[str], unexplored: Collection[str]
) -> tuple[list[tuple[list[Square], bool]], list[tuple[list[Square], bool]]]:
    """The squares of each way that is known from end to end, and the start of each other.

    With a way goes whether the GM traced it, since a guess could run over anything. With a start
    goes whether it leads out. All are routed among the known rooms alone.
    """
    rooms = tuple(room for room in known.rooms if room.id in level and room.centre)
    places = {OUTSIDE, *(room.id for room in rooms)}
    passages = tuple(p for p in known.passages if {p.from_, p.to} <= places)
    routes = corridors(replace(known, rooms=rooms, passages=passages))
    halls, stubs = [], []
    for passage, squares in zip(passages, routes, strict=True):
        start, end = passage.from_, passage.to
        if start not in seen:
            start, end, squares = end, start, squares[::-1]
        if start not in seen:
            continue
        if end in seen or (end == OUTSIDE and passage.path):
            halls.append((squares, bool(passage.path)))
        elif end == OUTSIDE or end in unexplored:
            stubs.append((squares[: max(2, min(_STUB, len(squares) - 1))], end == OUTSIDE))
    return halls, stubs


def _stretches(squares: list[Square]) -> Iterator[Box]:
    for (x, y), (to_x, to_y) in pairwise(squares):
        yield min(x, to_x), min(y, to_y), max(x, to_x) + 1, max(y, to_y) + 1


def _box(room: Room) -> Box:
    left, top, right, bottom = edges(room)
    return left, top, right + 1, bottom + 1


def _centre(room: Room) -> Point:
    return ink.between(_box(room)[:2], _box(room)[2:])


def _number(number: int) -> Markup:
    ring = el("circle", r=6 + 3 * len(str(number)), fill=PAPER, stroke=INK, stroke_width=1.2)
    return ring + ink.words(str(number), 0, 4.6, 13, font_weight="bold")


def _words(text: str, y: float = 4) -> Markup:
    return ink.haloed(text, 0, y, _NAME, font_style="italic")


class _Frame:
    """Its places are counted from the cutting's corner, and so tell nothing of what lies round."""

    def __init__(self, part: Cutting, for_phone: bool) -> None:
        left, top, right, bottom = part.box
        width, height = (right - left) * SQUARE, (bottom - top) * SQUARE
        self._size = max(width, _LEAST[0] * SQUARE), max(height, _LEAST[1] * SQUARE)
        x, y = (self._size[0] - width) / 2, (self._size[1] - height) / 2
        self._origin = x - left * SQUARE, y - top * SQUARE
        fitted = _PHONE if for_phone else _SCREEN
        self._zoom = max(self._size[0] / fitted[0], self._size[1] / fitted[1])
        place = {"x": x, "y": y, "width": float(width), "height": float(height)}
        self._parts = [el("image", href=part.url, preserveAspectRatio="none", **place)]

    def mark(self, square: Point, *marks: Markup) -> None:
        """Side by side."""
        first = -10 * (len(marks) - 1)
        self._put(square, *(ink.at((first + 20 * n, 0), mark) for n, mark in enumerate(marks)))

    def label(self, room: Room, *, is_here: bool) -> None:
        """The party's mark, and the room's name if it fits."""
        width, height = (side * SQUARE / self._zoom for side in (room.w, room.h))
        letters, above = max(1, int(width / (_NAME * ink.LETTER))), 18 if is_here else 0
        lines = textwrap.wrap(name_of(room), letters, break_long_words=False)
        if above + len(lines) * _NAME > height or any(len(line) > letters for line in lines):
            lines = []
        top = -(above + len(lines) * _NAME) / 2
        party = [ink.at((0, top + 9), ink.PARTY)] if is_here else []
        name = (_words(line, top + above + _NAME * (n + 0.8)) for n, line in enumerate(lines))
        self._put(_centre(room), *party, *name)

    def _put(self, square: Point, *parts: Markup) -> None:
        point = self._origin[0] + square[0] * SQUARE, self._origin[1] + square[1] * SQUARE
        self._parts.append(ink.at(point, el("g", *parts, transform=f"scale({self._zoom:.3f})")))

    def svg(self, title: str) -> str:
        return str(
            el(
                "svg",
                el("title", one_line(title)),
                el("rect", width="100%", height="100%", fill=cutting.ROCK),
                *self._parts,
                xmlns="http://www.w3.org/2000/svg",
                viewBox=f"0 0 {ink.xy(self._size)}",
                role="img",
                font_family="Georgia, serif",
                stroke_linejoin="round",
            )
        )


def printed_pictures(book: Book, dungeon: Dungeon, *, players: bool) -> dict[int, str]:
    """By level, for those that have one to show."""
    draw = players_picture if players else gm_picture
    scans = {level: scan_of(book, dungeon, level) for level in dungeon.levels}
    return {level: svg for level, scan in scans.items() if scan and (svg := draw(dungeon, scan))}
