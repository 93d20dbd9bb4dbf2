"""What people do at the table, by the words that they see."""

import re

from playwright.sync_api import expect

BANNER = "getComputedStyle(document.body, '::before').content"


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


def panel(phone, name):
    phone.get_by_role("navigation", name="Panels").get_by_role("link", name=name).click()
    expect(phone.locator(f"#panel-{name.lower()}")).to_be_visible()


def journal(page):
    """A phone keeps it current behind whichever panel is shown."""
    return page.get_by_role("log", include_hidden=True).last


def settled(page):
    """No form is on its way to the table."""
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def note(gm, words):
    gm.get_by_role("textbox", name="Note", exact=True).fill(words)
    press(gm.get_by_role("complementary"), "Add")
    expect(journal(gm)).to_contain_text(words)
    settled(gm)


def expect_out_of_touch(*pages):
    for page in pages:
        page.wait_for_function(f"() => {BANNER}.includes('Out of touch')")


def expect_caught_up(words, *pages):
    for page in pages:
        expect(journal(page)).to_contain_text(words)
        page.wait_for_function(f"() => {BANNER} == 'none'")


def hit_points(phone, name):
    return phone.locator("#party li", has_text=name).locator(".figure b")


def loot(phone):
    return phone.locator("#panel-gear p", has_text="of it is loot")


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


def open_the_door(gm):
    """Gives the link that the code holds."""
    go(gm, "Seats")
    press(gm, "Open the door")
    return gm.locator("#door").get_by_role("link").inner_text()


def knock(phone, name):
    fill(phone, "Your own name", name)
    with phone.expect_navigation():
        press(phone, "Ask to join")
    heading(phone, "The GM has been asked")


def answer(gm, words, key):
    """With one key, once the inbox shows `words`."""
    expect(gm.locator("#inbox")).to_contain_text(words)
    gm.keyboard.press(key)
    expect(gm.locator("#inbox")).not_to_contain_text(words)
    settled(gm)


def take_a_ready_made(phone):
    phone.get_by_role("button", name="A ready-made").first.click()
    expect(phone.locator("#newcomer")).to_have_count(0)


def start_fight(gm, foes):
    go(gm, "Fight")
    fill(gm, "Foes", foes)
    press(gm, "Start the fight")
    heading(gm, "Round 1")


def move(page, words):
    """Waits for the page that the move leads to."""
    with page.expect_navigation():
        page.locator("main").get_by_role("button", name=words).first.click()


def win_the_fight(gm):
    """By ruling, so that no dice decide the test."""
    form = gm.locator("form[action='/do/fight-end']")
    gm.locator("details", has=form).locator("summary").first.click()
    form.locator("[name=result]").select_option("party")
    form.get_by_role("button").first.click()
    expect(gm.locator("#aftermath")).to_be_visible()


def set_out(page, how):
    """From the end of the demo's first fight."""
    page.get_by_role("link", name="On to").click()
    for words in (how, "Set out", "Walk"):
        move(page, words)
