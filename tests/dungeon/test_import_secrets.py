"""What an imported map keeps for the GM reaches the GM, and never the players."""

import json
import re
from html import unescape
from pathlib import Path

import pytest
from delving import Delvers

from rushlight.dungeon.importers import import_map
from rushlight.render.maps import dungeon_page

DATA = Path(__file__).parents[1] / "data" / "dungeons"
REAL = sorted((Path(__file__).parents[3] / "shared" / "maps").glob("*/*.json"))

TELLING = re.compile(r"(?i)\bDC\b|trap|secret|conceal|hidden|magical|\bcr \d|\d xp|\d hp")


def loaded(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def imported(data):
    return import_map(json.dumps(data), "map.json")


def watabou(word):
    """Its story and notes all hold the word, and two of them are too long for one field."""
    data = loaded("watabou-three-cells")
    data["story"] = f"The {word} sleeps. " * 150
    data["notes"].append({"text": "A loose tile.", "pos": {"x": 4.5, "y": 1.5}})
    for n, note in enumerate(data["notes"]):
        note["text"] += f" It hides {word} {n}."
    data["notes"][0]["text"] += f" More {word}." * 250
    return data


def donjon(word):
    """Each text that is the GM's holds the word."""
    data = loaded("donjon-three-vaults")
    _, first, second, third = data["rooms"]
    for gate in (first["doors"]["east"][0], third["doors"]["west"][0]):
        gate["desc"] += f" (DC {word} to lift)"
        gate["trap"] += f", with {word} venom"
    second["doors"] = {
        "west": [
            {
                "row": 0,
                "col": 7,
                "desc": f"Secret (DC {word} to find) Stuck Oak Door ({word} hp)",
                "secret": f"The door is behind the {word} banner",
            }
        ]
    }
    detail = {
        "room_features": f"A magical urn by the east wall turns lead to {word}, and soot falls",
        "monster": [f"2 x {word} (cr 1)", "--", f"Treasure: 3 {word} beads"],
        "hidden_treasure": [f"Trapped Box (DC {word} to open)", f"{word} Dart", "--", f"9 {word}"],
        "trap": [f"Snare: DC {word} to find"],
        "trick": [f"The floor sings of {word}"],
    }
    first["contents"] = {"detail": detail}
    third["contents"] = {"detail": {"room_features": f'A line reads "{word}" in elvish runes'}}
    features = {
        (0, 0): f"A key of {word} is hidden in a crack",
        (0, 1): f"A niche conceals a {word} lever",
        (2, 5): f"Swinging Log: it weighs {word} stone",
        (1, 8): f"A secret shelf holds {word}",
    }
    data["corridor_features"] = {
        text: {"detail": text, "marks": [{"row": row, "col": col}]}
        for (row, col), text in features.items()
    }
    data["details"] = {"history": f"Built by {word}", "walls": f"Brick (DC {word} to climb)"}
    data["wandering_monsters"] = {"1": f"A {word} moth (cr 1), hunting the party"}
    return data


def players_get(data):
    """Their map, and all that they see and hear as they search and enter every room."""
    dungeon = imported(data)
    party = Delvers(dungeon, profession="thief", hp=99)
    outlooks = [party.outlook]
    for _ in range(20):
        party.make("search")
        outlooks.append(party.outlook)
        ways = [m.leads_to for m in party.outlook.moves if m.kind == "go"]
        unseen = [room for room in ways if room in dungeon.by_id.keys() - party.site.visited]
        if set(party.site.visited) >= set(dungeon.by_id):
            break
        party.walk(unseen[0] if unseen else next(room for room in ways if room != "outside"))
        outlooks.append(party.outlook)
    assert set(party.site.visited) >= set(dungeon.by_id)
    party.rule(wanderers=True)
    return dungeon_page(dungeon, players=True), repr(outlooks), party.public


def gm_reads(dungeon):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", dungeon_page(dungeon))).split())


def texts_in(data):
    """All the prose of an export."""
    yield data.get("story", "")
    yield from (note["text"] for note in data.get("notes", ()))
    yield from filter(None, data.get("details", {}).values())
    yield from data.get("wandering_monsters", {}).values()
    yield from (each["detail"] for each in data.get("corridor_features", {}).values())
    for room in filter(None, data.get("rooms", ())):
        for lines in room.get("contents", {}).get("detail", {}).values():
            yield from [lines] if isinstance(lines, str) else lines
        for door in (door for side in room.get("doors", {}).values() for door in side):
            yield from (door.get(key, "") for key in ("desc", "trap", "secret"))


def lost_in(data):
    """The phrases of an export that are not on the GM's page."""
    page = gm_reads(imported(data)).casefold()
    phrases = (
        " ".join(phrase.split()).casefold()
        for text in texts_in(data)
        for phrase in re.split(r", and |[:.]|^--$", text.removeprefix("Treasure:"))
    )
    return [phrase for phrase in phrases if phrase not in page]


@pytest.mark.parametrize("export", [watabou, donjon])
def test_the_players_get_the_same_bytes_whatever_the_secrets(export):
    one, other = export("amber"), export("quartz")
    assert gm_reads(imported(one)) != gm_reads(imported(other))
    assert players_get(one) == players_get(other)


def test_the_players_get_the_same_bytes_with_no_notes_to_read():
    data = loaded("watabou-three-cells")
    blank = data | {"notes": [note | {"text": ""} for note in data["notes"]]}
    assert players_get(data) == players_get(blank)


def test_a_monster_and_its_hoard_leave_no_sign():
    bare, lair = loaded("donjon-three-vaults"), loaded("donjon-three-vaults")
    lair["rooms"][1]["contents"] = {"detail": {"monster": ["A newt", "--", "Treasure: 4 beads"]}}
    one, other = (Delvers(imported(data), solo=False).walk("1") for data in (bare, lair))
    assert (one.outlook, one.public) == (other.outlook, other.public)


def test_the_players_are_told_what_is_in_plain_view():
    page, outlooks, journal = players_get(donjon("amber"))
    assert "An urn by the east wall. Soot falls." in page
    assert "Bronze Portcullis." in outlooks
    assert "Stuck Oak Door." in journal
    assert "A trap: Snare." in journal or "in time: Snare." in journal
    assert "(wandering monster 1)" in journal
    assert not re.search("Trapped|Secret|DC", page + outlooks + journal)


@pytest.mark.parametrize("export", [watabou, donjon])
def test_the_gm_loses_nothing(export):
    assert lost_in(export("amber")) == []


def test_a_note_in_a_corridor_goes_to_the_rooms_at_its_ends():
    rooms = imported(watabou("amber") | {"notes": watabou("amber")["notes"][3:]}).rooms
    assert [room.secret for room in rooms] == [
        "In the passage east: A loose tile. It hides amber 3.",
        "In the passage west: A loose tile. It hides amber 3.",
        "",
    ]


def test_a_door_with_no_description_looks_the_same_trapped_or_not():
    data = loaded("donjon-three-vaults") | {"rooms": [None, {"id": 1}, {"id": 2}, {"id": 3}]}
    [gate] = [passage for passage in imported(data).passages if passage.dangerous]
    assert gate.text == "A portcullis."


def test_a_trapped_secret_door_to_nowhere_is_off_the_players_map():
    data = loaded("donjon-three-vaults")
    page = dungeon_page(imported(data), players=True)
    data["cells"][2][2] = data["cell_bit"]["secret"] | data["cell_bit"]["trapped"]
    dungeon = imported(data)
    assert [room.id for room in dungeon.rooms if room.traps] == ["4"]
    assert dungeon_page(dungeon, players=True).count("Dead end") == page.count("Dead end")
    assert [passage.hidden for passage in dungeon.passages if passage.to == "4"] == [True]


@pytest.mark.skipif(not REAL, reason="no real exports lie beside the project")
@pytest.mark.parametrize("path", REAL, ids=lambda path: path.stem)
def test_real_maps_keep_their_secrets_and_lose_nothing(path):
    data = json.loads(path.read_text(encoding="utf-8-sig"))
    dungeon = imported(data)
    told = [
        *(room.description for room in dungeon.rooms),
        *(each.text for each in (*dungeon.passages, *dungeon.encounters, dungeon.hook)),
    ]
    assert [text for text in told if TELLING.search(text)] == []
    assert lost_in(data) == []
