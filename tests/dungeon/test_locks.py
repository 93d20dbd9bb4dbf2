from dataclasses import replace

import pytest
from small_dungeons import chart, every_route, random_dungeon, with_random_locks

from rushlight.dungeon.checks import check
from rushlight.dungeon.model import Treasure


def locked(passages, keys, **holding):
    """`keys` has a letter for each passage's key, or a dot. A room holds keys by their letters."""
    dungeon = chart(passages)
    doors = (
        p if key == "." else replace(p, locked=True, key=f"{key} key")
        for p, key in zip(dungeon.passages, keys, strict=True)
    )
    rooms = (
        replace(r, treasure=tuple(Treasure(f"The {k.upper()}-key") for k in holding.get(r.id, "")))
        for r in dungeon.rooms
    )
    return replace(dungeon, rooms=tuple(rooms), passages=tuple(doors))


def reported(dungeon, kind="key-behind-lock"):
    return [n for f in check(dungeon).findings if f.kind == kind for n in f.passages]


@pytest.mark.parametrize(
    ("dungeon", "locks"),
    [
        (locked("outside-a a-b", ".x", a="x"), []),
        (locked("outside-a a-b", ".x", b="x"), [1]),
        (locked("outside-a a-b a-b?", ".x.", b="x"), []),
        (locked("outside-a a-b a-c", ".xy", a="x", b="y"), []),
        (locked("outside-a a-b a-c", ".xy", b="y", c="x"), [1, 2]),
        (locked("outside-a a-b a-c", ".xy", b="xy"), [1]),
        (locked("outside-a a-b b-c", ".xy", c="xy"), [1, 2]),
        (locked("outside-a a-b b>a", ".x.", b="x"), [1]),
    ],
)
def test_only_the_locks_at_fault_are_reported(dungeon, locks):
    assert reported(dungeon) == locks


def test_a_missing_key_is_advice_and_locks_cut_no_ways():
    dungeon = locked("outside-goal outside-goal outside-goal?", "xyy", goal="y")
    report = check(dungeon)
    assert (report.ok, report.ways) == (True, {"goal": 3})
    assert reported(dungeon, "no-key") == [0]
    assert "(x key) is nowhere" in report.findings[0].text


def test_keys_by_brute_force():
    """Every route to every key is listed, and a key is had once a route needs only keys had."""
    faulty = 0
    for seed in range(600):
        dungeon = with_random_locks(random_dungeon(seed, 6, 8), seed)
        doors, routes = dungeon.passages, {}
        for room in dungeon.rooms:
            for key in room.treasure:
                routes.setdefault(key.name.lower(), []).extend(every_route(doors, room.id))
        routes = {key: found for key, found in routes.items() if found}
        lacking = set(routes)
        for _ in routes:
            lacking -= {
                key
                for key, found in routes.items()
                if any(all(doors[n].key not in lacking for n in route) for route in found)
            }
        stuck = {n for n, door in enumerate(doors) if door.key in lacking}
        own = {n for n in stuck if all(n in route for route in routes[doors[n].key])}
        found = set(reported(dungeon))
        assert own <= found <= stuck, seed
        assert bool(found) == bool(stuck), seed
        faulty += bool(found)
    assert faulty > 50
