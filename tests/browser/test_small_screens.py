"""Every screen fits a phone, names its controls, and has no serious fault that axe-core knows."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from browser.devices import WIDTH
from browser.people import (
    answer,
    fill,
    go,
    heading,
    knock,
    loot,
    open_the_door,
    panel,
    press,
    seat_card,
    set_out,
    win_the_fight,
)
from playwright.sync_api import expect
from web_table import server

SCREENS = ["/start", "/fight", "/delve", "/party", "/party/new", "/town", "/journal", "/prepare"]
SCREENS += ["/world", "/delve/choose"]
SCREENS += [f"/prepare/{tab}" for tab in ("dungeons", "lab", "library", "switches", "rules")]
OLD_SCHOOL_SCREENS = ["/town/market", "/town/checks", "/prepare/dungeons/edit?name=Pit"]
CONTROLS = {"button", "link", "textbox", "searchbox", "spinbutton", "combobox", "checkbox", "radio"}
# The theme changes only colours, so the second one is put only to the rules about colour.
AXE = """async () => {
    const faults = [];
    const colours = {runOnly: ["color-contrast", "link-in-text-block"]};
    for (const [theme, only] of [["dark", {}], ["light", colours]]) {
        document.documentElement.dataset.theme = theme;
        const {violations} = await axe.run({resultTypes: ["violations"], preload: false, ...only});
        for (const {id, impact, nodes} of violations)
            if (["serious", "critical"].includes(impact))
                faults.push(`${theme} ${id}: ${nodes.map((node) => node.target).join(", ")}`);
    }
    return faults;
}"""


def found_by_axe(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(AXE)


def faults_of(page):
    """With every fold open. The names are those that Chromium gives a screen reader."""
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = [node for node in tree if node.get("role", {}).get("value") in CONTROLS]
    assert controls or page.locator("h1.message").count()
    faults = [f"a nameless {c['role']['value']}" for c in controls if not c["name"].get("value")]
    if (width := page.evaluate("document.documentElement.scrollWidth")) > WIDTH:
        faults.append(f"{width} px wide")
    return [f"{page.url}: {fault}" for fault in (*faults, *found_by_axe(page))]


@pytest.mark.parametrize(("game", "own"), [("Old School", OLD_SCHOOL_SCREENS), ("MARPG", [])])
def test_every_screen_fits_a_phone_and_can_be_used_by_anyone(tmp_path, open_page, game, own):
    faults = []

    def look_at(*pages):
        for page in pages:
            faults.extend(faults_of(page))

    with server(tmp_path) as link:
        gm, home = open_page(link, phone=True), link.partition("/?")[0]

        def visit(*paths):
            for path in paths:
                assert gm.goto(home + path).ok, path
                look_at(gm)

        press(gm, f"{game} demo")
        heading(gm, "Round 1")
        go(gm, "Party")
        first = gm.get_by_role("main").get_by_role("heading").get_by_role("link").first
        name = first.inner_text()
        visit(first.get_attribute("href"), *SCREENS, *own)

        visit("/prepare/dungeons")
        press(gm, "Open")
        heading(gm, "The whole dungeon")
        look_at(gm)
        gm.locator(".room").nth(1).press("Enter")
        heading(gm, "Room 2")
        look_at(gm)
        printouts, playtests = (
            [each.get_attribute("href") for each in gm.get_by_role("link", name=word).all()]
            for word in ("Print", "Playtest")
        )
        visit(*playtests)
        for path in (*printouts, "/party/print"):  # as wide as paper, and with no controls
            assert gm.goto(home + path).ok, path
            faults.extend(f"{path}: {fault}" for fault in found_by_axe(gm))
        gm.goto(home)

        door = open_the_door(gm)
        press(gm, "Add a shared screen")
        shared = seat_card(gm, "Shared screen").locator("a").get_attribute("href")
        look_at(screen := open_page(shared, phone=True))
        look_at(phone := open_page(door, phone=True))
        knock(phone, "Ann")
        expect(gm.locator("#inbox")).to_contain_text("Ann wants to join")
        look_at(phone, gm)
        answer(gm, "Ann wants to join", "y")
        heading(phone, "Welcome")
        look_at(phone)
        phone.get_by_role("link", name="Build your own").click()
        expect(phone.locator("[data-preview-here]")).not_to_be_empty()
        look_at(phone)
        phone.get_by_role("link", name="Back to the table").click()
        phone.get_by_role("button", name=name).click()
        expect(phone.locator("#newcomer")).to_have_count(0)
        look_at(phone)

        go(gm, "Fight")
        win_the_fight(gm)
        if game == "Old School":  # for a point to place
            go(gm, "Town")
            fill(gm, "Coins found", "400g")
            press(gm, "Hand it out")
            panel(phone, "Gear")
            expect(loot(phone)).not_to_contain_text("None")
            press(phone, "Spend")
            expect(phone.locator("#panel-play")).to_contain_text("The chance to beat")
            heading(phone, "For sale")
            go(gm, "Fight")
        panel(phone, "Sheet")
        fill(phone, "For how long", "3h")
        press(phone, "Wait")
        expect(gm.locator("#inbox")).to_contain_text("Ann asks")
        look_at(gm)
        for each in ("Sheet", "Gear", "Dice", "Journal", "Play"):
            panel(phone, each)
            look_at(phone)
        set_out(gm, "Run it as the GM")
        for page in (phone, screen):
            expect(page.get_by_role("img", name="The map so far")).to_be_visible()
        look_at(gm, phone, screen)
        for page, words in ((phone, "Join the table"), (screen, "This code lets nobody in")):
            page.goto(f"{home}/join/stale")
            heading(page, words)
            look_at(page)
    assert faults == []
