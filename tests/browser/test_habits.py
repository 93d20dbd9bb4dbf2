"""What the table keeps for the GM: unsaved text, and the choice of real dice."""

from browser.people import button, heading, press
from playwright.sync_api import expect
from web_table import server

LEAVING_ASKS = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


def test_the_editor_keeps_what_is_typed_during_a_save_and_asks_before_leaving(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        gm, held = open_page(link.replace("/?", "/prepare/dungeons/edit?name=Pit&")), []
        gm.get_by_role("textbox", name="text").fill("# begun")
        with gm.expect_navigation():
            press(gm, "Save as a copy")
        text = gm.get_by_role("textbox", name="text")
        assert not gm.evaluate(LEAVING_ASKS)
        gm.route("**/do/draft-save", lambda route: held.append(route), times=1)
        text.fill("# one")
        with gm.expect_request("**/do/draft-save"):
            press(gm, "Save")
        text.fill("# one two")
        held[0].continue_()
        gm.wait_for_function("() => document.querySelector('textarea').defaultValue == '# one'")
        expect(text).to_have_value("# one two")
        assert gm.evaluate(LEAVING_ASKS)
        gm.wait_for_timeout(400)  # or it would be a double tap
        press(gm, "Save")
        gm.wait_for_function("() => document.querySelector('textarea').defaultValue == '# one two'")
        assert not gm.evaluate(LEAVING_ASKS)


def test_real_dice_stay_the_main_button(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        gm = open_page(link)
        gm.keyboard.press("d")
        heading(gm, "dice for power")
        for field in gm.locator("input[name^='die:']").all():
            field.fill("1")
        press(gm, "Take the dice")
        expect(button(gm, "Roll real dice")).to_contain_class("primary")
        gm.keyboard.press("n")
        heading(gm, "Round 2: dice for power")
