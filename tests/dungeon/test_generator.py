"""New and stocked dungeons: sound plans, whole adventures, and fights that suit the party."""

import os
import subprocess
import sys
from dataclasses import replace
from importlib.resources import files
from itertools import pairwise, product
from typing import get_args

import networkx as nx
import pytest
from small_dungeons import MILL

from rushlight import load_dungeon
from rushlight.core.errors import Refusal
from rushlight.core.money import Coins
from rushlight.dungeon.appraisal import appraise
from rushlight.dungeon.checks import check
from rushlight.dungeon.generator import generate, reroll, stock
from rushlight.dungeon.model import OUTSIDE, Door, Dungeon, Passage, Room, fits
from rushlight.dungeon.reading import dungeon_document, dungeon_in
from rushlight.dungeon.writing import dungeon_toml
from rushlight.files.document import Document
from rushlight.files.fights import fight_in

SAMPLE = [(4, 0), (5, 1), *((6 + seed * 7 % 55, seed) for seed in range(24)), (300, 2)]
LIFE = {"no-schism", "wants-nothing", "no-use", "no-pressure"}

WRITTEN = """
name = "The {odd} Crypt"
problem = "Mine."
factions = [
  { name = "The Guild {x}", relations = { Monks = "ally" } },
  { name = "Monks", wants = ["quiet"], relations = { "The Guild {x}" = "ally" } },
  { name = "Slimes", mindless = true },
]
rooms = [
  { id = "gate", faction = "The Guild {x}", residents = ["2 orcs"], secret = "Hush." },
  { id = "j1", shape = "junction" },
  { id = "kitchen", description = "Pots.", treasure = ["3g"] },
  { id = "r4", residents = ["goblin"] },
  { id = "r5", name = "Vault {0}", important = true },
]
passages = [
  { from = "outside", to = "gate" }, { from = "gate", to = "j1" }, { from = "j1", to = "kitchen" },
  { from = "j1", to = "r4", hidden = true }, { from = "kitchen", to = "r5" },
]
"""


def read(text):
    return dungeon_in(dungeon_document(text, "dungeon.toml"))


def party_of(count, hp, power):
    text = f'party = [{{ name = "Hero", count = {count}, hp = {hp}, power = {power} }}]'
    return fight_in(Document.parse(text, "party.toml"), needs_foes=False)


def squares_of(room):
    return set(product(range(room.x, room.x + room.w), range(room.y, room.y + room.h)))


def walked(path):
    squares = [path[0]]
    for (x, y), (to_x, to_y) in pairwise(path):
        assert x == to_x or y == to_y
        while (x, y) != (to_x, to_y):
            x, y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
            squares.append((x, y))
    return squares


def graph_of(dungeon):
    return nx.Graph((p.from_, p.to) for p in dungeon.passages)


@pytest.fixture(scope="module", params=SAMPLE, ids=str)
def made(request):
    rooms, seed = request.param
    dungeon = generate(rooms, seed=seed)
    assert len(dungeon.rooms) == rooms
    return dungeon


def test_a_new_dungeon_has_no_findings_and_survives_its_file(made):
    assert check(made).findings == []
    assert read(dungeon_toml(made)) == made


def test_nothing_on_the_plan_overlaps_and_corridors_meet_their_rooms(made):
    dug = [(room.level, square) for room in made.rooms for square in squares_of(room)]
    for passage in made.passages:
        level = made.by_id[passage.to].level
        if made.door_of(passage) == "stairs":
            assert (made.by_id[passage.from_].level, passage.path) == (level - 1, ())
            continue
        squares = walked(passage.path)
        dug += [(level, square) for square in squares]
        for end, (x, y) in ((passage.from_, squares[0]), (passage.to, squares[-1])):
            beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            assert end == OUTSIDE or beside & squares_of(made.by_id[end])
    assert len(dug) == len(set(dug))


def test_ids_are_numbers_in_walking_order(made):
    assert made.numbers == {str(n): n for n in range(1, len(made.rooms) + 1)}
    assert list(made.by_id) == list(made.numbers)
    assert (made.passages[0].from_, made.passages[0].to) == (OUTSIDE, "1")
    graph = graph_of(made).subgraph(made.by_id)
    for room in made.rooms[1:]:
        assert min(map(int, graph[room.id])) < int(room.id)


def test_each_key_is_found_before_its_door(made):
    locks = [passage for passage in made.passages if passage.locked]
    assert len(made.rooms) < 16 or locks
    for lock in locks:
        (room,) = (r for r in made.rooms if any(fits(t.name, lock.key) for t in r.treasure))
        assert int(room.id) <= min(int(lock.from_), int(lock.to))


def test_a_large_dungeon_has_levels_and_every_kind_of_door():
    dungeon = generate(60, seed=1)
    assert dungeon.levels == [1, 2, 3]
    assert set(map(dungeon.door_of, dungeon.passages)) == set(get_args(Door))


@pytest.mark.parametrize(("rooms", "levels"), [(8, 2), (10, 2), (13, 3), (40, 1), (40, 10)])
@pytest.mark.parametrize("seed", range(4))
def test_any_number_of_levels_passes_with_the_prize_on_the_last(rooms, levels, seed):
    dungeon = generate(rooms, seed=seed, levels=levels)
    assert (len(dungeon.rooms), len(dungeon.levels)) == (rooms, levels)
    assert [room.level for room in dungeon.rooms if room.important] == [levels]
    assert check(dungeon).findings == []


@pytest.mark.parametrize("levels", [0, 3])
def test_levels_that_the_rooms_cannot_fill_are_refused(levels):
    with pytest.raises(Refusal, match="from 1 to 2 levels"):
        generate(11, seed=0, levels=levels)


def test_the_prize_is_deep_and_guarded(made):
    (prize,) = (room for room in made.rooms if room.important)
    depth = nx.shortest_path_length(graph_of(made), OUTSIDE, prize.id)
    assert depth >= (3 if len(made.rooms) >= 12 else 2)
    assert prize.residents
    assert prize.treasure[0].name.casefold() in f"{made.problem} {made.secret}".casefold()


def test_territories_are_whole_and_figures_are_at_home(made):
    for faction in made.factions:
        held = [room.id for room in made.rooms if room.faction == faction.name]
        assert nx.is_connected(graph_of(made).subgraph(held))
    assert len(made.figures) >= 2
    for figure in (each for each in made.figures if each.faction):
        assert figure.name in [r.entry.get("name") for r in made.by_id[figure.room].residents]


@pytest.mark.parametrize("seed", range(10))
def test_thirty_rooms_are_varied(seed):
    dungeon = generate(30, seed=seed)
    assert len({room.description.split(".")[0] for room in dungeon.rooms}) == 30
    secrets = [room.secret for room in dungeon.rooms if room.secret]
    assert len(secrets) == len(set(secrets))
    assert sum(not room.residents for room in dungeon.rooms) >= 10
    assert any(degree == 1 for _, degree in graph_of(dungeon).degree)
    gold = sum(
        Coins.parse(t.value).gold for room in dungeon.rooms for t in room.treasure if t.value
    )
    assert 20 <= gold / 4 <= 70


def test_ten_seeds_are_ten_places():
    assert len({generate(6, seed=seed).passages[0].text for seed in range(10)}) == 10


def test_a_seed_gives_the_same_dungeon_however_strings_are_hashed():
    code = "from rushlight.dungeon.generator import *; print(ascii(generate(40, seed=5)))"
    for hashing in ("1", "2"):
        env = os.environ | {"PYTHONHASHSEED": hashing}
        printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
        assert printed.strip() == ascii(generate(40, seed=5))


@pytest.mark.parametrize("build", [(1, 5, 4), (4, 5, 4), (2, 12, 10)])
def test_fights_are_tuned_to_the_party(build):
    party = party_of(*build)
    dungeon = generate(20, seed=3, party=party)
    wins = [odds.party for odds in appraise(dungeon, party).fights.values()]
    assert max(wins) > 0.9
    assert min(wins) < 0.25
    assert any(0.25 < each < 0.9 for each in wins)


@pytest.mark.parametrize("seed", range(8))
def test_stocking_keeps_what_is_written(seed):
    before = read(WRITTEN)
    after = stock(before, seed=seed)
    assert not LIFE & {finding.kind for finding in check(after).findings}
    assert (after.name, after.problem) == (before.name, before.problem)
    assert after.passages == before.passages
    for old, new in zip(before.rooms, after.rooms, strict=True):
        for key in ("name", "description", "secret", "faction", "residents", "shape"):
            assert getattr(old, key) in (None, "", (), getattr(new, key))
        assert new.treasure[: len(old.treasure)] == old.treasure  # a faction's want may follow
    assert replace(after.by_id["j1"], faction=None) == before.by_id["j1"]
    assert after.by_id["kitchen"].title == "kitchen"
    assert after.faction("Monks").wants == ("quiet",)
    assert read(dungeon_toml(after)) == after


@pytest.mark.parametrize("count", [1, 2, 3, 9, 400])
def test_any_bare_chart_can_be_stocked(count):
    ids = [str(n) for n in range(count)]
    passages = tuple(Passage(a, b) for a, b in pairwise(ids))
    after = stock(Dungeon("Bare", rooms=tuple(map(Room, ids)), passages=passages), seed=count)
    assert not LIFE & {finding.kind for finding in check(after).findings}
    assert any(room.residents and room.treasure for room in after.rooms)
    assert read(dungeon_toml(after)) == after


@pytest.mark.parametrize("seed", range(6))
def test_a_second_stocking_adds_nothing(seed):
    bare = Dungeon("Bare", rooms=tuple(Room(str(n)) for n in range(1, 2 + 4 * seed)))
    for full in (generate(30, seed=seed), stock(read(WRITTEN), seed=seed), stock(bare, seed=seed)):
        assert stock(full, seed=seed + 1) == full


def test_stocking_a_full_dungeon_fills_only_its_new_rooms():
    full = generate(12, seed=1)
    new = tuple(Room(str(n)) for n in range(13, 23))
    passages = (*full.passages, *(Passage("1", room.id) for room in new))
    after = stock(replace(full, rooms=(*full.rooms, *new), passages=passages), seed=2)
    assert replace(after, rooms=after.rooms[:12], passages=full.passages) == full
    assert all(room.name and room.description for room in after.rooms)
    assert any(room.residents for room in after.rooms[12:])
    assert stock(after, seed=3) == after


@pytest.mark.parametrize("seed", range(5))
def test_stocking_puts_nobody_where_the_text_names_a_monster(seed):
    rooms = (
        Room("1", important=True, secret="Monster: 2 x Grue."),
        Room("2", description="Three Goblins play at dice."),
        Room("3", description="An orchard, painted on the wall."),
    )
    after = stock(Dungeon("Bare", rooms=rooms, passages=(Passage("1", "2"),)), seed=seed)
    assert [bool(room.residents) for room in after.rooms] == [False, False, True]


@pytest.mark.parametrize(
    "before",
    [
        generate(14, seed=4),
        read(WRITTEN),
        load_dungeon(MILL),
        load_dungeon(files("rushlight") / "examples/starter/thieves-mill.toml"),
        Dungeon("Bare", rooms=(Room("1"), Room("2"))),
        Dungeon("Bare", game="marpg", rooms=(Room("1"),)),
    ],
    ids=lambda dungeon: f"{dungeon.name} {dungeon.game}",
)
def test_a_reroll_changes_one_room_and_breaks_nothing(before):
    faults = {finding.kind for finding in check(before).findings}
    for seed, old in product(range(3), before.rooms):
        after = reroll(before, old.id, seed=seed)
        new = after.by_id[old.id]
        assert new != old
        assert new.residents or new.traps or new.treasure or new.features
        for key in ("x", "y", "w", "h", "shape", "level", "important"):
            assert getattr(new, key) == getattr(old, key)
        assert after.with_room(old).rooms == before.rooms
        assert (after.passages, after.figures) == (before.passages, before.figures)
        assert {finding.kind for finding in check(after).findings} <= faults
        assert read(dungeon_toml(after)) == after


def test_a_reroll_keeps_a_key_and_a_figure():
    before = read(
        'figures = [{ name = "Moll" }]\n'
        'passages = [{ from = "outside", to = "1", key = "tin key" }]\n'
        '[[rooms]]\nid = "1"\ntreasure = ["A tin key", "Hat"]\n'
        'residents = [{ name = "Moll", hp = 3, power = 4 }, { name = "Pug", hp = 3, power = 4 }]'
    )
    (room,) = reroll(before, "1", seed=0).rooms
    assert {"A tin key", "Hat"} & {each.name for each in room.treasure} == {"A tin key"}
    assert {"Moll", "Pug"} & {each.entry.get("name") for each in room.residents} == {"Moll"}
    with pytest.raises(Refusal, match="room"):
        reroll(before, "attic", seed=0)


@pytest.mark.parametrize("rooms", [-1, 3, 301])
def test_a_size_out_of_range_is_refused(rooms):
    with pytest.raises(Refusal, match="4 to 300"):
        generate(rooms, seed=0)


@pytest.mark.parametrize("seed", range(6))
def test_marpg_is_generated_and_stocked_too(seed):
    made = generate(10, seed=seed, game="marpg")
    assert (made.game, check(made).findings) == ("marpg", [])
    assert read(dungeon_toml(made)) == made
    assert stock(Dungeon("Keep", game="marpg", rooms=(Room("1"),)), seed=seed).rooms[0].residents


def test_a_numbered_room_keeps_its_name_and_is_described():
    after = stock(Dungeon("Bare", rooms=(Room("r1", "Room 1"),)), seed=0)
    assert after.rooms[0].name == "Room 1"
    assert after.rooms[0].description.startswith("Inner vault. ")
    assert "hold room 1," in after.problem
