"""Lettering for a map that is shrunk to a phone. Names that no longer fit go in a key."""

import textwrap
from itertools import zip_longest

from markupsafe import Markup

from rushlight.render.maps import ink
from rushlight.render.maps.drawn import View, name_of

WIDTH = 330  # in pixels, on a phone of 360
_IN_ROOM, _IN_KEY, _ROW, _MARGIN = 12, 13, 17, 12


def lettering(view: View, drawing: ink.Drawing, zoom: float) -> tuple[list[Markup], list[str]]:
    """The rooms' labels, and what the key must say. A pixel is `zoom` of the drawing's units."""
    labels, unnamed = [], []
    for space in drawing.spaces:
        lines, size = ink.name_in(space, zoom, [_IN_ROOM])
        # A bare number can be smaller, and must not bury a small room's neighbours.
        bare = max(1, min(zoom * 0.8, max(space.width, space.height) / 16))
        labels.append(ink.label(view, space, zoom if lines else bare, lines, size))
        if not lines and name_of(space.room) and space.room.id in view.numbers:
            unnamed.append(space.room.id)
    return labels, [view.label(room) for room in sorted(unnamed, key=view.numbers.__getitem__)]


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
