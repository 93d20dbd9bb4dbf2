"""The whole SVG: a plan or a flowchart, with its frame, title, patterns and legend."""

import textwrap
from collections.abc import Collection, Iterator
from functools import cache
from zlib import crc32

from markupsafe import Markup

from rushlight.dungeon.model import OUTSIDE, Dungeon
from rushlight.render.maps import ink, small
from rushlight.render.maps.drawn import View, one_line, view_of
from rushlight.render.maps.floor_plan import floor_plan
from rushlight.render.maps.flowchart import flowchart
from rushlight.render.maps.ink import INK, PAPER, SQUARE, at, el, stroke, words
from rushlight.render.own_files import MARK

_FONT = "'Iowan Old Style', 'Palatino Linotype', Palatino, Charter, Georgia, serif"
_MARGIN, _ROW = 28, 24


def dungeon_svg(
    dungeon: Dungeon,
    *,
    players: bool = False,
    here: str | None = None,
    unexplored: Collection[str] = (),
    legend: bool = True,
    for_phone: bool = False,
) -> str:
    """`here` is the party's room. An `unexplored` room shows only as a stub of passage and a "?".

    Without the legend there is no heading or frame either, which suits a map inside a page.
    """
    view = view_of(dungeon, players=players, here=here, unexplored=unexplored)
    return str(picture(view, legend=legend, heading=legend, for_phone=for_phone))


def picture(view: View, *, legend: bool, heading: bool, for_phone: bool = False) -> Markup:
    drawn = floor_plan if view.dungeon.has_plan or not view.dungeon.rooms else flowchart
    drawing = drawn(view)
    left, top, right, bottom = drawing.box
    # The lettering round a large map grows with it, to be legible when it is fitted to a page.
    scale = max(1, (right - left) / 900, (bottom - top) / 1300)
    width = max((right - left) / scale + 2 * _MARGIN, 560 if legend else 320)
    name = one_line(view.dungeon.name)
    around, y = [], 0.0
    if heading:
        y = 30
        for text in textwrap.wrap(name, int((width - 2 * _MARGIN) / 17))[:3]:
            y += 32
            around.append(words(text, width / 2, y, 28, letter_spacing=0.6))
        flourish = stroke("M-110 0H-10M10 0H110M-5 0L0-4L5 0L0 4Z", INK, 1, fill=INK)
        around.append(at((width / 2, y := y + 16), flourish))
        y += 8
    corner = (width * scale - left - right) / 2, y * scale - top
    y += (bottom - top) / scale
    if for_phone:
        pixel = width / small.WIDTH
        labels, unnamed = small.lettering(view, drawing, pixel * scale)
        key, height = small.key(unnamed)
        around.append(at((0, y), el("g", *key, transform=f"scale({pixel:.4f})")))
        y += height * pixel
    else:
        labels = [ink.room_label(view, space, drawing.zoom) for space in drawing.spaces]
    if legend and (entries := list(_legend(view))):
        around.append(stroke(ink.line([(_MARGIN, y + 4), (width - _MARGIN, y + 4)]), INK, 0.6))
        x, y = float(_MARGIN), y + _ROW
        for mark, text in entries:
            text = text if len(text) <= 60 else text[:59] + "…"
            length = 46 + len(text) * 12 * ink.LETTER
            if x + length > width - _MARGIN:
                x, y = _MARGIN, y + _ROW
            around += [at((x + 14, y), mark), words(text, x + 32, y + 4, 12, text_anchor="start")]
            x += length
        y += _ROW + 8
    if heading:
        for inset, weight in ((7, 2.2), (12, 0.7)):
            box = {"x": inset, "y": inset, "width": width - 2 * inset, "height": y - 2 * inset}
            around.append(el("rect", fill="none", stroke=INK, stroke_width=weight, **box))
    return (
        el(
            "svg",
            Markup("<!-- {} -->").format(MARK),
            el("title", name),
            el("defs", _patterns(), *map(_tint, range(min(len(view.territories), len(ink.TINTS))))),
            el("rect", width="100%", height="100%", fill=PAPER),
            at(corner, *(part + "\n" for part in (*drawing.parts, *labels))),
            el("g", *around, transform=f"scale({scale:.4f})"),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {ink.xy((width * scale, y * scale))}",
            role="img",
            font_family=_FONT,
            stroke_linejoin="round",
        )
        + "\n"
    )


def _legend(view: View) -> Iterator[tuple[Markup, str]]:
    passages, rooms = view.dungeon.passages, view.rooms
    doors = view.dungeon.has_plan and any(room.shape in ("square", "round") for room in rooms)
    for shown, mark, text in (
        (any(OUTSIDE in (p.from_, p.to) for p in passages), ink.ENTRANCE, "Entrance"),
        (passages and doors, ink.DOOR, "Door"),
        (any(p.hidden for p in passages), ink.SECRET, "Hidden way"),
        (any(p.dangerous for p in passages), ink.DANGER, "Dangerous way"),
        (any(p.one_way for p in passages), ink.ONE_WAY, "One way"),
        (any(room.traps for room in rooms), ink.TRAP, "Trap"),
        (any(room.important for room in rooms), ink.STAR, "Important room"),
        (view.here, ink.PARTY, "The party"),
        (view.unexplored, ink.UNKNOWN, "Unexplored"),
    ):
        if shown:
            yield mark, text
    for faction, n in view.territories.items():
        yield stroke("M-12-8h24v16h-24z", INK, 1, fill=ink.tint(n)), one_line(faction)
    for n, room in enumerate(view.traced):
        aside = -ink.LANES[n]
        yield at((aside, aside), ink.way("M-13 0H13", n)), f"Ways to {view.label(room)}"


def _pattern(name: str, size: int, *inside: Markup) -> Markup:
    return el(
        "pattern", *inside, id=f"rl-{name}", width=size, height=size, patternUnits="userSpaceOnUse"
    )


def _tint(n: int) -> Markup:
    colour, texture = ink.TINTS[n]
    wash = el("rect", width=12, height=12, fill=colour, fill_opacity="0.13")
    return _pattern(f"tint{n}", 12, wash, stroke(texture, colour, 0.9, stroke_opacity="0.55"))


@cache
def _patterns() -> Markup:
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
