"""Orders, named encounters, series and the library, through their routes."""

import html
import re

import pytest
from seating import Phone, gm
from support import fight_of
from web_table import SCRIPTED, table_of

from rushlight import odds, series
from rushlight.campaign import encounter
from rushlight.campaign.library import library_of
from rushlight.render.fights import chance_words
from rushlight.web.demo import demo_book

PREVIEW = "/prepare/encounter/preview"
ORCS = {"count:Orc": "3", "tactics": "plain"}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One for all, since a worker is slow to start."""
    with table_of(None, tmp_path_factory.mktemp("orders")) as table:
        yield table


def opened(table, game):
    table.state.open(demo_book(game))
    gm(table, encounter.end)
    return table


@pytest.fixture
def table(shared):
    return opened(shared, "oldschool")


def built(table):
    return fight_of(table.page("/prepare/encounter.toml"))


def headline(found):
    return f"<dd>{html.escape(chance_words(found, found.holds))}</dd>"


def test_a_held_door_and_orders_reach_the_odds_the_file_and_the_fight(table):
    plan = ORCS | {"holder": "party", "cap": "1", "orders:Orc": "run if hp <= 2; hurl"}
    shown = table.post(PREVIEW, **plan).text
    written = built(table)
    assert headline(odds(written)) in shown
    table.do("fight-start", **plan)
    for fight in (written, table.campaign.fight):
        assert fight.ground.cap_on("foes") == 1
        orders = [list(map(str, foe.orders)) for foe in fight.side("foes")]
        assert orders == [["run if hp <= 2", "hurl"]] * 3


def test_a_faulty_order_stays_in_its_field_beside_the_cause(table):
    shown = html.unescape(table.post(PREVIEW, **ORCS, **{"orders:Orc": "dance"}).text)
    assert re.search(r'class="fault">[^<]*order \'dance\'', shown)
    assert re.search(r'name="orders:Orc"[^>]*value="dance"', shown)


def test_a_named_encounter_is_opened_again_and_struck_out(table):
    assert "name first" in table.post("/do/encounter-name", **ORCS).text
    table.do("encounter-name", title="Gate", **ORCS | {"count:Orc": "1"})
    table.do("encounter-name", title="Gate", holder="party", cap="2", **ORCS)
    table.post(PREVIEW, **{"count:Goblin": "1"})
    table.post("/prepare/encounter/open", name="Gate")
    fight = built(table)
    assert [foe.name for foe in fight.side("foes")] == ["Orc 1", "Orc 2", "Orc 3"]
    assert (fight.ground.cap_on("foes"), table.page("/prepare").count("Open Gate")) == (2, 1)
    table.do("encounter-forget", name="Gate")
    assert "Open Gate" not in table.page("/prepare")


def test_the_builder_gives_the_odds_of_a_series_for_those_who_are_ticked(table):
    names = [sheet.name for sheet in table.campaign.party]
    plan = {"count:Goblin": "2", "tactics": "plain", "offered": names}
    table.do("encounter-name", title="Post", who=names, **plan)
    shown = table.post(PREVIEW, then=["Post", "", "Post"], who=names[:2], **plan).text
    assert ("and 2 fights after" in shown, len(built(table).side("party"))) == (True, 2)
    assert headline(series([built(table)] * 3)) in shown
    assert headline(odds(built(table))) not in shown
    shown = table.post(PREVIEW, then=["Post", ""], who=names[:1], question="worth", **plan).text
    assert ("first fight alone" in shown, "Download the first fight" in shown) == (True, True)


@pytest.mark.parametrize(("game", "kind"), [("oldschool", "Orc"), ("marpg", "Wolf")])
def test_a_seat_is_not_shown_the_foes_orders(shared, game, kind):
    table = opened(shared, game)
    table.do("fight-start", **{f"count:{kind}": "1", f"orders:{kind}": "flee if hp = 731"})
    table.do("sheet-orders", who=kind, orders=["flee if hp = 731", "flee if hp = 732"])
    seen = Phone(table, table.campaign.party[0].name).look()
    assert "if hp = 732" in table.page("/fight")
    assert (kind in seen, "hp = 73" in seen) == (True, False)


def test_the_form_holds_the_whole_entry_and_spares_a_namesake(table):
    form = {"name": "Berserk", "whole": "1", "power": "friends + 1"}
    table.do("homebrew-perk", **form, text="Fierce.")
    page = table.page("/prepare/library?kind=perk&name=berserk")
    assert all(each in page for each in ('value="friends + 1"', ">Fierce.</textarea>"))
    assert "called Berserk already" in table.post("/do/homebrew-perk", **form).text
    table.do("homebrew-perk", **form | {"power": ""}, was="Berserk", protection="armed")
    perks = library_of(table.campaign).tables()["perks"]
    assert perks["Berserk"] == {"protection": "armed"}


def test_the_preview_shows_damage_by_roll_and_changes_nothing(shared):
    table = opened(shared, "marpg")
    before, path = table.campaign, "/prepare/switches/preview"
    form = {"attacker": "Knight", "victim": "Bandit", "settings:damage": "d4 + quality"}
    shown = table.post(path, **form).text
    rows = [re.findall(r"<t[dh][^>]*>([^<]*)", row) for row in shown.split("<tr")]
    # The knight's target is 12, 2d10 comes to 9 in 8 ways, and the bandit's leather takes 3.
    assert ["9", "8.0%", "3", "4–7, mean 5.5", "3", "1–4, mean 2.5"] in rows
    assert "luck" in table.post(path, **form | {"settings:damage": "dp + luck"}).text
    assert table.campaign == before


def test_a_rulebook_is_downloaded_and_imported_into_another_campaign(table):
    def imported(text):
        sent = {"data": {"stamp": table.state.stamp}, "files": {"file": ("house.toml", text)}}
        return table.gm.post("/do/rulebook-import", **sent, headers=SCRIPTED)

    table.do("homebrew-foe", name="Troll", **{"foe:hp": "9", "foe:power": "7"})
    table.do("campaign-switches", **{"settings:dying_hours": "5"})
    text = table.page("/prepare/library/rulebook.toml")
    assert 'name="count:Troll"' not in opened(table, "oldschool").page("/prepare")
    assert imported(text).status_code == 200
    assert 'name="count:Troll"' in table.page("/prepare")
    assert table.campaign.switches.dying_hours == 5
    before = opened(table, "marpg").campaign
    assert ("Old School" in imported(text).text, table.campaign) == (True, before)


def test_what_was_in_the_builder_can_be_brought_back_after_opening_or_clearing(table):
    table.do("encounter-name", title="Den", foes="2 goblins")
    table.post(PREVIEW, **ORCS)
    for _ in range(2):
        table.post("/prepare/encounter/open", name="Den")
    assert "Bring back the one before" in table.page("/prepare")
    for steps in (["back"], ["clear", "back"]):
        for step in steps:
            table.post(f"/prepare/encounter/{step}")
        assert [foe.name for foe in built(table).side("foes")] == ["Orc 1", "Orc 2", "Orc 3"]


def test_the_lab_names_an_order_that_its_file_had_to_leave_out(table):
    table.post(PREVIEW, foes='orc spells=Strength orders="cast Strength on Shaman"')
    shown = table.page("/prepare/lab/findings?source=built&vary=overkill")
    assert "“cast Strength on Shaman”, which names nobody" in shown
