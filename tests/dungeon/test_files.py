from dataclasses import replace

import pytest
from small_dungeons import BARE, MILL, dungeon_of

from rushlight import Refusal, load_dungeon
from rushlight.dungeon.generator import stock
from rushlight.dungeon.model import Passage, Treasure
from rushlight.dungeon.reading import combatants_of, dungeon_document
from rushlight.dungeon.writing import dungeon_toml, rewritten, with_passages

ROOM = '[[rooms]]\nid = "hall"\n'
LAYOUTS = {
    "tables": BARE,
    "crlf": BARE.replace("\n", "\r\n"),
    "capitals": BARE.replace("passages", "Passages").replace("rooms", "ROOMS"),
    "no passages": BARE.split("[[passages]]")[0].rstrip(),
    "inline": """# My barrow
rooms = [{ id = "porch" }, { id = "hall" }, { id = "tomb", important = true }] # all three
Passages = [
  { from = "outside", to = "porch" }, # the door
  { from = "porch", to = "hall" } # no comma
]
""",
}


def comments(text):
    return [line[line.index("#") :] for line in text.splitlines() if "#" in line]


def test_a_dungeon_is_written_as_it_was_read():
    mill = load_dungeon(MILL)
    assert dungeon_of(dungeon_toml(mill)) == mill


def test_shorthands_and_spellings():
    dungeon = dungeon_of(
        '[[Rooms]]\nID = 1\nresidents = "2 ORCS"\ntreasure = ["3 gold", "A ring"]\n'
        '[[passages]]\nFrom = "Outside"\nto = 1\none-way = true\ndanger = "Scree"'
    )
    (room,), (way,) = dungeon.rooms, dungeon.passages
    assert [foe.name for foe in combatants_of(dungeon, room.residents[0])] == ["Orc 1", "Orc 2"]
    assert room.treasure == (Treasure(value="3g"), Treasure("A ring"))
    assert (way.from_, way.to, way.one_way, way.dangerous) == ("outside", "1", True, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROOM + '[[passages]]\nfrom = "outside"\nto = "hal"', "line 5.*'hal'. Did you mean 'hall'"),
        (ROOM + ROOM, "line 4.*The id 'hall' is taken"),
        (ROOM.replace("hall", "a  b") * 2, "is taken"),
        (ROOM.replace("hall", "Out-side"), "means the world outside"),
        ('{"rects": []}', "This is JSON.*dungeon import"),
        ('[\n{"id": 1}]', "This is JSON"),
        ('[[party]]\nname = "Aino"', "fight file"),
        ("", "no rooms"),
        (ROOM + "x = 1", "both x and y"),
        (ROOM + "importnat = true", "Did you mean 'important'"),
        (ROOM + 'faction = "Orcs"', "Unknown faction"),
        (ROOM + 'residents = ["2 dragons"]', "line 3.*Unknown kind"),
        (ROOM + 'traps = [{ name = "Pit", damage = "lots" }]', "line 3.*damage"),
        (ROOM + '[[passages]]\nfrom = "hall"\nto = "hall"', "two different places"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(Refusal, match=f"^dungeon.toml.*{message}"):
        dungeon_of(text)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_adding_passages_keeps_comments_order_and_line_ends(layout):
    text, added = LAYOUTS[layout], [Passage("hall", "tomb", hidden=True), Passage("porch", "tomb")]
    before, after = dungeon_of(text), with_passages(dungeon_document(text, "dungeon.toml"), added)
    assert dungeon_of(after) == replace(before, passages=(*before.passages, *added))
    assert comments(after)[: len(comments(text))] == comments(text)
    assert layout == "inline" or after.startswith(text)
    assert after.count("\r\n") == (after.count("\n") if layout == "crlf" else 0)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_stocking_keeps_comments_in_place(layout):
    text = LAYOUTS[layout]
    stocked = stock(dungeon_of(text), seed=1)
    after = rewritten(dungeon_document(text, "dungeon.toml"), stocked)
    assert dungeon_of(after) == stocked
    assert comments(after) == comments(text)
    assert layout == "inline" or "# The big one\n[[" in after.replace("\r", "")


def test_comments_stay_with_rooms_that_alternate_with_passages():
    text = (
        f'{ROOM}\n# The door\n[[passages]]\nfrom = "outside"\nto = "hall"\n\n'
        '# The prize\n[[rooms]]\nid = "tomb"\n\n'
        '# The stair\n[[passages]]\nfrom = "hall"\nto = "tomb"'
    )
    stocked = stock(dungeon_of(text), seed=1)
    after = rewritten(dungeon_document(text, "dungeon.toml"), stocked)
    assert dungeon_of(after) == stocked
    assert '# The prize\n[[rooms]]\nid = "tomb"' in after
    assert '# The door\n[[passages]]\nfrom = "outside"' in after


def test_a_comment_that_loses_its_place_is_kept():
    text = ROOM + 'description = "Cell #4"\nsecret = "None" # ask the players\n'
    dungeon = dungeon_of(text)
    bare = replace(dungeon, rooms=(replace(dungeon.rooms[0], secret="", description=""),))
    after = rewritten(dungeon_document(text, "dungeon.toml"), bare)
    assert dungeon_of(after) == bare
    assert comments(after)[1:] == ["# ask the players"]
