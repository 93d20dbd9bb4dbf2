"""Every screen fits a phone, and every control on it has a name."""

import pytest
from browser.people import go, heading, press, seat_card
from web_table import server

SCREENS = [
    "/start",
    "/fight",
    "/delve",
    "/party",
    "/party/new",
    "/town",
    "/journal",
    "/seats",
    "/prepare",
]
SCREENS += [f"/prepare/{tab}" for tab in ("dungeons", "lab", "library", "switches", "rules")]
CONTROLS = {"button", "link", "textbox", "searchbox", "spinbutton", "combobox", "checkbox", "radio"}


def faults_of(page):
    """With every fold open. The names are those that Chromium gives a screen reader."""
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = [node for node in tree if node.get("role", {}).get("value") in CONTROLS]
    assert controls
    faults = [f"a nameless {c['role']['value']}" for c in controls if not c["name"].get("value")]
    if (width := page.evaluate("document.documentElement.scrollWidth")) > 390:
        faults.append(f"{width} px wide")
    return [f"{page.url}: {fault}" for fault in faults]


@pytest.mark.parametrize(
    ("game", "own"), [("Old School", ["/town/market", "/town/checks"]), ("MARPG", [])]
)
def test_every_screen_fits_a_phone_and_names_its_controls(tmp_path, open_page, game, own):
    with server(tmp_path) as link:
        gm, home = open_page(link, phone=True), link.partition("/?")[0]
        press(gm, f"{game} demo")
        heading(gm, "Round 1")
        go(gm, "Party")
        first = gm.get_by_role("main").get_by_role("heading").get_by_role("link").first
        name, sheet = first.inner_text(), first.get_attribute("href")
        go(gm, "Seats")
        press(gm, f"Seat {name}")
        seats = [seat_card(gm, name).get_by_role("link").inner_text()]
        press(gm, "Add a shared screen")
        seats.append(seat_card(gm, "Shared screen").get_by_role("link").inner_text())
        faults = []
        for address in [*(home + path for path in (*SCREENS, *own, sheet)), *seats]:
            assert gm.goto(address).ok, address
            faults += faults_of(gm)
        assert faults == []
