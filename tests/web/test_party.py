"""The party's pages and actions, in both games."""

from html import escape
from urllib.parse import quote

import pytest
from campaign_play import in_hand
from web_table import SCRIPTED, table_of

from rushlight.campaign.book import Book
from rushlight.core.games import GAMES

ODD = "<i>A/b?&c"


def opened(game, folder):
    return table_of(Book.in_memory(GAMES[game].campaign_rules.Campaign(name="Keep")), folder)


@pytest.fixture
def old(tmp_path):
    with opened("oldschool", tmp_path) as table:
        table.create(name="Aino", hp=4, power=4, perk=["healer"])
        mage = {"perk": ["spellcaster", "cohort"], "about:spellcaster": "healing"}
        table.create(name="Edda", hp=4, power=4, **mage, **{"about:cohort": "Bo"})
        yield table


def sheet(table, name):
    return table.page(f"/party/sheet?name={quote(name)}")


@pytest.mark.parametrize("game", GAMES)
def test_a_name_stays_text_and_its_sheet_prints_and_travels(game, tmp_path):
    with opened(game, tmp_path) as table:
        assert "Nobody has joined" in table.page("/party")
        assert "Join the party" in table.page("/party/new")
        go = table.create(name=ODD, hp=5, power=5, body=6, mind=5, soul=5)["go"]
        table.do("sheet-all-notes", who=ODD, notes="one\r\ntwo", secrets="a changeling")
        assert table.campaign.sheet(ODD).notes == "one\ntwo"
        for path in ("/party", go, "/party/print", "/town", "/town/market", "/town/checks"):
            page = table.page(path)
            assert escape(ODD) in page
            assert "<i>A" not in page
        assert "changeling" not in table.page("/party/print")
        file = {"file": ("a.toml", table.page(f"/party/export?name={quote(ODD)}"))}
        fields = {"stamp": table.state.stamp, "name": "Twin"}
        table.gm.post("/do/sheet-import", data=fields, files=file, headers=SCRIPTED)
        assert table.campaign.sheet("Twin").secrets == "a changeling"
        assert "Twin" in table.page("/party/file")
        assert table.guest.get("/party/file").status_code == 401


def test_the_budget_is_live_and_the_gm_may_go_over_it(old):
    stamp, big = old.state.stamp, {"name": "Gorm", "hp": 6, "power": 5, "perk": "tough"}
    assert "3 of 10 points left" in old.post("/party/new/preview", hp=3, power=4).text
    preview = old.post("/party/new/preview", **big).text
    assert "2 points over" in preview
    assert "that takes 12 points" in preview
    assert old.post("/party/new", **big).status_code == 400
    assert old.state.stamp == stamp
    old.create(**big, allow=1)
    assert old.campaign.sheet("Gorm").build.points == 12


def test_a_perk_is_taken_once_for_each_particular(old):
    more = {"about:contact": "a fence; an abbess", "price": "unseen", "pick:1": "weapon"}
    old.create(name="Cade", hp=4, power=4, perk="contact", **more, **{"called:1": "ax"})
    cade = old.campaign.sheet("Cade")
    assert (cade.contacts, in_hand(cade), cade.school) == (("a fence", "an abbess"), "ax", None)
    assert "Gear" in old.page(old.do("sheet-random")["go"])


def test_what_is_due_is_prompted_until_it_is_done(old):
    old.do("overrule", who="Aino", key="xp", value=11, note="a quest")
    old.do("sheet-hurt", who="Edda", amount=9)
    prompts = ("Aino has a point to place", "Edda is dying", "Aino has 2 starting picks open")
    assert all(prompt in old.page("/party").partition("<aside")[0] for prompt in prompts)
    old.do("sheet-advance", who="Aino", gain="misc")
    old.do("sheet-stabilise", who="Edda")
    old.do("sheet-pick", who="Aino", pick="ranged")
    assert not any(prompt in old.page("/party").partition("<aside")[0] for prompt in prompts)
    old.do("sheet-perk", who="Aino", perk="archer")
    old.do("sheet-rebuild", who="Aino", hp=3, power=6)
    build = old.campaign.sheet("Aino").build
    assert (build.max_hp, build.power, build.perks) == (3, 6, ("healer", "archer"))


def test_magic_potions_and_ailments(old):
    old.do("sheet-hurt", who="Aino", amount=3)
    old.do("sheet-cast", who="Edda", spell="healing", on="Aino", hours=1, faces="4")
    assert (old.campaign.minute, old.campaign.sheet("Aino").health.hp > 1) == (9 * 60, True)
    old.do("sheet-school", who="Edda", **{"learning": "books"})
    assert "Book magic grows slowly" in sheet(old, "Edda")
    old.do("sheet-learn", who="Edda", spell="strength", allow=1)
    assert len(old.campaign.sheet("Edda").spells) == 2
    old.do("item-add", who="Bo", item="tonic", kind="potion", hours=1, die=6, bonus=3)
    old.do("sheet-poison", who="Bo", hours=2)
    old.do("sheet-condition", who="Bo", condition="lame")
    assert all(words in sheet(old, "Bo") for words in ("Cure the", "No longer lame", "Who drinks"))
    assert "drinks tonic" in old.do("sheet-drink", who="Bo", item="tonic")["said"][0]


def test_gear_changes_hands_and_is_taken_from_the_dead(old):
    old.do("item-add", who="Aino", item="maul", kind="melee", bonus=1, heavy=1)
    old.do("item-unequip", who="Aino", item="maul")
    old.do("item-give", who="Aino", to="Edda", item="food", count=2)
    old.do("item-drop", who="Aino", item="bedroll")
    assert old.post("/do/item-take-all", who="Aino", to="Bo").status_code == 400
    old.do("sheet-status", who="Aino", status="dead")
    assert "Take everything" in sheet(old, "Aino")
    old.do("item-take-all", who="Aino", to="Bo")
    old.do("item-equip", who="Bo", item="maul")
    aino, edda, bo = map(old.campaign.sheet, ("Aino", "Edda", "Bo"))
    assert (aino.items, edda.item("food").count, bo.item("bedroll").count) == ((), 5, 1)
    assert bo.equipped("hand").weapon.bonus == 1


def test_marpg_ranks_wounds_and_repair(tmp_path):
    with opened("marpg", tmp_path) as table:
        made = {"body": 6, "mind": 5, "soul": 5, "weapon": "long sword", "armour": "leather"}
        assert "<b>10</b>" in table.post("/party/new/preview", **made, **{"skills:swords": 4}).text
        table.create(name="Fenn", **made)
        table.do("sheet-train", who="Fenn", skill="swords")
        armour = table.campaign.sheet("Fenn").equipped("body").name
        table.do("overrule", who="Fenn", key=f"items.{armour}.wear", value=3)
        table.do("sheet-hurt", who="Fenn", amount=99)
        assert all(words in sheet(table, "Fenn") for words in ("Repair", "your call"))
        table.do("sheet-repair", who="Fenn", item=armour, amount=2)
        table.do("sheet-heal", who="Fenn")
        fenn = table.campaign.sheet("Fenn")
        assert (fenn.wounds, table.campaign.character(fenn).wear, fenn.skills[0].ranks) == (0, 1, 1)
        assert table.post("/do/sheet-advance", who="Fenn", gain="hp").status_code == 400
