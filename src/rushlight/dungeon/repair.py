"""Adds the passages and entrances that rule 34 asks for, where a GM might have put them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple

import networkx as nx

from rushlight.core.frozen import replace
from rushlight.core.progress import watched
from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage, Room
from rushlight.dungeon.ways import WAYS_WANTED, Network
from rushlight.solver.budget import Progress, part_of, unwatched

# What a new passage costs. The cheapest set that opens one more way is the one that is dug.
_ENTRANCE = 2.5
_UNDER_A_ROOM = 3
_NEXT_DOOR = 6  # an entrance one room from an important one skips most of the dungeon
_INTO_A_CORRIDOR = 30  # and one at a junction may skip all of it
_ANOTHER_LEVEL = 12  # for each level that it climbs
_STRAIGHT_IN = 1e6
_DUPLICATE = 2e6
_NEIGHBOURS = 6
_STAIRHEADS = 2  # the rooms on the next level that are tried first

_TEXTS = {
    (True, False): (
        "A door that is made to look like the wall.",
        "A crawlway behind loose stones.",
    ),
    (False, False): ("A gallery whose roof is giving way.", "A flooded drain with a strong pull."),
    (True, True): ("A smugglers' hatch under the undergrowth.", "An old air shaft, covered over."),
    (False, True): ("A sheer sinkhole, slick with moss.", "A crumbling chimney."),
}

Ends = tuple[str, str]


def repairs(dungeon: Dungeon, progress: Progress = unwatched) -> list[Passage]:
    """Passages that make the dungeon pass its check, none of which could be taken out again."""
    important = [room.id for room in dungeon.rooms if room.important]
    return _ways(dungeon, important, list(dungeon.by_id), progress)


def ways_to(dungeon: Dungeon, room: str) -> list[Passage]:
    """As `repairs`, for one important room."""
    return _ways(dungeon, [room], [], unwatched)


def _ways(
    dungeon: Dungeon, important: list[str], to_reach: list[str], progress: Progress
) -> list[Passage]:
    digger = _Digger(dungeon, important)
    for room in watched(digger.important, part_of(progress, 0, 0.4)):
        while digger.network.count(room) < WAYS_WANTED:
            digger.open_a_way(room)
    reachable = digger.network.reachable()
    for room in watched(to_reach, part_of(progress, 0.4, 0.5)):
        if room not in reachable:
            digger.open_a_way(room)
            reachable = digger.network.reachable()
    for room in watched(digger.important, part_of(progress, 0.5, 0.6)):
        while not digger.network.varied_routes(room):
            digger.open_a_way(room)
    return [_dug(*dig.ends, n) for n, dig in enumerate(digger.needed(part_of(progress, 0.6, 1)))]


def repaired(dungeon: Dungeon) -> Dungeon:
    return replace(dungeon, passages=(*dungeon.passages, *repairs(dungeon)))


def front_door(dungeon: Dungeon) -> Passage:
    """A plain entrance, to the room that leads to the most others and is the cheapest to open."""
    graph = nx.DiGraph(ends for passage in dungeon.passages for ends in passage.directions)
    graph.add_nodes_from(dungeon.by_id)
    costs = {room: cost for (_, room), cost in _entrances(dungeon)}
    rooms = [room for room, cost in costs.items() if cost < _STRAIGHT_IN] or list(costs)
    return Passage(OUTSIDE, min(rooms, key=lambda r: (-len(nx.descendants(graph, r)), costs[r])))


def joins(dungeon: Dungeon) -> list[Passage]:
    """Plain passages to the rooms that cannot be reached, the shortest first."""
    added: list[Passage] = []
    sites = _between_rooms(dungeon, near=True)
    while cut_off := dungeon.by_id.keys() - Network((*dungeon.passages, *added)).reachable():
        if not any((a in cut_off) != (b in cut_off) for (a, b), _ in sites):
            sites = _between_rooms(dungeon, near=False)
        _, a, b = min((c, a, b) for (a, b), c in sites if (a in cut_off) != (b in cut_off))
        added.append(Passage(b, a) if a in cut_off else Passage(a, b))
    return added


def way_round(dungeon: Dungeon, room: str) -> list[Passage]:
    """The cheapest passages that lead to the room past all its chokepoints."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in _entrances(dungeon))
    for (a, b), cost in _between_rooms(dungeon, near=True):
        graph.add_weighted_edges_from([(a, b, cost), (b, a, cost)])
    graph.add_edges_from((ends for p in dungeon.passages for ends in p.directions), weight=0)
    chokepoints, choke = Network(dungeon.passages).chokepoints(), room
    while choke in chokepoints:
        graph.remove_node(choke := chokepoints[choke])
    steps = pairwise(nx.dijkstra_path(graph, OUTSIDE, room))
    dug = (ends for ends in steps if graph.edges[ends]["weight"])
    return [_dug(*ends, n) for n, ends in enumerate(dug)]


def _dug(a: str, b: str, number: int = 0) -> Passage:
    hidden = number % 2 == 0
    texts = _TEXTS[hidden, OUTSIDE in (a, b)]
    return Passage(a, b, hidden=hidden, dangerous=not hidden, text=texts[number // 2 % len(texts)])


class _Dig(NamedTuple):
    ends: Ends
    room: str  # which it was dug for


class _Digger:
    def __init__(self, dungeon: Dungeon, important: list[str]) -> None:
        self._dungeon = dungeon
        self._added: list[_Dig] = []
        self._near = self._graph(near=True)
        self.important = important
        self.network = Network(dungeon.passages)

    def _graph(self, *, near: bool) -> "nx.Graph[str]":
        """The passages, and the sites for new ones with their costs."""
        graph: nx.Graph[str] = nx.Graph((p.from_, p.to) for p in self._dungeon.passages)
        sites = (*_entrances(self._dungeon), *_between_rooms(self._dungeon, near=near))
        graph.add_weighted_edges_from((*ends, cost) for ends, cost in sites)
        return graph

    @cached_property
    def _anywhere(self) -> "nx.Graph[str]":
        return self._graph(near=False)

    def open_a_way(self, room: str) -> None:
        """Digs the cheapest passages that give the room one more way, going far only if it must."""
        cost, dug = self._cheapest(room, self._near)
        if cost >= _STRAIGHT_IN:
            _, dug = self._cheapest(room, self._anywhere)
        self._near.add_edges_from(dug)
        self._added += [_Dig(ends, room) for ends in dug]
        self.network = self._with(self._added)

    def _cheapest(self, room: str, sites: "nx.Graph[str]") -> tuple[float, list[Ends]]:
        spare = self.network.flow(room).spare

        def cost(a: str, b: str, site: dict[str, float]) -> float | None:
            room_for = spare[b].get(a) if b in spare else None
            if room_for:
                return 0
            if "weight" not in site:
                return None
            return site["weight"] if room_for is None else site["weight"] + _DUPLICATE

        total, path = nx.bidirectional_dijkstra(sites, OUTSIDE, room, cost)
        return total, [(a, b) for a, b in pairwise(path) if cost(a, b, sites[a][b])]

    def needed(self, progress: Progress) -> list[_Dig]:
        """The passages less those that later ones have made needless.

        Asking every room about every passage is slow, so only the rooms that it was dug for or
        joins are asked. If another room then lacks its ways, that is asked too, from the start.
        """
        wronged: list[str] = []
        done = 0.0
        while True:  # each round takes two thirds of what is left of the progress
            half, end = (2 * done + 1) / 3, (done + 2) / 3
            kept = self._pruned(wronged, part_of(progress, done, half))
            network, rooms = self._with(kept), watched(self.important, part_of(progress, half, end))
            lacking = [r for r in rooms if r not in wronged and not network.varied_routes(r)]
            if not lacking:
                return kept
            wronged, done = wronged + lacking, end

    def _pruned(self, asked: Sequence[str], progress: Progress) -> list[_Dig]:
        """The oddest passages go first."""
        kept, important = self._added, set(self.important)
        oddest = sorted(kept, key=lambda dig: -self._near.edges[dig.ends].get("weight", math.inf))
        for dig in watched(oddest, progress):
            rest = list(kept)
            rest.remove(dig)
            network = self._with(rest)
            served = [room for room in dict.fromkeys((dig.room, *dig.ends)) if room in important]
            ways = all(map(network.varied_routes, (*served, *asked)))
            if ways and all(network.count(end) for end in dig.ends if end != OUTSIDE):
                kept = rest
        return kept

    def _with(self, added: Iterable[_Dig]) -> Network:
        return Network((*self._dungeon.passages, *(_dug(*dig.ends) for dig in added)))


def _floors(dungeon: Dungeon) -> list[list[Room]]:
    """Each level has a plan of its own, so nothing is measured from one to another."""
    return [[room for room in dungeon.rooms if room.level == level] for level in dungeon.levels]


def _entrances(dungeon: Dungeon) -> Iterator[tuple[Ends, float]]:
    """Where an entrance could be dug, with its cost."""
    floors = _floors(dungeon) if dungeon.has_plan else []
    edge = {room: cost for rooms in floors for room, cost in _to_the_edge(rooms).items()}
    ground = min(dungeon.levels, key=lambda level: abs(level - 1))
    next_door = _next_door(dungeon)
    for room in dungeon.rooms:
        shortcut = (
            _STRAIGHT_IN * room.important
            + _INTO_A_CORRIDOR * (room.shape == "junction")
            + _NEXT_DOOR * (room.id in next_door)
            + _ANOTHER_LEVEL * 2 * abs(room.level - ground)  # or it would do for any stairs
        )
        yield (OUTSIDE, room.id), _ENTRANCE + edge.get(room.id, 0) + shortcut


def _between_rooms(dungeon: Dungeon, *, near: bool) -> list[tuple[Ends, float]]:
    """Where any other passage could be dug, with its cost."""
    if dungeon.has_plan:
        floors = _floors(dungeon)
        sites = [site for rooms in floors for site in _on_the_plan(rooms, near)]
        sites += (site for pair in pairwise(floors) for site in _stairs(*pair, near))
    else:
        sites = list(_on_the_chart(dungeon, near))
    level = {room.id: room.level for room in dungeon.rooms}
    return [((a, b), cost + _ANOTHER_LEVEL * abs(level[a] - level[b])) for (a, b), cost in sites]


def _stairs(above: list[Room], below: list[Room], near: bool) -> Iterator[tuple[Ends, float]]:
    """Plans need not line up, so the distance only breaks ties."""
    for room in above:
        nearest = sorted(below, key=lambda other: _gap(room, other))
        for other in nearest[:_STAIRHEADS] if near else nearest:
            yield (room.id, other.id), 1 + min(_gap(room, other), 50) / 25


def _next_door(dungeon: Dungeon) -> set[str]:
    """The places with nothing but corridor between them and an important room."""
    graph = nx.Graph((p.from_, p.to) for p in dungeon.passages)
    important = {room.id for room in dungeon.rooms if room.important}
    open_ = graph.subgraph(important | {r.id for r in dungeon.rooms if r.shape == "junction"})
    joined = (part for part in nx.connected_components(open_) if part & important)
    return {other for part in joined for room in part for other in graph[room]}


def _on_the_chart(dungeon: Dungeon, near: bool) -> Iterator[tuple[Ends, float]]:
    """With no positions, rooms are near when few passages lie between them."""
    graph = nx.Graph((p.from_, p.to) for p in dungeon.passages if OUTSIDE not in (p.from_, p.to))
    graph.add_nodes_from(dungeon.by_id)
    for room in dungeon.by_id:
        steps = nx.single_source_shortest_path_length(graph, room, cutoff=3 if near else None)
        for other in list(steps)[1 : 4 * _NEIGHBOURS] if near else dungeon.by_id:
            if other != room:
                yield (room, other), 1 + (steps.get(other, 10) - 1) ** 2 / 4


def _on_the_plan(rooms: Sequence[Room], near: bool) -> Iterator[tuple[Ends, float]]:
    if not near:
        yield from (
            ((a.id, b.id), 1 + _UNDER_A_ROOM + _gap(a, b) ** 2 / 25)
            for a, b in combinations(rooms, 2)
        )
        return
    for room in rooms:
        nearest = sorted(
            (other for other in rooms if other is not room), key=lambda other: _gap(room, other)
        )
        for other in nearest[:_NEIGHBOURS]:
            crossed = sum(
                _crosses(room, other, third)
                for third in nearest[: 2 * _NEIGHBOURS]
                if third is not other
            )
            yield (room.id, other.id), 1 + _gap(room, other) ** 2 / 25 + _UNDER_A_ROOM * crossed


def _box(room: Room) -> tuple[int, int, int, int]:
    x, y = room.x or 0, room.y or 0
    return x, y, x + room.w, y + room.h


def _gap(a: Room, b: Room) -> float:
    """The squares of rock between two rooms."""
    (left, top, right, bottom), (x0, y0, x1, y1) = _box(a), _box(b)
    return math.hypot(max(x0 - right, left - x1, 0), max(y0 - bottom, top - y1, 0))


def _crosses(a: Room, b: Room, third: Room) -> bool:
    (ax, ay), (bx, by), (left, top, right, bottom) = (
        a.centre or (0, 0),
        b.centre or (0, 0),
        _box(third),
    )
    points = ((ax + (bx - ax) * n / 12, ay + (by - ay) * n / 12) for n in range(13))
    return any(left < x < right and top < y < bottom for x, y in points)


def _to_the_edge(rooms: Sequence[Room]) -> dict[str, float]:
    """An entrance is dearer for each room that lies between it and the nearest open side."""
    boxes, costs = [_box(room) for room in rooms], {}
    for room, (left, top, right, bottom) in zip(rooms, boxes, strict=True):
        row = [box for box in boxes if box[1] < bottom and box[3] > top]
        column = [box for box in boxes if box[0] < right and box[2] > left]
        in_the_way = (
            sum(box[2] <= left for box in row),
            sum(box[0] >= right for box in row),
            sum(box[3] <= top for box in column),
            sum(box[1] >= bottom for box in column),
        )
        costs[room.id] = float(_UNDER_A_ROOM * min(in_the_way))
    return costs
