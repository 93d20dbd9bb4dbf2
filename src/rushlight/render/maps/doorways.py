"""The marks of a corridor on a floor plan: its doors, lock and stairs, and how it is tricky."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from rushlight.dungeon.model import OUTSIDE, Passage, Room
from rushlight.narration.words import that_hold
from rushlight.render.maps import ink
from rushlight.render.maps.drawn import View
from rushlight.render.maps.ink import INK, SQUARE, Box, Point, at, between, line, stroke

WIDE, WALL = 17, 2.6
_FALSE_WALL = stroke("M0-11V11", INK, WALL)
_APART = 0.72  # squares from one mark to the next


@dataclass(frozen=True)
class Corridor:
    passage: Passage
    points: list[Point]  # the middle of each square, from the passage's start to its end
    ends: tuple[Room | None, Room | None]  # None for outside, the unexplored or another level

    def mouths(self) -> Iterator[tuple[str, Room | None, Point, Point]]:
        """For each end: its place, its room, its last square and the one before."""
        yield self.passage.from_, self.ends[0], self.points[0], self.points[1]
        yield self.passage.to, self.ends[1], self.points[-1], self.points[-2]

    @cached_property
    def box(self) -> Box:
        return ink.box_round(self.points, 3 * SQUARE)

    @cached_property
    def d(self) -> str:
        p = self.points
        turns = [b for a, b, c in zip(p, p[1:], p[2:], strict=False) if between(a, c) != b]
        return line([p[0], *turns, p[-1]])


def marks_of(view: View, hall: Corridor) -> Iterator[Markup]:
    passage, points = hall.passage, hall.points
    descent = view.descent(passage)
    for place, room, last, before in hall.mouths():
        if place == OUTSIDE:
            tip = between(before, last, 1.85)
            leaving = passage.one_way and place == passage.to
            yield at(tip, ink.ENTRANCE, facing=between(before, last, 3) if leaving else last)
        elif not room and descent:
            down = (descent > 0) == (place == passage.to)
            yield at(last, ink.DOORS["stairs"], facing=between(before, last, 2) if down else before)
        elif not room:
            yield at(last, ink.UNKNOWN)
    yield from _doors(view, hall)
    marks = that_hold({ink.DANGER: passage.dangerous, ink.ONE_WAY: passage.one_way})
    middle = (len(points) - 1) / 2
    if len(points) == 2:  # where the door stands
        middle += _APART * (len(marks) + 1) / 2
    for n, mark in enumerate(marks):
        along = middle + (n - (len(marks) - 1) / 2) * _APART
        i = min(max(int(along), 0), len(points) - 2)
        a, b = points[i : i + 2]
        onward = between(a, b, 9) if mark is ink.ONE_WAY else None
        yield at(between(a, b, along - i), mark, facing=onward)


def _doors(view: View, hall: Corridor) -> Iterator[Markup]:
    passage, points = hall.passage, hall.points
    door = view.dungeon.door_of(passage)
    mouths = [(room.shape, last, before) for _, room, last, before in hall.mouths() if room]
    walled = [mouth for mouth in mouths if mouth[0] != "junction"]
    built = [mouth for mouth in walled if mouth[0] != "cave"]
    # The door that stands for all. An entrance that has not been tried has no room at its end.
    first = (built or walled or mouths or [("junction", points[-1], points[-2])])[:1]
    if len(points) <= 3:  # a wall's thickness needs only one
        walled, built = walled[:1], built[:1]
    if passage.hidden:
        # It is shaded, and shut off from each room, since it can be found from either.
        ends = between(points[0], points[1]), between(points[-1], points[-2])
        yield stroke(line([ends[0], *points[1:-1], ends[1]]), INK, WIDE, stroke_opacity="0.13")
        for _, last, before in walled or first:
            yield at(between(last, before), _FALSE_WALL, facing=last)
            yield at(between(last, before), ink.SECRET)
    elif door == "stairs":
        if not view.descent(passage):
            _, last, before = first[0]
            yield at(
                before if len(points) > 2 else between(last, before), ink.DOORS[door], facing=last
            )
    else:
        at_each = {"none": built, "arch": built, "door": built}.get(door) or first
        for _, last, before in at_each if built or door != "none" else ():
            yield at(between(last, before), ink.DOORS[door], facing=last)
    if passage.locked:
        # Beside the door, where it hides nothing.
        _, last, before = first[0]
        x, y = between(last, before, 0.85)
        aside = 0.75 * SQUARE
        yield at((x, y - aside) if last[1] == before[1] else (x + aside, y), ink.LOCK)
