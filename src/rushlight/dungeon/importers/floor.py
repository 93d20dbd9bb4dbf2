"""Turns a floor of squares into rooms and passages, with junctions where corridors branch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import networkx as nx

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.dungeon.importers.prose import (
    confided,
    danger_of,
    described,
    sentences,
    trap_named,
    with_secrets_fitted,
)
from rushlight.dungeon.model import OUTSIDE, Door, Dungeon, Passage, Room, Treasure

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
    door: Door | None = None  # a door alone does not make a dead end worth keeping
    locked: bool = False
    key: str = ""
    number: int | None = None  # by which the source's key calls this square
    treasure: tuple[Treasure, ...] = ()


_OPEN = Mark(door="none")


def within(count: int, most: int, what: str) -> None:
    if count > most:
        raise TooLarge(f"This map has {count:,} {what}, and the limit is {most:,}.")


class Floor:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.marks: dict[Square, list[Mark]] = defaultdict(list)
        # An edge between two rooms may have `between`: the squares where they touch.
        self.graph: nx.Graph[Spot] = nx.Graph()
        self.stairs_down: dict[Square, Spot] = {}
        self.last_number = 0  # the highest that the source has used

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
        for (x, y), spot in self.stairs_down.items():
            foot = Room(f"down {x} {y}", "Foot of the stairs", x=x, y=y, w=1, h=1, level=2)
            rooms[foot.id] = replace(foot, shape="junction", secret="The source's map ends here.")
            passages += (Passage(places[spot], foot.id, text="Stairs lead down.", door="stairs"),)
        dungeon = replace(begun, rooms=tuple(rooms.values()), passages=passages)
        return with_secrets_fitted(self._numbered(dungeon, junctions))

    def _numbered(self, dungeon: Dungeon, junctions: dict[Square, Room]) -> Dungeon:
        """A junction that holds something is keyed after the source's own numbers."""
        ids = {OUTSIDE: OUTSIDE} | {room: room for room in self.rooms}
        for square, junction in junctions.items():
            for mark in self.marks.get(square, ()):
                if mark.number is not None:
                    ids[junction.id] = str(mark.number)
        ends = {junctions[square].id for square in junctions if len(self.graph[square]) < 2}
        numbers, bare, rooms = count(self.last_number + 1), count(1), []
        for room in dungeon.rooms:
            name = room.name or ("Dead end" if room.id in ends else "Junction")
            if room.id not in ids and room.is_bare_junction:
                ids[room.id] = f"j{next(bare)}"
                rooms.append(replace(room, id=ids[room.id]))
            else:
                ids[room.id] = ids.get(room.id) or str(next(numbers))
                rooms.append(replace(room, id=ids[room.id], name=name))
        rooms.sort(key=lambda room: (room.is_bare_junction, int(room.id.lstrip("j"))))
        passages = (replace(p, from_=ids[p.from_], to=ids[p.to]) for p in dungeon.passages)
        return replace(dungeon, rooms=tuple(rooms), passages=tuple(passages))

    def _squares(self) -> list[Square]:
        return [spot for spot in self.graph if not isinstance(spot, str)]

    def _holds(self, square: Square) -> bool:
        marks = self.marks.get(square, ())
        return square in self.stairs_down or any(mark.trap or not mark.door for mark in marks)

    def _is_stop(self, square: Square) -> bool:
        keyed = (mark.number is not None or mark.treasure for mark in self.marks.get(square, ()))
        return len(self.graph[square]) != 2 or square in self.stairs_down or any(keyed)

    def _door(self, spots: Sequence[Spot]) -> Mark:
        """The door that counts for most among these spots."""
        squares = (spot for spot in spots if not isinstance(spot, str))
        doors = [mark for square in squares for mark in self.marks.get(square, ()) if mark.door]
        return max(doors, key=lambda m: (m.locked, m.hidden, m.door != "none"), default=_OPEN)

    def _cuts(self, run: list[Spot]) -> Iterator[Spot]:
        """A passage has one kind of door, and all of a hidden one is hidden.

        So a corridor is cut between doors that differ, and on each side of a secret one.
        """
        marks = {n: self._door([spot]) for n, spot in enumerate(run[1:-1], start=1)}
        # An open gap counts where a room would otherwise seem to have the corridor's door.
        mouths = [n for n, end in ((1, run[0]), (len(run) - 2, run[-1])) if end in self.rooms]
        doors = {
            n: (m.door, m.locked, m.hidden)
            for n, m in marks.items()
            if m.door != "none" or n in mouths
        }
        cuts = {n + side for n in doors if marks[n].hidden for side in (-1, 1)}
        cuts = {n for n in cuts if 1 < n < len(run) - 2 and n not in doors}
        for a, b in pairwise(doors):
            if doors[a] != doors[b] and b - a > 1 and cuts.isdisjoint(range(a, b)):
                cuts.add((a + b) // 2)
        return (run[n] for n in cuts)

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
        """Where corridors branch, end or are cut, and halfway round any that is a loop."""
        stops = list(filter(self._is_stop, self._squares()))
        cuts = [
            cut for run in self._runs([OUTSIDE, *self.rooms, *stops]) for cut in self._cuts(run)
        ]
        stops += [spot for spot in cuts if not isinstance(spot, str)]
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
            secret=sentences(text for mark in marks for text in (mark.secret, mark.trap)),
            traps=tuple(trap_named(mark.trap) for mark in marks if mark.trap),
            treasure=tuple(each for mark in marks for each in mark.treasure),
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
        door = self._door(run)
        return Passage(
            start,
            end,
            hidden=hidden,
            dangerous=bool(traps),
            trapped=bool(traps),
            text=sentences(mark.text for mark in marks),
            danger=danger,
            door=door.door,
            locked=door.locked,
            key=door.key,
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
