"""Doors and levels on a map, and a map on paper."""

import re
from dataclasses import replace
from typing import get_args
from xml.etree import ElementTree

import pygraphviz
import pytest

from rushlight.core.errors import Refusal
from rushlight.dungeon.model import OUTSIDE, Door, Dungeon, Passage, Room
from rushlight.dungeon.sight import as_players_see
from rushlight.render.maps import dungeon_dot, dungeon_mermaid, dungeon_page, dungeon_svg, ink
from rushlight.render.maps.corridors import corridors
from rushlight.render.maps.drawn import view_of
from rushlight.render.maps.paper import Paper

FORMATS = [dungeon_svg, dungeon_dot, dungeon_mermaid, dungeon_page]
SVG = "{http://www.w3.org/2000/svg}"

TOWER = Dungeon(
    "Tower",
    rooms=(
        Room("1", "Porch", x=0, y=0),
        Room("2", "Hall", x=12, y=0),
        Room("3", "Crypt", x=6, y=0, level=2, important=True),
        Room("4", "Tomb", x=12, y=0, level=2),
    ),
    passages=(
        Passage(OUTSIDE, "1", door="arch"),
        Passage("1", "2", door="portcullis", locked=True, key="Iron <key>"),
        Passage("2", "3"),
        Passage("3", "4"),
    ),
)


def unplaced(dungeon):
    return replace(dungeon, rooms=tuple(replace(r, x=None, y=None) for r in dungeon.rooms))


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter(SVG + "text")]


def places(mark, svg):
    """Where it is drawn, in squares, and which way it faces."""
    found = re.findall(
        r'translate\((\S+) (\S+)\)(?: rotate\((\S+)\))?">' + re.escape(f"{mark}"), svg
    )
    return [(float(x) / ink.SQUARE, float(y) / ink.SQUARE, turn) for x, y, turn in found]


def pair(shape="square", **passage):
    rooms = Room("1", x=0, y=0), Room("2", x=12, y=0, shape=shape)
    return Dungeon("D", rooms=rooms, passages=(Passage("1", "2", **passage),))


both_layouts = pytest.mark.parametrize("tower", [TOWER, unplaced(TOWER)], ids=["plan", "flowchart"])


@pytest.mark.parametrize("door", get_args(Door))
def test_each_door_has_its_own_symbol_and_the_legend_has_no_other(door):
    svg = dungeon_svg(pair(door=door))
    assert [kind for kind, mark in ink.DOORS.items() if mark in svg] == [door]
    assert texts(svg)[-1] == ("Open way" if door == "none" else door.capitalize())
    assert ink.DOORS[door] in dungeon_svg(pair(door=door), legend=False)


@pytest.mark.parametrize(("shape", "columns"), [("square", [3, 12]), ("junction", [3])])
def test_a_hidden_door_is_marked_at_its_doorway(shape, columns):
    svg = dungeon_svg(pair(shape, hidden=True), legend=False)
    assert [x for x, _, _ in places(ink.SECRET, svg)] == columns


@both_layouts
def test_the_gm_sees_doors_and_locks(tower):
    svg = dungeon_svg(tower, legend=False)
    assert len(places(ink.LOCK, svg)) == len(places(ink.DOORS["portcullis"], svg)) == 1
    page = dungeon_page(tower)
    assert page.count("Portcullis, locked (key: Iron &lt;key&gt;).") == 2
    assert "Stairs down to level 2." in page
    assert "Stairs up to level 1." in page


@both_layouts
@pytest.mark.parametrize("draw", FORMATS)
def test_the_players_see_doors_but_no_lock_and_no_hidden_level(tower, draw):
    secret = replace(tower, passages=(*tower.passages[:2], Passage("2", "3", hidden=True)))
    gate = Passage("1", "2", door="portcullis")
    bare = replace(tower, rooms=tower.rooms[:2], passages=(tower.passages[0], gate))
    assert draw(secret, players=True) == draw(bare, players=True)
    assert "portcullis" in draw(secret, players=True).lower()


@both_layouts
def test_stairs_say_where_they_lead(tower):
    upper, lower = (set(texts(dungeon_svg(tower, level=level))) for level in (1, 2))
    assert {"Level 1", "Down to level 2", "Room 3", "Porch"} <= upper - lower
    assert {"Level 2", "Up to level 1", "Room 2", "Tomb"} <= lower - upper
    assert set(texts(dungeon_svg(tower))) == upper | lower
    assert {"Tomb", "Porch"} & set(texts(dungeon_svg(tower, here="3"))) == {"Tomb"}


def test_treads_narrow_downward():
    rooms = Room("1", x=0, y=0), Room("2", x=0, y=0, level=2)
    for ends in ("12", "21"):
        svg = dungeon_svg(Dungeon("D", rooms=rooms, passages=(Passage(*ends),)), legend=False)
        assert places(ink.DOORS["stairs"], svg) == [(1.5, -1.5, "-90"), (1.5, -1.5, "90")]


def test_a_corridor_takes_no_notice_of_another_level():
    _, hall, stairs, _ = corridors(TOWER)
    assert hall == [(x, 1) for x in range(2, 13)]
    assert stairs == []


@both_layouts
def test_stairs_that_are_not_taken_tell_only_their_direction(tower):
    def draw(level):
        rooms = (*tower.rooms[:2], replace(tower.rooms[2], level=level), tower.rooms[3])
        seen = as_players_see(replace(tower, rooms=rooms), rooms="123")
        return dungeon_svg(seen, players=True, here="2", unexplored=["3"])

    assert draw(2) == draw(7)
    assert "Down" in texts(draw(2))
    assert "Up" in texts(draw(0))
    assert "level" not in draw(2).lower()


@pytest.mark.parametrize("draw", FORMATS)
def test_no_level_number_tells_the_players_of_a_level_between(draw):
    def deep(level):
        rooms = (*TOWER.rooms[:2], *(replace(room, level=level) for room in TOWER.rooms[2:]))
        return draw(replace(TOWER, rooms=rooms), players=True)

    assert deep(3) == deep(9)
    assert "Further down" in deep(3)
    assert "Level 2" in deep(2)


def test_a_level_that_the_players_do_not_know_is_refused():
    with pytest.raises(Refusal, match=r"no level 2\. Choose 1\."):
        dungeon_svg(replace(TOWER, passages=TOWER.passages[:2]), players=True, level=2)


def test_dot_and_mermaid_have_levels_and_doors():
    graph = pygraphviz.AGraph(string=dungeon_dot(TOWER))
    levels = {each.graph_attr["label"]: each.nodes() for each in graph.subgraphs()}
    assert levels == {"Level 1": ["r1", "r2"], "Level 2": ["r3", "r4"]}
    assert graph.get_edge("r1", "r2").attr["label"].startswith("portcullis, locked")
    assert pygraphviz.AGraph(string=dungeon_dot(TOWER, level=1)).nodes()[1:] == ["r1", "r2", "r3"]
    mermaid = dungeon_mermaid(TOWER)
    assert re.search(r'subgraph \w+ \["Level 2"\]\n  r3.*\n  r4.*\n  end\n', mermaid)
    assert 'r3 ---|"door"| r4' in mermaid


def grid(columns, rows, apart=6):
    rooms = tuple(
        Room(str(n + 1), x=n % columns * apart, y=n // columns * apart, w=1, h=1)
        for n in range(columns * rows)
    )
    return Dungeon("Grid", rooms=rooms)


def sheets_of(dungeon):
    return Paper(view_of(dungeon, players=False)).sheets


def printed_numbers(sheet):
    """Those that lie on it, each with its size in points."""
    svg = ElementTree.fromstring(sheet.svg)
    left, top, width, height = map(float, svg.get("viewBox").split())
    assert sheet.millimetres <= 180
    assert sheet.millimetres * height / width <= 232
    for label in svg.iterfind(f"{SVG}g[{SVG}title]"):
        x, y, zoom = map(float, re.findall(r"[-\d.]+", label.get("transform")))
        if left < x < left + width and top < y < top + height:
            number = label.find(SVG + "text")
            size = float(number.get("font-size")) * zoom * sheet.millimetres / width
            yield number.text, size * 72 / 25.4


@pytest.mark.parametrize("size", [(2, 2), (8, 8), (9, 9), (10, 3), (3, 12), (20, 15)])
def test_every_number_prints_at_eight_points_or_more(size):
    dungeon = grid(*size)
    found = [pair for sheet in sheets_of(dungeon) for pair in printed_numbers(sheet)]
    assert {number for number, _ in found} == set(dungeon.by_id)
    assert min(points for _, points in found) >= 8


def test_each_level_has_a_page():
    assert [sheet.heading for sheet in sheets_of(TOWER)] == ["Level 1", "Level 2"]


def test_sheets_name_their_neighbours_and_the_key_names_the_sheet():
    dungeon = grid(12, 12)
    overview, *sheets = sheets_of(dungeon)
    assert texts(overview.svg) == [sheet.heading for sheet in sheets]
    assert [[text for text in texts(sheet.svg) if ":" in text] for sheet in sheets] == [
        ["East: sheet 2", "South: sheet 3"],
        ["South: sheet 4", "West: sheet 1"],
        ["North: sheet 1", "East: sheet 4"],
        ["North: sheet 2", "West: sheet 3"],
    ]
    told = re.findall(r"On the map</dt><dd>Sheet (\d)", dungeon_page(dungeon))
    for room, sheet in zip(dungeon.rooms, told, strict=True):
        assert room.id in dict(printed_numbers(sheets[int(sheet) - 1]))


def test_empty_rock_gets_no_sheet_and_no_level_gets_endless_sheets():
    assert len(sheets_of(grid(2, 2, apart=5_000))) == 1 + 4
    assert len(sheets_of(grid(15, 15, apart=100))) <= 1 + 100
