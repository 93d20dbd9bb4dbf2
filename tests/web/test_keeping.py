"""The table keeps what was played or typed, and gets a lost campaign back."""

import mimetypes
import re
import sqlite3
from contextlib import closing
from urllib.request import HTTPCookieProcessor, build_opener

import pytest
from seating import Phone, gm
from web_table import server, table_of

from rushlight.campaign import encounter, roster, rulebook, rulings
from rushlight.campaign.book import Book
from rushlight.campaign.oldschool import health, towns
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.web.demo import demo_book


@pytest.fixture
def table(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as demo:
        yield demo


@pytest.fixture
def at_peace(table):
    gm(table, encounter.end)
    return table


def saved(table):
    return [path.name for path in table.state.folder.glob("*.rushlight")]


@pytest.mark.parametrize(
    "first",
    [
        lambda table: table.do("note", text="Hello"),
        lambda table: table.post("/history/undo"),
        lambda table: table.post("/seats/everyone"),
        lambda table: Phone(table, "Aino").do("declare", kind="run"),
        lambda table: table.post("/prepare/encounter/preview", foes="1 goblin"),
    ],
)
def test_the_demo_is_saved_at_its_first_action(table, first):
    table.page("/prepare")
    table.post("/prepare/encounter/preview")
    assert saved(table) == []
    first(table)
    with Book.open(table.state.folder / saved(table)[0]) as book:
        assert book.campaign == table.campaign
    assert table.state.keys.recent() == [(table.state.book.path, "Ferrygate")]


def test_a_demo_that_cannot_be_saved_says_so_and_goes_on(table):
    table.state.folder.write_text("in the way")
    assert "This game is not saved" in table.do("note", text="Hello")["notices"][0]


def test_resume_opens_the_last_game_and_demo_a_fresh_one(tmp_path):
    def journal(link, note=None):
        browser, root = build_opener(HTTPCookieProcessor), link.partition("/?")[0]
        with browser.open(link.replace("/?", "/journal?")) as answer:
            page = answer.read().decode()
        if note:
            stamp = re.search(r'data-stamp="([^"]+)"', page)[1]
            browser.open(f"{root}/do/note", f"stamp={stamp}&text={note}".encode()).close()
        return page

    with server(tmp_path, "--resume") as link:
        assert "Ferrygate" in journal(link, "Remembered")
    with server(tmp_path, "--demo") as link:
        assert "Remembered" not in journal(link)
    with server(tmp_path, "--resume") as link:
        assert "Remembered" in journal(link)
    next(tmp_path.rglob("ferrygate.rushlight")).write_text("")
    with server(tmp_path, "--resume") as link:
        assert "ferrygate.rushlight cannot be read" in journal(link)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.unlink(), "is not where it was"),
        (lambda path: path.rename(path.with_name("moved")), "is not where it was"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "cannot be read"),
    ],
)
def test_a_lost_file_is_brought_back_in_the_browser(table, harm, words):
    table.do("note", text="Before the fall")
    phone, path = Phone(table, "Aino"), table.state.book.path
    harm(path)
    for screen in ("/", "/party", "/journal", "/seats", "/start"):
        assert f"ferrygate.rushlight {words}" in table.page(screen)
    refused = table.guest.get(phone.path)
    assert (refused.status_code, path.name in refused.text) == (503, False)
    assert "loses nothing" in table.post("/start/restore", path=path).json()["notices"][0]
    assert "Before the fall" in table.page("/journal")
    assert "Before the fall" in phone.look()


@pytest.mark.parametrize("was_open", [True, False])
def test_the_recovery_page_gives_way_when_the_file_is_put_back(table, was_open):
    table.do("note", text="Before the fall")
    state, path = table.state, table.state.book.path
    if not was_open:
        book, state.opened, state.lost = state.book, None, path
        book.close()
    away = path.rename(path.with_name("away"))
    page = table.gm.get("/journal")
    assert f'data-live="/live" data-stamp="{state.stamp}"' in page.text
    away.rename(path)
    assert f'data-stamp="{state.stamp}"' not in page.text
    assert not table.gm.get(page.url).url.path.startswith("/start")
    assert "Before the fall" in table.page("/journal")


def test_damage_that_opening_does_not_see_keeps_the_recovery_page(table):
    table.do("note", text="Before the fall")
    with closing(sqlite3.connect(table.state.book.path)) as db:
        db.executescript("UPDATE entries SET step = 999")
    assert "cannot be read" in table.page("/journal/export")


def test_a_newer_file_is_not_called_damaged_or_replaced_unasked(table):
    table.do("note", text="Before the fall")
    path = table.state.book.path
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    page = table.page("/")
    assert ("needs a newer Rushlight" in page, "Restore the newest" in page) == (True, False)
    assert "It is not damaged" in table.post("/start/restore", path=path).json()["error"]
    assert table.post("/start/restore", path=path, backup=1, force=1).status_code == 200
    assert "Before the fall" in table.page("/journal")


@pytest.mark.parametrize("path", ["~nouser/x", "/", "a" * 1_000])
def test_a_path_that_is_no_campaign_is_refused(table, path):
    assert "There is no campaign file" in table.post("/start/open", path=path).json()["error"]


def test_a_campaign_is_never_given_a_name_that_windows_keeps(table):
    table.post("/start/new", name="Con", game="marpg")
    assert saved(table) == ["con-campaign.rushlight"]


def test_the_script_is_a_script_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with table_of(None, tmp_path) as table:
        assert "javascript" in table.gm.get("/static/table.js").headers["content-type"]


def test_the_encounter_being_built_survives_a_restart_and_an_undo(table, tmp_path):
    table.do("note", text="Hello")
    table.post("/prepare/encounter/preview", foes="3 goblins hp=2")
    table.post("/history/undo")
    with table_of(Book.open(table.state.book.path), tmp_path) as again:
        assert "3 goblins hp=2" in again.page("/prepare")


def test_no_field_cuts_what_is_pasted(table):
    pages = ("/fight", "/party/new", "/party/sheet?name=Aino", "/journal", "/town", "/start")
    assert not [path for path in pages if "maxlength" in table.page(path)]
    assert "too long" in table.post("/do/note", text="x" * 2_001).json()["error"]


def test_all_that_happens_in_a_rest_is_told(at_peace):
    for name in ("Aino", "Brannock", "Edda", "Fenn"):
        gm(at_peace, health.poison, name, 20)
    assert "is dying" in " ".join(at_peace.do("clock-rest", span="8h")["said"])


def test_a_market_elsewhere_sells_nothing_and_a_changed_price_is_not_charged(at_peace):
    gm(at_peace, towns.found, "Saltmarket")
    assert "money-buy" not in at_peace.page("/town/market?town=Ferrygate")
    refused = at_peace.post("/do/money-buy", who="Aino", item="rope", shown="1c")
    assert "costs 4c now" in refused.json()["error"]


@pytest.mark.parametrize("names", ["Huey; Dewey; Louie", "Huey, Dewey, Louie"])
def test_three_followers_take_one_point(at_peace, names):
    fields = {"perk": "followers", "about:followers": names, "times:followers": 1}
    at_peace.create(name="Cai", hp=4, power=4, **fields)
    led = [
        sheet.name
        for sheet in at_peace.campaign.characters
        if sheet.leader == at_peace.campaign.sheet("Cai").id
    ]
    assert led == ["Huey", "Dewey", "Louie"]


def test_the_labs_examples_are_fought_under_the_campaigns_switches(tmp_path):
    with table_of(demo_book("marpg"), tmp_path) as table:
        figures = "/prepare/lab/figures.csv?source=duel&vary=fumble"
        before = table.page(figures)
        gm(table, rulebook.set_switches, {"soak": "pd"})
        assert table.page(figures) != before


def test_surprise_can_be_varied_where_a_side_surprises(table):
    table.post("/prepare/encounter/preview", foes="1 goblin", surprise="party")
    rows = table.page("/prepare/lab/figures.csv?source=built&vary=surprise").splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == ["exact"] * 3


def test_the_ready_made_party_can_follow_one_that_was_lost(tmp_path):
    with table_of(Book.in_memory(OldSchoolCampaign(name="Bell")), tmp_path) as table:
        table.do("delve-begin", source="starter", solo=1, ready_made=1)
        for sheet in table.campaign.party:
            gm(table, roster.set_status, sheet.name, "dead")
        table.do("delve-begin", source="starter", solo=1, ready_made=1)
        assert [s.name for s in table.campaign.party][:2] == ["Aino II", "Brannock II"]


def test_secrets_stay_hidden_after_a_solo_tale_until_they_are_asked_for(at_peace):
    at_peace.do("delve-begin", source="starter", solo=1)
    gm(at_peace, rulings.note, "The abbot lies.", secret=True)
    gm(at_peace, roster.write_notes, "Aino", "The heir.", secret=True)
    situation = re.search(r'name="situation" value="([^"]+)"', at_peace.page("/delve"))[1]
    at_peace.do("delve-end", situation=situation)
    at_peace.do("sheet-all-notes", who="Aino", notes="Mine.")
    pages = ("/journal", "/fight", "/party/sheet?name=Aino", "/journal/markdown")
    assert not re.search("abbot lies|The heir", "".join(map(at_peace.page, pages)))
    at_peace.do("become-gm")
    assert all(words in at_peace.page(pages[2]) for words in ("abbot lies", "The heir"))
