"""Watabou's One Page Dungeon, where rooms, corridors and door squares are all rectangles."""

import math
import re
from collections import defaultdict
from itertools import pairwise, product
from typing import Annotated

from pydantic import BaseModel, Field

from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.dungeon.importers.floor import MOST_SQUARES, Floor, Mark, Spot, Square, within
from rushlight.dungeon.importers.prose import Prose, confided, titled
from rushlight.dungeon.importers.sifting import is_hidden
from rushlight.dungeon.model import OUTSIDE, Coordinate, Dungeon, Length, Room, Treasure

_ENTRANCE, _GREAT, _STAIRS_DOWN = 3, 5, 8
_DOORS = {
    0: Mark(door="none"),
    1: Mark("A door", door="door"),
    2: Mark("An archway", door="arch"),
    _ENTRANCE: Mark("The entrance", door="none"),
    4: Mark("A portcullis", door="portcullis"),
    _GREAT: Mark("A great door", door="door"),
    6: Mark("A door", hidden=True, door="door"),
    7: Mark("A barred door", door="door", locked=True),
    _STAIRS_DOWN: Mark(door="none"),
    9: Mark("Steps", door="stairs"),
}
_KEY = re.compile(r"\b(?:an?|the) ((?:[\w-]{1,30} ){0,2}?key)\b(?!-)", re.IGNORECASE)
_KEYHOLE = re.compile(r"\bkeyholes?\b", re.IGNORECASE)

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
    ref: str | int | None = None

    @property
    def number(self) -> int | None:
        """As the printed map has it."""
        return int(str(self.ref)) if re.fullmatch(r"[0-9]{1,5}", str(self.ref)) else None

    @property
    def keys(self) -> tuple[Treasure, ...]:
        found = _KEY.search(self.text)
        return (Treasure(found[1].capitalize(), hidden=is_hidden(self.text)),) if found else ()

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
    _lock(plan, floor)
    numbered = set(floor.rooms)
    for n, note in enumerate(plan.notes):
        if (spot := spots.get(note.square)) is None:
            raise Refusal(f"notes[{n}] lies in no room or corridor. Move it into one.")
        # Notes are the GM's key: they tell what is hidden in the same breath as what is not.
        if isinstance(spot, str):
            own = note.number is None or str(note.number) == spot
            room = confided(
                floor.rooms[spot], note.text if own else f"Note {note.ref}: {note.text}"
            )
            floor.rooms[spot] = replace(room, treasure=(*room.treasure, *note.keys))
        else:
            number = None if str(note.number) in numbered else note.number
            numbered.add(str(number))
            floor.marks[spot].append(Mark(secret=note.text, number=number, treasure=note.keys))
    return floor.dungeon(titled(plan.title or untitled, plan.story))


def _lay(plan: _Map, floor: Floor) -> dict[Square, Spot]:
    """A room has its note's number. The others follow, with any that have notes first."""
    noted: dict[Square, list[int]] = defaultdict(list)
    for n, note in enumerate(plan.notes):
        noted[note.square].append(n)
    notes = [sorted(n for s in rect.squares for n in noted.get(s, ())) for rect in plan.rects]
    floor.last_number = max((note.number or 0 for note in plan.notes), default=0)
    spots: dict[Square, Spot] = {}
    for rect, own in sorted(zip(plan.rects, notes, strict=True), key=lambda r: r[1] or [math.inf]):
        if min(rect.w, rect.h) == 1 and not rect.ending:
            spots |= {square: spots.get(square, square) for square in rect.squares}
            floor.graph.add_nodes_from(rect.squares)
            floor.graph.add_edges_from(pairwise(rect.squares))
            continue
        refs = (plan.notes[n].number for n in own)
        free = [ref for ref in refs if ref is not None and str(ref) not in floor.rooms]
        number = min(free, default=floor.last_number + 1)
        floor.last_number = max(floor.last_number, number)
        room = Room(str(number), f"Room {number}", rect.ending, x=rect.x, y=rect.y)
        shape = replace(room, shape="round") if rect.rotunda else room
        floor.rooms[room.id] = replace(shape, w=rect.w, h=rect.h)
        spots |= dict.fromkeys(rect.squares, room.id)
    return spots


def _lock(plan: _Map, floor: Floor) -> None:
    """A note that tells of a keyhole is about the nearest great door."""
    great = [(door.x, door.y) for door in plan.doors if door.type == _GREAT]
    key = next((key.name for note in plan.notes for key in note.keys), None) or ""
    for note in plan.notes:
        if great and _KEYHOLE.search(note.text):
            square = min(great, key=lambda square: math.dist(square, note.square))
            floor.marks[square] = [replace(_DOORS[_GREAT], locked=True, key=key.lower())]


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
    if door.type == _STAIRS_DOWN:
        floor.stairs_down[x, y] = x, y
