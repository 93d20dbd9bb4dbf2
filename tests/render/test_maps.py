import html
import random
import re
from dataclasses import replace
from html.parser import HTMLParser
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pygraphviz
import pytest
from support import fight_of

from rushlight.dungeon.appraisal import appraise
from rushlight.dungeon.model import OUTSIDE, Dungeon, Faction, Passage, Room
from rushlight.dungeon.reading import dungeon_document, dungeon_in
from rushlight.dungeon.sight import as_players_see
from rushlight.render.maps import dungeon_dot, dungeon_mermaid, dungeon_page, dungeon_svg
from rushlight.render.maps.corridors import corridors

FORMATS = [dungeon_svg, dungeon_dot, dungeon_mermaid, dungeon_page]
SVG = "{http://www.w3.org/2000/svg}"

MILL = dungeon_in(
    dungeon_document(
        """
name = "The Drowned Mill"
problem = "The river runs backward."
hook = "A miller pays for news."
pressure = "The water rises daily."
factions = [
  { name = "Orcs", motive = "Hold the weir.", toll = "5g", relations = { Eels = "feud" } },
  { name = "Eels", mindless = true, use = "They follow blood.", knows = ["shrine"] },
]
figures = [{ name = "Old Gnash", faction = "Orcs", room = "hall", motive = "To retire." }]
encounters = [{ text = "A patrol", faction = "Orcs", count = 2, weight = 3 }, "A cold wind"]
passages = [
  { from = "hall", to = "shrine", hidden = true, text = "Behind the sacks." },
  { from = "outside", to = "gate" },
  { from = "gate", to = "hall", path = [[4, 1], [7, 1]] },
  { from = "hall", to = "vault" },
  { from = "gate", to = "fork", path = [[1, 4], [1, 9]] },
  { from = "fork", to = "pool", path = [[2, 10], [6, 10]] },
  { from = "outside", to = "pool", danger = "Slick stones", needs = ["rope"] },
  { from = "pool", to = "vault", one_way = true },
  { from = "outside", to = "shrine", hidden = true },
  { from = "shrine", to = "vault" , hidden = true },
]
[[rooms]]
id = "shrine"
name = "Sunken Shrine"
x = 19
y = -2
w = 4
[[rooms]]
id = "gate"
name = "Gatehouse"
description = "Wet flagstones."
x = 0
y = 0
w = 4
h = 4
traps = ["Falling grate"]
[[rooms]]
id = "hall"
name = "Grinding Hall"
secret = "The stone is hollow."
faction = "Orcs"
residents = [{ name = "Orc", hp = 7, power = 6, count = 3 }]
features = [{ name = "Loose millstone", damage = "2d6" }]
x = 8
y = -1
w = 6
h = 5
[[rooms]]
id = "fork"
shape = "junction"
x = 1
y = 10
w = 1
h = 1
[[rooms]]
id = "pool"
name = "Eel Pool"
shape = "cave"
faction = "Eels"
x = 7
y = 8
w = 6
h = 5
[[rooms]]
id = "vault"
name = "Wheel Pit"
shape = "round"
important = true
treasure = ["30g", { name = "Silver cog", value = "12g", hidden = true }]
x = 17
y = 7
w = 5
h = 5
""",
        "mill.toml",
    )
)


DUEL = """
party = [{ name = "Aino", hp = 9, power = 6 }]
foes = [{ name = "Rat", hp = 1, power = 2 }]
"""


def unplaced(dungeon):
    return replace(dungeon, rooms=tuple(replace(r, x=None, y=None) for r in dungeon.rooms))


def changed(dungeon, room, **changes):
    rooms = tuple(replace(r, **changes) if r.id == room else r for r in dungeon.rooms)
    return replace(dungeon, rooms=rooms)


def texts(svg, tag="text"):
    return [each.text for each in ElementTree.fromstring(svg).iter(SVG + tag)]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


both_layouts = pytest.mark.parametrize("dungeon", [MILL, unplaced(MILL)], ids=["plan", "flowchart"])


@both_layouts
def test_the_gm_sees_secrets_territories_and_ways(dungeon):
    svg = dungeon_svg(dungeon)
    assert {"S", "!", "Orcs", "Eels", "Ways to 5. Wheel Pit", "5"} <= set(texts(svg))
    assert texts(svg, "title")[0] == "The Drowned Mill"
    assert set(ElementTree.fromstring(svg).attrib) & {"viewBox", "width", "height"} == {"viewBox"}
    assert svg == dungeon_svg(dungeon)
    assert "Orcs" not in texts(dungeon_svg(dungeon, legend=False))


@both_layouts
@pytest.mark.parametrize("draw", FORMATS)
def test_no_secret_changes_a_byte_of_the_players_map(dungeon, draw):
    bare = Dungeon(
        dungeon.name,
        rooms=tuple(
            Room(r.id, r.name, description=r.description, x=r.x, y=r.y, w=r.w, h=r.h, shape=r.shape)
            for r in dungeon.rooms[1:]
        ),
        passages=tuple(
            Passage(p.from_, p.to, one_way=p.one_way, path=p.path) for p in dungeon.passages[1:-2]
        ),
    )
    drawn = draw(dungeon, players=True)
    assert drawn == draw(bare, players=True)
    assert "Gatehouse" in drawn
    assert "Shrine" not in drawn


def test_rooms_are_numbered_in_the_order_of_the_file_and_the_players_go_by_name():
    names = ["Sunken Shrine", "Gatehouse", "Grinding Hall", "Eel Pool", "Wheel Pit"]
    assert texts(dungeon_svg(MILL), "title")[1:] == [f"{n}. {t}" for n, t in enumerate(names, 1)]
    theirs = dungeon_svg(MILL, players=True)
    assert texts(theirs, "title")[1:] == names[1:]
    assert not re.search(r"\d", "".join(texts(theirs)))
    page = " ".join(Page(dungeon_page(MILL, players=True)).text.split())
    assert "Gatehouse Wet flagstones." in page
    assert "A junction, on to Eel Pool" in page


def numbered(*ids, hidden=()):
    """A row of rooms, each with an entrance."""
    rooms = tuple(Room(id, f"Hall {'abcd'[n]}", x=9 * n, y=0) for n, id in enumerate(ids))
    passages = tuple(Passage(OUTSIDE, id, hidden=id in hidden) for id in ids)
    return Dungeon("D", rooms=rooms, passages=passages)


def test_an_id_in_digits_is_the_number_and_the_key_is_in_that_order():
    dungeon = numbered("12", "cellar", "1")
    assert texts(dungeon_svg(dungeon), "title")[1:] == ["12. Hall a", "2. Hall b", "1. Hall c"]
    assert re.findall(r'"number">(\d+)', dungeon_page(dungeon)) == ["1", "2", "12"]


@pytest.mark.parametrize(
    ("hidden", "here", "labels"),
    [
        ("3", None, ["2. Hall a", "1. Hall b"]),
        ("2", None, ["Hall b", "Hall c"]),
        ("3", "1", ["Hall a", "Hall b"]),
    ],
    ids=["no gap", "a gap", "a delve"],
)
def test_the_players_get_the_gms_numbers_or_none(hidden, here, labels):
    svg = dungeon_svg(numbered("2", "1", "3", hidden=[hidden]), players=True, here=here)
    assert texts(svg, "title")[1:] == labels


def test_a_name_that_is_too_long_for_a_room_with_no_number_is_still_written():
    dungeon = changed(numbered("cell"), "cell", name="Antechamber", w=1, h=1)
    assert "Antechamber" in texts(dungeon_svg(dungeon, players=True))


def test_an_exit_names_its_junction_and_the_rooms_beyond():
    assert "A" in texts(dungeon_svg(MILL))
    assert "Junction A, on to 4" in Page(dungeon_page(MILL)).text
    hub = Room("j3", shape="junction")
    rooms = tuple(Room(str(n)) for n in range(1, 8))
    passages = tuple(Passage(room.id, "j3", hidden=room.id == "2") for room in rooms)
    page = Page(dungeon_page(Dungeon("D", rooms=(*rooms, hub), passages=passages)))
    assert "Junction j3, on to 3, 4, 5, 6 and others" in page.text


@pytest.mark.parametrize("draw", FORMATS)
def test_a_numbered_id_does_not_betray_a_gap(draw):
    dungeon = Dungeon("D", rooms=(Room("cell-9173"),), passages=(Passage(OUTSIDE, "cell-9173"),))
    assert "9173" not in draw(dungeon, players=True)


def test_a_found_passage_shows_as_any_other():
    seen = as_players_see(MILL, rooms=["hall", "shrine"], passages=[0, 3])
    assert [room.id for room in seen.rooms] == ["shrine", "hall"]
    assert seen.passages == (Passage("hall", "shrine", door="door"),)
    assert "Sunken" in dungeon_svg(seen, players=True, here="hall")


@both_layouts
def test_an_unexplored_room_shows_neither_name_nor_size(dungeon):
    def draw(dungeon):
        seen = as_players_see(dungeon, rooms=["gate", "hall"])
        return dungeon_svg(seen, players=True, here="gate", unexplored=["hall"])

    assert draw(dungeon) == draw(changed(dungeon, "hall", name="Other", w=30, shape="round"))
    assert {"?", "The party", "Gatehouse"} <= set(texts(draw(dungeon)))
    assert not re.search(r"\d", "".join(texts(draw(dungeon))))


@pytest.mark.parametrize("draw", FORMATS)
def test_players_see_an_empty_map_of_a_dungeon_with_no_entrance(draw):
    assert "Gatehouse" not in draw(replace(MILL, passages=()), players=True)


@pytest.mark.parametrize(
    "name",
    ['a "b" <script>c</script>', "&amp; \\N \\", "#35; {{x}} `y` %%", "end", "graph\n]; x\x01"],
)
def test_names_stay_text(name):
    dungeon = Dungeon(
        name,
        problem=name,
        factions=(Faction(name),),
        rooms=(Room(name, name, faction=name, important=True, x=0, y=0, w=12),),
        passages=(Passage(OUTSIDE, name),),
    )
    shown = " ".join(name.replace("\x01", "").split())
    for each in (dungeon, unplaced(dungeon)):
        assert texts(dungeon_svg(each), "title") == [shown, f"1. {shown}"]
    graph = pygraphviz.AGraph(string=dungeon_dot(dungeon))
    assert graph.nodes() == ["outside", "r1"]
    assert {shown, f"1. {shown} ★"} <= set(texts(graph.draw(format="svg", prog="dot")))
    [label] = re.findall(
        r'^  r1\["([^"<`%]*)<br>[^"<`%]*"\]$', dungeon_mermaid(dungeon), re.MULTILINE
    )
    assert html.unescape(re.sub(r"#(\d+);", r"&#\1;", label)) == f"1. {shown} ★"
    page = Page(dungeon_page(dungeon))
    assert shown in page.text
    assert "script" not in page.tags


def test_the_key_holds_the_whole_preparation():
    text = " ".join(Page(dungeon_page(MILL)).text.split())
    for wanted in (
        *("runs backward", "pays for news", "rises daily", "Hold the weir", "follow blood"),
        *("Old Gnash", "Wet flagstones", "stone is hollow", "3 × Orc", "7 hp", "Falling grate"),
        *("Silver cog", "30g", "Loose millstone", "Behind the sacks", "Slick stones", "rope"),
        *("1–3", "A cold wind", "Outside → (hidden) → 1 → (hidden) → 5"),
    ):
        assert wanted in text


def test_the_key_gives_marpg_numbers():
    text = """
game = "marpg"
rooms = [{ id = "den", residents = [{ name = "Thug", body = 6 }], traps = ["Pit"] }]
"""
    shown = Page(dungeon_page(dungeon_in(dungeon_document(text, "den.toml")))).text
    assert "Thug: Body 6" in shown
    assert "Pit (target 10, 6 DP)" in shown


def test_only_the_gm_gets_the_appraisal():
    appraisal = appraise(MILL, fight_of(DUEL))
    text = Page(dungeon_page(MILL, appraisal=appraisal)).text
    assert "The party wins" in text
    assert "Safest" in text
    assert dungeon_page(MILL, players=True, appraisal=appraisal) == dungeon_page(MILL, players=True)


@pytest.mark.parametrize("seed", range(10))
def test_a_passage_with_no_path_goes_round_other_rooms(seed):
    luck = random.Random(seed)
    rooms = [
        Room(f"r{n}", x=n % 3 * 9, y=n // 3 * 9, w=luck.randint(1, 6), h=luck.randint(1, 6))
        for n in range(9)
    ]
    ends = [luck.sample([OUTSIDE, *(room.id for room in rooms)], 2) for _ in range(5)]
    dungeon = Dungeon("D", rooms=tuple(rooms), passages=tuple(Passage(*pair) for pair in ends))
    owner = {(r.x + x, r.y + y): r.id for r in rooms for x in range(r.w) for y in range(r.h)}
    for pair, squares in zip(ends, corridors(dungeon), strict=True):
        assert [owner.get(square, OUTSIDE) for square in (squares[0], squares[-1])] == pair
        assert not owner.keys() & squares[1:-1]
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(squares))


def test_once_the_search_is_spent_passages_are_dug_straight(monkeypatch):
    rooms = tuple(Room(name, x=9 * n, y=0) for n, name in enumerate("abc"))
    dungeon = Dungeon("D", rooms=rooms, passages=(Passage("a", "c"), Passage("c", "a")))
    monkeypatch.setattr("rushlight.render.maps.corridors._MOST_IN_ALL", 1)
    searched, straight = corridors(dungeon)
    assert (10, 1) not in searched
    assert straight == [(x, 1) for x in range(18, 1, -1)]


def test_a_very_long_corridor_keeps_its_ends_and_its_corner():
    rooms = Room("a", x=0, y=0), Room("b", x=9_000, y=9_000)
    (squares,) = corridors(Dungeon("D", rooms=rooms, passages=(Passage("a", "b"),)))
    assert (squares[:2], squares[-2:]) == ([(2, 2), (3, 2)], [(9_000, 8_999), (9_000, 9_000)])
    assert all(a == c or b == d for (a, b), (c, d) in pairwise(squares))
    assert len(squares) < 30


@pytest.mark.parametrize("entrances", [0, 1])
def test_a_tangled_flowchart_has_every_passage(entrances):
    rooms = tuple(Room(f"r{n}") for n in range(25))
    passages = [Passage(a.id, b.id, hidden=True) for a, b in combinations(rooms, 2)]
    passages += [Passage(OUTSIDE, "r0")] * entrances
    svg = dungeon_svg(Dungeon("D", rooms=rooms, passages=tuple(passages)), legend=False)
    assert texts(svg).count("S") == 300


def test_corners_are_enough_for_a_path():
    every = replace(MILL.passages[2], path=((4, 1), (5, 1), (6, 1), (7, 1)))
    passages = (*MILL.passages[:2], every, *MILL.passages[3:])
    assert dungeon_svg(replace(MILL, passages=passages)) == dungeon_svg(MILL)


@pytest.mark.parametrize("place", [(0, 0), (3, 0), (1, 1), (10_000, -10_000)])
def test_rooms_may_overlap_touch_or_lie_far_apart(place):
    rooms = Room("a", x=0, y=0), Room("b", x=place[0], y=place[1], shape="cave")
    passages = Passage(OUTSIDE, "a"), Passage("a", "b", hidden=True), Passage("b", OUTSIDE)
    svg = dungeon_svg(Dungeon("D", rooms=rooms, passages=passages), legend=False)
    assert {"1", "2", "S"} <= set(texts(svg))


def test_a_name_that_is_only_a_number_gives_no_second_number():
    rooms = (Room("a", "Room 3", important=True), Room("b", "Room 1"), Room("c", "Room 2"))
    passages = (Passage("outside", "a"), Passage("a", "b"), Passage("b", "c", hidden=True))
    dungeon = Dungeon("Cellar", rooms=rooms, passages=passages)
    assert texts(dungeon_svg(dungeon), "title")[1:] == ["Room 1", "Room 2", "Room 3"]
    assert "Ways to Room 1" in dungeon_svg(dungeon)
    assert "Room 3" not in dungeon_dot(dungeon, players=True)
