"""One player's evening, from the door to a round of a fight, on each kind of phone."""

from pathlib import Path

import pytest
from browser.devices import ChromiumPhone, webkit_phone
from browser.people import (
    answer,
    fill,
    go,
    heading,
    journal,
    open_the_door,
    press,
    start_campaign,
    start_fight,
)
from playwright.sync_api import expect
from web_table import server

BEFORE_THE_FLOOR = Path(__file__).with_name("before_the_floor.js").read_text()
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def saying(tag, words):
    return f'//{tag}[contains(normalize-space(), "{words}")]'


def field(label):
    return f'//label[span[starts-with(., "{label}")]]/input'


def play_an_evening(gm, phone):
    def tap(words, tag="button"):
        phone.tap(saying(tag, words))

    def see(tag, words):
        assert words in phone.read(saying(tag, words))
        assert phone.evaluate(OVERHANG) == 0

    expect_in_journal = expect(journal(gm)).to_contain_text
    phone.type(field("Your own name"), "Ann")
    tap("Ask to join")
    see("h1", "The GM has been asked")
    answer(gm, "Ann wants to join", "y")
    tap("Build your own", "a")
    see("h2", "10 points")
    phone.type(field("Name"), "Aino")
    phone.type(field("Power"), "4")
    see("h2", "1 of 10 points left")
    phone.type(field("Hit points"), "6")
    see("h2", "All 10 points spent")
    tap("Join the party")
    see("h2", "Aino has a starting pick")
    tap("Sword")

    go(gm, "Town")
    expect_in_journal("sword")
    for label, text in (("Name", "Ashby"), ("Silver to a gold", 10), ("Copper to a silver", 10)):
        fill(gm, label, text)
    press(gm, "Found it")
    expect_in_journal("Ashby")
    fill(gm, "Coins found", "90g")
    press(gm, "Hand it out")

    tap("Gear", "nav/a")
    see("p", "90g of it is loot")
    phone.tap('//button[starts-with(@aria-label, "Buy rope")]')
    see("summary/b[. = 'rope']", "rope")
    expect_in_journal("Aino buys")
    phone.type(field("Coins"), "60g")
    phone.type(field("On what"), "a feast")
    tap("Spend")
    expect_in_journal("a feast")

    tap("Play", "nav/a")
    see("caption", "The chance to beat someone just like you")
    tap("Ask to hold it for a perk")
    see("p", "Waiting for the GM")
    answer(gm, "Ann asks", "x")
    see("p", "The GM says no")
    tap("All right")
    see("main[not(.//p[contains(., 'The GM says no')])]//h2", "Aino has a point to place")
    tap("+1 power")
    expect_in_journal("power 5")
    tap("Sheet", "nav/a")
    see("div[dt='Power']/dd", "5")

    tap("Ask to rest or wait", "summary")
    phone.type(field("For how long"), "3h")
    tap("Wait")
    answer(gm, "Ann asks", "y")
    see("header", "11:00")

    start_fight(gm, "orc hp=4 power=8 armour=0")
    tap("Play", "nav/a")
    see("h1", "Round 1")
    tap("Fight")
    expect(gm.get_by_text("Declared: Aino")).to_be_visible()
    press(gm, "Roll real dice")
    phone.type(field("Your real die"), "5")
    tap("Roll")
    expect(gm.get_by_label("Aino ·")).to_have_count(0)
    fill(gm, "Orc", 1)
    press(gm, "Take the dice")
    heading(gm, "The party wins")
    see("h1", "No fight just now")
    tap("Journal", "nav/a")
    see("li", "party wins")


@pytest.fixture
def gm_and_door(tmp_path, open_page):
    with server(tmp_path) as link:
        start_campaign(gm := open_page(link), "The Keep", "Old School")
        yield gm, open_the_door(gm)


def test_an_evening_in_chromium(gm_and_door, open_page):
    gm, door = gm_and_door
    play_an_evening(gm, ChromiumPhone(open_page(door, phone=True)))


def test_an_evening_with_only_what_the_oldest_phones_have(gm_and_door, open_page):
    gm, door = gm_and_door
    page = open_page(door, phone=True, script=BEFORE_THE_FLOOR)
    assert page.evaluate("[[].at, document.forms[0].requestSubmit]") == [None, None]
    play_an_evening(gm, ChromiumPhone(page))


def test_an_evening_in_webkit(gm_and_door, tmp_path):
    gm, door = gm_and_door
    with webkit_phone(door, tmp_path) as phone:
        play_an_evening(gm, phone)
