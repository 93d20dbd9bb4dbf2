"""Someone who has never seen the file builds a dungeon, by mouse, by touch and by keys."""

import tomllib

import pytest
from browser.people import fill, go, heading, press
from playwright.sync_api import expect
from web_table import server


class Editor:
    def __init__(self, page):
        self.page = page
        go(page, "Prepare")
        page.get_by_role("link", name="Dungeons").click()
        press(page, "Start drawing")
        heading(page, "The whole dungeon")

    def room(self, number):
        return self.page.locator(f"#room-{number}")

    def middle(self, number):
        box = self.room(number).locator(".shape").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def beside(self, number, across, down):
        """So many squares from the middle of a room, as the map is first shown."""
        x, y = self.middle(number)
        return x + 24 * across, y + 24 * down

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def expect_box(self, number, box):
        expect(self.room(number)).to_have_attribute("data-box", str(box))

    def settled(self):
        self.page.evaluate("queue")

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.settled()

    def set(self, label, text):
        fill(self.page, label, text)
        self.page.keyboard.press("Tab")
        self.settled()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).first.select_option(option)
        self.settled()

    def file(self):
        self.settled()
        url = self.page.url.replace("/build?", "/download?")
        return tomllib.loads(self.page.request.get(url).text())


@pytest.fixture
def link(tmp_path):
    with server(tmp_path, "--demo") as link:
        yield link


def test_ten_rooms_on_two_levels_are_built_with_a_mouse_and_printed(link, open_page):
    editor = Editor(gm := open_page(link))
    for first, places in (
        (1, [(-8, 0), (8, 0), (-8, 6), (0, 6)]),
        (6, [(-8, 0), (8, 0), (0, 6), (8, 6)]),
    ):
        if first > 1:
            editor.click("Add a level")
            editor.choose("A new passage to", "5")
            editor.click("Join them")
            gm.get_by_role("link", name="Level 2", exact=True).click()
            editor.settled()
        for number, place in enumerate(places, first + 1):
            gm.mouse.click(*editor.beside(first, *place))
            heading(gm, f"Room {number}")
            editor.set("Name", f"Cell {number}")
            editor.drag(editor.middle(first), editor.middle(number))
            heading(gm, "A passage")
    editor.choose("Door", "portcullis")
    gm.get_by_label("Locked").check()
    editor.set("The key that opens it", "iron key")

    gm.mouse.click(*editor.middle(10))
    gm.get_by_label("Important").check()
    editor.click("Add a resident")
    editor.choose("Kind", "Orc")
    expect(gm.locator("#room-odds")).to_contain_text("The party wins")
    editor.click("Add treasure")
    editor.set("What it is", "iron key")
    expect(gm.locator("#findings")).to_contain_text("iron key")
    for _ in range(20):
        if (mend := gm.locator("#findings button")).count():
            mend.first.click()
            editor.settled()
    expect(gm.locator("#findings")).to_contain_text("nothing to mend")

    made = editor.file()
    assert [room.get("level", 1) for room in made["rooms"]] == [1] * 5 + [2] * 5
    assert {
        "from": "6",
        "to": "10",
        "door": "portcullis",
        "locked": True,
        "key": "iron key",
    } in made["passages"]
    with gm.expect_popup() as printed:
        gm.get_by_role("link", name="Print", exact=True).click()
    expect(printed.value.locator("body")).to_contain_text("Cell 10")


def test_a_room_is_moved_resized_and_put_back_by_undo(link, open_page):
    editor = Editor(gm := open_page(link))
    editor.drag(editor.middle(1), editor.beside(1, 3, -1))
    editor.expect_box(1, [5, 1, 4, 3])
    gm.mouse.click(*editor.middle(1))
    heading(gm, "Room 1")
    editor.drag(editor.beside(1, 2, 1.5), editor.beside(1, 4, 2.5))
    editor.expect_box(1, [5, 1, 6, 4])
    x, y = editor.middle(1)
    editor.drag(editor.beside(1, -9, 0), editor.beside(1, -7, 0))
    assert editor.middle(1) == pytest.approx((x + 48, y))
    gm.keyboard.press("u")
    editor.expect_box(1, [5, 1, 4, 3])


def test_it_all_works_from_the_keyboard(link, open_page):
    editor, keys = Editor(gm := open_page(link)), lambda *names: list(map(gm.keyboard.press, names))
    gm.locator("#canvas").focus()
    keys("Tab", "Enter")
    heading(gm, "Room 1")
    keys("ArrowDown", "ArrowDown", "Shift+ArrowRight")
    editor.expect_box(1, [2, 4, 5, 3])
    keys("n")
    heading(gm, "Room 2")
    assert editor.file()["passages"][1] == {"from": "1", "to": "2"}
    width = editor.room(2).locator(".shape").bounding_box()["width"]
    keys("+")
    assert editor.room(2).locator(".shape").bounding_box()["width"] > width
    keys("Tab", "Delete")
    expect(editor.room(2)).to_have_count(0)
    assert len(editor.file()["passages"]) == 1


def test_fingers_tap_drag_and_pinch(link, open_page):
    editor = Editor(gm := open_page(link, phone=True))
    gm.locator("#canvas").scroll_into_view_if_needed()
    screen = gm.context.new_cdp_session(gm)

    def touch(*moments):
        for kind, points in zip(
            ("touchStart", "touchMove", "touchEnd"), (*moments, []), strict=True
        ):
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        editor.settled()

    gm.touchscreen.tap(*editor.beside(1, 0, 6))
    expect(editor.room(2)).to_be_visible()
    touch([editor.middle(1)], [editor.middle(2)])
    assert editor.file()["passages"][1] == {"from": "1", "to": "2"}
    width = editor.room(1).locator(".shape").bounding_box()["width"]
    touch(
        [editor.beside(1, -2, -3), editor.beside(1, 2, -3)],
        [editor.beside(1, -4, -3), editor.beside(1, 4, -3)],
    )
    assert editor.room(1).locator(".shape").bounding_box()["width"] == pytest.approx(2 * width, 0.1)
    assert len(editor.file()["rooms"]) == 2
