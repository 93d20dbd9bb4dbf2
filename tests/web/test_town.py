"""The clock, money, checks and the dice box."""

import re
from fractions import Fraction

import pytest
from web_table import table_of

from rushlight.campaign.book import Book
from rushlight.core.games import GAMES
from rushlight.web.actions import ACTIONS


@pytest.fixture
def table(request, tmp_path):
    game = getattr(request, "param", "oldschool")
    with table_of(
        Book.in_memory(GAMES[game].campaign_rules.Campaign(name="Keep")), tmp_path
    ) as table:
        for path in ("/town", "/town/market", "/town/checks"):
            table.page(path)
        for name in ("Aino", "Edda"):
            table.create(name=name, hp=4, power=6, body=6, mind=5, soul=5)
        yield table


@pytest.mark.parametrize("table", GAMES, indirect=True)
def test_the_clock(table):
    table.do("clock-wait", span="10m")
    table.do("clock-rest", span="1d")
    assert table.campaign.minute == 32 * 60 + 10
    table.do("clock-set", time="day 3 14:00")
    assert table.campaign.minute == 62 * 60
    assert "not a length of time" in table.post("/do/clock-wait", span="soon").text


def test_loot_is_divided_spent_and_traded(table):
    table.do("town-found", name="Ford", silver=10, gold=10)
    table.do("money-loot", money="24g")
    table.do("money-spend", who="Aino", money="4g", **{"share:Aino": 3, "share:Edda": 1})
    aino, edda = table.campaign.characters
    assert (aino.purse.adventure.gold, aino.xp) == (8, 3 * edda.xp)
    assert edda.xp > 0
    table.do("town-price", item="pike", price="2g", kind="melee", bonus=1)
    assert "Buy pike" in table.page("/town/market?who=Edda")
    table.do("money-buy", who="Edda", item="pike")
    assert table.do("money-sell", who="Edda", item="pike")["said"] == ["Edda sells pike for 1g."]
    table.do("town-price", item="pike", remove=1)
    assert "Buy pike" not in table.page("/town/market")
    table.do("money-give", who="Aino", to="Edda", money="7g")
    table.do("town-rates", silver=10, gold=20)
    assert "into 20s" in table.do("money-change", who="Aino", money="1g", into="silver")["said"][0]
    table.do("town-leave", terrain="barren")
    assert "No market out here" in table.page("/town/market")
    table.do("town-go", name="Ford")
    assert table.campaign.place == "Ford"


def test_power_rolls_and_sneaking(table):
    assert "succeeds" in table.do("check-contest", who="Aino", against=4, faces="4")["said"][0]
    assert "loses" in table.do("check-contest", who="Aino", against="Edda", faces="1 6")["said"][0]
    assert table.post("/do/check-contest", who="Aino").status_code == 400
    said = table.do("check-sneak", past="soldier", behind="cover", sneaks=3, searching=1)["said"]
    assert "2 of 3 stay undetected" in said[0]


def test_the_dice_box(table):
    assert "exactly 1/6" in table.post("/town/chance", dice="2d6>=10").text
    assert table.post("/town/chance", dice="2d").status_code == 400
    assert table.do("check-roll", dice="2d6+1", faces="3 5", secret=1)["said"][0].endswith("9")
    assert not table.state.book.journal(last=1)[0].is_public


@pytest.mark.parametrize("table", ["marpg"], indirect=True)
def test_marpg_checks(table):
    check = {"who": "Aino", "skill": "Body", "mod": ["rope +3", ""]}
    assert "Target 9: 36" in table.post("/town/check-chance", **check).text
    assert "rope" in table.do("check-skill", **check, faces="4 5")["said"][0]
    table.do("check-skill", target=12, skill="Body", against="Edda", faces="9 9 1 2")
    assert "Edda opposes, target 6" in table.state.book.journal(last=2)[0].text


@pytest.mark.parametrize("table", GAMES, indirect=True)
def test_slips_in_any_field_get_a_refusal_and_the_pages_still_open(table):
    ours = ("sheet-", "item-", "money-", "town-", "clock-", "check-", "journal-")
    fields = "name item amount key value money price span time dice hours kind perk pick spell"
    fields += (
        " condition count share:Aino mod against hp power body show town into skill gain status"
    )
    for name in [name for name in ACTIONS if name.startswith(ours) and "gm" in ACTIONS[name].by]:
        for slip in ("", "-1", "x:/{", "9" * 30, "1"):
            sent = dict.fromkeys(fields.split(), slip) | {"who": "Aino", "to": "Edda"}
            assert table.post(f"/do/{name}", **sent).status_code in (200, 400), name
    for path in ("/party", "/party/sheet?name=Edda", "/town", "/town/market", "/journal"):
        table.page(path)


def test_town_shows_hit_points_and_stabilises(table):
    table.do("sheet-hurt", who="Aino", amount=9)
    page = table.page("/town")
    assert re.findall(r"<b>(\d+)</b>/4 hp", page) == ["0", "4"]
    assert "A hired healer stabilises" in page
    table.do("sheet-stabilise", who="Aino", hired=1)
    assert "/do/sheet-stabilise" not in table.page("/town")


def test_experience_is_a_decimal_on_every_page_and_in_rulings(table):
    said = table.do("overrule", who="Aino", key="xp", value="29/5")["said"]
    assert said == ["Aino: xp 0 → 5.8."]
    assert table.campaign.sheet("Aino").xp == Fraction(29, 5)
    for path in ("/town", "/party", "/party/sheet?name=Aino"):
        page = table.page(path)
        assert (">5.8" in page, "29/5" in page, "4/5" in page) == (True, False, False)


@pytest.mark.parametrize("table", GAMES, indirect=True)
def test_values_to_overrule_have_plain_labels(table):
    table.do("item-add", who="Aino", item="knife")
    sheet = table.page("/party/sheet?name=Aino")
    table.do("fight-start", foes={"oldschool": "orc", "marpg": "bandit"}[table.campaign.game])
    for page in (sheet, table.page("/fight")):
        choices = re.search(r'<select name="key">.*?</select>', page, re.DOTALL)[0]
        labels = re.findall(r"<option[^>]*>([^<·]*?)(?: ·|<)", choices)
        assert "Hit points" in labels
        assert len(set(labels)) == len(labels)
        assert [label for label in labels if re.search(r"[._]", label)] == []
