"""The map on paper: each level on its own page, or on several sheets if it is too large."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from markupsafe import Markup

from rushlight.core.frozen import replace
from rushlight.dungeon.model import Room
from rushlight.render.maps import ink
from rushlight.render.maps.drawn import View
from rushlight.render.maps.ink import INK, PAPER, RED, Box, Drawing, Point, at, el, haloed
from rushlight.render.maps.legend import legend_of
from rushlight.render.maps.lettering import NUMBER, lettering
from rushlight.render.maps.picture import drawing_of, patterns, svg

# In millimetres: what both A4 and Letter leave, on a page with a title and a legend, and without.
_WIDTH, _TITLED_HEIGHT, _SHEET_HEIGHT = 178, 205, 230
_LEAST_NUMBER = 8.2 * 25.4 / 72
_MOST_ZOOM = 1.25  # beyond which numbers would bury small rooms
_LARGEST = 0.4  # millimetres to a unit of the drawing
# In those units:
_LEGEND = 720
_TILE, _OVERLAP, _RIM = (960, 1280), 36, 30
_MOST_SHEETS = 100  # for one level

Cell = tuple[int, int]


@dataclass(frozen=True)
class Sheet:
    heading: str
    svg: Markup
    millimetres: int  # its width
    legend: Markup | None = None


class Paper:
    """The sheets, and the `patterns` that they share."""

    def __init__(self, view: View, pictures: Mapping[int, str] = {}) -> None:
        """`pictures` are SVGs that take the place of some levels' plans."""
        self.sheets: list[Sheet] = []
        self._sheet_of: dict[str, int] = {}  # by room, on the levels that take several
        self.patterns = el("svg", el("defs", patterns(view)), width=0, height=0, aria_hidden="true")
        self._view, self._numbered = view, 0
        for level in view.shown:
            if level in pictures:
                self.sheets.append(Sheet(view.heading(level), Markup(pictures[level]), _WIDTH))
            else:
                self.sheets += self._level(view.heading(level), drawing_of(view, level))

    def where(self, room: Room) -> str:
        """Its level and its sheet, as far as there is any choice."""
        heading, sheet = self._view.heading(room.level), self._sheet_of.get(room.id)
        return _headed(heading, f"sheet {sheet}") if sheet else heading

    def _level(self, heading: str, drawing: Drawing) -> Iterator[Sheet]:
        left, top, right, bottom = drawing.box
        width, height = right - left, bottom - top
        parts = list(drawing.parts(drawing.box))
        marks = "".join([*parts, *lettering(self._view, drawing)])
        entries, depth = legend_of(self._view, marks, _LEGEND)
        legend = svg("Legend", (0, 0, _LEGEND, depth), *entries) if entries else None
        room = max(_TITLED_HEIGHT - depth * _WIDTH / _LEGEND, _TITLED_HEIGHT / 2)
        scale = min(_WIDTH / width, room / height, _LARGEST)
        zoom = max(1, math.ceil(20 * _LEAST_NUMBER / NUMBER / scale) / 20)
        title, millimetres = heading or self._view.dungeon.name, math.ceil(width * scale)
        if zoom <= _MOST_ZOOM:
            whole = svg(title, drawing.box, *parts, *lettering(self._view, drawing, zoom))
            yield Sheet(heading, whole, millimetres, legend)
            return
        tiles = _Tiles(drawing, self._numbered + 1)
        self._numbered += len(tiles.numbers)
        self._sheet_of |= {s.room.id: tiles.numbers[tiles.cell(s.centre)] for s in drawing.spaces}
        walls = _flat(parts).replace(ink.FLOOR, PAPER)
        overview = svg(title, drawing.box, walls, *tiles.grid(1 / scale))
        yield Sheet(_headed(heading, "overview"), overview, millimetres, legend)
        for cell, number in tiles.numbers.items():
            title = _headed(heading, f"sheet {number}")
            part = self._part(drawing, tiles.window(cell))
            yield Sheet(title, *tiles.sheet(cell, title, part))

    def _part(self, drawing: Drawing, window: Box) -> Markup:
        spaces = [space for space in drawing.spaces if ink.meet(space.box, window)]
        near = replace(drawing, spaces=spaces, zoom=1.5)
        return _flat(drawing.parts(window)) + Markup().join(lettering(self._view, near, _MOST_ZOOM))


def _flat(parts: Iterable[Markup]) -> Markup:
    """With plain rock and corridors. A PDF stores a pattern anew for each use, on each page."""
    plain = "".join(parts).replace(f'stroke="{ink.FLOOR}"', f'stroke="{PAPER}"')
    return Markup(plain.replace(ink.ROCK, "#dedad3"))


def _headed(level: str, part: str) -> str:
    return f"{level}, {part}" if level else part.capitalize()


class _Tiles:
    """Equal parts of a drawing, less those that hold nothing, numbered row by row."""

    def __init__(self, drawing: Drawing, first: int) -> None:
        left, top, right, bottom = drawing.box
        self._corner, self._shrunk = (left, top), 1
        while True:
            across, down = (
                length / math.ceil(length / (most * self._shrunk))
                for length, most in zip((right - left, bottom - top), _TILE, strict=True)
            )
            self._size = across, down
            cells = set(map(self.cell, [*drawing.points, *(s.centre for s in drawing.spaces)]))
            if len(cells) <= _MOST_SHEETS:
                break
            self._shrunk *= 2
        self.numbers = {c: n for n, c in enumerate(sorted(cells, key=lambda c: c[::-1]), first)}

    def cell(self, point: Point) -> Cell:
        (left, top), (across, down) = self._corner, self._size
        return int((point[0] - left) // across), int((point[1] - top) // down)

    def _box(self, cell: Cell, more: float = 0) -> Box:
        (left, top), (across, down) = self._corner, self._size
        x, y = left + cell[0] * across, top + cell[1] * down
        return x - more, y - more, x + across + more, y + down + more

    def grid(self, millimetre: float) -> Iterator[Markup]:
        for cell, number in self.numbers.items():
            box = self._box(cell)
            yield ink.stroke(ink.rectangle(box), RED, 0.4 * millimetre)
            name = haloed(f"Sheet {number}", 0, 5, 16, font_weight="bold", fill=RED)
            size = min(0.3 * millimetre, (box[2] - box[0]) / 80)
            yield ink.scaled(ink.between(box[:2], box[2:]), size, name)

    def window(self, cell: Cell) -> Box:
        """With a strip of each neighbour, so that no number is cut on both sheets."""
        return self._box(cell, _OVERLAP * self._shrunk)

    def sheet(self, cell: Cell, title: str, part: Markup) -> tuple[Markup, int]:
        """The part in a frame that names its neighbours, and its width in millimetres."""
        rim = _RIM * self._shrunk
        inner = self.window(cell)
        outer = self._box(cell, _OVERLAP * self._shrunk + rim)
        parts = [
            part,
            ink.stroke(ink.rectangle(self._box(cell)), RED, 1, stroke_dasharray="3 7"),
            el(
                "path",
                d=ink.rectangle(self._box(cell, 9 * rim)) + ink.rectangle(inner),
                fill=PAPER,
                fill_rule="evenodd",
            ),
            ink.stroke(ink.rectangle(inner), INK, 1.2),
        ]
        x, y = ink.between(inner[:2], inner[2:])
        for east, south, side in (
            (0, -1, "North"),
            (1, 0, "East"),
            (0, 1, "South"),
            (-1, 0, "West"),
        ):
            if number := self.numbers.get((cell[0] + east, cell[1] + south)):
                point = x + east * (inner[2] - x + rim / 2), y + south * (inner[3] - y + rim / 2)
                text = ink.words(f"{side}: sheet {number}", 0, 6, 20, font_weight="bold", fill=RED)
                along = (point[0], point[1] + east) if east else None
                parts.append(at(point, ink.scaled((0, 0), self._shrunk, text), facing=along))
        width, height = outer[2] - outer[0], outer[3] - outer[1]
        return svg(title, outer, *parts), int(min(_WIDTH, _SHEET_HEIGHT * width / height))
