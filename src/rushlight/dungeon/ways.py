"""Counts a room's ways in from outside, no two using the same passage (rule 34)."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

import networkx as nx

from rushlight.dungeon.flow import Arcs, Flow, leading_to, maximum_flow, shortest_path
from rushlight.dungeon.model import OUTSIDE, Passage

WAYS_WANTED = 3

# Routing through a given passage is a hard problem in general, so the last resort is bounded.
_MOST_STEPS = 20_000
_MOST_TRIES = 200


@dataclass(frozen=True)
class Route:
    rooms: tuple[str, ...]  # from outside to the end
    passages: tuple[int, ...]  # places in the dungeon's list


class Network:
    """The passages as a graph."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self._between: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._arcs: dict[str, dict[str, int]] = defaultdict(dict)
        # Hidden and dangerous passages come first, so that a route takes one where it can.
        for n in sorted(range(len(passages)), key=lambda n: not passages[n].tricky):
            for a, b in passages[n].directions:
                self._between[a, b].append(n)
                self._arcs[b][a] = len(self._between[a, b])
                self._arcs[a].setdefault(b, 0)
        self._latest: tuple[str, Flow] | None = None

    def flow(self, room: str) -> Flow:
        """Several questions are asked of one room in turn, so the latest is kept."""
        if self._latest is None or self._latest[0] != room:
            self._latest = room, maximum_flow(self._arcs, OUTSIDE, room)
        return self._latest[1]

    def count(self, room: str) -> int:
        return len(self.flow(room).paths)

    def routes(self, room: str) -> list[Route]:
        return self._routes(self.flow(room).paths)

    def bottleneck(self, room: str) -> list[int]:
        """The fewest passages that every route must take one of: those nearest the room."""
        inside = leading_to(self.flow(room).spare, room)
        return sorted(
            n for (a, b), ns in self._between.items() if a not in inside and b in inside for n in ns
        )

    def is_tricky(self, route: Route) -> bool:
        return any(self.passages[n].tricky for n in route.passages)

    def varied_routes(self, room: str) -> list[Route] | None:
        """Three or more ways of which one is hidden or dangerous, if there are such."""
        routes = self.routes(room)
        if len(routes) < WAYS_WANTED:
            return None
        if any(map(self.is_tricky, routes)):
            return routes
        for path in islice(self._tricky_paths(room), _MOST_TRIES):
            (route,) = self._routes([path])
            others = maximum_flow(self._without(route.passages), OUTSIDE, room).paths
            if len(others) >= WAYS_WANTED - 1:
                return self._routes([path, *others])
        return None

    def reachable(self) -> set[str]:
        return set(nx.descendants(self._graph, OUTSIDE))

    def leavable(self) -> set[str]:
        return set(nx.ancestors(self._graph, OUTSIDE))

    def chokepoints(self) -> dict[str, str]:
        """For each room that has one, the last room that every route to it passes through."""
        found = nx.immediate_dominators(self._graph, OUTSIDE)
        return {room: choke for room, choke in found.items() if choke != OUTSIDE}

    def _routes(self, paths: Sequence[Sequence[str]]) -> list[Route]:
        """Each step takes the first passage that no earlier one has."""
        taken: dict[int, None] = {}  # in order
        for ends in (ends for path in paths for ends in pairwise(path)):
            taken[next(n for n in self._between[ends] if n not in taken)] = None
        steps = iter(taken)
        return [Route(tuple(path), tuple(islice(steps, len(path) - 1))) for path in paths]

    def _without(self, passages: Collection[int]) -> Arcs:
        arcs = dict(self._arcs)
        for a, b in (ends for n in passages for ends in self.passages[n].directions):
            arcs[b] = {**arcs[b], a: arcs[b][a] - 1}
        return arcs

    def _tricky_paths(self, room: str) -> Iterator[list[str]]:
        """Those with a hidden or dangerous passage and no room twice, likely ones first."""
        # Every path that visits no room twice goes through the same blocks.
        crossed = {self._block_of[ends] for ends in pairwise(self.flow(room).paths[0])}
        tricky = [
            (a, b)
            for a, b in self._tricky
            if self._block_of[a, b] in crossed and a != room and b != OUTSIDE
        ]
        for a, b in tricky:
            there = shortest_path(self._arcs, OUTSIDE, a, avoiding={b, room})
            if there and (on := shortest_path(self._arcs, b, room, avoiding=set(there))):
                yield there + on
        waiting = [[OUTSIDE]] if tricky else []
        for _ in range(_MOST_STEPS):
            if not waiting:
                return
            path = waiting.pop()
            if (last := path[-1]) != room:
                onward = (
                    each for each in self._graph[last] if self._block_of[last, each] in crossed
                )
                waiting += [[*path, each] for each in onward if each not in path]
            elif self.is_tricky(*self._routes([path])):
                yield path

    @cached_property
    def _graph(self) -> "nx.DiGraph[str]":
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_node(OUTSIDE)
        graph.add_edges_from(self._between)
        return graph

    @cached_property
    def _tricky(self) -> list[tuple[str, str]]:
        return [ends for ends, ns in self._between.items() if self.passages[ns[0]].tricky]

    @cached_property
    def _block_of(self) -> dict[tuple[str, str], int]:
        """For each step, a number for its block: a part that no one room cuts in two."""
        blocks = enumerate(nx.biconnected_component_edges(nx.Graph(list(self._between))))
        return {ends: n for n, edges in blocks for a, b in edges for ends in ((a, b), (b, a))}
