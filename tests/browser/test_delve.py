"""A short raid on the starter adventure: alone on a phone, and as a GM with a player watching."""

import re

from browser.devices import WIDTH
from browser.people import move, set_out, win_the_fight
from playwright.sync_api import expect
from web_table import server


def begin(page, how, first_room):
    win_the_fight(page)
    set_out(page, how)
    expect(page.locator("h1")).to_have_text(first_room)


def expect_a_map(page):
    expect(page.get_by_role("img", name="map")).not_to_have_js_property("naturalWidth", 0)


def test_alone_on_a_phone(open_page, tmp_path):
    with server(tmp_path, "--demo") as link:
        page = open_page(link, phone=True)
        begin(page, "Play alone", "Porch")
        expect_a_map(page)
        expect(page.locator("body")).not_to_contain_text("Both sides watch the nave")
        move(page, "Listen")
        expect(page.locator("#story")).to_contain_text("listens")
        expect(page.locator("h1")).to_be_in_viewport()
        move(page, re.compile("Sneak.*east"))
        expect(page.locator("h1")).to_have_text("Nave")
        expect(page.locator("#story")).to_contain_text("Goblin")
        assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("h1")).to_have_text("Porch")
        for words in (re.compile("Walk.*way out"), "Go home"):
            move(page, words)
        expect(page.locator("h1")).to_have_text("Ferrygate")


def test_as_the_gm_with_a_phone_watching(open_page, tmp_path):
    with server(tmp_path, "--demo") as link:
        gm = open_page(link)
        begin(gm, "Run it as the GM", "1. Porch")
        seats = open_page(link.replace("/?", "/seats?"))
        seats.get_by_role("button", name="Seat Aino").click()
        seat = seats.locator("a[href*='/seat/']").first.evaluate("link => link.href")
        phone = open_page(seat, phone=True)
        expect(phone.locator("h1")).to_have_text("Porch")
        expect_a_map(phone)

        move(gm, re.compile("Walk.*east"))
        expect(gm.locator("#residents")).to_contain_text("Party wins")
        expect(gm.locator("#scene")).to_contain_text("would far rather talk")
        expect(phone.locator("#state")).to_contain_text("Goblin ×2")
        expect(phone.locator("body")).not_to_contain_text("would far rather talk")

        move(gm, "Attack")
        expect(phone.locator("h1")).to_contain_text("Round 1")
        win_the_fight(gm)
        move(gm, "Carry on")
        expect(gm.locator("h1")).to_have_text("2. Nave")
        expect(phone.locator("h1")).to_have_text("Nave")
