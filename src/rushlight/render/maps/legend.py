"""What the marks on a map mean."""

from collections.abc import Iterator

from markupsafe import Markup

from rushlight.render.maps import ink
from rushlight.render.maps.drawn import DOOR_NAMES, View, one_line
from rushlight.render.maps.ink import INK, MARGIN, at, stroke, words

_ROW = 24
_MEANINGS = {
    ink.ENTRANCE: "Entrance",
    **{ink.DOORS[door]: name.capitalize() for door, name in DOOR_NAMES.items()},
    ink.LOCK: "Locked",
    ink.SECRET: "Hidden way",
    ink.DANGER: "Dangerous way",
    ink.ONE_WAY: "One way",
    ink.TRAP: "Trap",
    ink.STAR: "Important room",
    ink.PARTY: "The party",
    ink.UNKNOWN: "Unexplored",
}


def legend_of(view: View, drawn: str, width: float) -> tuple[list[Markup], float]:
    """The legend of what is `drawn`, in rows, and its height."""
    if not (entries := list(_entries(view, drawn))):
        return [], 0
    parts = [stroke(ink.line([(MARGIN, 4), (width - MARGIN, 4)]), INK, 0.6)]
    x, y = float(MARGIN), _ROW
    for mark, text in entries:
        text = text if len(text) <= 60 else text[:59] + "…"
        length = 46 + len(text) * 12 * ink.LETTER
        if x + length > width - MARGIN:
            x, y = MARGIN, y + _ROW
        parts += [at((x + 14, y), mark), words(text, x + 32, y + 4, 12, text_anchor="start")]
        x += length
    return parts, y + _ROW + 8


def _entries(view: View, drawn: str) -> Iterator[tuple[Markup, str]]:
    yield from ((mark, text) for mark, text in _MEANINGS.items() if mark in drawn)
    for faction, n in view.territories.items():
        if f'fill="{ink.tint(n)}"' in drawn:
            yield stroke("M-12-8h24v16h-24z", INK, 1, fill=ink.tint(n)), one_line(faction)
    for n, room in enumerate(view.traced):
        aside = -ink.LANES[n]
        if ink.has_way(drawn, n):
            yield at((aside, aside), ink.way("M-13 0H13", n)), f"Ways to {view.label(room)}"
