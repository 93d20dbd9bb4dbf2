"""The editor's pages and buttons, without a browser."""

import html
import io
import re

import pytest
from PIL import Image
from web_table import SCRIPTED, table_of

from rushlight.delve.choosing import draft_of
from rushlight.dungeon.checks import check
from rushlight.dungeon.edits import path_to
from rushlight.dungeon.reading import dungeon_document, dungeon_in
from rushlight.web.demo import demo_book


@pytest.fixture(params=["oldschool", "marpg"])
def table(request, tmp_path):
    with table_of(demo_book(request.param), tmp_path) as table:
        table.name = table.campaign.sites[0].name
        table.url = table.do("draft-open", site=table.name)["go"]
        yield table


def dungeon(table):
    return draft_of(table.campaign, table.name)


def page(table, at=""):
    return table.gm.get("/prepare/dungeons/build", params={"name": table.name, "at": at}).text


def test_every_control_of_every_form_saves_what_it_shows_and_refuses_slips(table):
    was, text = dungeon(table), table.campaign.drafts[table.name]
    things = [("rooms", room.id) for room in was.rooms if room.residents or room.traps][:2]
    things += [("passages", next(iter(was.ways))), ("factions", 0), ("figures", 0), ()]
    for at in (path_to(*steps) for steps in things):
        controls = re.findall(r'<input [^>]*data-set="([^"]+)" value="([^"]*)"', page(table, at))
        for path, value in (map(html.unescape, each) for each in controls):
            table.do("build-set", name=table.name, path=path, value=value)
            assert table.campaign.sites[0].denizens
            if table.post("/do/build-set", name=table.name, path=path, value="-1 {").is_success:
                table.state.book.undo()
    comments = [line for line in text.splitlines() if line.startswith("#")]
    assert [
        c for c in table.campaign.drafts[table.name].splitlines() if c.startswith("#")
    ] == comments
    assert dungeon(table).passages == was.passages


def test_each_finding_has_a_button_that_mends_it(table):
    table.do("build-room", name=table.name, x=90, y=90)
    table.do(
        "build-set",
        name=table.name,
        path=f"rooms/{dungeon(table).rooms[-1].id}/important",
        value="true",
    )
    assert not check(dungeon(table)).ok
    for _ in ("unreachable", "too few ways"):
        key = re.search(r'id="finding-(\w+)"', page(table))[1]
        assert table.post("/prepare/dungeons/rework/mend", name=table.name, which=key).is_success
    assert check(dungeon(table)).ok
    assert table.campaign.dungeons[0] == dungeon(table)


def test_a_reroll_changes_one_room(table):
    was = dungeon(table)
    table.post("/prepare/dungeons/rework/reroll", name=table.name, which=was.rooms[1].id, seed=3)
    changed = [
        old.id for old, new in zip(was.rooms, dungeon(table).rooms, strict=True) if old != new
    ]
    assert changed == [was.rooms[1].id]


def test_a_picture_lies_under_its_level_and_keeps_its_shape(table):
    Image.new("RGB", (400, 300)).save(content := io.BytesIO(), "PNG")
    data = {"stamp": table.state.stamp, "name": table.name, "level": 1}
    files = {"picture": ("map.png", content.getvalue())}
    table.gm.post("/prepare/dungeons/picture", data=data, files=files, headers=SCRIPTED)
    table.do("build-set", name=table.name, path="pictures/0/w", value="20")
    (picture,) = table.campaign.dungeons[0].pictures
    assert (picture.w, picture.h, f'href="/pictures/{picture.id}"' in page(table)) == (20, 15, True)
    assert (
        "data:image/" in table.gm.get("/prepare/dungeons/print", params={"name": table.name}).text
    )


def test_a_first_picture_lies_under_every_room(table):
    table.do(
        "build-set",
        name=table.name,
        path=path_to("rooms", dungeon(table).rooms[0].id, "x"),
        value="97",
    )
    Image.new("RGB", (400, 200)).save(content := io.BytesIO(), "PNG")
    data = {"stamp": table.state.stamp, "name": table.name, "level": 1}
    files = {"picture": ("map.png", content.getvalue())}
    table.gm.post("/prepare/dungeons/picture", data=data, files=files, headers=SCRIPTED)
    (picture,) = dungeon(table).pictures
    across = 97 + dungeon(table).rooms[0].w
    assert (picture.w, picture.h) == (across, (across + 1) // 2)


def test_a_rooms_words_stay_text(table):
    at = path_to("rooms", dungeon(table).rooms[0].id)
    table.do("build-set", name=table.name, path=f"{at}/name", value="'\"><i>x")
    assert "<i>x" not in page(table, at)


def test_print_and_download_take_the_text_as_it_is_typed(table):
    typed = table.campaign.drafts[table.name] + '\n[[rooms]]\nid = "new"\nname = "Unsaved Cell"\n'
    for way in ("print", "download"):
        assert (
            "Unsaved Cell"
            in table.post(f"/prepare/dungeons/{way}", name=table.name, text=typed).text
        )


def test_the_reference_is_a_dungeon_that_can_be_read(table):
    shown = table.post("/prepare/dungeons/preview", name="x", text="", view="reference").text
    text = html.unescape(re.search(r'(?s)id="reference"[^>]*>(.*?)</pre>', shown)[1])
    read = dungeon_in(dungeon_document(f'game = "{table.campaign.game}"\n{text}', "x.toml"))
    assert (read.levels, read.passages[1].key) == ([1, 2], "iron key")
