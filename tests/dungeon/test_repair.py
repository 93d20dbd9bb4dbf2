import random
from dataclasses import replace

import pytest
from small_dungeons import MILL, chart, random_dungeon

from rushlight import load_dungeon
from rushlight.dungeon.checks import check
from rushlight.dungeon.model import Dungeon, Passage, Room
from rushlight.dungeon.repair import repaired, repairs


def passes(dungeon, added):
    return check(replace(dungeon, passages=(*dungeon.passages, *added))).ok


def tree(seed, *, plan):
    """Enough plain rooms that no mend needs a duplicate or a door straight in."""
    rng = random.Random(seed)
    count = rng.randint(6, 14)
    important = rng.sample(range(1, count), 2)
    rooms = [Room(f"r{n}", important=n in important) for n in range(count)]
    if plan:
        rooms = [replace(room, x=n % 4 * 6, y=n // 4 * 6) for n, room in enumerate(rooms)]
    inner = (
        Passage(f"r{rng.randrange(n)}", f"r{n}", one_way=rng.random() < 0.2)
        for n in range(1, count)
    )
    return Dungeon("Tree", rooms=tuple(rooms), passages=(Passage("outside", "r0"), *inner))


def test_repairs_pass_and_none_can_be_taken_out():
    for seed in range(100):
        dungeon = random_dungeon(seed, most_rooms=8)
        added = repairs(dungeon)
        assert passes(dungeon, added), seed
        for n in range(len(added)):
            assert not passes(dungeon, added[:n] + added[n + 1 :]), seed


@pytest.mark.parametrize("plan", [False, True])
def test_no_duplicate_or_direct_door_while_another_mend_exists(plan):
    for seed in range(25):
        dungeon = tree(seed, plan=plan)
        added = repairs(dungeon)
        assert passes(dungeon, added), seed
        assert all(passage.tricky for passage in added)
        pairs = [frozenset((p.from_, p.to)) for p in (*dungeon.passages, *added)]
        assert len(set(pairs)) == len(pairs), seed
        assert not any({"outside", r.id} in pairs for r in dungeon.rooms if r.important), seed


def test_a_good_dungeon_is_left_alone():
    assert repairs(load_dungeon(MILL)) == []


def test_a_repair_stays_on_a_level_where_it_can():
    """Each room lies right above another, and far from the others of its own level."""
    places = [(x, y, level) for level in (1, 2) for x in (0, 10) for y in (0, 10)]
    rooms = tuple(
        Room(str(n), important=n == 8, x=x, y=y, level=level)
        for n, (x, y, level) in enumerate(places, start=1)
    )
    before = replace(chart("outside-1 1-2 2-3 3-4 1-5 2-6 3-7 5-8"), rooms=rooms)
    after = repaired(before)
    assert check(after).ok
    for passage in after.passages[len(before.passages) :]:
        level = 1 if passage.from_ == "outside" else after.by_id[passage.from_].level
        assert after.by_id[passage.to].level == level
