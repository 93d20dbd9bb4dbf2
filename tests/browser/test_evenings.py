"""An evening of each game, with a GM and two phones. Every die that matters is typed in."""

import re
import subprocess
import sys
from urllib.parse import urlsplit

from browser.people import (
    button,
    expect_caught_up,
    expect_out_of_touch,
    fill,
    go,
    heading,
    hit_points,
    journal,
    loot,
    make_character,
    panel,
    press,
    seat_card,
    seat_everyone,
    start_campaign,
    start_fight,
    unfold,
)
from playwright.sync_api import expect
from web_table import server

MARKUP = "<img src=x onerror=alert(1)>'&"


def command_line(file, *arguments):
    command = [sys.executable, "-m", "rushlight", *arguments, "--campaign", str(file)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def declare_at_once(first, second):
    """Both forms are held back until both are sent, so neither phone has heard of the other."""
    held = []

    def hold(route):
        held.append(route)
        for each in held if len(held) == 2 else ():
            each.continue_()

    for phone in (first, second):
        phone.route("**/do/fight-declare", hold)
    with (
        first.expect_response("**/do/fight-declare") as one,
        second.expect_response("**/do/fight-declare") as other,
    ):
        press(first, "Fight")
        press(second, "Fight")
    assert (one.value.status, other.value.status) == (200, 200)


def test_an_evening_of_old_school(tmp_path, open_page):
    with server(tmp_path) as link:
        gm = open_page(link)
        start_campaign(gm, "The Keep", "Old School")
        (file,) = tmp_path.rglob("Rushlight/*.rushlight")
        for name in ("Aino", "Bram"):
            make_character(gm, name, {"Hit points": 5, "Power": 5}, {"Pick 1": "weapon"})
        aino, bram = (open_page(seat, phone=True) for seat in seat_everyone(gm, "Aino", "Bram"))

        go(gm, "Town")
        fill(gm, "Name", MARKUP)
        press(gm, "Found it")
        expect(gm.get_by_role("link", name=MARKUP)).to_be_visible()
        expect(journal(aino)).to_contain_text(MARKUP)
        assert [page.locator("img[src=x]").count() for page in (gm, aino)] == [0, 0]

        fill(gm, "Coins found", "24g")
        button(gm, "Hand it out").dblclick()
        expect(loot(bram)).to_contain_text(re.compile("^12g of it"))

        # Aino is still typing when Bram declares, and when the command line writes a note.
        start_fight(gm, "orc hp=4 power=8 armour=0")
        unfold(aino, "Do something else")
        fill(aino, "What", "tips the bra")
        press(bram, "Fight")
        command_line(file, "note", "A horn sounds.")
        for page in (gm, aino, bram):
            expect(journal(page)).to_contain_text("A horn sounds.")
        expect(aino.get_by_role("textbox", name="What", exact=True)).to_have_value("tips the bra")
        expect(aino.get_by_role("textbox", name="What", exact=True)).to_be_focused()
        press(aino, "Fight")
        expect(gm.get_by_text("Declared: Aino and Bram")).to_be_visible()

        press(gm, "Roll real dice")
        fill(aino, "Your real die", 1)
        press(aino, "Roll")
        expect(gm.get_by_label("Aino ·")).to_have_count(0)
        expect(button(aino, "Roll")).to_have_count(0)
        fill(bram, "Your real die", 2)

    expect_out_of_touch(gm, aino, bram)
    command_line(file, "note", "The lamp gutters.")

    with server(tmp_path, file, port=urlsplit(link).port):
        expect_caught_up("The lamp gutters.", gm, aino, bram)
        press(bram, "Roll")
        expect(gm.get_by_label("Bram ·")).to_have_count(0)
        fill(gm, "Orc", 6)
        press(gm, "Take the dice")

        heading(bram, "The party takes 3 damage")
        fill(bram, "Aino", 1)
        fill(bram, "Bram", 2)
        press(bram, "Propose this split")
        press(gm, "Confirm")
        # The unarmoured take 1 more than their share.
        for key, round_name, hp in ((None, "Round 2", 2), ("u", "Round 1", 5), ("r", "Round 2", 2)):
            if key:
                gm.keyboard.press(key)
            expect(gm.locator("#now")).to_contain_text(round_name)
            expect(hit_points(aino, "Bram")).to_have_text(str(hp))
        expect(hit_points(bram, "Aino")).to_have_text("3")

        declare_at_once(aino, bram)
        expect(gm.get_by_text("Declared: Aino and Bram")).to_be_visible()

        press(gm, "Roll real dice")
        for name, face in (("Aino", 5), ("Bram", 5), ("Orc", 1)):
            fill(gm, name, face)
        press(gm, "Take the dice")
        heading(gm, "The party wins")
        heading(aino, "No fight just now")

        gm.get_by_role("link", name="Loot, rest and spend").click()
        fill(gm, "Coins spent", "5g")
        press(gm, "Spend")
        expect(loot(aino)).to_contain_text(re.compile("^7g of it"))

        go(gm, "Seats")
        unfold(seat_card(gm, "Bram"), "Change or revoke")
        press(seat_card(gm, "Bram"), "Revoke")
        expect(bram.get_by_text("This link is not for a seat")).to_be_visible()
        expect(bram.locator("body")).not_to_contain_text("Bram")
        panel(aino, "Sheet")
        heading(aino, "Aino")


def test_an_evening_of_marpg(tmp_path, open_page):
    with server(tmp_path) as link:
        gm = open_page(link)
        start_campaign(gm, "The Chase", "MARPG")
        (file,) = tmp_path.rglob("Rushlight/*.rushlight")
        for name, score in (("Aino", 8), (MARKUP, 7)):
            numbers = {"Body": score, "Mind": score, "Soul": score}
            make_character(gm, name, numbers, {"Weapon": "knife"})
        aino, other = (open_page(seat, phone=True) for seat in seat_everyone(gm, "Aino", MARKUP))

        start_fight(gm, "name=Guard, body=5, weapon=knife")
        heading(gm, "Aino's turn")
        fill(aino, "Your real dice or their total", "9 10")
        button(aino, "Attack").dblclick()
        heading(gm, f"{MARKUP}'s turn")
        unfold(other, "Do something else, or flee")
        fill(other, "What", "Bars the door.")
        press(other, "Do that")
        heading(gm, "Guard's turn")
        assert [page.locator("img[src=x]").count() for page in (gm, aino, other)] == [0, 0, 0]

        gm.get_by_role("combobox", name="Guard attacks").select_option("Aino")
        press(gm, "Roll real dice")
        fill(gm, "Guard", "1 2")
        press(gm, "Take the dice")
        heading(aino, "Guard hits Aino")
        expect(other.get_by_role("button", name="Take it")).to_have_count(0)
        unhurt = hit_points(other, "Aino").inner_text()

    expect_out_of_touch(gm, aino, other)
    command_line(file, "note", "The lamp gutters.")

    with server(tmp_path, file, port=urlsplit(link).port):
        expect_caught_up("The lamp gutters.", gm, aino, other)
        aino.get_by_role("button", name="Take it").click()
        heading(gm, "Round 2")
        expect(hit_points(other, "Aino")).not_to_have_text(unhurt)
        hurt = hit_points(other, "Aino").inner_text()

        press(gm, "Undo")
        heading(aino, "Guard hits Aino")
        expect(hit_points(other, "Aino")).to_have_text(unhurt)
        press(gm, "Redo")
        expect(hit_points(other, "Aino")).to_have_text(hurt)
        heading(gm, "Round 2")

        unfold(gm, "End the fight")
        press(gm, "The foes surrender")
        heading(other, "No fight just now")
        gm.get_by_role("link", name="Make camp").click()
        press(gm, "Rest 8 hours")
        expect(journal(aino)).to_contain_text("8 hours")
