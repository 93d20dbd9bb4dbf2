"""Digs a floor plan: rooms budded off one another, and three separate ways to the deepest."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

import networkx as nx

from rushlight.core.frozen import replace
from rushlight.dungeon.generator.rock import SIDES, Path, Rock, Square, door, lanes, run
from rushlight.dungeon.generator.tables import Shape
from rushlight.dungeon.model import OUTSIDE, Passage, Room
from rushlight.dungeon.ways import WAYS_WANTED

Plan = tuple[tuple[Room, ...], tuple[Passage, ...]]

_LONGEST_CORRIDOR = 13
_ENTRANCE = 3  # squares
_PRIZES_TRIED = 24
_ROOMS_TO_A_LOOP = 7


class _Level(NamedTuple):
    rooms: tuple[Room, ...]
    passages: tuple[Passage, ...]  # the open, the dangerous and the hidden entrance come first
    stairheads: tuple[str, ...]  # a room on the route from each of those, with none in common


def floor_plans(count: int, levels: int, shapes: Sequence[Shape], rng: Random) -> Plan:
    """A lower level's three entrances are stairs, which carry on the three routes from above."""
    rooms: list[Room] = []
    passages: list[Passage] = []
    above: tuple[str, ...] = ()
    for depth in range(levels):
        level = _level((count + depth) // levels, len(rooms) + 1, shapes, rng)
        last = depth == levels - 1
        rooms += (replace(r, level=depth + 1, important=r.important and last) for r in level.rooms)
        ways_in = zip(level.passages, above, strict=False)
        passages += (replace(way, from_=room, path=()) for way, room in ways_in)
        passages += level.passages[len(above) :]
        above = level.stairheads
    return tuple(rooms), tuple(passages)


def _level(count: int, first: int, shapes: Sequence[Shape], rng: Random) -> _Level:
    """Few layouts have no room for three ways, and those are dug afresh."""
    while True:
        site = _Site(rng)
        while len(site.rooms) < count:
            site.bud(_room(shapes, rng))
        site.join_neighbours()
        site.find_entrances()
        if routes := site.deepest_routes():
            return site.plan(routes, first)


def _room(shapes: Sequence[Shape], rng: Random) -> Room:
    shape = rng.choice(shapes)
    if shape == "round":
        w = h = rng.choice((3, 5, 5, 7))
    elif shape == "cave":
        w, h = rng.randint(4, 8), rng.randint(4, 7)
    else:
        sizes = ((2, 3), (3, 3), (3, 4), (3, 5), (4, 4), (4, 5), (4, 6), (5, 6), (3, 8), (6, 9))
        w, h = rng.sample(rng.choice(sizes), 2)
    return Room("", x=0, y=0, w=w, h=h, shape=shape)


class _Site:
    """Rooms go by number here, so that nothing hangs on the order of a set of strings."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.rock = rng, Rock()
        self.rooms: list[Room] = []
        self.corridors: dict[tuple[int, int], Path] = {}  # all that could be dug, low end first
        self.entrances: dict[int, Path] = {}
        self.graph: nx.Graph[int] = nx.Graph()

    def bud(self, room: Room) -> None:
        """Puts the room at the end of a short corridor from another, if there is space."""
        rng, new = self.rng, len(self.rooms)
        if new:
            parent, side = min(rng.randrange(new), rng.randrange(new)), rng.choice(SIDES)
            start = door(self.rooms[parent], side, rng.choice(lanes(self.rooms[parent], side)))
            path = _ray(start, side, rng.choice((1, 1, 2, 2, 3, 3, 4, 5)))
            back = (-side[0], -side[1])
            x, y = door(room, back, rng.choice(lanes(room, back)))
            room = replace(room, x=path[-1][0] - x, y=path[-1][1] - y)
            if not (self.rock.fits(room) and self.rock.is_clear(path, parent, new)):
                return
            self._dig(parent, new, path)
        self.rock.hollow(room, new)
        self.rooms.append(room)

    def _dig(self, a: int, b: int, path: Path) -> None:
        self.rock.tunnel(path)
        self.corridors[a, b] = path
        self.graph.add_edge(a, b)

    def join_neighbours(self) -> None:
        gaps = (
            (_gap(one, other), a, b)
            for (a, one), (b, other) in combinations(enumerate(self.rooms), 2)
        )
        for _, a, b in sorted(each for each in gaps if each[0] < _LONGEST_CORRIDOR):
            if (a, b) not in self.corridors:
                paths = _corridors(self.rooms[a], self.rooms[b], self.rng)
                if path := next((p for p in paths if self.rock.is_clear(p, a, b)), None):
                    self._dig(a, b, path)

    def find_entrances(self) -> None:
        """An entrance needs open rock far beyond its end, or it would start in a courtyard."""
        for n, room in enumerate(self.rooms):
            for side in self.rng.sample(SIDES, len(SIDES)):
                ray = _ray(door(room, side, self.rng.choice(lanes(room, side))), side, 25)
                if self.rock.is_clear(ray, n, n):
                    self.entrances[n] = ray[:_ENTRANCE][::-1]
                    self.rock.tunnel(self.entrances[n])
                    break

    def deepest_routes(self) -> list[list[int]]:
        """Three routes from one room to entrances, with no other room in common."""
        hubs = [n for n in self.graph if len(self.graph[n]) >= WAYS_WANTED]
        found = (self._routes(n) for n in self.rng.sample(hubs, min(len(hubs), _PRIZES_TRIED)))
        best = max(filter(None, found), key=self._grandeur, default=[])
        shallowest = 1 + (len(self.rooms) >= 12) + (len(self.rooms) >= 25)
        return best if best and self._depth(best) >= shallowest else []

    def _grandeur(self, routes: list[list[int]]) -> tuple[int, int]:
        """Deep enough comes first, and then large."""
        room = self.rooms[routes[0][0]]
        return min(self._depth(routes), 2 + len(self.rooms) // 25), room.w * room.h

    def _depth(self, routes: list[list[int]]) -> int:
        steps = nx.single_source_shortest_path_length(self.graph, routes[0][0])
        return min(steps[route[-1]] for route in routes)

    def _routes(self, prize: int) -> list[list[int]]:
        graph, routes = self.graph.copy(), []
        far = max(1, round(len(self.rooms) ** 0.5 * 0.6))
        for left in range(WAYS_WANTED, 0, -1):
            paths = nx.single_source_shortest_path(graph, prize)
            ends = [n for n in self.entrances if n in paths and n != prize]
            if len(ends) < left:
                return []
            self.rng.shuffle(ends)
            routes.append(paths[min(ends, key=lambda n: abs(len(paths[n]) - 1 - far))])
            graph.remove_nodes_from(routes[-1][1:])
        return routes

    def plan(self, routes: list[list[int]], first: int) -> _Level:
        """Keeps the routes, hangs the other rooms off them, and closes a few loops."""
        rng, prize = self.rng, routes[0][0]
        front, perilous, secret = sorted(routes, key=len, reverse=True)
        kept: nx.Graph[int] = nx.Graph()
        for route in routes:
            nx.add_path(kept, route)
        spare = sorted(
            (ends for ends in self.corridors if not kept.has_edge(*ends) and prize not in ends),
            key=lambda ends: len(self.corridors[ends]) + rng.randrange(6),
        )
        parts: nx.utils.UnionFind[int] = nx.utils.UnionFind()
        loops = []
        parts.union(*kept)
        for a, b in (*spare, *(ends for ends in self.corridors if prize in ends)):
            if parts[a] != parts[b]:
                parts.union(a, b)
                kept.add_edge(a, b)
            elif prize not in (a, b):
                loops.append((a, b))
        loops = rng.sample(loops, min(len(loops), len(self.rooms) // _ROOMS_TO_A_LOOP))
        kept.add_edges_from(loops)

        tricks = {ends: rng.choice(("hidden", "dangerous", "")) for ends in loops}
        for a, b in self.corridors:
            if kept.has_edge(a, b) and 1 in (len(kept[a]), len(kept[b])) and rng.random() < 0.15:
                tricks[a, b] = "hidden"
        for route, trick in ((front, ""), (secret, "hidden"), (perilous, "dangerous")):
            tricks[min(route[:2]), max(route[:2])] = trick

        # Rooms are numbered as a walk from the front door meets them, and the hidden ones last.
        hidden_ways = [ends for ends, trick in tricks.items() if trick == "hidden"]
        in_sight = kept.copy()
        in_sight.remove_edges_from(hidden_ways)
        walk = (n for graph in (in_sight, kept) for n in nx.dfs_preorder_nodes(graph, front[-1]))
        ids = {n: str(i) for i, n in enumerate(dict.fromkeys(walk), first)}
        passages = [
            Passage(OUTSIDE, ids[n], hidden, dangerous, path=self.entrances[n])
            for n, hidden, dangerous in (
                (front[-1], False, False),
                (perilous[-1], False, len(perilous) > 2 and rng.random() < 0.5),
                (secret[-1], True, False),
            )
        ]
        inner = [
            Passage(
                ids[a],
                ids[b],
                hidden=tricks.get((a, b)) == "hidden",
                dangerous=tricks.get((a, b)) == "dangerous",
                path=path,
            )
            for (a, b), path in self.corridors.items()
            if kept.has_edge(a, b)
        ]
        passages += sorted(inner, key=lambda p: sorted((int(p.from_), int(p.to))))
        rooms = [replace(self.rooms[n], id=ids[n], important=n == prize) for n in ids]
        stairheads = (ids[prize], ids[perilous[1]], ids[secret[1]])
        return _Level(*_from_the_corner(rooms, passages), stairheads)


def _ray(start: Square, side: Square, length: int) -> Path:
    return tuple((start[0] + side[0] * n, start[1] + side[1] * n) for n in range(length))


def _gap(a: Room, b: Room) -> int:
    dx, dy = (b.x or 0) - (a.x or 0), (b.y or 0) - (a.y or 0)
    return max(dx - a.w, -dx - b.w, 0) + max(dy - a.h, -dy - b.h, 0)


def _corridors(a: Room, b: Room, rng: Random) -> Iterator[Path]:
    """Straight ones first, then those with one bend."""
    east = 1 if (b.x or 0) > (a.x or 0) else -1
    south = 1 if (b.y or 0) > (a.y or 0) else -1
    across, down, back, up = (east, 0), (0, south), (-east, 0), (0, -south)
    for out, into in ((across, back), (down, up), (across, up), (down, back)):
        pairs = list(product(lanes(a, out), lanes(b, into)))
        if bool(out[0]) == bool(into[0]):
            pairs = [(one, other) for one, other in pairs if one == other]
        for one, other in rng.sample(pairs, min(len(pairs), 4)):
            start, end = door(a, out, one), door(b, into, other)
            bend = (end[0], start[1]) if out[0] else (start[0], end[1])
            if len(path := run(start, bend) + run(bend, end)[1:]) <= _LONGEST_CORRIDOR:
                yield path


def _from_the_corner(rooms: Sequence[Room], passages: Sequence[Passage]) -> Plan:
    """Moves the plan to start at 0, 0, and keeps only the ends and bends of each path."""
    squares = [(r.x or 0, r.y or 0) for r in rooms] + [s for p in passages for s in p.path]
    left, top = map(min, zip(*squares, strict=True))

    def corners(path: Path) -> Path:
        return tuple(
            (x - left, y - top)
            for n, (x, y) in enumerate(path)
            if n in (0, len(path) - 1)
            or (path[n - 1][0] != path[n + 1][0] and path[n - 1][1] != path[n + 1][1])
        )

    return (
        tuple(replace(r, x=(r.x or 0) - left, y=(r.y or 0) - top) for r in rooms),
        tuple(replace(p, path=corners(p.path)) for p in passages),
    )
