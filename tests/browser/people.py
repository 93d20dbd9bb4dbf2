"""What people do at the table, by the words that they see."""

import re

from playwright.sync_api import expect


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def press(scope, name):
    button(scope, name).click()


def fill(scope, label, text):
    """A field's label begins with `label`."""
    named = re.compile(rf"^{re.escape(label)}( ·|,|\s*$)")
    scope.get_by_label(named).filter(visible=True).fill(str(text))


def unfold(scope, summary):
    scope.locator("summary").get_by_text(summary, exact=True).click()


def go(gm, screen):
    gm.get_by_role("navigation", name="Screens").get_by_role("link", name=screen).click()
    expect(gm.locator("[aria-current=page]").first).to_have_text(screen)
    gm.wait_for_load_state()


def heading(page, words):
    expect(page.get_by_role("heading", name=words).first).to_be_visible()


def journal(page):
    return page.get_by_role("log").last


def hit_points(phone, name):
    return phone.locator("#party li", has_text=name).locator(".figure b")


def gold(phone):
    return phone.get_by_role("row", name="adventure").get_by_role("cell").nth(1)


def start_campaign(gm, name, game):
    fill(gm, "Name", name)
    gm.get_by_role("radio", name=game).check()
    press(gm, "Start")
    heading(gm, "Nobody has joined yet")


def make_character(gm, name, numbers, choices=()):
    go(gm, "Party")
    gm.get_by_role("link", name="New character").click()
    heading(gm, "A new character")
    for label, value in {"Name": name, **numbers}.items():
        fill(gm, label, value)
    for label, value in dict(choices).items():
        gm.get_by_role("combobox", name=label, exact=True).select_option(value)
    with gm.expect_navigation():
        press(gm, "Join the party")
    heading(gm, name)


def seat_card(gm, name):
    return gm.locator("section", has=gm.get_by_role("heading", name=name, exact=True))


def seat_everyone(gm, *names):
    """Gives each seat's link."""
    go(gm, "Seats")
    press(gm, "Seat everyone")
    return [seat_card(gm, name).get_by_role("link").inner_text() for name in names]


def start_fight(gm, foes):
    go(gm, "Fight")
    fill(gm, "Foes", foes)
    press(gm, "Start the fight")
    heading(gm, "Round 1")
