"""A phone on bad Wi-Fi, in a pocket, or with too many tabs."""

import itertools
import re

import pytest
from browser.devices import pages_of
from browser.people import (
    answer,
    expect_caught_up,
    expect_out_of_touch,
    go,
    journal,
    knock,
    note,
    open_the_door,
    panel,
    press,
    settled,
    start_campaign,
    take_a_ready_made,
)
from playwright.sync_api import expect
from web_table import server

COUNTS = itertools.count()
DOUBLE_TAP, SILENCE = 400, 10_000  # milliseconds, as in forms.js and table.js
# Chromium without a window hides no page by itself.
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def seat(browser, tmp_path_factory):
    """The GM's page and a seat's link. The tests share them, and each rolls a die of its own."""
    with server(tmp_path_factory.mktemp("table")) as link, pages_of(browser) as open_page:
        start_campaign(gm := open_page(link), "The Keep", "Old School")
        knock(phone := open_page(open_the_door(gm), phone=True), "Ann")
        answer(gm, "Ann wants to join", "y")
        take_a_ready_made(phone)
        phone.close()
        go(gm, "Party")
        yield gm, phone.url


@pytest.fixture
def gm(seat):
    return seat[0]


@pytest.fixture
def phone(seat, open_page):
    panel(page := open_page(seat[1], phone=True), "Dice")
    return page


def expect_rolls(gm, die, count):
    """A note is written first, so that no roll can still be on its way to the page."""
    note(gm, f"Count {next(COUNTS)}.")
    expect(journal(gm).get_by_text(re.compile(rf"{die}\b"))).to_have_count(count)


@pytest.mark.parametrize(
    ("die", "lose", "done"),
    [
        pytest.param("d4", lambda route: route.abort(), 0, id="the request"),
        pytest.param("d6", lambda route: route.fetch() and route.abort(), 1, id="the answer"),
        pytest.param("d8", lambda route: route.fetch(), 1, id="the answer, with no error"),
    ],
)
def test_a_press_is_done_once_whatever_is_lost(gm, phone, die, lose, done):
    lost = []
    phone.clock.install()
    phone.route("**/do/check-roll", lambda route: lost.append(lose(route)), times=1)
    press(phone, die)
    while not lost:
        phone.evaluate("0")
    if lost[0]:
        phone.clock.fast_forward(SILENCE)
    expect(phone.get_by_role("alert")).to_contain_text("did not answer")
    expect_rolls(gm, die, done)
    for count, said in ((1, "done already" if done else die), (2, die)):
        phone.clock.fast_forward(DOUBLE_TAP)
        with phone.expect_response("**/do/check-roll") as answered:
            press(phone, die)
        assert said in answered.value.text()
        settled(phone)
        expect_rolls(gm, die, count)


@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(status=502)],
    ids=["lost", "502"],
)
def test_a_failed_refresh_is_tried_again(seat, gm, phone, fail):
    phone.route(seat[1], fail)
    note(gm, words := f"Word {next(COUNTS)}.")
    expect_out_of_touch(phone)
    expect(journal(phone)).not_to_contain_text(words)
    phone.unroute(seat[1])
    expect_caught_up(words, phone)


def test_a_refresh_that_is_never_answered_does_not_lock_the_form(seat, phone):
    phone.clock.install()
    phone.route(seat[1], lambda route: None, times=1)
    phone.get_by_role("textbox", name="Any roll").fill("nonsense")  # so the table stays as it is
    with phone.expect_request(seat[1]):
        press(phone, "Roll it")
    phone.clock.fast_forward(SILENCE)
    settled(phone)


def test_a_press_straight_after_an_edit_is_no_double_tap(gm, phone):
    phone.evaluate("performance.now = () => 1")  # every press is at the same instant
    for die in ("d7", "d9"):
        phone.get_by_role("textbox", name="Any roll").fill(die)
        press(phone, "Roll it")
        expect_rolls(gm, die, 1)
        settled(phone)


def test_a_hidden_page_catches_up(gm, phone):
    phone.evaluate(SET_HIDDEN, True)
    note(gm, "In a pocket.")
    expect(journal(phone)).not_to_contain_text("In a pocket.")
    phone.evaluate(SET_HIDDEN, False)
    expect_caught_up("In a pocket.", phone)


def test_a_frozen_page_catches_up(gm, phone):
    """The debugger stops every script and timer, as a sleep does."""
    session = phone.context.new_cdp_session(phone)
    session.send("Debugger.enable")
    session.send("Debugger.pause")
    for words in ("Asleep.", "Still asleep."):
        note(gm, words)
    shown = session.send("Runtime.evaluate", {"expression": "document.body.textContent"})
    assert "sleep." not in shown["result"]["value"]
    session.send("Debugger.disable")
    expect_caught_up("Still asleep.", phone)


def test_eight_pages_in_one_browser_all_follow_and_can_all_send(seat, gm, phone, open_page):
    pages = [phone, *(open_page(f"{seat[1]}#dice", beside=phone) for _ in range(7))]
    note(gm, "A crowd.")
    expect_caught_up("A crowd.", *pages)
    for page in pages:
        press(page, "d12")
    for page in (gm, *pages):
        expect(journal(page).get_by_text("d12")).to_have_count(8)


def test_odds_that_were_lost_on_the_way_are_fetched_again(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        gm = open_page(link.replace("/?", "/party?"))
        gm.route("**/fight/odds*", lambda route: route.abort(), times=1)
        with gm.expect_event("requestfailed", lambda request: "/fight/odds" in request.url):
            go(gm, "Fight")
        expect(gm.locator("[data-load*='/fight/odds']")).to_contain_text("%")
