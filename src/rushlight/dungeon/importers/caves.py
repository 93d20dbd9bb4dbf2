"""Gives shapeless caves a box, and wide tunnels a line."""

from collections.abc import Collection

import networkx as nx

from rushlight.dungeon.importers.floor import Floor, Spot, Square

_FILLED = 0.85


def box_of(squares: Collection[Square]) -> tuple[int, int, int, int]:
    """As x, y, w and h. Thin edges are trimmed, or the boxes of winding caves would overlap."""
    while True:
        xs, ys = [x for x, _ in squares], [y for _, y in squares]
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        w, h = right - left + 1, bottom - top + 1
        if len(squares) >= _FILLED * w * h:
            return left, top, w, h
        _, axis, edge = min(
            *((xs.count(x) / h, 0, x) for x in (left, right) if w > 1),
            *((ys.count(y) / w, 1, y) for y in (top, bottom) if h > 1),
        )
        squares = [square for square in squares if square[axis] != edge]


def thin(floor: Floor) -> None:
    """Keeps of each tunnel only a tree between what it joins, so that width adds no ways."""
    graph = floor.graph
    tunnels = graph.subgraph(spot for spot in graph if not isinstance(spot, str)).copy()
    for tunnel in list(nx.connected_components(tunnels)):
        squares = sorted(tunnel)
        places = {spot for square in squares for spot in graph[square] if isinstance(spot, str)}
        ends: list[Spot] = [
            *sorted(places),
            *(square for square in squares if square in floor.marks or square in floor.stairs_down),
        ]
        kept = _tree(graph, tunnel, ends) if ends else []
        if len(places) == len(kept) == len(ends) == 2 and graph.has_edge(*places):
            kept = []  # only the rim of an opening between two caves that touch
        graph.remove_nodes_from(tunnel)
        graph.add_edges_from(kept)


def _tree(graph: "nx.Graph[Spot]", tunnel: set[Spot], ends: list[Spot]) -> list[tuple[Spot, Spot]]:
    """Joins each end by the shortest way to the squares that are already kept."""
    edges: list[tuple[Spot, Spot]] = []
    kept = {ends[0]}
    for end in ends[1:]:
        came, queue = {end: end}, [end]
        for spot in queue:
            if spot in kept:
                break
            for onward in graph[spot]:
                meets = onward in kept and spot in tunnel and not edges
                if onward not in came and (onward in tunnel or meets):
                    came[onward] = spot
                    queue.append(onward)
        while spot != end:
            edges.append((spot, came[spot]))
            kept.add(spot := came[spot])
    return edges
