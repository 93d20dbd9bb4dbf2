"""What the GM sees while the table works something out."""

from browser.people import button, go, press
from playwright.sync_api import expect
from web_table import server


def test_rough_odds_give_way_to_exact_ones(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        gm, held = open_page(link), []
        gm.route("**/fight/odds*finer*", lambda route: held.append(route))
        gm.evaluate(
            """() => fetch("/do/fight-join", {method: "POST", body: new URLSearchParams({
                stamp: document.body.dataset.stamp, foes: "6 orcs hp=70 power=2",
                moment: document.querySelector("[name=moment]").value})})"""
        )
        expect(gm.locator("#chances")).to_contain_text("±")
        while not held:
            gm.wait_for_timeout(20)
        held[-1].continue_()
        expect(gm.locator("#chances")).to_contain_text("exact odds")
        expect(gm.locator("#chances")).not_to_contain_text("±")


def test_printing_with_the_odds_says_that_it_is_working_and_prints_unsaved_text(
    tmp_path, open_page
):
    with server(tmp_path, "--demo") as link:
        gm, held = open_page(link), []
        go(gm, "Prepare")
        gm.get_by_role("link", name="Dungeons").click()
        press(gm, "Start drawing")
        gm.get_by_role("link", name="Text").click()
        gm.get_by_label("The dungeon’s text").fill(
            'name = "Pit"\n[[rooms]]\nid = "1"\nname = "Sump & <Well>"\n'
            'residents = [{kind = "orc"}]\n'
        )
        gm.context.route("**/prepare/dungeons/print", lambda route: held.append(route))
        with gm.context.expect_event("request", lambda request: request.url.endswith("/print")):
            button(gm, "Print with the odds").click()
        while not (held and gm.context.pages[1:]):
            gm.wait_for_timeout(20)
        assert held[0].request.frame.url.endswith("/print/waiting")
        held[0].continue_()
        expect(gm.context.pages[-1].locator("body")).to_contain_text("Sump & <Well>")
        expect(gm.context.pages[-1].locator("body")).to_contain_text("%")
