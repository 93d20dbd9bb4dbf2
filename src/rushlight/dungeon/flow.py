"""The most routes between two places that share no passage, by Edmonds and Karp's method.

NetworkX resets every edge for each flow, which is too slow to do for each of a thousand rooms.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise

# `arcs[b][a]` is how many routes can go from a to b. Places that are joined list each other.
Arcs = Mapping[str, Mapping[str, int]]


@dataclass(frozen=True)
class Flow:
    paths: list[list[str]]
    spare: Arcs  # where more could go, if need be by turning one of the paths aside


def leading_to(
    arcs: Arcs, end: str, *, until: str | None = None, avoiding: Collection[str] = ()
) -> dict[str, str]:
    """The places that `end` can be reached from, each with its next step on a shortest path."""
    onward, places = {end: end}, [end]
    for place in places:
        for before, room_for in arcs.get(place, {}).items():
            if before not in onward and room_for and before not in avoiding:
                onward[before] = place
                places.append(before)
        if until in onward:
            break
    return onward


def shortest_path(
    arcs: Arcs, start: str, end: str, *, avoiding: Collection[str] = ()
) -> list[str] | None:
    onward, path = leading_to(arcs, end, until=start, avoiding=avoiding), [start]
    if start not in onward:
        return None
    while path[-1] != end:
        path.append(onward[path[-1]])
    return path


def maximum_flow(arcs: Arcs, start: str, end: str) -> Flow:
    spare = dict(arcs)
    taken: dict[str, dict[str, int]] = {}
    while path := shortest_path(spare, start, end):
        for a, b in pairwise(path):
            spare[b] = {**spare[b], a: spare[b][a] - 1}
            spare[a] = {**spare[a], b: spare[a][b] + 1}
            taken.setdefault(b, {})[a] = max(arcs[b][a] - spare[b][a], 0)
            taken.setdefault(a, {})[b] = max(arcs[a][b] - spare[a][b], 0)
    paths = []
    while path := shortest_path(taken, start, end):
        paths.append(path)
        for a, b in pairwise(path):
            taken[b][a] -= 1
    return Flow(paths, spare)
