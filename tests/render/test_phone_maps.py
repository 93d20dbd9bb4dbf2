"""A map on a phone names its rooms in letters that can be read."""

import re
from xml.etree import ElementTree

import pytest

from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage, Room
from rushlight.dungeon.reading import load_dungeon
from rushlight.dungeon.sight import as_players_see
from rushlight.files.examples import marpg_dungeon, starter_dungeon
from rushlight.render.maps import dungeon_svg


def texts(node, scale):
    """Each with its size in pixels."""
    for factor in re.findall(r"scale\(([\d.]+)\)", node.get("transform", "")):
        scale *= float(factor)
    if node.tag.endswith("}text"):
        yield node.text, float(node.get("font-size")) * scale
    for child in node:
        yield from texts(child, scale)


def drawn(dungeon, players):
    svg = dungeon_svg(dungeon, players=players, legend=False, for_phone=True)
    return ElementTree.fromstring(svg)


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("file", [starter_dungeon, marpg_dungeon])
def test_every_name_is_at_least_eleven_pixels_high(file, players):
    dungeon = as_players_see(load_dungeon(file())) if players else load_dungeon(file())
    svg = drawn(dungeon, players)
    found = texts(svg, 330 / float(svg.get("viewBox").split()[2]))
    legible = {word for text, size in found if size >= 11 for word in text.split()}
    assert {word for room in dungeon.rooms for word in room.title.split()} <= legible


def test_a_name_that_would_cover_a_neighbour_goes_in_the_key_under_a_letter():
    places = {"Antechamber": 30, "Pit": 34, "Scriptorium": 0, "Well": 70}
    rooms = tuple(Room(name, x=x, y=0) for name, x in places.items())
    passages = tuple(Passage(OUTSIDE, name) for name in places)
    written = {
        text for text, _ in texts(drawn(Dungeon("D", rooms=rooms, passages=passages), True), 1)
    }
    assert written == {"A", "A. Antechamber", "Pit", "Scriptorium", "Well"}
