"""A map on a phone names its rooms in letters that can be read."""

import re
from xml.etree import ElementTree

import pytest

from rushlight.dungeon.reading import load_dungeon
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


@pytest.mark.parametrize("file", [starter_dungeon, marpg_dungeon])
def test_every_name_is_at_least_eleven_pixels_high(file):
    dungeon = load_dungeon(file())
    svg = ElementTree.fromstring(dungeon_svg(dungeon, legend=False, for_phone=True))
    found = texts(svg, 330 / float(svg.get("viewBox").split()[2]))
    legible = {word for text, size in found if size >= 11 for word in text.split()}
    assert {word for room in dungeon.rooms for word in room.title.split()} <= legible
