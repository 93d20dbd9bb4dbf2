"""Follows keys to their doors, as a party would that picks and forces nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import networkx as nx

from rushlight.dungeon.model import OUTSIDE, Dungeon, fits


class Locks:
    """Each lock goes by its passage's place in the dungeon's list."""

    def __init__(self, dungeon: Dungeon) -> None:
        keys = {n: passage.key for n, passage in enumerate(dungeon.passages) if passage.key}
        things = [(room.id, each.name) for room in dungeon.rooms for each in room.treasure]
        found = {
            key: [room for room, name in things if fits(name, key)] for key in set(keys.values())
        }
        self.key_rooms = {n: found[key] for n, key in keys.items()}
        self._opened_by: dict[str, list[int]] = defaultdict(list)
        for n, rooms in self.key_rooms.items():
            for room in rooms:
                self._opened_by[room].append(n)
        self._steps: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for n, passage in enumerate(dungeon.passages):
            for start, end in passage.directions:
                self._steps[start].append((n, end))
        # A key that lies in no room that can be reached is another finding's concern.
        anywhere = self.within_reach(())
        self.keyed = {n for n, rooms in self.key_rooms.items() if anywhere.intersection(rooms)}

    def within_reach(self, locked: Collection[int]) -> set[str]:
        """The places that can be reached while each of these locks waits for its key."""
        shut, reached, queue = set(locked), set(), [OUTSIDE]
        beyond: dict[int, list[str]] = defaultdict(list)
        for place in queue:
            if place in reached:
                continue
            reached.add(place)
            for n in self._opened_by.get(place, ()):
                shut.discard(n)
                queue += beyond.pop(n, ())
            for n, end in self._steps.get(place, ()):
                (beyond[n] if n in shut else queue).append(end)
        return reached

    def behind_their_own_doors(self) -> list[int]:
        """Each lock that is found is then forced, to find those that lie deeper."""
        found: set[int] = set()
        while more := set(self._in_a_ring(self.keyed - found)):
            found |= more
        return sorted(found)

    def _in_a_ring(self, locked: set[int]) -> Iterator[int]:
        """The locks that stop the party, and lead to their own keys or to each other's."""
        reached = self.within_reach(locked)
        leads_to: nx.DiGraph[int | str] = nx.DiGraph()
        for place, steps in self._steps.items():
            onward = ((n, end) for n, end in steps if end not in reached)
            leads_to.add_edges_from((n if place in reached else place, end) for n, end in onward)
        met = [n for n in locked if n in leads_to]
        leads_to.add_edges_from((room, n) for n in met for room in self.key_rooms[n])
        for ring in nx.strongly_connected_components(leads_to):
            if len(ring) > 1:
                yield from (n for n in ring if isinstance(n, int))
