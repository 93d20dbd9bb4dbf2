import json
import re
from pathlib import Path

import pytest
from small_dungeons import BARE, MILL, dungeon_of

from rushlight import load_dungeon

WATABOU = {
    "title": "Cellar",
    "rects": [
        {"x": 0, "y": 0, "w": 4, "h": 4},
        {"x": 4, "y": 1, "w": 1, "h": 1},
        {"x": 5, "y": 0, "w": 5, "h": 5, "ending": True},
    ],
    "doors": [{"x": 4, "y": 1, "dir": {"x": 1, "y": 0}, "type": 1}],
    "notes": [],
}


@pytest.fixture
def dungeon(rushlight):
    Path("bare.toml").write_text(BARE)
    Path("map.json").write_text(json.dumps(WATABOU))
    return lambda *arguments: rushlight("dungeon", *arguments)


def test_check_lists_the_routes(dungeon):
    ran = dungeon("check", MILL)
    assert ran.code == 0
    assert "outside → Loft (by a hidden way) → Strongroom" in ran.out
    facts = dungeon("check", MILL, "--json").json
    assert (facts["ok"], facts["ways"], facts["findings"]) == (True, {"store": 3}, [])
    assert {route["rooms"][1] for route in facts["routes"]["store"]} == {"floor", "race", "loft"}


def test_a_breach_exits_with_1(dungeon):
    assert "The bottleneck is crypt – tomb." in dungeon("check", "bare.toml").out
    ran = dungeon("check", "bare.toml", "--json")
    facts = json.loads(ran.out)
    assert (ran.code, facts["ok"], facts["findings"][0]["kind"]) == (1, False, "too-few-ways")


def test_check_with_a_party(dungeon):
    out = dungeon("check", MILL, "--party", "goblins").out
    assert "Goblin ×2, Old Sieve" in out
    assert "worth 42g, or about 42 xp" in out
    facts = dungeon("check", MILL, "--party", "goblins", "--json").json
    assert (set(facts["fights"]), facts["xp"]) == ({"floor", "race"}, "42")


@pytest.mark.parametrize("command", ["check", "stock", "map -o map.html"])
def test_a_party_of_the_other_game_is_refused(dungeon, command):
    assert "plays MARPG" in dungeon(*command.split(), MILL, "--party", "duel").refusal


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_fix_says_what_it_added_and_keeps_the_rest(dungeon, end):
    Path("bare.toml").write_text(BARE, newline=end)
    before = Path("bare.toml").read_bytes()
    assert "Added 4 passages" in dungeon("fix", "bare.toml", "-o", "bare.toml", "--force").out
    assert Path("bare.toml").read_bytes().startswith(before)
    assert dungeon("check", "bare.toml").code == 0
    assert dungeon("fix", "bare.toml", "--json").json["added"] == []


@pytest.mark.parametrize("command", ["fix bare.toml", "stock bare.toml", "new", "import map.json"])
def test_a_dungeon_is_replaced_only_by_force_and_is_otherwise_printed(dungeon, command):
    words = command.split()
    assert "--force" in dungeon(*words, "-o", "bare.toml").refusal
    assert "no folder" in dungeon(*words, "-o", "nowhere/new.toml").refusal
    assert dungeon_of(dungeon(*words).out).rooms
    assert dungeon_of(dungeon(*words, "--json").json["text"]).rooms
    assert Path("bare.toml").read_text() == BARE
    assert dungeon(*words, "-o", "bare.toml", "--force", "--json").json["file"] == "bare.toml"
    assert load_dungeon("bare.toml") != dungeon_of(BARE)


def test_the_printed_seed_makes_the_same_dungeon_again(dungeon):
    seed = re.search(r"Seed (\d+)", dungeon("new", "--rooms", 8, "-o", "new.toml").out)[1]
    assert (
        dungeon("new", "--rooms", 8, "--seed", seed).out.encode() == Path("new.toml").read_bytes()
    )
    assert dungeon("check", "new.toml", "--json").json["findings"] == []


def test_stock_keeps_comments(dungeon):
    out = dungeon("stock", "bare.toml", "--seed", 1, "--party", "goblins").out
    assert "important = true # the crown" in out
    assert dungeon_of(out).factions


@pytest.mark.parametrize(
    ("name", "mark"),
    [("m.svg", "<svg"), ("m.HTML", "<html"), ("m.dot", "graph"), ("m.mmd", "flowchart")],
)
def test_a_map_is_of_the_kind_that_its_name_says(dungeon, name, mark):
    assert dungeon("map", MILL, "-o", name, "--json").json["file"] == name
    assert mark in Path(name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["m.svg", "m.html", "m.dot", "m.mmd"])
def test_a_map_can_be_of_one_level(dungeon, name):
    Path("two.toml").write_text('rooms = [{ id = "Attic" }, { id = "Crypt", level = 2 }]')
    dungeon("map", "two.toml", "--level", 2, "-o", name)
    text = Path(name).read_text(encoding="utf-8")
    assert "Crypt" in text
    assert "Attic" not in text
    assert "no level 3. Choose 1 or 2." in dungeon("map", "two.toml", "--level", 3).refusal


def test_the_players_page_has_no_secrets(dungeon):
    for flags, shown in ((["--party", "goblins"], True), (["--players"], False)):
        dungeon("map", MILL, "-o", "m.html", *flags)
        assert ("miller cheats" in Path("m.html").read_text(encoding="utf-8")) == shown


def test_a_map_never_replaces_a_dungeon(dungeon):
    Path("odd.svg").write_text(BARE)
    assert "read by this command" in dungeon("map", "odd.svg", "-o", "./odd.svg").refusal
    assert ".svg, .html" in dungeon("map", MILL, "-o", "bare.toml").refusal
    assert "GM's page" in dungeon("map", MILL, "--party", "goblins").refusal
    assert Path("odd.svg").read_text() == Path("bare.toml").read_text() == BARE
    assert "<svg" in dungeon("map", MILL).out


def test_an_import_never_replaces_its_source(dungeon):
    ran = dungeon("import", "map.json", "-o", "map.json", "--force")
    assert "read by this command" in ran.refusal
    assert json.loads(Path("map.json").read_text()) == WATABOU
