"""The whole SVG: each level's plan or flowchart, with a frame, title, patterns and legend."""

import textwrap
from collections.abc import Collection
from functools import cache
from zlib import crc32

from markupsafe import Markup

from rushlight.dungeon.model import Dungeon
from rushlight.render.maps import ink, small
from rushlight.render.maps.drawn import View, letters, one_line, view_of
from rushlight.render.maps.floor_plan import floor_plan
from rushlight.render.maps.flowchart import flowchart
from rushlight.render.maps.ink import (
    INK,
    MARGIN,
    PAPER,
    SQUARE,
    Box,
    Drawing,
    at,
    el,
    stroke,
    words,
)
from rushlight.render.maps.legend import legend_of
from rushlight.render.maps.lettering import lettering
from rushlight.render.own_files import MARK

_FONT = "'Iowan Old Style', 'Palatino Linotype', Palatino, Charter, Georgia, serif"


def dungeon_svg(
    dungeon: Dungeon,
    *,
    players: bool = False,
    here: str | None = None,
    unexplored: Collection[str] = (),
    legend: bool = True,
    for_phone: bool = False,
    level: int | None = None,
) -> str:
    """`here` is the party's room. An `unexplored` room shows only as a stub of passage and a "?".

    It has the one `level` asked for, or else the party's, or else all of them.
    Without the legend there is no title or frame either, which suits a map inside a page.
    """
    view = view_of(dungeon, players=players, here=here, unexplored=unexplored, level=level)
    drawings = {each: drawing_of(view, each) for each in view.shown}
    widest = max(drawing.box[2] - drawing.box[0] for drawing in drawings.values())
    tallest = max(drawing.box[3] - drawing.box[1] for drawing in drawings.values())
    # The lettering round a large map grows with it, to be legible when it is fitted to a page.
    scale = max(1, widest / 900, tallest / 1300)
    width = max(widest / scale + 2 * MARGIN, 560 if legend else 320)
    around, y = _title(dungeon.name, width) if legend else ([], 0.0)
    pixel, signs = width / small.WIDTH, letters()
    drawn, unnamed = [], []
    for each, drawing in drawings.items():
        if heading := view.heading(each):
            size = 15 * pixel if for_phone else 20
            y += size * 1.5
            around.append(words(heading, width / 2, y, size, font_weight="bold"))
        if for_phone:
            labels, entries = small.lettering(view, drawing, pixel * scale, signs)
            unnamed += entries
        else:
            labels = lettering(view, drawing)
        left, top, right, bottom = drawing.box
        corner = (width * scale - left - right) / 2, y * scale - top
        drawn.append(at(corner, *(part + "\n" for part in (*drawing.parts(drawing.box), *labels))))
        y += (bottom - top) / scale
    if unnamed:
        key, height = small.key(unnamed)
        around.append(ink.scaled((0, y), pixel, *key))
        y += height * pixel
    if legend:
        rows, depth = legend_of(view, "".join(drawn), width)
        around.append(at((0, y), *rows))
        y += depth
        for inset, weight in ((7, 2.2), (12, 0.7)):
            around.append(
                stroke(ink.rectangle((inset, inset, width - inset, y - inset)), INK, weight)
            )
    whole = svg(
        dungeon.name,
        (0, 0, width * scale, y * scale),
        el("defs", patterns(view)),
        el("rect", width="100%", height="100%", fill=PAPER),
        *drawn,
        ink.scaled((0, 0), scale, *around),
    )
    return f"{whole}\n"


def drawing_of(view: View, level: int) -> Drawing:
    drawn = floor_plan if view.dungeon.has_plan or not view.dungeon.rooms else flowchart
    return drawn(view, level)


def svg(title: str, box: Box, *inside: Markup) -> Markup:
    left, top, right, bottom = box
    return el(
        "svg",
        Markup("<!-- {} -->").format(MARK),
        el("title", one_line(title)),
        *inside,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{ink.xy((left, top))} {ink.xy((right - left, bottom - top))}",
        role="img",
        font_family=_FONT,
        stroke_linejoin="round",
    )


def _title(name: str, width: float) -> tuple[list[Markup], float]:
    """Its lines with a flourish, and their height."""
    lines = textwrap.wrap(one_line(name), int((width - 2 * MARGIN) / 17))[:3]
    parts = [words(t, width / 2, 62 + 32 * n, 28, letter_spacing=0.6) for n, t in enumerate(lines)]
    y = 46 + 32 * len(lines)
    flourish = stroke("M-110 0H-10M10 0H110M-5 0L0-4L5 0L0 4Z", INK, 1, fill=INK)
    return [*parts, at((width / 2, y), flourish)], y + 8


def patterns(view: View) -> Markup:
    tints = map(_tint, range(min(len(view.territories), len(ink.TINTS))))
    return _floor_and_rock() + Markup().join(tints)


def _pattern(name: str, size: int, *inside: Markup) -> Markup:
    return el(
        "pattern", *inside, id=f"rl-{name}", width=size, height=size, patternUnits="userSpaceOnUse"
    )


def _tint(n: int) -> Markup:
    colour, texture = ink.TINTS[n]
    wash = el("rect", width=12, height=12, fill=colour, fill_opacity="0.13")
    return _pattern(f"tint{n}", 12, wash, stroke(texture, colour, 0.9, stroke_opacity="0.55"))


@cache
def _floor_and_rock() -> Markup:
    paper = el("rect", width=SQUARE, height=SQUARE, fill=PAPER)
    grid = stroke(f"M0 0H{SQUARE}V{SQUARE}H0Z", "#c9c2b6", 0.7)
    # Bundles of strokes that overlap at odd angles. Those on the rim repeat, so the tiles join.
    bundle = el("rect", x=-7, y=-7, width=14, height=14, fill=PAPER, stroke="none")
    bundle += el("path", d="M-7-5.2h14M-7.5-1.7h15M-7 1.8h14M-6.5 5.3h13")
    count, step, bundles = 6, 11, []
    for row in range(-1, count + 1):
        for column in range(-1, count + 1):
            luck = crc32(f"rock {row % count} {(column % count) ** 3}".encode())
            turn = (row + column) % 2 * 90 + luck % 70
            place = ink.xy((column * step + luck % 3, row * step + luck // 7 % 3))
            use = el("use", href="#rl-bundle", transform=f"translate({place}) rotate({turn})")
            bundles.append((luck % 101, use))
    return (
        _pattern("floor", SQUARE, paper, grid)
        + el("g", bundle, id="rl-bundle", stroke="#5a524a", stroke_width=0.8)
        + _pattern("rock", count * step, *(use for _, use in sorted(bundles)))
    )
