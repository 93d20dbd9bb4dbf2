import json
import random
from itertools import pairwise, product
from pathlib import Path

import networkx as nx
import pytest

from rushlight.core.errors import Refusal
from rushlight.dungeon.checks import check
from rushlight.dungeon.importers import IMPORT_BYTES, import_map
from rushlight.dungeon.model import OUTSIDE
from rushlight.dungeon.reading import dungeon_in
from rushlight.dungeon.repair import repaired
from rushlight.dungeon.ways import Network
from rushlight.dungeon.writing import dungeon_toml
from rushlight.files.document import Document

REAL = sorted((Path(__file__).parents[3] / "shared" / "maps").glob("*/*.json"))

BITS = {"room": 2, "corridor": 4, "room_id": 0xFFC0} | {
    kind: 1 << n
    for n, kind in enumerate(("arch", "door", "locked", "trapped", "secret", "portcullis"), 16)
}
MASKS = {" ": 0, ".": 4, "L": BITS["locked"], "T": BITS["trapped"], "S": BITS["secret"]}


def imported(data):
    return import_map(json.dumps(data), "map.json")


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def door(x, y, dx, dy, kind):
    return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind}


def watabou(**changes):
    """A hall, then a fork: east to a round room, and south through a secret door to a closet."""
    doors = [door(-4, 1, 1, 0, 3), door(0, 1, 1, 0, 7), door(4, 1, 1, 0, 4), door(2, 2, 0, 1, 6)]
    rects = [rect(-3, 0, 3, 3), rect(1, 1, 3), rect(5, -1, 5, 5, rotunda=True), rect(1, 3, 2, 2)]
    return {
        "title": 'The "Salt" Cellar',
        "story": "Brine rises.",
        "rects": rects + [rect(each["x"], each["y"]) for each in doors],
        "doors": doors,
        "notes": [{"text": "A wet boot.", "pos": {"x": -0.5, "y": 1.5}}],
    } | changes


def donjon(*rows, rooms=(), **more):
    """Each digit is a square of that room."""
    width, numbers = max(map(len, rows)), sorted({int(c) for c in "".join(rows) if c.isdigit()})
    return {
        "cell_bit": BITS,
        "cells": [
            [MASKS[c] if c in MASKS else 2 | int(c) << 6 for c in r.ljust(width)] for r in rows
        ],
        "rooms": [None, *({"id": n} | dict(rooms).get(n, {}) for n in numbers)],
    } | more


def passages(dungeon):
    return {(passage.from_, passage.to): passage for passage in dungeon.passages}


def important(dungeon):
    return [room.id for room in dungeon.rooms if room.important]


def test_watabou_keeps_its_plan_doors_and_notes():
    dungeon = imported(watabou())
    ways = passages(dungeon)
    assert (dungeon.name, dungeon.problem) == ('The "Salt" Cellar', "Brine rises.")
    assert dungeon.by_id["1"].secret == "A wet boot."
    assert [(r.id, r.x, r.y, r.w, r.h, r.shape) for r in dungeon.rooms] == [
        ("1", -3, 0, 3, 3, "square"),
        ("2", 5, -1, 5, 5, "round"),
        ("3", 1, 3, 2, 2, "square"),
        ("j1", 2, 1, 1, 1, "junction"),
    ]
    assert {ends: (p.path, p.text, p.hidden) for ends, p in ways.items()} == {
        (OUTSIDE, "1"): (((-4, 1),), "The entrance.", False),
        ("1", "j1"): (((0, 1), (1, 1)), "A barred door.", False),
        ("2", "j1"): (((4, 1), (3, 1)), "A portcullis.", False),
        ("3", "j1"): (((2, 2),), "A door.", True),
    }


def note(text, x, y, ref):
    return {"text": text, "ref": ref, "pos": {"x": x + 0.5, "y": y + 0.5}}


def test_watabou_doors_keep_their_kinds():
    ways = passages(imported(watabou()))
    assert [(p.door, p.locked) for p in ways.values()] == [
        ("none", False),
        ("door", True),
        ("portcullis", False),
        ("door", False),
    ]


def test_watabou_numbers_are_kept_even_in_a_corridor():
    notes = [note("Boot.", 6, 0, "7"), note("Bell.", 2, 1, "2"), note("Hat.", 7, 0, "9")]
    dungeon = imported(watabou(notes=notes))
    assert [(r.id, r.x, r.secret) for r in dungeon.rooms] == [
        ("2", 2, "Bell."),
        ("7", 5, "Boot. Note 9: Hat."),
        ("10", -3, ""),
        ("11", 1, ""),
    ]
    assert dungeon.numbers == {"2": 2, "7": 7, "10": 10, "11": 11}


def test_a_keyhole_in_the_notes_locks_the_great_door():
    notes = [note("A gate with a keyhole.", -2, 1, "1"), note("A tin key, hidden.", 1, 3, "2")]
    data = watabou(notes=notes)
    data["doors"][2]["type"] = 5
    dungeon = imported(data)
    assert [p.key for p in dungeon.passages if p.text == "A great door."] == ["tin key"]
    assert [(t.name, t.hidden) for t in dungeon.by_id["2"].treasure] == [("Tin key", True)]
    assert not [finding for finding in check(dungeon).findings if "key" in finding.kind]
    assert not any(p.key for p in imported(data | {"notes": notes[1:]}).passages)


def test_stairs_down_lead_to_a_second_level_and_renumber_nothing():
    dungeon = imported(donjon("333.11..", stairs=[{"row": 0, "col": 7, "key": "down"}]))
    assert (dungeon.numbers, dungeon.room_count) == ({"1": 1, "3": 3, "4": 4}, 2)
    assert (dungeon.by_id["4"].level, passages(dungeon)["j1", "4"].door) == (2, "stairs")
    assert "Room 3" in " ".join(finding.text for finding in check(dungeon).findings)


def test_a_corridor_is_cut_at_a_secret_door_and_between_doors_that_differ():
    dungeon = imported(donjon("11S.....L22T...L33"))
    assert sorted((min(p.path), max(p.path), p.hidden, p.locked) for p in dungeon.passages) == [
        ((2, 0), (2, 0), True, False),
        ((4, 0), (8, 0), False, True),
        ((11, 0), (12, 0), False, False),
        ((14, 0), (15, 0), False, True),
    ]
    assert list(dungeon.numbers) == ["1", "2", "3"]


def test_the_ending_matters_or_else_the_farthest_room():
    data = watabou()
    assert important(imported(data)) == ["2"]
    data["rects"][3]["ending"] = True
    assert important(imported(data)) == ["3"]


def test_with_no_entrance_the_largest_room_matters():
    dungeon = imported(donjon("11.222.3", "11 222"))
    assert important(dungeon) == ["2"]
    assert not check(dungeon).ok
    assert check(repaired(dungeon)).ok


def test_doors_side_by_side_are_not_joined():
    doors = [door(0, 2, 0, 1, 1), door(1, 2, 0, 1, 6)]
    rects = [rect(0, 0, 2, 2), rect(0, 3, 2, 2), rect(0, 2), rect(1, 2)]
    dungeon = imported({"rects": rects, "doors": doors})
    assert dungeon.name == "map"
    assert [(p.to, p.hidden) for p in dungeon.passages] == [("2", False), ("2", True)]


def test_long_text_is_all_kept():
    words = " ".join(f"word{n}" for n in range(400)) + "."
    note = {"text": words, "pos": {"x": -1, "y": 1}}
    dungeon = imported(watabou(story=words, notes=[note]))
    room = dungeon.by_id["1"]
    assert f"{dungeon.problem} {dungeon.hook.text}" == words
    assert " ".join([room.secret, *(each.knowledge for each in dungeon.figures)]) == words
    scenery = {1: {"contents": {"detail": {"room_features": words}}}}
    room = imported(donjon("11", rooms=scenery)).by_id["1"]
    assert " ".join([room.description, *(each.text for each in room.features)]) == words
    assert "Long " * 29 in imported(watabou(title="Long " * 30)).problem


def test_donjon_keeps_doors_and_contents():
    trapped = {"row": 0, "col": 2, "desc": "Trapped and Stuck Gate", "trap": "Darts: they sting"}
    detail = {
        "room_features": "Soot",
        "monster": ["3 x Newt", "--", "Treasure: 4 beads"],
        "hidden_treasure": ["Hidden jar", "--", "a ring"],
        "trap": ["Snare"],
    }
    rooms = {1: {"doors": {"east": [trapped]}, "contents": {"detail": detail}}}
    dungeon = imported(donjon("11T.22S33L44", rooms=rooms, wandering_monsters={"1": "A moth"}))
    room, ways = dungeon.by_id["1"], passages(dungeon)
    gate = ways["1", "2"]
    assert (gate.dangerous, gate.text) == (True, "Stuck Gate.")
    assert (gate.danger.name, gate.danger.text) == ("Darts", "they sting")
    assert ways["2", "3"].hidden
    assert ways["3", "4"].text == "A locked door."
    assert room.description == "Soot."
    assert room.secret == (
        "Monster: 3 x Newt. Trap: Snare. Chest: Hidden jar. Door east: Trapped and Stuck Gate."
    )
    assert [trap.name for trap in room.traps] == ["Snare"]
    assert [(t.text, t.hidden) for t in room.treasure] == [
        ("a ring.", True),
        ("4 beads.", True),
    ]
    assert dungeon.problem == "Wandering monster 1: A moth."
    assert [r.text for r in dungeon.encounters] == ["Something stirs nearby (wandering monster 1)."]


def test_a_dead_end_stays_only_if_it_holds_something():
    rows = "11...22", "   .", "   ."
    assert list(imported(donjon(*rows)).by_id) == ["1", "2"]
    features = {"a": {"detail": "A bell", "marks": [{"row": 2, "col": 3}]}}
    end = imported(donjon(*rows, corridor_features=features)).by_id["3"]
    assert (end.x, end.y, end.shape, end.description) == (3, 2, "junction", "A bell.")


def test_stairs_up_and_egresses_are_entrances_and_take_the_bleed():
    dungeon = imported(
        donjon(
            "",
            "...11.22..",
            "   .",
            settings={"bleed": 1},
            stairs=[{"row": 0, "col": 8, "key": "up"}, {"row": 1, "col": 2, "key": "down"}],
            egress=[{"row": 0, "col": 0, "dir": "west"}],
        )
    )
    assert {p.to: p.path for p in dungeon.passages if p.from_ == OUTSIDE} == {
        "1": ((0, 1), (2, 1)),
        "2": ((9, 1), (8, 1)),
    }


def test_a_wide_tunnel_is_one_way():
    dungeon = imported(donjon(*["111...222"] * 3, rooms={1: {"composite": 1}}))
    assert [(p.from_, p.to) for p in dungeon.passages] == [("1", "2")]


@pytest.mark.parametrize("cave", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_rooms_are_joined_as_a_flood_of_the_grid_joins_them(seed, cave):
    rng = random.Random(seed)
    grid = [rng.choices(" .", [2, 3], k=9) for _ in range(9)]
    spots = rng.sample([(x, y) for x in range(9) for y in range(9)], 6)
    for n, (x, y) in enumerate(spots, start=1):
        grid[y][x] = str(n)
    floor = nx.grid_2d_graph(9, 9)
    floor.remove_nodes_from([(x, y) for x, y in floor if grid[y][x] == " "])
    dungeon = imported(donjon(*map("".join, grid), rooms={1: {"composite": cave}}))
    graph = nx.Graph(list(passages(dungeon)))
    graph.add_nodes_from(dungeon.by_id)
    for a, here in enumerate(spots, start=1):
        for b, there in enumerate(spots, start=1):
            assert nx.has_path(graph, str(a), str(b)) == nx.has_path(floor, here, there)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("", "empty"),
        ('{"rects": [', "not valid JSON"),
        ('[[rooms]]\nid = "hall"', "TOML"),
        pytest.param("[" * 100_000, "too deep|not valid JSON", id="deep"),
        pytest.param(" " * (IMPORT_BYTES + 1), "too large", id="large"),
        ('{"rects": [], "rects": []}', "twice"),
        ([1], "not a map"),
        ({"layers": []}, "another tool.*'layers'"),
        ({"rects": []}, "doors: This is missing"),
        ({"rects": [], "doors": []}, "no rooms"),
        (watabou(rects=[rect(0, "left")]), r"rects\[0\].y: 'left'"),
        (watabou(rects=[rect(0, 0, 10**9)]), r"rects\[0\].w"),
        (watabou(rects=[rect(0, 0, 999, 999)]), "998,001 squares"),
        (watabou(doors=[door(0, 1, 1, 1, 1)]), "one step"),
        (watabou(doors=[door(0, 1, 1, 0, 77)]), r"doors\[0\].type"),
        (watabou(title="\x1b[2J"), "control character"),
        (watabou(story="long " * 2_000), "too long"),
        (watabou(notes=[{"text": "Lost", "pos": {"x": 90, "y": 0}}]), "no room"),
        (donjon("1.2") | {"rooms": [None, {"id": 1}]}, "Room 2"),
        (donjon("1.2", stairs=[{"row": 5, "col": 5, "key": "up"}]), "solid rock"),
    ],
)
def test_refusals_name_the_file_and_the_cause(given, cause):
    with pytest.raises(Refusal, match=f"^map.json.*({cause})"):
        import_map(given if isinstance(given, str) else json.dumps(given), "map.json")


@pytest.mark.skipif(not REAL, reason="no real exports lie beside the project")
@pytest.mark.parametrize("path", REAL, ids=lambda path: path.stem)
def test_real_maps_import_and_can_be_fixed(path):
    dungeon = import_map(path.read_text(encoding="utf-8"), path.name)
    assert dungeon_in(Document.parse(dungeon_toml(dungeon), "map.toml")) == dungeon
    graph = nx.Graph(list(passages(dungeon)))
    assert nx.is_connected(graph)
    assert set(graph) >= set(dungeon.by_id)
    if "cave" not in path.stem:
        assert Network(dungeon.passages).reachable() == set(dungeon.by_id)
    assert len(important(dungeon)) == 1
    assert check(repaired(dungeon)).ok


def doors_in(data):
    """By square: its kind, and whether it is secret."""
    kinds = {1: "door", 2: "arch", 4: "portcullis", 5: "door", 6: "door", 7: "door", 9: "stairs"}
    for each in (each for each in data.get("doors", ()) if each["type"] in kinds):
        yield (each["x"], each["y"]), (kinds[each["type"]], each["type"] == 6)
    bleed = int(data.get("settings", {}).get("bleed") or 0)
    for room in filter(None, data.get("rooms", ())):
        for each in (each for side in room.get("doors", {}).values() for each in side):
            kind = each["type"] if each["type"] in ("arch", "portcullis") else "door"
            yield (each["col"] + bleed, each["row"] + bleed), (kind, each["type"] == "secret")


@pytest.mark.skipif(not REAL, reason="no real exports lie beside the project")
@pytest.mark.parametrize("path", REAL, ids=lambda path: path.stem)
def test_real_maps_keep_their_numbers_and_doors(path):
    data = json.loads(path.read_text(encoding="utf-8-sig"))
    dungeon = imported(data)
    assert all(room == str(number) for room, number in dungeon.numbers.items())
    for each in data.get("notes", ()):
        assert each["text"] in dungeon.by_id[each["ref"]].secret
    for room in filter(None, data.get("rooms", ())):
        assert dungeon.numbered_title(str(room["id"])) == f"Room {room['id']}"
    drawn = {
        square: (p.door, p.hidden)
        for p in dungeon.passages
        for a, b in pairwise(p.path[:1] + p.path)
        for square in product(*(range(min(ends), max(ends) + 1) for ends in zip(a, b, strict=True)))
    }
    doors = dict(doors_in(data))
    kept = doors.keys() & drawn.keys()  # a door to an empty dead end goes with it
    assert len(kept) >= 0.9 * len(doors)
    assert {square: drawn[square] for square in kept} == {square: doors[square] for square in kept}


def test_a_fix_opens_no_entrance_into_the_corridor_of_the_important_room():
    stairs = [{"row": 0, "col": 0, "key": "up"}]
    dungeon = imported(
        donjon("..11.22.33...44", *["           ."] * 2, "           55", stairs=stairs)
    )
    fixed = repaired(dungeon)
    assert check(fixed).ok
    assert {p.to for p in fixed.passages if p.from_ == OUTSIDE}.isdisjoint(
        ["j1", *important(fixed)]
    )
