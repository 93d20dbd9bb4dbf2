"""The GM's notebook, and what the game does with it."""

import time

import pytest
from campaign_play import Table
from seating import Phone
from web_table import table_of

from rushlight.campaign import pages, rulings
from rushlight.campaign.actions import declare_all
from rushlight.campaign.book import Book, export_json, import_json
from rushlight.campaign.evenings import BREAK
from rushlight.campaign.oldschool.clock import food_of
from rushlight.campaign.random_tables import rows_of
from rushlight.core.errors import Refusal
from rushlight.core.time_units import DAY
from rushlight.render.world import facts_of, world_markdown
from rushlight.web.demo import demo_book

declare_all("rushlight.delve")
GAMES = ["oldschool", "marpg"]


def on_a_map(game="oldschool", *perks, **road):
    table = Table(game)
    if game == "oldschool":
        table.add("Aino", 4, 4, *perks).take("town-found", name="Ford")
    table.take("page-new", kind="table", name="Meetings", text="2d1 wolves")
    table.take("road-set", start="Ford", end="Mill", days=2, **road)
    table.take("road-set", start="Mill", end="Keep", days=1)
    table.take("road-set", start="Ford", end="Keep", days=9)
    table.take("travel", to="Ford")
    table.start = table.campaign.minute
    return table


def days(table):
    return (table.campaign.minute - table.start) / DAY


@pytest.mark.parametrize("game", GAMES)
def test_travel_takes_the_shortest_road(game):
    table = on_a_map(game)
    table.take("travel", to="keep")
    assert (days(table), table.campaign.locale) == (3, "Keep")


@pytest.mark.parametrize(
    ("perks", "barren", "eaten"),
    [((), False, 2), (("hunter/gatherer",), False, 0), (("hunter/gatherer",), True, 2)],
)
def test_the_road_is_eaten_on_unless_someone_can_forage(perks, barren, eaten):
    table = on_a_map("oldschool", *perks, barren=barren)
    before = food_of(table["Aino"])
    table.take("travel", to="Mill")
    assert before - food_of(table["Aino"]) == eaten


def test_going_to_a_town_takes_the_road_to_it():
    table = on_a_map()
    table.take("travel", to="Mill")
    table.take("town-go", name="Ford")
    assert (days(table), table.campaign.place) == (4, "Ford")


@pytest.mark.parametrize("game", GAMES)
def test_a_meeting_halts_the_journey_and_is_the_gms_to_tell(game):
    table = on_a_map(game, table="meetings")
    table.take("travel", to="Keep", faces=[1, 1, 1, 1])
    assert (days(table), table.campaign.locale) == (1, None)
    assert "On the road: 2 wolves" in [entry.text for entry in table.entries]
    assert "wolves" not in table.public
    table.take("travel", faces=[6])
    assert (days(table), table.campaign.locale) == (3, "Keep")


def test_an_event_halts_the_journey_and_the_party_can_turn_back():
    table = on_a_map()
    table.take("event-add", when="12h", text="The bridge falls.")
    table.take("travel", to="Mill")
    assert "The bridge falls." in table.public
    table.take("travel", to="Ford")
    assert (days(table), table.campaign.place, table.campaign.events) == (1, "Ford", ())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("how", ["clock-wait", "clock-rest"])
def test_a_deadline_on_day_nine_does_not_pass_in_silence(game, how):
    table = Table(game)
    table.take("event-add", when="day 12", text="Later.")
    table.take("event-add", when="day 9", text="The debt is due.", hidden=True)
    assert table.take(how, span="30d") is False
    assert table.campaign.minute == 8 * DAY + 8 * 60
    assert (table.entries[-1].text, table.entries[-1].public) == ("The debt is due.", None)
    table.take("clock-set", time="day 20")
    assert table.public.endswith("Later.")
    with pytest.raises(Refusal, match="later time"):
        table.take("event-add", when="day 2", text="Too late.")


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Rain\n3. Fog",
        "- Rain\n- Rain\n- Fog",
        "1–2: Rain\r\n\r\n3) Fog\r\n",
        "# Weather\n1-2\tRain\n3\tFog",
        "1 - 2 Rain\n3 Fog",
        "| d3 | Weather |\n|---|---|\n| 1-2 | Rain |\n| 3 | Fog |",
    ],
)
def test_a_table_is_read_as_people_type_it(text):
    assert [row.text for row in rows_of(text) for _ in range(row.weight)] == ["Rain", "Rain", "Fog"]


def test_a_number_that_is_no_roll_stays_in_its_row():
    assert [tuple(row) for row in rows_of("2-5 wolves\n3 bears\nRain")] == [
        (1, "2-5 wolves"),
        (1, "3 bears"),
        (1, "Rain"),
    ]


def with_the_starter():
    table = Table().add("Aino", 4, 4, "contact:Mother Tallow")
    table.take("delve-begin", source="starter")
    return table


def test_a_figure_and_a_contact_of_one_name_are_one_page():
    table = with_the_starter()
    assert list(pages.pages_of(table.campaign)).count("Mother Tallow") == 1
    told, whole = (
        " ".join(facts_of(table.campaign, "Mother Tallow", public=public))
        for public in (True, False)
    )
    assert (told, "nine nephews" in whole) == ("A Contact of Aino.", True)


def test_a_new_name_reaches_the_dungeon_the_sheet_and_the_other_pages():
    table = with_the_starter()
    table.take("page-new", kind="rumour", name="Wax", text="Ask Mother Tallow.")
    table.take("page-write", name="Mother Tallow", text="Short.")
    table.take("page-rename", name="mother tallow", new="Granny Wick")
    campaign = table.campaign
    assert table["Aino"].contacts == ("Granny Wick",)
    assert "Granny Wick" in [d.combatant.name for d in campaign.sites[0].denizens]
    assert pages.page_called(campaign, "Granny Wick").text == "Short."
    assert "Mother Tallow" not in world_markdown(campaign, public=False)


def test_a_page_follows_a_name_that_the_editor_changes():
    table = with_the_starter()
    table.take("page-write", name="Wick Goblins", text="Short.")
    draft = table.take("draft-open", site="The Drowned Bell")
    table.take("build-set", name=draft, path="factions/0/name", value="Wax Goblins")
    table.take("page-rename", name="The Drowned Bell", new="The Bell")
    names = pages.pages_of(table.campaign)
    assert (names["Wax Goblins"].text, names["The Bell"].known) == ("Short.", True)
    assert not {"Wick Goblins", "The Drowned Bell"} & set(names)


def test_a_contact_gives_news_a_favour_and_work_once_a_week():
    table = with_the_starter()
    table.take("page-new", kind="rumour", name="Wax", text="Wax is dear.")

    def ask(boon):
        table.take("contact-ask", name="mother tallow", boon=boon)
        with pytest.raises(Refusal, match="done enough"):
            table.take("contact-ask", name="mother tallow", boon=boon)
        table.take("clock-set", time=f"day {table.campaign.minute // DAY + 8}")

    ask("news")
    assert "Wax is dear." in table.public
    ask("favour")
    assert table.campaign.sites[0].regards["Wick Goblins"].mood == 3
    ask("work")
    assert any(page.patron == "Mother Tallow" and page.known for page in table.campaign.pages)


@pytest.mark.parametrize("game", GAMES)
def test_phones_get_only_what_is_revealed_and_get_it_as_text(game, tmp_path):
    with table_of(demo_book(game), tmp_path) as table:
        phone = Phone(table, table.campaign.party[0].name)
        before, name = phone.look(), "<b>Ulla"
        text = "OPEN <script>x</script> ![a](http://example.com/a.png) [b](javascript:alert(1))"
        table.do("page-new", kind="person", name=name, text=text, hidden="SHUT")
        table.do("page-new", kind="place", name="Mill", text=f"*{name}* lives here.")
        table.do("event-add", when="2d", text="SHUT", hidden=1)
        assert phone.look() == before
        table.do("page-reveal", name=name)
        shown = phone.look() + table.page("/world/markdown?public=1")
        assert ("OPEN" in shown, "SHUT" in shown, "Mill" in shown) == (True, False, False)
        html = phone.look() + table.page(f"/world/page?name={name}")
        assert not any(bad in html for bad in ("<script>x", "<b>Ulla", 'src="http', '="javascript'))
        table.do("page-reveal", name=name, part="all")
        assert "SHUT" in phone.look()
        table.do("page-save", name=name, text=text, hidden="NEWLY SHUT")
        assert "SHUT" not in phone.look()
        assert 'href="/world/page?name=%3Cb%3EUlla"' in table.page("/world/page?name=mill")
        assert "Mill" not in table.page("/world?find=newly").split('id="travel"')[0]


def test_a_players_word_with_a_contact_waits_for_the_gm(tmp_path):
    table = Table().add("Aino", 4, 4, "contact:Ulla")
    table.take("page-new", kind="rumour", name="Wax", text="SHUT")
    with table_of(Book.in_memory(table.campaign), tmp_path) as web:
        (phone := Phone(web, "Aino")).take("contact-ask", name="Ulla", boon="news")
        assert (len(web.campaign.requests), "SHUT" in phone.look()) == (1, False)


def test_alone_the_world_keeps_its_secrets(tmp_path):
    with table_of(Book.in_memory(Table().campaign), tmp_path) as table:
        table.do("page-new", kind="person", name="Ulla", hidden="SHUT", known=1)
        table.do("delve-begin", source="starter", solo=1, ready_made=1)
        table.do("page-save", name="Ulla", text="Kind.")
        assert pages.page_called(table.campaign, "Ulla").secret == "SHUT"
        paths = ("", "?find=shut", "/markdown", "/page?name=Ulla", "/page?name=The Drowned Bell")
        shown = "".join(table.page(f"/world{path}") for path in paths)
        assert not any(word in shown for word in ("SHUT", "Orrin", "spring tides", "Sexton"))


def test_a_long_break_begins_an_evening_that_undo_does_not_lose(tmp_path, monkeypatch):
    def tell(text, **how):
        with book.act() as act:
            act.announce(text, **how)

    with Book.create(tmp_path / "keep.rushlight", Table().campaign) as book:
        tell("First.")
        later = time.time() + BREAK + 1
        monkeypatch.setattr(time, "time", lambda: later)
        tell("Preparing is no evening.", secret=True)
        assert len(book.recaps()) == 1
        tell("A slip.")
        book.undo()
        tell("Second.")
        with book.act() as act:
            rulings.note(act, "No news.")
        recaps = [[line.text for line in each.recap] for each in book.recaps(public=True)]
        assert recaps == [["First."], ["Second."]]
        with import_json(export_json(book), "it", tmp_path / "copy.rushlight") as copy:
            assert copy.recaps() == book.recaps()


def test_the_terminal_reads_the_world_and_the_evenings(rushlight, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_CAMPAIGN", "keep.rushlight")
    rushlight("campaign", "new", "keep.rushlight", "--game", "marpg")
    rushlight("world", "new", "person", "Ulla", "--text", "A miller.", "--secret", "SHUT")
    rushlight("world", "rename", "ulla", "Inka")
    rushlight("world", "reveal", "inka")
    rushlight("evening", "recap", "They", "met", "Inka.")
    rushlight("evening", "begin")
    rushlight("note", "Rain.")
    assert "SHUT" in rushlight("world", "show", "inka").out
    assert rushlight("world", "export", "--public").out.endswith("### Inka\n\nA miller.\n")
    assert [p["name"] for p in rushlight("world", "list", "--json").json["pages"]] == ["Inka"]
    assert (
        rushlight("evening", "list", "--json").json["evenings"][0]["recap"][0] == "They met Inka."
    )
    for sought in (["--evening", "2"], ["--find", "rain"]):
        found = rushlight("journal", *sought, "--json").json["entries"]
        assert [entry["text"] for entry in found] == ["Rain."]


def test_a_long_road_counts_all_its_hunger_and_an_event_at_its_end_halts_nobody():
    table = on_a_map()
    table.take("road-set", start="Ford", end="Far", days=9)
    table.take("event-add", when="9d", text="A fair.")
    food = food_of(table["Aino"])
    table.take("travel", to="Far")
    assert f"{9 - food} rations of food short" in table.notices
    assert table.campaign.locale == "Far"
