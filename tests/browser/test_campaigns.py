"""Whole campaigns, with the table restarted between evenings: alone, and with a GM and phones."""

import re

from browser.people import (
    answer,
    fill,
    go,
    heading,
    journal,
    move,
    panel,
    press,
    seat_everyone,
    settled,
    unfold,
)
from browser.test_small_screens import faults_of
from campaign_play import Table
from playwright.sync_api import expect
from web_table import server

from rushlight.campaign.book import Book
from rushlight.delve import moves, party_view
from rushlight.delve.bots import Cautious

MOST_MOVES = 400


def click(page, key):
    """Waits for the page that shows what came of it."""
    was = page.locator("#moves form").get_attribute("id")
    page.locator(f"#moves button[value='{key}']").click()
    expect(page.locator(f"[id='{was}']")).to_have_count(0)
    page.wait_for_load_state()


def play_to_the_end(page, book, seed):
    """The cautious bot chooses. To be quick, only the first move of each kind is a click."""
    bot, clicked = Cautious(seed), set()
    for _ in range(MOST_MOVES):
        seen = party_view.outlook(campaign := book.campaign)
        if seen.phase == "lost":
            page.reload()
            move(page, "Go on with")
            continue
        if seen.phase != "home":
            chosen = bot.choose(seen, party_view.delvers(campaign))
        elif seen.task.outcome:
            return seen.task.outcome
        else:
            raids = next(site.raids for site in campaign.sites if site.name == seen.dungeon)
            wanted = ("sell", "rest", "refuse" if raids >= 2 else "set out")
            chosen, bot = next(m for k in wanted for m in seen.moves if m.kind == k), Cautious(seed)
        if chosen.kind in clicked:
            with book.act() as act:
                moves.make(act, chosen.key)
        else:
            page.reload()
            click(page, chosen.key)
            clicked.add(chosen.kind)
    raise AssertionError("the adventure does not end")


def test_alone_through_three_adventures(open_page, tmp_path):
    Book.create(path := tmp_path / "keep.rushlight", Table().campaign).close()
    played = []
    for evening in range(3):
        with server(tmp_path, path) as link:
            page = open_page(link, phone=True)
            go(page, "Delve")
            if played:
                expect(page.locator("#epilogue")).to_be_visible()
                assert faults_of(page) == []
                click(page, "lead 1")
            else:
                move(page, "Play alone")
            expect(page.locator("#task")).to_contain_text("Time left")
            played.append(page.locator("#scene .aside").first.inner_text())
            expect(page.locator("#moves")).to_contain_text("Set out")
            with Book.open(path) as book:
                outcome = play_to_the_end(page, book, evening)
            expect(page.locator("#epilogue")).to_contain_text(f"is {outcome}")
            page.close()
    assert len(set(played)) == 3


def write_a_page(gm, kind, name, text, secret=""):
    go(gm, "World")
    form = gm.locator("#new-page")
    form.get_by_label("Kind").select_option(kind)
    fill(form, "Name", name)
    form.locator("[name=text]").fill(text)
    form.locator("[name=hidden]").fill(secret)
    with gm.expect_navigation():
        press(form, "Write it")
    heading(gm, name)


def test_three_evenings_with_a_gm_and_phones(open_page, tmp_path):
    table = Table().add("Aino", 4, 4, "contact:Ulla").add("Bo")
    table.take("town-found", name="Ford")
    Book.create(path := tmp_path / "keep.rushlight", table.campaign).close()

    with server(tmp_path, path) as link:
        gm = open_page(link)
        seats = [re.sub(r"^.*(?=/seat/)", "", each) for each in seat_everyone(gm, "Aino", "Bo")]
        phone = open_page(link.partition("/?")[0] + seats[0], phone=True)
        write_a_page(gm, "place", "Mill", "Ulla grinds *flour* here.", "And bones.")
        expect(gm.locator("#page-text").get_by_role("link", name="Ulla")).to_be_visible()
        go(gm, "World")
        unfold(gm, "Lay or change a road")
        for label, value in {"To": "Mill", "Days": 2}.items():
            fill(gm, label, value)
        press(gm, "Lay it")
        settled(gm)
        fill(gm, "When", "1d")
        fill(gm, "What happens", "The river rises.")
        press(gm, "Add the event")
        expect(gm.locator("#calendar")).to_contain_text("The river rises.")
        press(gm, "Travel, 2 days")
        expect(journal(phone)).to_contain_text("The party halts on the road")
        phone.close()
        gm.close()

    def next_evening(link):
        gm = open_page(link)
        go(gm, "Journal")
        press(gm, "Begin a new evening")
        settled(gm)
        phone = open_page(link.partition("/?")[0] + seats[0], phone=True)
        panel(phone, "Journal")
        return gm, phone

    with server(tmp_path, path) as link:
        gm, phone = next_evening(link)
        expect(phone.locator("#last-time")).to_contain_text("The river rises.")
        go(gm, "World")
        press(gm, "On to Mill")
        expect(phone.locator("#world")).to_contain_text("Ulla grinds flour here.")
        expect(phone.locator("body")).not_to_contain_text("And bones.")
        gm.locator("#pages").get_by_role("link", name="Mill").click()
        press(gm, "Reveal the secret")
        expect(phone.locator("#world")).to_contain_text("And bones.")
        phone.get_by_role("button", name="Work").click()
        answer(gm, "Ulla is asked for work", "y")
        expect(journal(phone)).to_contain_text("A lead:")
        assert faults_of(phone) == []
        phone.close()
        gm.close()

    with server(tmp_path, path) as link:
        gm, phone = next_evening(link)
        expect(phone.locator("#last-time")).to_contain_text("The truth comes out about Mill.")
        go(gm, "Delve")
        move(gm, "Run it as the GM")
        expect(phone.locator("#task")).to_contain_text("For Ulla.")
        go(gm, "Town")
        for _ in range(4):  # three stages, and then the deadline
            was = gm.locator("#clock h2").inner_text()
            fill(gm, "For how long", "30d")
            press(gm, "Wait")
            expect(gm.locator("#clock h2")).not_to_have_text(was)
            settled(gm)
        expect(phone.locator("#epilogue")).to_contain_text("The time has run out.")
        go(gm, "Journal")
        expect(gm.locator("#evening-3")).to_contain_text("is lost.")
