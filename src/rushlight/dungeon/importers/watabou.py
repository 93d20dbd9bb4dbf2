"""Watabou's One Page Dungeon, where rooms, corridors and door squares are all rectangles."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product
from typing import Annotated

from pydantic import BaseModel, Field

from rushlight.core.errors import Refusal
from rushlight.dungeon.importers.floor import MOST_SQUARES, Floor, Mark, Spot, Square, within
from rushlight.dungeon.importers.prose import Prose, confided, titled
from rushlight.dungeon.model import OUTSIDE, Coordinate, Dungeon, Length, Room

_ENTRANCE, _STAIRS_DOWN = 3, 8
_DOORS = {
    0: Mark(door=True),
    1: Mark("A door", door=True),
    2: Mark("An archway", door=True),
    _ENTRANCE: Mark("The entrance", door=True),
    4: Mark("A portcullis", door=True),
    5: Mark("A great door", door=True),
    6: Mark("A door", hidden=True, door=True),
    7: Mark("A barred door", door=True),
    _STAIRS_DOWN: Mark("Stairs lead down, off the map"),
    9: Mark("Steps", door=True),
}

_Position = Annotated[float, Field(ge=-10_000, le=10_000)]


class _Point(BaseModel):
    x: Coordinate
    y: Coordinate


class _Rect(_Point):
    w: Length
    h: Length
    rotunda: bool = False
    ending: bool = False

    @property
    def squares(self) -> list[Square]:
        return list(product(range(self.x, self.x + self.w), range(self.y, self.y + self.h)))


class _Door(_Point):
    dir: _Point
    type: Annotated[int, Field(ge=min(_DOORS), le=max(_DOORS))]


class _Pin(BaseModel):
    x: _Position
    y: _Position


class _Note(BaseModel):
    text: Prose
    pos: _Pin

    @property
    def square(self) -> Square:
        return math.floor(self.pos.x), math.floor(self.pos.y)


class _Map(BaseModel):
    rects: list[_Rect]
    doors: list[_Door]
    notes: list[_Note] = []
    title: Prose = ""
    story: Prose = ""


def read(data: object, untitled: str) -> Dungeon:
    plan, floor = _Map.model_validate(data), Floor()
    within(sum(rect.w * rect.h for rect in plan.rects), MOST_SQUARES, "squares")
    spots = _lay(plan, floor)
    for n, door in enumerate(plan.doors):
        _hang(door, n, spots, floor)
    notes = defaultdict(list)
    for n, note in enumerate(plan.notes):
        if (spot := spots.get(note.square)) is None:
            raise Refusal(f"notes[{n}] lies in no room or corridor. Move it into one.")
        notes[spot].append(note.text)
    # Notes are the GM's key: they tell what is hidden in the same breath as what is not.
    for spot, texts in notes.items():
        if isinstance(spot, str):
            floor.rooms[spot] = confided(floor.rooms[spot], *texts)
        else:
            floor.marks[spot] += (Mark(secret=text) for text in texts)
    return floor.dungeon(titled(plan.title or untitled, plan.story))


def _lay(plan: _Map, floor: Floor) -> dict[Square, Spot]:
    """Rooms with notes are numbered first, in the order of their notes."""
    noted = {note.square: n for n, note in enumerate(plan.notes)}
    spots: dict[Square, Spot] = {}
    for rect in sorted(plan.rects, key=lambda r: min(noted.get(s, math.inf) for s in r.squares)):
        if min(rect.w, rect.h) == 1 and not rect.ending:
            spots |= {square: spots.get(square, square) for square in rect.squares}
            floor.graph.add_nodes_from(rect.squares)
            floor.graph.add_edges_from(pairwise(rect.squares))
            continue
        number = len(floor.rooms) + 1
        room = Room(f"r{number}", f"Room {number}", rect.ending, x=rect.x, y=rect.y)
        shape = replace(room, shape="round") if rect.rotunda else room
        floor.rooms[room.id] = replace(shape, w=rect.w, h=rect.h)
        spots |= dict.fromkeys(rect.squares, room.id)
    return spots


def _hang(door: _Door, n: int, spots: dict[Square, Spot], floor: Floor) -> None:
    """A door joins along its `dir` only: squares that merely lie side by side are not joined."""
    x, y, dx, dy = door.x, door.y, door.dir.x, door.dir.y
    if abs(dx) + abs(dy) != 1:
        raise Refusal(f"doors[{n}].dir is ({dx}, {dy}). It must be one step along x or y.")
    behind = OUTSIDE if door.type == _ENTRANCE else spots.get((x - dx, y - dy))
    ahead = spots.get((x + dx, y + dy))
    if behind is None and ahead is None:
        raise Refusal(f"doors[{n}], at ({x}, {y}), has nothing on either side. Move or remove it.")
    floor.join(behind, (x, y))
    floor.join((x, y), ahead)
    floor.marks[x, y].append(_DOORS[door.type])
