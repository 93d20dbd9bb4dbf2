"""A level's own picture: how it is kept, and how much of it each screen is sent."""

import random
import re
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from delving import Delvers
from pictured_dungeon import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    colours_in,
    file_of,
    image_in,
    painted,
    pinned_on,
)
from PIL import Image
from seating import Phone, gm
from web_table import SCRIPTED, table_of

from rushlight.campaign.book import Book, export_json, restore
from rushlight.campaign.book.pictures import id_of
from rushlight.campaign.form import Form
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.delve import moves
from rushlight.dungeon.model import Picture
from rushlight.files.pictures import cleaned
from rushlight.render.maps.pictured import gm_picture, players_picture, scan_of
from rushlight.web.screens.pictures import kept_picture

PLAIN = file_of(painted())


@contextmanager
def playing(folder, content=PLAIN, *, solo=False, kept=True, change=lambda place: place):
    """The party is in the hall."""
    place = change(pinned_on(id_of(cleaned(content)[0])))
    book = Book.in_memory(Delvers(place, solo=solo).walk("hall").campaign)
    if kept:
        kept_picture(book, content)
    with table_of(book, folder) as table:
        yield table


def make(table, kind, to):
    move = next(m for m in moves.moves(table.campaign) if (m.kind, m.leads_to) == (kind, to))
    gm(table, moves.make, move.key)


def seen_by(phone):
    """The map's version, and the map."""
    version = re.search(r"map\.svg\?v=(\w+)", phone.look())[1]
    return version, phone.table.guest.get(f"{phone.path}/map.svg").text


def test_a_phone_is_shown_the_rooms_as_they_are_found(tmp_path):
    with playing(tmp_path) as table:
        phone = Phone(table, "Aino")
        first = seen_by(phone)
        assert colours_in(first[1]) == {RED}
        assert image_in(first[1]).width < 15 * 32
        make(table, "go", "well")
        second = seen_by(phone)
        assert colours_in(second[1]) == {RED, GREEN, YELLOW}
        assert first[0] != second[0]
        make(table, "go", "cellar")
        assert "base64" not in seen_by(phone)[1]
        table.state.book.undo()
        assert seen_by(phone) == second


@pytest.mark.parametrize(
    ("kind", "square", "options"),
    [
        ("PNG", 32, {}),
        ("PNG", 7, {}),
        ("PNG", 101, {}),
        ("WEBP", 32, {"lossless": True}),
        ("JPEG", 32, {"subsampling": 0}),
    ],
)
def test_what_is_unrevealed_changes_no_byte(tmp_path, kind, square, options):
    shown = []
    for n, rest in enumerate((BLUE, (0, 0, 0))):
        with playing(tmp_path / str(n), file_of(painted(rest, square), kind, **options)) as table:
            phone = Phone(table, "Aino")
            first = seen_by(phone)
            make(table, "go", "well")
            shown.append((first, seen_by(phone), table.page("/delve/map.svg?players=1")))
    assert shown[0] == shown[1]
    assert colours_in(shown[0][2]) == {RED, GREEN, YELLOW}


def test_nor_does_the_size_of_the_picture_or_a_room_further_on(tmp_path):
    wider = Image.new("RGB", (60 * 32, 50 * 32))
    wider.paste(painted())

    def larger(place):
        rooms = (*place.rooms, replace(place.rooms[0], id="tomb", x=40, y=40))
        return replace(place, rooms=rooms, pictures=(replace(place.pictures[0], w=60, h=50),))

    with (
        playing(tmp_path / "a") as one,
        playing(tmp_path / "b", file_of(wider), change=larger) as two,
    ):
        assert seen_by(Phone(one, "Aino")) == seen_by(Phone(two, "Aino"))


def test_the_gm_has_it_whole_with_numbers_and_a_solo_player_does_not(tmp_path):
    with playing(tmp_path / "gm") as table:
        svg = table.page("/delve/map.svg")
        assert colours_in(svg) == {RED, GREEN, YELLOW, BLUE}
        assert re.findall(r">(\d+)</text>", svg) == ["1", "2", "3", "4"]
        assert '<span id="room-number">1.</span> Hall' in table.page("/delve")
    with playing(tmp_path / "solo", solo=True) as table:
        svg, page = table.page("/delve/map.svg"), table.page("/delve")
        assert colours_in(svg) == {RED}
        assert not re.findall(r">(\d+)</text>", svg)
        assert not re.search(f"room-number|brass key|{id_of(PLAIN)}", page)


def test_only_the_gm_can_fetch_a_picture(tmp_path):
    with playing(tmp_path) as table:
        id, *size = kept_picture(table.state.book, PLAIN)
        answer = table.gm.get(f"/pictures/{id}")
        assert (answer.content, answer.headers["content-type"]) == (PLAIN, "image/png")
        assert size == [960, 640]
        assert table.guest.get(f"/pictures/{id}").status_code == 401
        assert table.gm.get("/pictures/none").status_code == 404
        assert id not in Phone(table, "Aino").look()


def test_without_its_picture_a_level_is_drawn_and_the_gm_is_told(tmp_path):
    with playing(tmp_path, kept=False) as table:
        phone = Phone(table, "Aino")
        assert "picture is not in this campaign" in table.page("/delve")
        assert "base64" not in table.page("/delve/map.svg") + seen_by(phone)[1]
        assert "not in this campaign" not in phone.look()
        kept_picture(table.state.book, PLAIN)
        assert "picture is not in this campaign" not in table.page("/delve")
        assert colours_in(table.page("/delve/map.svg")) == {RED, GREEN, YELLOW, BLUE}


@pytest.mark.parametrize("size", [(1, 1), (3, 3), (1000, 1), (1000, 1000)])
@pytest.mark.parametrize("shape", ["square", "round", "cave"])
def test_rooms_that_spill_off_the_picture_are_drawn_all_the_same(size, shape):
    with Book.in_memory(Delvers(pinned_on("")).campaign) as book:
        place = pinned_on(id := kept_picture(book, PLAIN)[0])
        vast = replace(place.rooms[0], x=-500, y=-500, w=1000, h=1000, shape=shape)
        rooms = (vast, replace(place.rooms[1], x=9000), *place.rooms[2:])
        place = replace(place, rooms=rooms, pictures=(Picture(id, *size),))
        assert max(image_in(players_picture(place, scan_of(book, place, 1))).size) <= 2000


def test_the_players_printout_leaves_out_what_is_hidden():
    with Book.in_memory(Delvers(pinned_on("")).campaign) as book:
        place = pinned_on(kept_picture(book, PLAIN)[0])
        scan = scan_of(book, place, 1)
        assert scan_of(book, place, 2) is None
        assert image_in(gm_picture(place, scan)).size == (960, 640)
        assert re.findall(r">([A-Z]\w+)</text>", players_picture(place, scan)) == [
            "Hall",
            "Well",
            "Vault",
        ]


def test_a_picture_is_outside_history_and_goes_with_backups(tmp_path):
    path = tmp_path / "keep.rushlight"
    with Book.create(path, Delvers(pinned_on("")).campaign) as book:
        before = book.back_up()
        id = kept_picture(book, PLAIN)[0]
        assert (book.undoable, book.revision) == (None, 0)
        after = book.back_up()
        restore(path, before)
        assert book.picture(id) is None
        restore(path, after)
        assert book.picture(id) == PLAIN
    path.unlink()
    restore(path, after)
    with Book.open(path) as book:
        assert book.picture(id) == PLAIN


def test_a_damaged_picture_is_missing_until_it_is_uploaded_again(tmp_path):
    path, content = tmp_path / "keep.rushlight", file_of(painted(square=5))
    with Book.create(path, Delvers(pinned_on("")).campaign) as book:
        place = pinned_on(kept_picture(book, content)[0])
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE pictures SET content = ?", [content[:-20]])
        assert scan_of(book, place, 1) is None
        kept_picture(book, content)
        assert scan_of(book, place, 1).picture == place.pictures[0]


def test_the_browser_imports_the_export_of_a_picture_at_the_limit(tmp_path):
    noise = Image.frombytes("L", (2440, 2440), random.Random(0).randbytes(2440**2))
    content = file_of(noise, compress_level=1)
    assert 0.99 * limits.PICTURE_BYTES < len(content) <= limits.PICTURE_BYTES
    with playing(tmp_path, content) as table:
        export = table.page("/journal/export")
        files = {"file": ("keep.json", export)}
        assert table.gm.post("/journal/import", files=files, headers=SCRIPTED).status_code == 200
        assert table.state.book.path.stem == "keep"
        assert table.state.book.picture(id_of(content)) == content
        assert export_json(table.state.book) == export
        kept_picture(table.state.book, file_of(noise.rotate(90), compress_level=0))
        answer = table.gm.post(
            "/journal/import", files={"file": ("b.json", table.page("/journal/export"))}
        )
        assert answer.status_code == 413
        assert "rushlight campaign import" in answer.text


def test_an_upload_can_be_had_as_bytes():
    form = Form([], {"file": ("map.png", PLAIN), "other": ("", b"")})
    assert form.upload_bytes("file") == PLAIN
    with pytest.raises(Refusal, match="Choose a file"):
        form.upload_bytes("other")


def test_every_screen_shows_a_lock_and_the_gms_can_open_it(tmp_path):
    with playing(tmp_path) as table:
        phone, page = Phone(table, "Aino"), table.page("/delve")
        assert "The locked door to the south" in phone.look()
        assert "brass" not in phone.look()
        assert all(words in page for words in ("Force it", "Its key: brass key.", "Rule it open"))
        form = re.search(r'(?s)<form[^>]*id="unlock-.*?</form>', page)[0]
        table.do("delve-rule", **dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)))
        assert "The door to the south" in phone.look()
        assert "Rule it open" not in table.page("/delve")
