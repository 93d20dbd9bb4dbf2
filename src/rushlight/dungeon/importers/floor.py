"""Turns a floor of squares into rooms and passages, with junctions where corridors branch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import networkx as nx

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.dungeon.importers.prose import (
    confided,
    danger_of,
    described,
    sentences,
    trap_named,
    with_secrets_fitted,
)
from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage, Room

MOST_SQUARES = 250_000

Square = tuple[int, int]
Spot = Square | str  # a square of corridor, a room's id, or outside


@dataclass(frozen=True)
class Mark:
    """What a square of corridor holds."""

    text: str = ""  # what the players hear
    hidden: bool = False
    trap: str = ""
    secret: str = ""  # for the GM only
    door: bool = False  # a door alone does not make a dead end worth keeping


def within(count: int, most: int, what: str) -> None:
    if count > most:
        raise TooLarge(f"This map has {count:,} {what}, and the limit is {most:,}.")


class Floor:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.marks: dict[Square, list[Mark]] = defaultdict(list)
        # An edge between two rooms may have `between`: the squares where they touch.
        self.graph: nx.Graph[Spot] = nx.Graph()

    def join(self, one: Spot | None, other: Spot | None) -> None:
        if one is not None and other is not None and one != other:
            self.graph.add_edge(one, other)

    def dungeon(self, begun: Dungeon) -> Dungeon:
        if not self.rooms:
            raise Refusal("This map has no rooms. Export one that has some.")
        self._drop_dead_ends()
        stops = self._stops()
        within(len(self.rooms) + len(stops), limits.ROOMS, "rooms and junctions")
        junctions = {square: self._junction(square, n) for n, square in enumerate(stops, start=1)}
        places: dict[Spot, str] = {place: place for place in (OUTSIDE, *self.rooms)}
        places |= {square: junction.id for square, junction in junctions.items()}
        runs = list(self._runs(list(places)))
        within(len(runs), limits.PASSAGES, "passages")
        passages = tuple(self._passage(run, places[run[0]], places[run[-1]]) for run in runs)
        goal = self._goal(runs)
        rooms = {room.id: replace(room, important=room.id in goal) for room in self.rooms.values()}
        rooms |= {junction.id: junction for junction in junctions.values()}
        for run in runs:
            for place, note in self._notes(run, places, rooms):
                rooms[place] = confided(rooms[place], note)
        return with_secrets_fitted(replace(begun, rooms=tuple(rooms.values()), passages=passages))

    def _squares(self) -> list[Square]:
        return [spot for spot in self.graph if not isinstance(spot, str)]

    def _holds(self, square: Square) -> bool:
        return any(mark.trap or not mark.door for mark in self.marks.get(square, ()))

    def _drop_dead_ends(self) -> None:
        waiting: list[Spot] = list(self._squares())
        while waiting:
            spot = waiting.pop()
            if isinstance(spot, str) or spot not in self.graph or self._holds(spot):
                continue
            if len(onward := list(self.graph[spot])) < 2:
                self.graph.remove_node(spot)
                waiting += onward

    def _stops(self) -> list[Square]:
        """Where corridors branch or end, and halfway round any that comes back to its start."""
        stops = [square for square in self._squares() if len(self.graph[square]) != 2]
        runs = self._runs([OUTSIDE, *self.rooms, *stops])
        halfway = [run[len(run) // 2] for run in runs if run[0] == run[-1]]
        stops += [spot for spot in halfway if not isinstance(spot, str)]
        return sorted(stops, key=lambda square: square[::-1])

    def _runs(self, ends: Sequence[Spot]) -> Iterator[list[Spot]]:
        """Each stretch from one end to the next, once."""
        stopping, walked = set(ends), set()
        for start in ends:
            for first in self.graph.adj.get(start, ()):
                if (start, first) in walked:
                    continue
                run = [start, first]
                while run[-1] not in stopping:
                    run.append(next(spot for spot in self.graph[run[-1]] if spot != run[-2]))
                walked.add((run[-1], run[-2]))
                yield run

    def _junction(self, square: Square, number: int) -> Room:
        marks = self.marks.get(square, ())
        return Room(
            f"j{number}",
            f"{'Junction' if len(self.graph[square]) > 1 else 'Dead end'} {number}",
            secret=sentences(text for mark in marks for text in (mark.secret, mark.trap)),
            traps=tuple(trap_named(mark.trap) for mark in marks if mark.trap),
            x=square[0],
            y=square[1],
            w=1,
            h=1,
            shape="junction",
            **described(sentences(mark.text for mark in marks)),
        )

    def _notes(
        self, run: list[Spot], places: dict[Spot, str], rooms: dict[str, Room]
    ) -> list[tuple[str, str]]:
        """A passage has no secret of its own, so the rooms at its ends keep it, or a junction."""
        squares = [spot for spot in run[1:-1] if not isinstance(spot, str)]
        text = sentences(mark.secret for square in squares for mark in self.marks.get(square, ()))
        if not text:
            return []
        ends = [(places[run[0]], squares[0]), (places[run[-1]], squares[-1])]
        in_rooms = [end for end in ends if end[0] in self.rooms]
        return [
            (place, f"In the passage {_bearing(rooms[place], square)}: {text}")
            for place, square in in_rooms or [end for end in ends if end[0] != OUTSIDE]
        ]

    def _passage(self, run: list[Spot], start: str, end: str) -> Passage:
        squares = [spot for spot in run[1:-1] if not isinstance(spot, str)]
        marks = [mark for square in squares for mark in self.marks.get(square, ())]
        traps = list(dict.fromkeys(mark.trap for mark in marks if mark.trap))
        danger = danger_of(traps[0]) if traps else None
        if danger and traps[1:]:
            danger = replace(danger, text=sentences([danger.text, *traps[1:]]))
        path = squares or list(self.graph[run[0]][run[1]].get("between", {}).get(start, ()))
        # A junction may lie right against the other end, with no square between them.
        path = path or [spot for spot in run if not isinstance(spot, str)]
        if path:
            path = [*self._gap(start, path[0])[::-1], *path, *self._gap(end, path[-1])]
        # A secret door may be a junction itself, and then it hides every way to that square.
        all_squares = (spot for spot in run if not isinstance(spot, str))
        hidden = any(mark.hidden for square in all_squares for mark in self.marks.get(square, ()))
        return Passage(
            start,
            end,
            hidden=hidden,
            dangerous=bool(traps),
            trapped=bool(traps),
            text=sentences(mark.text for mark in marks),
            danger=danger,
            path=_corners([s for s in path if not any(self._in(r, s) for r in (start, end))]),
        )

    def _nearest(self, room: Room, square: Square) -> Square:
        x, y = room.x or 0, room.y or 0
        return min(max(square[0], x), x + room.w - 1), min(max(square[1], y), y + room.h - 1)

    def _in(self, place: str, square: Square) -> bool:
        return place in self.rooms and self._nearest(self.rooms[place], square) == square

    def _gap(self, place: str, square: Square) -> list[Square]:
        """The squares on to a room, since a cave reaches beyond the box that stands for it."""
        steps, (x, y) = [], square
        goal = self._nearest(self.rooms[place], square) if place in self.rooms else square
        while (x, y) != goal:
            if x != goal[0]:
                x += 1 if x < goal[0] else -1
            else:
                y += 1 if y < goal[1] else -1
            steps.append((x, y))
        return steps

    def _goal(self, runs: list[list[Spot]]) -> set[str]:
        """The rooms that the map marks, or the longest walk from outside, or else the largest."""
        if marked := {room.id for room in self.rooms.values() if room.important}:
            return marked
        walks: nx.MultiGraph[Spot] = nx.MultiGraph()
        walks.add_node(OUTSIDE)
        for run in runs:
            ends = [room for room in map(self.rooms.get, (str(run[0]), str(run[-1]))) if room]
            walks.add_edge(run[0], run[-1], weight=len(run) + sum(r.w + r.h for r in ends) / 4)
        far = nx.single_source_dijkstra_path_length(walks, OUTSIDE)
        return {max(self.rooms.values(), key=lambda r: (far.get(r.id, -1), r.w * r.h)).id}


def _bearing(room: Room, square: Square) -> str:
    x, y = room.centre or (0, 0)
    across, down = (square[0] + 0.5 - x) / room.w, (square[1] + 0.5 - y) / room.h
    if abs(across) > abs(down):
        return "east" if across > 0 else "west"
    return "south" if down > 0 else "north"


def _corners(path: list[Square]) -> tuple[Square, ...]:
    """
    >>> _corners([(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)])
    ((0, 0), (2, 0), (2, 2))
    """
    if len(path) < 3:
        return tuple(path)
    threes = zip(path, path[1:], path[2:], strict=False)
    return (path[0], *(b for a, b, c in threes if a[0] != c[0] and a[1] != c[1]), path[-1])
