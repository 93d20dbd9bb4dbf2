"""One level as the editor draws it: plain shapes that can be picked up, in the plan's own units."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import compress, pairwise

from markupsafe import Markup

from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage, Room
from rushlight.narration.words import that_hold
from rushlight.render.maps import ink
from rushlight.render.maps.corridors import corridors
from rushlight.render.maps.ink import SQUARE, Point


@dataclass(frozen=True)
class Way:
    id: str
    passage: Passage
    d: str
    marks: Markup


@dataclass(frozen=True)
class Stair:
    """A way to another level, which is shown as a tag on its room."""

    id: str
    room: str
    words: str


def ways_on(dungeon: Dungeon, level: int) -> Iterator[Way]:
    """For a dungeon whose rooms all have their places."""
    for (id, passage), squares in zip(dungeon.ways.items(), corridors(dungeon), strict=True):
        if _levels(dungeon, passage) == {level} and len(squares) > 1:
            points = [((x + 0.5) * SQUARE, (y + 0.5) * SQUARE) for x, y in squares]
            yield Way(
                id, passage, ink.line(points), Markup().join(_marks(dungeon, passage, points))
            )


def stairs_on(dungeon: Dungeon, level: int) -> Iterator[Stair]:
    for id, passage in dungeon.ways.items():
        if len(levels := _levels(dungeon, passage)) == 2 and level in levels:
            here, there = sorted(_rooms(dungeon, passage), key=lambda room: room.level != level)
            arrow = "↓" if there.level > level else "↑"
            yield Stair(id, here.id, f"{arrow}{dungeon.numbers.get(there.id, '')}")


def _rooms(dungeon: Dungeon, passage: Passage) -> list[Room]:
    return [dungeon.by_id[end] for end in (passage.from_, passage.to) if end != OUTSIDE]


def _levels(dungeon: Dungeon, passage: Passage) -> Collection[int]:
    return {room.level for room in _rooms(dungeon, passage)}


def _marks(dungeon: Dungeon, passage: Passage, points: list[Point]) -> Iterator[Markup]:
    inwards = points[::-1] if passage.from_ == OUTSIDE else points
    yield ink.at(
        ink.between(inwards[0], inwards[1]), ink.DOORS[dungeon.door_of(passage)], facing=inwards[0]
    )
    if OUTSIDE in (passage.from_, passage.to):
        yield ink.at(ink.between(inwards[-2], inwards[-1], 1.6), ink.ENTRANCE, facing=inwards[-2])
    held = (passage.hidden, passage.dangerous, passage.one_way, passage.locked)
    marks = list(compress((ink.SECRET, ink.DANGER, ink.ONE_WAY, ink.LOCK), held))
    steps = list(pairwise(points))
    for n, mark in enumerate(marks):
        a, b = steps[min(max(len(steps) // 2 - len(marks) // 2 + n, 0), len(steps) - 1)]
        yield ink.at(
            ink.between(a, b, 0.9),
            mark,
            facing=ink.between(a, b, 9) if mark is ink.ONE_WAY else None,
        )


def signs_of(room: Room) -> str:
    """What it holds, at a glance."""
    held = {"★": room.important, "♟": room.residents, "◆": room.treasure, "▲": room.traps}
    return "".join(that_hold({sign: bool(holds) for sign, holds in held.items()}))
