import pytest
from small_dungeons import chart, every_route, most_apart, random_dungeon, three_with_a_tricky_one

from rushlight.dungeon.ways import Network


def assert_real_and_apart(passages, routes, goal):
    taken = [n for route in routes for n in route.passages]
    assert len(taken) == len(set(taken))
    for route in routes:
        assert (route.rooms[0], route.rooms[-1]) == ("outside", goal)
        assert len(set(route.rooms)) == len(route.rooms)
        for a, b, n in zip(route.rooms[:-1], route.rooms[1:], route.passages, strict=True):
            assert (a, b) in passages[n].directions


@pytest.mark.parametrize("batch", range(4))
def test_ways_routes_and_bottlenecks_agree_with_brute_force(batch):
    verdicts = set()
    for seed in range(batch * 150, batch * 150 + 150):
        dungeon = random_dungeon(seed)
        passages, network = dungeon.passages, Network(dungeon.passages)
        for room in dungeon.by_id:
            every = list(every_route(passages, room))
            routes, narrows = network.routes(room), network.bottleneck(room)
            assert network.count(room) == len(routes) == len(narrows) == most_apart(every), seed
            assert_real_and_apart(passages, routes, room)
            assert all(route & set(narrows) for route in every), seed
            assert (room in network.reachable()) == bool(every)

            varied = network.varied_routes(room)
            assert bool(varied) == three_with_a_tricky_one(passages, every), seed
            if varied:
                assert_real_and_apart(passages, varied, room)
                assert len(varied) >= 3
                assert any(map(network.is_tricky, varied))
            if len(routes) >= 3:
                verdicts.add(bool(varied))
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("passages", "ways"),
    [
        ("outside-goal outside-goal goal-outside", 3),
        ("outside-goal goal>outside", 1),
        ("outside-a outside-a a-b b-goal b-goal", 1),
    ],
)
def test_parallel_passages_count_and_one_way_ones_are_respected(passages, ways):
    assert Network(chart(passages).passages).count("goal") == ways


@pytest.mark.parametrize(("more", "varied"), [("a-closet?", False), ("a-b? b-goal", True)])
def test_a_hidden_passage_counts_only_on_a_way(more, varied):
    dungeon = chart(f"outside-goal outside-goal outside-a a-goal {more}")
    assert bool(Network(dungeon.passages).varied_routes("goal")) == varied
