"""Ways through the dungeon, as far as the party knows them."""

from collections.abc import Collection
from itertools import islice

from rushlight.delve.scene import Scene
from rushlight.dungeon.model import OUTSIDE

_MOST_ONWARD = 3


def known_routes(
    scene: Scene, *, safe: bool = False, shunning: Collection[str] = (), past_locks: bool = False
) -> dict[str, tuple[str, ...]]:
    """The fewest passages to each place that can be reached through rooms already visited."""
    start = scene.delve.room or OUTSIDE
    routes: dict[str, tuple[str, ...]] = {start: ()}
    places, visited = [start], set(scene.site.visited)
    for place in places:
        for way_id, passage in scene.exits(place) if past_locks else scene.open_exits(place):
            beyond = passage.beyond(place)
            shunned = beyond in shunning or (safe and scene.looks_dangerous(way_id))
            if beyond not in routes and not shunned:
                routes[beyond] = (*routes[place], way_id)
                if beyond in visited:
                    places.append(beyond)
    return routes


def way_out(scene: Scene) -> tuple[str, ...]:
    """By no dangerous passage, and round anyone whom the party knows of if it can be."""
    clear = known_routes(scene, safe=True, shunning=scene.site.seen).get(OUTSIDE)
    return clear or known_routes(scene, safe=True).get(OUTSIDE, ())


def ways_onward(scene: Scene) -> dict[str, tuple[str, ...]]:
    """From a place with nothing new next door, safe routes to the nearest rooms that have."""
    visited = {OUTSIDE, *scene.site.visited}

    def leads_on(place: str) -> bool:
        return any(way.beyond(place) not in visited for _, way in scene.exits(place))

    if scene.inside and leads_on(scene.room.id):
        return {}
    known = known_routes(scene, safe=True).items()
    far = ((place, route) for place, route in known if route[1:] and place in scene.site.visited)
    worthwhile = ((p, route) for p, route in far if leads_on(p) or scene.dungeon.by_id[p].important)
    return dict(islice(worthwhile, _MOST_ONWARD))


def stranded(scene: Scene) -> bool:
    """Whether every known way has been tried, and none leads out. Any lock can be forced."""
    visited = scene.site.visited
    # Most rooms settle it by themselves.
    if any(way.beyond(scene.room.id) not in visited for _, way in scene.exits()):
        return False
    return all(place in visited for place in known_routes(scene, past_locks=True))


def way_to_run(scene: Scene) -> str | None:
    """Back the way that the party came, or else by the safest way that it knows."""
    ways = sorted((n for n, _ in scene.open_exits()), key=scene.looks_dangerous)
    return scene.delve.back if scene.delve.back in ways else next(iter(ways), None)
