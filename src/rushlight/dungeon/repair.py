"""Adds the passages and entrances that rule 34 asks for, where a GM might have put them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

import networkx as nx

from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage, Room
from rushlight.dungeon.ways import WAYS_WANTED, Network, spare_edges

# What a new passage costs. The cheapest set that opens one more way is the one that is dug.
_ENTRANCE = 2.5
_UNDER_A_ROOM = 3
_NEXT_DOOR = 6  # an entrance one room from an important one skips most of the dungeon
_INTO_A_CORRIDOR = 30  # and one at a junction may skip all of it
_STRAIGHT_IN = 1e6
_DUPLICATE = 2e6
_NEIGHBOURS = 6

_TEXTS = {
    (True, False): (
        "A door that is made to look like the wall.",
        "A crawlway behind loose stones.",
    ),
    (False, False): ("A gallery whose roof is giving way.", "A flooded drain with a strong pull."),
    (True, True): ("A smugglers' hatch under the undergrowth.", "An old air shaft, covered over."),
    (False, True): ("A sheer sinkhole, slick with moss.", "A crumbling chimney."),
}

Costs = dict[tuple[str, str], float]


def repairs(dungeon: Dungeon) -> list[Passage]:
    """Passages that make the dungeon pass its check, none of which could be taken out again."""
    digger = _Digger(dungeon)
    for room in digger.important:
        while digger.network().count(room, WAYS_WANTED) < WAYS_WANTED:
            digger.open_a_way(room)
    while cut_off := dungeon.by_id.keys() - digger.reachable():
        digger.open_a_way(next(room for room in dungeon.by_id if room in cut_off))
    for room in digger.important:
        while not digger.network().varied_routes(room):
            digger.open_a_way(room)
    digger.prune()
    return [_dug(*ends, n) for n, ends in enumerate(digger.added)]


def repaired(dungeon: Dungeon) -> Dungeon:
    return replace(dungeon, passages=(*dungeon.passages, *repairs(dungeon)))


def _dug(a: str, b: str, number: int = 0) -> Passage:
    hidden = number % 2 == 0
    texts = _TEXTS[hidden, OUTSIDE in (a, b)]
    return Passage(a, b, hidden=hidden, dangerous=not hidden, text=texts[number // 2 % len(texts)])


class _Digger:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self.added: list[tuple[str, str]] = []
        self.important = [room.id for room in dungeon.rooms if room.important]
        self._near = dict(_sites(dungeon, near=True))

    def network(self, added: Sequence[tuple[str, str]] | None = None) -> Network:
        dug = (_dug(*ends) for ends in (self.added if added is None else added))
        return Network((*self._dungeon.passages, *dug))

    def reachable(self) -> set[str]:
        return self.network().reachable()

    def open_a_way(self, room: str) -> None:
        """Digs the cheapest passages that give the room one more way, going far only if it must."""
        network = self.network()
        cost, dug = self._cheapest(network, room, self._near)
        if cost >= _STRAIGHT_IN:
            _, dug = self._cheapest(network, room, dict(_sites(self._dungeon, near=False)))
        self.added += dug

    def _cheapest(
        self, network: Network, room: str, sites: Costs
    ) -> tuple[float, list[tuple[str, str]]]:
        joined = {frozenset((passage.from_, passage.to)) for passage in network.passages}
        graph: nx.Graph[str] = nx.DiGraph()
        for (a, b), cost in sites.items():
            weight = cost + _DUPLICATE * (frozenset((a, b)) in joined)
            graph.add_weighted_edges_from([(a, b, weight), (b, a, weight)])
        graph.add_edges_from(spare_edges(network.flow(room)), weight=0)
        total, path = nx.bidirectional_dijkstra(graph, OUTSIDE, room)
        return total, [(a, b) for a, b in pairwise(path) if graph[a][b]["weight"]]

    def prune(self) -> None:
        """A later passage may have made an earlier one needless. The oddest go first."""
        for ends in sorted(
            self.added, key=lambda ends: -self._near.get(ends, self._near.get(ends[::-1], math.inf))
        ):
            rest = list(self.added)
            rest.remove(ends)
            network = self.network(rest)
            if network.reachable() >= set(self._dungeon.by_id) and all(
                map(network.varied_routes, self.important)
            ):
                self.added = rest


def _sites(dungeon: Dungeon, *, near: bool) -> Iterator[tuple[tuple[str, str], float]]:
    """Where a passage could be dug, with its cost."""
    edge = _to_the_edge(dungeon.rooms) if dungeon.has_plan else {}
    next_door = _next_door(dungeon)
    for room in dungeon.rooms:
        shortcut = (
            _STRAIGHT_IN * room.important
            + _INTO_A_CORRIDOR * (room.shape == "junction")
            + _NEXT_DOOR * (room.id in next_door)
        )
        yield (OUTSIDE, room.id), _ENTRANCE + edge.get(room.id, 0) + shortcut
    yield from (
        _on_the_plan(dungeon.rooms, near) if dungeon.has_plan else _on_the_chart(dungeon, near)
    )


def _next_door(dungeon: Dungeon) -> set[str]:
    """The places with nothing but corridor between them and an important room."""
    graph = nx.Graph((p.from_, p.to) for p in dungeon.passages)
    important = {room.id for room in dungeon.rooms if room.important}
    open_ = graph.subgraph(important | {r.id for r in dungeon.rooms if r.shape == "junction"})
    joined = (part for part in nx.connected_components(open_) if part & important)
    return {other for part in joined for room in part for other in graph[room]}


def _on_the_chart(dungeon: Dungeon, near: bool) -> Iterator[tuple[tuple[str, str], float]]:
    """With no positions, rooms are near when few passages lie between them."""
    graph = nx.Graph((p.from_, p.to) for p in dungeon.passages if OUTSIDE not in (p.from_, p.to))
    graph.add_nodes_from(dungeon.by_id)
    for room in dungeon.by_id:
        steps = nx.single_source_shortest_path_length(graph, room, cutoff=3 if near else None)
        for other in list(steps)[1 : 4 * _NEIGHBOURS] if near else dungeon.by_id:
            if other != room:
                yield (room, other), 1 + (steps.get(other, 10) - 1) ** 2 / 4


def _on_the_plan(rooms: Sequence[Room], near: bool) -> Iterator[tuple[tuple[str, str], float]]:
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
