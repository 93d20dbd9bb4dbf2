"""What the table keeps for the GM: unsaved text, and the choice of real dice."""

from browser.people import button, fill, go, heading, journal, press, unfold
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


def test_slow_work_on_a_dungeon_can_be_stopped(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        gm = open_page(link.replace("/?", "/prepare/dungeons?"))
        gm.route("**/prepare/dungeons/generate", lambda route: None)  # it is never answered
        button(gm, "Generate").click()
        expect(gm.locator("#toasts")).to_contain_text("Working, for")
        button(gm, "Stop").click()
        expect(gm.locator("#toasts")).to_have_text("Stopped.")
        expect(gm.locator("#generate")).not_to_have_attribute("aria-busy", "true")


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


def test_gm_only_stays_ticked_and_unsent_text_comes_back_with_it(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        gm = open_page(link)
        note, secret = gm.get_by_role("textbox", name="Note"), gm.get_by_label("GM only").last
        secret.check()
        note.fill("First secret. " * 30)
        note.press("Enter")
        expect(note).to_have_value("")
        note.fill("Second secret")
        go(gm, "Party")
        expect(note).to_have_value("Second secret")
        expect(secret).to_be_checked()
        note.press("Enter")
        secrets = gm.locator("aside li.secret", has_text="secret")
        expect(secrets).to_have_text([("First secret. " * 30).strip(), "Second secret"])
        gm.reload()
        expect(note).to_have_value("")


def test_notes_are_saved_when_a_link_is_followed(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        sheet = link.replace("/?", "/party/sheet?name=Aino&")
        gm = open_page(sheet)
        gm.get_by_role("textbox", name="The GM’s secrets").fill("A changeling.")
        go(gm, "Town")
        expect(open_page(sheet).get_by_role("textbox", name="The GM’s secrets")).to_have_value(
            "A changeling."
        )


def test_a_form_whose_answer_was_lost_is_not_done_twice(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        gm = open_page(link.replace("/?", "/town?"))
        gm.route("**/do/money-loot", lambda route: route.fetch() and route.abort(), times=1)
        fill(gm, "Coins found", "40g")
        press(gm, "Hand it out")
        expect(gm.get_by_role("alert")).to_contain_text("did not answer")
        paid = journal(gm).get_by_text("divides 40g")
        expect(paid).to_have_count(1)
        gm.wait_for_timeout(450)  # past the guard against a double tap
        press(gm, "Hand it out")
        expect(gm.locator("#toasts")).to_contain_text("done already")
        expect(paid).to_have_count(1)


def test_a_quick_rest_heeds_the_ticked_healer(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        gm = open_page(link)
        unfold(gm, "End the fight")
        press(gm, "End it")
        heading(gm, "The fight is unfinished")
        go(gm, "Town")
        gm.get_by_label("A hired healer tends them").check()
        with gm.expect_request("**/do/clock-rest") as sent:
            press(gm, "Rest 8 hours")
        heading(gm, "Day 1, 16:00")
        assert 'name="healer"' in sent.value.post_data


def test_enter_keeps_an_encounter_and_the_builder_stays_as_it_was_typed(tmp_path, open_page):
    with server(tmp_path, "--demo") as link:
        gm = open_page(link.replace("/?", "/prepare?"))
        gm.route("**/prepare/encounter/preview", lambda route: None)  # so the table is behind
        gm.locator("[name='count:Orc']").fill("3")
        name = gm.get_by_label("A name to keep it by")
        name.fill("Gate")
        name.press("Enter")
        expect(button(gm, "Open Gate")).to_be_visible()
        expect(name).to_have_value("Gate")
        expect(gm.locator("[name='count:Orc']")).to_have_value("3")
        sent = []
        gm.on("request", lambda request: sent.append(request.url))
        gm.get_by_role("checkbox", name="Aino").press("Enter")
        gm.wait_for_timeout(300)
        assert not [url for url in sent if "/do/" in url]
