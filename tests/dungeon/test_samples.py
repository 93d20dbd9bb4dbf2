"""A slip in a dungeon file is answered with a sample, and the sample mends it."""

import re

import pytest
from small_dungeons import dungeon_of

from rushlight.core.errors import Refusal

FILE = """game = "{game}"
[[factions]]
name = "Orcs"
{faction}
[[rooms]]
id = "a"
{room}
[[passages]]
from = "outside"
to = "a"
{passage}
"""


@pytest.mark.parametrize("game", ["oldschool", "marpg"])
@pytest.mark.parametrize(
    ("part", "slip", "key"),
    [
        ("faction", 'relations = "feud"', "relations"),
        ("faction", "toll = 5", "toll"),
        ("faction", "wants = [the bell]", "wants"),
        ("faction", 'enemy = "Elves"', "wants"),
        ("room", 'traps = [{ damage = "d6" }]', "traps"),
        ("room", 'traps = [{ name = "Pit", damage = "lots" }]', "traps"),
        ("room", 'traps = [{ name: "Pit" }]', "traps"),
        ("room", "treasure = 30", "treasure"),
        ("room", "treasure = 30g", "treasure"),
        ("room", 'features = [{ text = "Deep." }]', "features"),
        ("room", 'monsters = "2 orcs"', "residents"),
        ("room", 'residents = ["2 grues"]', "residents"),
        ("passage", 'door = "locked"', "door"),
        ("passage", 'locked = "brass key"', "key"),
        ("passage", "danger = 3", "danger"),
    ],
)
def test_the_sample_can_be_written_in_place_of_the_slip(game, part, slip, key):
    blank = {"game": game, "faction": "", "room": "", "passage": ""}
    with pytest.raises(Refusal, match="For example: ") as refusal:
        dungeon_of(FILE.format_map(blank | {part: slip}))
    sample = str(refusal.value).partition("For example: ")[2]
    if lines := re.fullmatch(r"\[\[\w+]] with (.*) and (.*) on the lines below it", sample):
        sample = "\n".join(line for line in lines.groups() if not line.startswith("name"))
    dungeon = dungeon_of(FILE.format_map(blank | {part: sample}))
    assert getattr(getattr(dungeon, f"{part}s")[0], key)
