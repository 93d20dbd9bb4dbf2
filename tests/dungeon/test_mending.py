import random
from dataclasses import replace
from typing import get_args

import pytest
from small_dungeons import chart, dungeon_of, random_dungeon, with_random_locks

from rushlight.dungeon.checks import Kind, check
from rushlight.dungeon.mending import button, mended
from rushlight.dungeon.model import Faction, Goal, Passage, Resident, Room
from rushlight.dungeon.writing import dungeon_toml

FACTIONS = [
    Faction("Monks"),
    Faction("Rats", mindless=True),
    Faction("Guild", toll="1g"),
]
FOES = {"oldschool": {"kind": "goblin"}, "marpg": {"name": "Thug", "body": 3, "mind": 3, "soul": 3}}


def faulty(seed, game):
    rng = random.Random(seed)
    dungeon = with_random_locks(random_dungeon(seed, 6, 14), seed)
    rooms = (
        replace(
            room,
            important=room.important and seed % 7 > 0,
            residents=(Resident(FOES[game]),) if rng.random() < 0.2 else (),
            level=rng.randint(1, 1 + seed % 3),
            **({"x": rng.randrange(30), "y": rng.randrange(30)} if seed % 2 else {}),
        )
        for room in dungeon.rooms
    )
    factions = tuple(rng.sample(FACTIONS, rng.randint(0, 3)))
    goal = Goal("fetch", "the moon") if seed % 9 == 0 else Goal()
    return replace(dungeon, game=game, rooms=tuple(rooms), factions=factions, goal=goal)


def subject(finding):
    room = finding.rooms[0] if finding.kind in ("too-few-ways", "all-open", "chokepoint") else None
    return finding.kind, room, finding.passages, finding.faction


def only(dungeon, kind):
    (finding,) = (each for each in check(dungeon).findings if each.kind == kind)
    return mended(dungeon, finding)


@pytest.mark.parametrize("game", FOES)
def test_every_finding_is_mended_by_its_button(game):
    kinds = set()
    for seed in range(120):
        dungeon = faulty(seed, game)
        for finding in check(dungeon).findings:
            after = mended(dungeon, finding, seed=seed)
            assert subject(finding) not in map(subject, check(after).findings), (seed, finding)
            assert 0 < len(button(finding).split()) <= 4
            if seed % 10 == 0 or finding.kind not in kinds:
                assert dungeon_of(dungeon_toml(after)) == after
            kinds.add(finding.kind)
    assert kinds == set(get_args(Kind))


@pytest.mark.parametrize("seed", range(25))
def test_pressing_the_first_button_each_time_ends_with_no_findings(seed):
    dungeon = faulty(seed, "oldschool")
    for _ in range(30):
        for finding in check(dungeon).findings[:1]:
            dungeon = mended(dungeon, finding)
    assert check(dungeon).findings == []


def test_the_changes_are_small():
    before = chart("outside-a a-goal " * 3)
    after = only(before, "all-open")
    assert sorted(p.hidden for p in after.passages) == [False] * 5 + [True]
    assert only(chart("outside-a a>pit"), "no-exit") == chart("outside-a a-pit")
    assert only(chart("a-goal"), "no-entrance") == chart("a-goal outside-a")
    assert len(only(chart("outside-a outside-b a-goal! " * 3), "chokepoint").passages) == 10


def test_a_room_that_is_cut_off_is_joined_to_its_neighbour_on_its_own_level():
    rooms = (
        Room("1", x=0, y=0),
        Room("2", x=9, y=0, level=2),
        Room("3", x=0, y=0, level=2),
    )
    before = replace(chart("outside-1 1-2"), rooms=rooms)
    assert only(before, "unreachable").passages[2:] == (Passage("2", "3"),)
