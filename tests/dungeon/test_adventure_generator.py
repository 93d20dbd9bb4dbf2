"""A generated adventure keeps its promises, and is not the one before it over again."""

import random
from collections import Counter
from functools import cache

import pytest

from bench.prose import repeated
from rushlight.dungeon.generator import Setting, generate
from rushlight.dungeon.generator.premise import KINDS, fresh_seed, premise_of
from rushlight.dungeon.generator.tables import TABLES, place_like
from rushlight.dungeon.goals import lack_of
from rushlight.dungeon.model import fits
from rushlight.dungeon.writing import dungeon_toml

SEEDS = range(24)


@cache
def made(seed, game="oldschool"):
    return generate(12, seed=seed, game=game)


def test_no_kind_of_goal_has_more_than_its_share():
    rng = random.Random(0)
    for seeds in (range(60), range(0, 60_000, 1_000), [rng.getrandbits(32) for _ in range(300)]):
        kinds = Counter(premise_of(seed).kind for seed in seeds)
        assert set(kinds) == set(KINDS)
        assert max(kinds.values()) <= 0.3 * len(seeds)


def test_the_command_names_the_goal(rushlight):
    assert rushlight("dungeon", "new", "--seed", "3", "--json").json["goal"] == premise_of(3).kind
    assert rushlight("dungeon", "new", "--game", "marpg", "--json").json["game"] == "marpg"


@pytest.mark.parametrize("game", ["oldschool", "marpg"])
@pytest.mark.parametrize("seed", SEEDS)
def test_all_that_is_promised_is_there(seed, game):
    dungeon, premise = made(seed, game), premise_of(seed)
    goal, things = dungeon.goal, [t for room in dungeon.rooms for t in room.treasure]
    assert (dungeon.name, goal.kind, goal.patron) == (premise.name, premise.kind, premise.patron[0])
    assert lack_of(dungeon) is None
    assert goal.patron in [figure.name for figure in dungeon.figures]
    assert dungeon.stages[-1].days < goal.days
    for faction in dungeon.factions:
        assert all(any(fits(t.name, want) for t in things) for want in faction.wants)
    assert any(thing.kind for thing in things)
    assert "{" not in dungeon.hook.text + dungeon.problem + dungeon.secret + goal.won + goal.lost
    for room in dungeon.rooms:
        hides = any(t.hidden for t in room.treasure) or room.id in dungeon.ploys_from
        assert room.clue or not hides
        assert room.residents or not room.ploys
    assert any("orders" in each.entry for room in dungeon.rooms for each in room.residents)


def test_foes_fight_in_many_ways():
    rooms = [room for seed in SEEDS for room in made(seed).rooms]
    keys = {key for room in rooms for each in room.residents for key in each.entry}
    assert {"orders", "spells", "spares"} <= keys
    assert any(room.hold for room in rooms)
    assert any(room.range != "melee" for room in rooms)


def test_seeds_in_a_row_hardly_repeat():
    assert repeated([made(seed) for seed in SEEDS]) < 0.05


def test_a_campaign_is_not_told_the_same_thing_twice():
    dungeons, told = [], ""
    for _ in range(5):  # the worst of luck: one seed, again and again
        dungeons.append(generate(12, seed=fresh_seed(7, told), setting=Setting(told=told)))
        told += dungeon_toml(dungeons[-1])
    assert repeated(dungeons, first=1) < 0.05


def test_a_generated_name_leads_back_to_its_place():
    for place in TABLES.places:
        assert all(place_like(name.format(site="Marl")) is place for name in place.names)
