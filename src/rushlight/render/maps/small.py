"""Lettering for a map that is shrunk to a phone. Names that no longer fit go in a key."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

from markupsafe import Markup

from rushlight.core.frozen import replace
from rushlight.render.maps import ink
from rushlight.render.maps.drawn import View, name_of
from rushlight.render.maps.ink import Drawing
from rushlight.render.maps.lettering import (
    LEADING,
    captions,
    headroom,
    label,
    name_in,
    spilled,
    within,
)

WIDTH = 330  # in pixels, on a phone of 360
_IN_ROOM, _IN_KEY, _ROW, _MARGIN = 12, 13, 17, 12


def lettering(
    view: View, drawing: Drawing, zoom: float, letters: Iterator[str]
) -> tuple[list[Markup], list[str]]:
    """The labels, and what the key must say. A pixel is `zoom` of the drawing's units.

    The name of a room with no number may run over its walls. If that would cover another label,
    one of the `letters` points to it in the key.
    """
    labels, entries = [], []
    spaces = sorted(drawing.spaces, key=lambda space: view.numbers.get(space.room.id, 0))
    taken = {
        s.room.id: replace(s, width=12 * zoom, height=12 * zoom).box
        for s in spaces
        if name_of(s.room)
    }
    for space in sorted(spaces, key=lambda s: bool(view.numbers) or s.room.id != view.here):
        place, name, sign = space.room.id, name_of(space.room), ""
        lines, _ = name_in(view, space, zoom, [_IN_ROOM])
        if name and place not in view.numbers:
            wanted = lines or spilled(space)
            width = max(map(len, wanted)) * _IN_ROOM * ink.LETTER * zoom
            height = (len(wanted) * _IN_ROOM * LEADING + headroom(view, space) - 4) * zoom
            x, y = space.centre
            moved = (
                space
                if place == view.here
                else replace(space, centre=(within(drawing, x, width / 2), y))
            )
            box = replace(moved, width=width, height=height).box
            if lines or not any(ink.meet(box, other) for id, other in taken.items() if id != place):
                space, lines, taken[place] = moved, wanted, box
            else:
                sign = next(letters)
        # A bare number can be smaller, and must not bury a small room's neighbours.
        bare = max(1, min(zoom * 0.8, max(space.width, space.height) / 16))
        labels += label(view, space, zoom if lines else bare, lines, _IN_ROOM, sign)
        if name and not lines:
            entries.append(f"{sign}. {name}" if sign else view.label(place))
    return [*captions(drawing, zoom * 0.85), *labels], entries


def key(entries: list[str]) -> tuple[list[Markup], int]:
    """Two columns, and their height, in pixels."""
    half, column = (len(entries) + 1) // 2, (WIDTH - _MARGIN) / 2
    letters = int((column - _MARGIN) / (_IN_KEY * ink.LETTER))
    left, right = (
        [line for entry in part for line in textwrap.wrap(entry, letters, max_lines=3)]
        for part in (entries[:half], entries[half:])
    )
    rows = list(zip_longest(left, right))
    written = [
        ink.words(text, _MARGIN + across * column, down * _ROW, _IN_KEY, text_anchor="start")
        for down, row in enumerate(rows, 1)
        for across, text in enumerate(row)
        if text
    ]
    return written, len(rows) * _ROW + _MARGIN if rows else 0
