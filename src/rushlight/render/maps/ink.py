"""SVG elements, and the marks that floor plans, flowcharts and the legend share."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

from rushlight.dungeon.model import Door, Room
from rushlight.render.maps.drawn import one_line

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

INK, PAPER, RED = "#2a2521", "#fff", "#a8281c"
FLOOR, ROCK = "url(#rl-floor)", "url(#rl-rock)"
SQUARE, MARGIN = 24, 28
LETTER = 0.54  # the width of a usual letter, as a share of its size

# Each tint has its own texture, and each line its own dashes, for a grey printer.
TINTS = (
    ("#d98a1f", "M0 12L12 0M-1 1L1-1M11 13L13 11"),
    ("#3d86c6", "M2.5 3h1M8.5 9h1M3 2.5v1M9 8.5v1"),
    ("#4f9a4a", "M0 0L12 12M-1 11L1 13M11-1L13 1"),
    ("#9a5bb5", "M4 6h4M6 4v4"),
    ("#cf5560", "M0 3h12M0 9h12"),
    ("#2b9c98", "M3 0v12M9 0v12"),
    ("#8a7a3a", "M3 8l3-4l3 4"),
    ("#5560c8", "M4 4h4v4h-4z"),
    ("#c4479b", "M4 4l4 4m0-4l-4 4"),
    ("#66707a", "M0 6q3-4 6 0t6 0"),
)
_WAYS = (("#b3261e", "7 4"), ("#17559c", "0.1 4.5"), ("#1d6b35", "9 4 0.1 4"))
LANES = (0, 4, -4)


@dataclass(frozen=True)
class Space:
    """What a room has for its label."""

    room: Room
    centre: Point
    width: float
    height: float

    @property
    def box(self) -> Box:
        (x, y), across, down = self.centre, self.width / 2, self.height / 2
        return x - across, y - down, x + across, y + down


@dataclass(frozen=True)
class Caption:
    """Words that stand off from a point."""

    point: Point
    outward: Point  # one step, along x or y
    lines: Sequence[str]

    @property
    def corners(self) -> list[Point]:
        """Of the space that it is given."""
        (x, y), (east, south) = self.point, self.outward
        half = max(map(len, self.lines)) * 4.8
        x, y = x + east * half, y + south * 18
        return [(x - half, y - 18), (x + half, y + 18)]


@dataclass(frozen=True)
class Drawing:
    """One level, before it is lettered."""

    parts: Callable[[Box], Iterable[Markup]]  # all that shows within a box
    box: Box
    spaces: Sequence[Space]
    captions: Sequence[Caption]
    points: Sequence[Point]  # where something is drawn
    zoom: float = 1  # how much its labels would grow, to be read on a page


def short(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")


def el(tag: str, *inside: str, **attributes: object) -> Markup:
    """Escapes the values, and all that is inside, unless they are Markup already."""
    written = "".join(
        f' {key.replace("_", "-")}="{short(v) if isinstance(v, float) else escape(v)}"'
        for key, v in attributes.items()
        if v is not None
    )
    if not inside:
        return Markup(f"<{tag}{written}/>")
    return Markup(f"<{tag}{written}>{''.join(map(escape, inside))}</{tag}>")


def xy(point: Point) -> str:
    return f"{short(point[0])} {short(point[1])}"


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(xy, points))


def rectangle(box: Box) -> str:
    left, top, right, bottom = box
    return line([(left, top), (right, top), (right, bottom), (left, bottom)]) + "Z"


def box_round(points: Sequence[Point], margin: float) -> Box:
    xs, ys = zip(*points or [(0, 0)], strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def meet(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def stroke(d: str, paint: str, width: float, **more: object) -> Markup:
    return el("path", d=d, stroke=paint, stroke_width=width, **{"fill": "none", **more})


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def at(point: Point, *inside: Markup, facing: Point | None = None) -> Markup:
    move = f"translate({xy(point)})"
    if facing:
        turn = math.degrees(math.atan2(facing[1] - point[1], facing[0] - point[0]))
        move += f" rotate({short(turn)})"
    return el("g", *inside, transform=move)


def scaled(point: Point, zoom: float, *inside: Markup) -> Markup:
    return el("g", *inside, transform=f"translate({xy(point)}) scale({zoom:.4g})")


def words(text: str, x: float, y: float, size: float, **more: object) -> Markup:
    style = {"text_anchor": "middle", "fill": INK, **more}
    return el("text", one_line(text), x=x, y=y, font_size=size, **style)


def haloed(text: str, x: float, y: float, size: float, **more: object) -> Markup:
    return words(text, x, y, size, stroke=PAPER, stroke_width=5, paint_order="stroke", **more)


def _disc(letter: str, ink: str, paper: str, radius: float) -> Markup:
    ring = el("circle", r=radius, fill=paper, stroke=ink, stroke_width=1.2)
    return ring + words(letter, 0, 4.2, 12, font_weight="bold", fill=ink)


DOOR = el("rect", x=-3, y=-7, width=6, height=14, fill=PAPER, stroke=INK, stroke_width=1.5)
# Each stands across a corridor that runs along x. Stairs narrow as they go down.
DOORS: Mapping[Door, Markup] = {
    "none": stroke("M0-7V7", INK, 0.9, stroke_dasharray="1 2.2"),
    "arch": el("path", d="M-3.5-9h7v5.5h-7zM-3.5 9h7v-5.5h-7z", fill=INK),
    "door": DOOR,
    "portcullis": stroke("M0-5.4V5.5", INK, 3.8, stroke_dasharray="0 5.4", stroke_linecap="round"),
    "stairs": stroke("M-8-8v16M-4-6.5v13M0-5v10M4-3.5v7M8-2v4", INK, 1.6),
}
LOCK = (
    el("circle", r=8.5, fill=PAPER)
    + stroke("M-3-1v-2.5a3 3 0 0 1 6 0v2.5", RED, 1.6)
    + el("path", d="M-5-1.5h10v8h-10zM-.9 1v3.2h1.8v-3.2z", fill=RED)
)
SECRET = _disc("S", PAPER, INK, 8)
UNKNOWN = _disc("?", INK, PAPER, 9)
DANGER = stroke("M0-9L9 7H-9Z", PAPER, 1.2, fill=RED) + words(
    "!", 0, 5.5, 12, fill=PAPER, font_weight="bold"
)
ONE_WAY = stroke("M-8-1.5H0V-6L9 0L0 6V1.5H-8Z", PAPER, 1, fill=INK)
ENTRANCE = stroke("M-8-9L8 0L-8 9L-4 0Z", PAPER, 1.5, fill=INK)
PARTY = el("circle", r=8, fill=PAPER, stroke=RED, stroke_width=2) + el("circle", r=4.5, fill=RED)
STAR = stroke(
    "M0-7L2-2.4L6.8-2L3.2 1.3L4.2 6L0 3.5L-4.2 6L-3.2 1.3L-6.8-2L-2-2.4Z", PAPER, 0.8, fill=RED
)
TRAP = stroke("M-4.5-4.5h9v9h-9zl9 9m0-9l-9 9", RED, 1.3, fill=PAPER)


def tint(n: int) -> str:
    return f"url(#rl-tint{n % len(TINTS)})"


def has_way(drawn: str, n: int) -> bool:
    return f'stroke="{_WAYS[n][0]}"' in drawn


def way(d: str, n: int) -> Markup:
    colour, dashes = _WAYS[n]
    aside = LANES[n]
    return stroke(
        d,
        colour,
        2.4 if n == 1 else 1.7,
        stroke_dasharray=dashes,
        stroke_linecap="round",
        transform=f"translate({aside} {aside})",
    )
