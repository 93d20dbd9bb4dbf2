"""What is written on a map: each room's number, marks and name, and where its stairs lead."""

import textwrap
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from rushlight.narration.words import that_hold
from rushlight.render.maps import ink
from rushlight.render.maps.drawn import View, name_of
from rushlight.render.maps.ink import PAPER, Drawing, Space, at, el, haloed

NUMBER = 16  # the size of a room's number
_SIZES = (12, 11, 10, 9, 8)
_CAPTION = 14
LEADING = 1.1


def lettering(view: View, drawing: Drawing, least_zoom: float = 1) -> list[Markup]:
    """Labels grow with a large map where their rooms allow, and by `least_zoom` in any case."""
    parts = []
    for space in drawing.spaces:
        room = space.room
        if sign := view.junctions.get(room.id):
            mark = haloed(sign, 0, 4, 11, font_style="italic", font_weight="bold")
            parts.append(ink.scaled(space.centre, least_zoom, mark))
        zoom = max(least_zoom, min(drawing.zoom, space.width / 56, space.height / 44))
        lines, size = name_in(view, space, zoom, _SIZES)
        if not lines and room.id not in view.numbers:  # it has nothing else to be known by
            lines, size = spilled(space), 10
        parts += label(view, space, zoom, lines, size)
    return parts + captions(drawing, least_zoom)


def label(
    view: View, space: Space, zoom: float, lines: Sequence[str], size: int, sign: str = ""
) -> list[Markup]:
    """The number, or a `sign` in its place, with its marks beside it, and under them the name."""
    room = space.room
    sign, marks = str(view.numbers.get(room.id, sign)), _marks(view, space)
    if not (sign or marks or lines):
        return []
    y = -len(lines) * size * LEADING / 2
    digits = len(sign) * 10 + 2 if sign else 0
    x = -(digits + 16 * len(marks)) / 2
    parts = [el("title", view.label(room.id))]
    if sign:
        # A clearing, so that no traced way strikes the number through.
        parts.append(el("circle", cx=x + digits / 2, cy=y, r=digits / 2 + 3, fill=PAPER))
        parts.append(haloed(sign, x + digits / 2, y + 5.5, NUMBER, font_weight="bold"))
    parts += [at((x + digits + 8 + 16 * n, y), mark) for n, mark in enumerate(marks)]
    top = y + 7 if sign or marks else y - 2
    parts += [
        haloed(text, 0, top + size * LEADING * n, size, font_style="italic")
        for n, text in enumerate(lines, 1)
    ]
    return [ink.scaled(space.centre, zoom, *parts)]


def _marks(view: View, space: Space) -> list[Markup]:
    room = space.room
    return that_hold(
        {ink.PARTY: room.id == view.here, ink.STAR: room.important, ink.TRAP: room.traps}
    )


def headroom(view: View, space: Space) -> int:
    """The height that a label takes besides its name."""
    return 22 if space.room.id in view.numbers or _marks(view, space) else 4


def name_in(view: View, space: Space, zoom: float, sizes: Iterable[int]) -> tuple[list[str], int]:
    """The room's name in lines, at the first size that fits in it."""
    if name := name_of(space.room):
        width, height = space.width / zoom - 6, space.height / zoom - headroom(view, space)
        for size in sizes:
            letters = max(1, int(width / (size * ink.LETTER)))
            lines = textwrap.wrap(name, letters, break_long_words=False)
            if len(lines) * size * LEADING <= height and max(map(len, lines)) <= letters:
                return lines, size
    return [], 0


def spilled(space: Space) -> list[str]:
    """The room's name in short lines, which may run over its walls."""
    return textwrap.wrap(name_of(space.room)[:60], 11, break_long_words=False)


def captions(drawing: Drawing, zoom: float) -> list[Markup]:
    parts = []
    for caption in drawing.captions:
        (x, y), (east, south), lines = caption.point, caption.outward, caption.lines
        half = max(map(len, lines)) * _CAPTION * ink.LETTER / 2 * zoom
        depth = len(lines) * _CAPTION * LEADING
        centre = within(drawing, x + east * half, half), y + south * depth / 2 * zoom
        written = (
            haloed(text, 0, n * _CAPTION * LEADING - depth / 2 - 3, _CAPTION)
            for n, text in enumerate(lines, 1)
        )
        parts.append(ink.scaled(centre, zoom, *written))
    return parts


def within(drawing: Drawing, x: float, half: float) -> float:
    """The middle of some words, moved as far as keeps them on the map."""
    return min(max(x, drawing.box[0] + half), drawing.box[2] - half)
