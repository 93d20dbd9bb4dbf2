"""Counts a room's ways in from outside, no two using the same passage (rule 34)."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import networkx as nx
from networkx.algorithms.flow import edmonds_karp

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
    """The passages as a graph, but for those left out."""

    def __init__(self, passages: Sequence[Passage], without: Collection[int] = ()) -> None:
        self.passages, self._without = passages, set(without)
        self._between: dict[tuple[str, str], list[int]] = defaultdict(list)
        # Hidden and dangerous passages come first, so that a route takes one where it can.
        for n in sorted(range(len(passages)), key=lambda n: not passages[n].tricky):
            for ends in passages[n].directions if n not in self._without else ():
                self._between[ends].append(n)
        self.graph: nx.DiGraph[str] = nx.DiGraph()
        self.graph.add_node(OUTSIDE)
        self.graph.add_edges_from(
            (a, b, {"capacity": len(ns)}) for (a, b), ns in self._between.items()
        )
        self._residual: nx.DiGraph[str] | None = None

    def flow(self, room: str, enough: int | None = None) -> "nx.DiGraph[str]":
        """The residual network of the most routes. The next call reuses it."""
        if room not in self.graph:
            self.graph.add_node(room)
            self._residual = None
        self._residual = edmonds_karp(
            self.graph, OUTSIDE, room, residual=self._residual, cutoff=enough
        )
        return self._residual

    def count(self, room: str, enough: int | None = None) -> int:
        return int(self.flow(room, enough).graph["flow_value"])

    def routes(self, room: str) -> list[Route]:
        flows = self.flow(room).edges(data=True)
        left = {(a, b): self._between[a, b][: e["flow"]] for a, b, e in flows if e["flow"] > 0}
        routes = []
        with suppress(nx.NetworkXNoPath, nx.NodeNotFound):
            while True:
                rooms = nx.shortest_path(
                    nx.DiGraph([ends for ends, ns in left.items() if ns]), OUTSIDE, room
                )
                routes.append(
                    Route(tuple(rooms), tuple(left[ends].pop(0) for ends in pairwise(rooms)))
                )
        return routes

    def bottleneck(self, room: str) -> list[int]:
        """The fewest passages that every route must take one of: those nearest the room."""
        spare = nx.DiGraph(spare_edges(self.flow(room)))
        spare.add_node(room)
        inside = nx.ancestors(spare, room) | {room}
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
        for _, route in zip(range(_MOST_TRIES), self._tricky_routes(room), strict=False):
            others = Network(self.passages, {*self._without, *route.passages}).routes(room)
            if len(others) >= WAYS_WANTED - 1:
                return [route, *others]
        return None

    def _tricky_routes(self, room: str) -> Iterator[Route]:
        """Routes that take a hidden or dangerous passage and visit no room twice, likely ones
        first.
        """
        # A route that visits no room twice stays in the block that joins its two ends.
        loop = nx.Graph([*self.graph.edges, (OUTSIDE, ""), ("", room)])
        graph = self.graph.subgraph(
            next(b for b in nx.biconnected_components(loop) if "" in b)
        ).copy()
        tricky = [(a, b) for a, b in graph.edges if self.passages[self._between[a, b][0]].tricky]
        tricky = [(a, b) for a, b in tricky if a != room and b != OUTSIDE]
        for a, b in tricky:
            with suppress(nx.NetworkXNoPath):
                there = nx.shortest_path(nx.restricted_view(graph, {b, room}, []), OUTSIDE, a)
                yield self._route(
                    there + nx.shortest_path(nx.restricted_view(graph, there, []), b, room)
                )
        waiting = [[OUTSIDE]] if tricky else []
        for _ in range(_MOST_STEPS):
            if not waiting:
                return
            if (rooms := waiting.pop())[-1] != room:
                waiting += [[*rooms, onward] for onward in graph[rooms[-1]] if onward not in rooms]
            elif self.is_tricky(route := self._route(rooms)):
                yield route

    def _route(self, rooms: list[str]) -> Route:
        return Route(tuple(rooms), tuple(self._between[ends][0] for ends in pairwise(rooms)))

    def reachable(self) -> set[str]:
        return set(nx.descendants(self.graph, OUTSIDE))

    def leavable(self) -> set[str]:
        return set(nx.ancestors(self.graph, OUTSIDE))

    def chokepoints(self) -> dict[str, str]:
        """For each room that has one, the last room that every route to it passes through."""
        found = nx.immediate_dominators(self.graph, OUTSIDE)
        return {room: choke for room, choke in found.items() if choke != OUTSIDE}


def spare_edges(residual: "nx.DiGraph[str]") -> list[tuple[str, str]]:
    """Where one more route could go."""
    return [(a, b) for a, b, edge in residual.edges(data=True) if edge["flow"] < edge["capacity"]]
