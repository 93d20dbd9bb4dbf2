"""What a player does at once, what they can only ask for, and what they cannot do or learn."""

import html
from dataclasses import replace

import pytest
from seating import Phone, gm
from web_table import SCRIPTED, table_of

from rushlight.campaign import encounter
from rushlight.campaign.actions import ACTIONS
from rushlight.core import limits
from rushlight.delve import expedition, moves
from rushlight.web.demo import demo_book


def furnish(table):
    """Aino has a cohort, loot, a potion, and both spells but one still to learn."""
    gm(table, encounter.end)
    table.do("overrule", who="Aino", key="held", value="3")
    for perk in ("cohort:Bo", "spellcaster:healing", "spellcaster"):
        table.do("sheet-perk", who="Aino", perk=perk, allow=1)
    table.do("money-loot", who="Aino", money="90g")
    table.do("overrule", who="Aino", key="xp", value="15")
    for item in ("healing potion", "fine sword"):
        table.do("item-add", who="Aino", item=item, origin="loot")
    return Phone(table, "Aino")


@pytest.fixture
def aino(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        yield furnish(table)


AT_ONCE = {
    "item-equip": {"item": "fine sword"},
    "item-drop": {"item": "knife", "who": "Bo"},
    "item-give": {"item": "fine sword", "to": "Edda"},
    "money-buy": {"item": "rope"},
    "money-sell": {"item": "fine sword"},
    "money-spend": {"money": "5g", "on": "wine"},
    "money-give": {"money": "5g", "to": "Edda"},
    "sheet-drink": {"on": "Edda", "faces": "3 4 1 1"},
    "sheet-advance": {"gain": "power"},
    "sheet-learn": {"spell": "strength"},
    "sheet-notes": {"text": "Owes the ferryman."},
    "orders-edit": {"add": "run", "when": "hp <= 1"},
}
ASKED = {
    "sheet-advance": {"gain": "misc"},
    "money-buy": {"item": "crown", "price": "1c"},
    "money-sell": {"item": "knife", "price": "9g"},
    "sheet-cast": {"spell": "healing", "faces": "2"},
    "clock-rest": {"span": "8h"},
    "sheet-rename": {"name": "Ainikki"},
}


def as_the_gm_would_have_it(table, action, fields):
    table.do(action, **fields)
    campaign = table.campaign
    table.state.book.undo()
    assert campaign != table.campaign
    return campaign


@pytest.mark.parametrize("action", AT_ONCE)
def test_a_player_does_to_their_own_what_the_gm_would(aino, action):
    table, fields = aino.table, {"who": "Aino", **AT_ONCE[action]}
    wanted = as_the_gm_would_have_it(table, action, fields)
    assert "only for your own" in aino.post(action, **fields | {"who": "Fenn"}).text
    aino.take(action, **fields)
    assert table.campaign == wanted


@pytest.mark.parametrize(
    ("action", "always"), [*((a, False) for a in ASKED), *((a, True) for a in AT_ONCE)]
)
def test_a_request_changes_nothing_until_the_gm_takes_it(aino, action, always):
    table, fields = aino.table, {"who": "Aino", **(AT_ONCE if always else ASKED)[action]}
    table.do("request-always", always=int(always))
    before, wanted = table.campaign, as_the_gm_would_have_it(table, action, fields)
    aino.take(action, **fields)
    (request,) = table.campaign.requests
    assert replace(table.campaign, requests=()) == before
    assert request.words in html.unescape(table.page("/party"))
    table.do("request-take", key=request.key)
    assert table.campaign == wanted
    table.state.book.undo()
    assert table.campaign.requests == (request,)


def test_a_refusal_is_told_only_to_whoever_asked(aino):
    table, edda = aino.table, Phone(aino.table, "Edda")
    before = edda.look()
    aino.take("clock-wait", span="3h")
    assert "already" in aino.post("clock-wait", span="3h").text
    key = table.campaign.requests[0].key
    assert aino.post("request-take", key=key).status_code == 404
    table.do("request-refuse", key=key)
    assert ("The GM says no" in aino.look(), edda.look()) == (True, before)
    assert table.post("/do/request-take", key=key).status_code == 400
    assert edda.post("request-withdraw", key=key).status_code == 400
    aino.take("request-withdraw", key=key)
    assert table.campaign.requests == ()


def test_requests_are_limited(aino):
    codes = [
        aino.post("clock-wait", span=f"{n + 1}h").status_code for n in range(limits.REQUESTS + 1)
    ]
    assert codes == [200] * limits.REQUESTS + [400]


def test_a_fight_or_a_fall_makes_a_change_a_request_but_not_a_roll(aino):
    table = aino.table
    table.do("sheet-hurt", who="Aino", amount=99)
    aino.take("sheet-drink", who="Aino")
    table.do("fight-start", foes="orc")
    aino.take("item-drop", who="Bo", item="knife")
    assert aino.take("check-roll", dice="d6", faces="4")["said"][0] == "A seat rolls d6 [4] = 4"
    assert [r.why for r in table.campaign.requests] == ["Aino cannot act.", "A fight is under way."]


def test_only_a_seat_with_a_healer_stabilises_unasked(aino):
    table = aino.table
    (healer,) = (sheet.name for sheet in table.campaign.party if "healer" in sheet.perks)
    table.do("sheet-hurt", who="Bo", amount=99)
    aino.take("sheet-stabilise", who="Bo")
    assert table.campaign.sheet("Bo").health.dying
    Phone(table, healer).take("sheet-stabilise", who="Bo")
    assert table.campaign.sheet("Bo").health.dying is None


def test_what_a_seat_may_not_fill_in_is_passed_over(aino):
    aino.take("money-buy", who="Aino", item="rope", kind="melee", bonus=9, secret=1)
    assert not aino.table.campaign.sheet("Aino").item("rope").weapon
    assert aino.post("sheet-perk", who="Aino", perk="tough", allow=1).status_code == 400
    assert aino.post("check-contest", who="orc", against=3).status_code == 400
    assert Phone(aino.table).post("check-roll", dice="d6").status_code == 400


def test_a_press_that_is_sent_again_is_taken_once(aino):
    for stamp in "aab":
        aino.take("money-spend", who="Aino", money="1g", stamp=stamp)
    assert aino.table.campaign.sheet("Aino").xp == 17


def test_a_point_shows_what_each_choice_is_worth(aino):
    assert "/worth?who=Aino" in aino.look()
    worth = aino.table.guest.get(f"{aino.path}/worth?who=Aino").text
    assert all(choice in worth for choice in ("+1 hit point", "+1 power", "The perk followers"))
    assert aino.table.guest.get(f"{aino.path}/worth?who=Edda").status_code == 400


def test_a_mark_is_seen_by_all_and_lapses_as_the_party_moves(aino):
    table = aino.table
    gm(table, expedition.begin, table.campaign.dungeons[0].name)
    gm(table, moves.make, "set out")
    way = html.unescape(aino.look().partition('name="way" value="')[2].partition('"')[0])
    aino.take("delve-mark", who="Aino", way=way)
    assert "Marked by Aino" in table.page("/delve")
    assert "marked by Aino" in Phone(table).look()
    gm(table, moves.make, next(m.key for m in moves.moves(table.campaign) if m.kind == "go"))
    assert "Marked" not in table.page("/delve")


def test_own_entries_can_be_chosen_once_they_are_offered(aino):
    aino.table.do("homebrew-spell", name="Ember", damage="d6")
    assert aino.post("sheet-learn", who="Aino", spell="Ember").status_code == 400
    aino.table.do("request-offer", entry="Ember")
    assert "Ember" in aino.look()
    assert aino.take("sheet-learn", who="Aino", spell="Ember")["said"] == [
        "Aino knows the spell Ember."
    ]


def all_that_is_sent(folder, secrets):
    with table_of(demo_book("oldschool"), folder) as table:
        aino = furnish(table)
        table.do("overrule", who="Bo", key="purse.other.copper", value="1")
        table.do("sheet-school", who="Aino", learning="a", source="b", method="c", price="d")
        for entry in table.state.book.journal():
            table.do("journal-publish", hide=entry.id)
        if secrets:
            table.do("homebrew-spell", name="Zap", damage="d6")
            table.do("homebrew-perk", name="Zap", power="2")
            table.do("homebrew-foe", name="Zap", more="hp=3 power=3")
            table.do("item-add", who="Aino", item="Zap", secret=1)
            table.do("sheet-poison", who="Aino", hours=3, secret=1)
        sent = [aino.look(), table.guest.get(f"{aino.path}/new").text]
        for guess in ("Zap", "Zaps"):
            for action, fields in (
                ("item-drop", {"item": guess}),
                ("item-equip", {"item": guess}),
                ("item-give", {"item": guess, "to": "Edda"}),
                ("sheet-learn", {"spell": guess}),
                ("sheet-perk", {"perk": guess}),
                ("check-contest", {"against": guess}),
                ("money-buy", {"item": guess}),
                ("money-buy", {"item": guess, "price": "1c"}),
            ):
                sent += [aino.post(action, who="Aino", **fields).text]
            data = {"hp": 4, "power": 5, "perk": guess}
            sent += [table.guest.post(f"{aino.path}/new/preview", data=data, headers=SCRIPTED).text]
        return [each.replace(aino.seat.secret, "") for each in sent]


def test_no_page_refusal_or_request_betrays_a_secret(tmp_path):
    assert all_that_is_sent(tmp_path / "a", True) == all_that_is_sent(tmp_path / "b", False)


def test_a_marpg_player_checks_at_once_and_asks_to_train(tmp_path):
    with table_of(demo_book("marpg"), tmp_path) as table:
        gm(table, encounter.end)
        phone = Phone(table, "Tracker")
        said, _ = phone.take("check-skill", who="Tracker", skill="swords", faces="2 3")["said"]
        assert said.startswith("Tracker checks swords, target 9")
        assert phone.post("check-skill", who="Warden", skill="swords").status_code == 400
        phone.take("sheet-train", who="Tracker", skill="swords", ranks=99)
        table.do("request-take", key=table.campaign.requests[0].key)
        assert table.campaign.sheet("Tracker").skills[0].ranks == 5


@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_slips_on_a_phone_get_a_refusal_and_the_pages_still_open(game, tmp_path):
    with table_of(demo_book(game), tmp_path) as table:
        gm(table, encounter.end)
        phone = Phone(table, who := table.campaign.party[0].name)
        for action in (each for each in ACTIONS.values() if "seat" in each.by):
            for slip in ("", "-1", "x:/{", "1"):
                sent = {field.name: slip for field in action.fields} | {"who": who}
                assert phone.post(action.name, **sent).status_code in (200, 400), action.name
        assert who in phone.look()
        assert who in table.page("/seats")


def test_a_request_says_what_it_comes_to_and_is_asked_anew_if_that_changes(aino):
    table = aino.table
    table.do("item-add", who="Aino", item="gem", count=5)
    aino.take("money-sell", who="Aino", item="gem", price="3g", **{"price:500g": ":"})
    aino.take("sheet-random")
    words = [each.words for each in table.campaign.requests]
    assert words == ["Aino sells gem ×5 for 3g.", "A character is rolled at random."]
    table.do("item-add", who="Aino", item="gem", count=5)
    table.do("sheet-rename", who="Aino", name="Hild")
    table.do("request-take", key=table.campaign.requests[0].key)
    assert table.campaign.requests[0].words == "Hild sells gem ×10 for 3g."
    table.do("request-take", key=table.campaign.requests[0].key)
    assert table.state.book.journal()[-1].text == "Hild sells gem ×10 for 3g."
    table.post("/seats/revoke", seat=aino.seat.secret)
    assert table.campaign.requests == ()


def test_a_later_draft_of_the_notes_takes_the_place_of_the_earlier(aino):
    aino.table.do("request-always", always=1)
    for text in ("One.", "Two."):
        aino.take("sheet-notes", who="Aino", text=text)
    assert [dict(each.fields)["text"] for each in aino.table.campaign.requests] == ["Two."]


def test_what_cannot_be_done_in_a_fight_is_refused_and_not_asked(aino):
    aino.table.do("fight-start", foes="orc")
    assert "A fight is under way" in aino.post("clock-rest", span="8h").text


def test_a_companion_does_not_betray_an_absent_leader(aino):
    aino.table.do("sheet-status", who="Aino", status="absent")
    edda = Phone(aino.table, "Edda")
    refusal = edda.post("item-give", who="Edda", item="knife", to="zz").text
    assert ("Bo" in refusal, "Aino" in refusal) == (True, False)
    assert 'value="Aino"' not in edda.look()


def test_after_a_death_the_phone_follows_the_new_character(aino):
    aino.table.do("sheet-status", who="Aino", status="dead")
    assert aino.post("check-contest", who="Aino", against=1).status_code == 400
    aino.table.do("fight-start", foes="orc")
    aino.take("sheet-random", name="Nu")
    assert "<title>Nu " in aino.look()
    assert "Nu is not in this fight" in aino.look()
    assert "Bring in Nu" in aino.table.page("/fight")
