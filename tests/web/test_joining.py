"""From the table's one code to a character of one's own."""

import re

import pytest
from seating import Phone
from web_table import SCRIPTED, table_of

from rushlight.campaign.book import Book
from rushlight.core import limits
from rushlight.core.games import GAMES


def empty(game="oldschool"):
    return Book.in_memory(GAMES[game].new_campaign("The Marches"))


@pytest.fixture
def table(tmp_path):
    with table_of(empty(), tmp_path) as table:
        yield table


def door(table):
    table.post("/seats/open")
    return re.search(r"/join/[\w-]+", table.page("/seats"))[0]


def knock(table, name, code=None, **more):
    return table.guest.post(code or door(table), data={"name": name, **more}, headers=SCRIPTED)


def join(table, name):
    secret = knock(table, name).json()["go"].removeprefix("/seat/")
    table.post("/seats/admit", knock=table.state.at_the_door()[0].id)
    return Phone(table, seat=table.state.keys.seat(table.state.book.id, secret))


def plays(phone):
    held = phone.table.state.players()[phone.seat.id].characters
    return [sheet.name for sheet in phone.table.campaign.characters if sheet.id in held]


def test_nothing_is_shown_or_done_until_the_gm_lets_them_in(table):
    stamp = table.state.gm_stamp
    path = knock(table, "<b>Ann").json()["go"]
    assert table.state.gm_stamp != stamp
    assert "&lt;b&gt;Ann</b> wants to join" in table.page("/journal")
    for answer in (
        *(table.guest.get(path + tail) for tail in ("", "/new", "/map.svg")),
        table.guest.post(f"{path}/do/sheet-random"),
    ):
        assert (answer.status_code, "Marches" in answer.text) == (403, False)
    table.post("/seats/turn-away", knock=table.state.at_the_door()[0].id)
    assert "not for a seat" in table.guest.get(path).text


def test_closing_the_door_ends_its_code_and_keeps_the_seats(table):
    ann, code = join(table, "Ann"), door(table)
    knock(table, "Bo")
    table.post("/seats/close")
    assert [seat.name for seat in table.state.seats()] == ["Ann"]
    assert door(table) != code
    assert knock(table, "Cy", code).status_code == 403
    assert "Welcome, Ann" in ann.look()


def test_a_phone_that_scans_again_is_shown_its_seat(table):
    ann, code = join(table, "Ann"), door(table)
    table.post("/seats/close")
    assert ann.path in table.guest.get(code).text
    table.guest.cookies.clear()
    assert table.guest.get(code).status_code == 403


def test_a_knock_that_is_sent_again_makes_one_seat(table):
    first, again, other = (knock(table, "Ann", stamp=stamp).json()["go"] for stamp in "aab")
    assert first == again != other


def test_knocks_are_limited_in_rate_and_by_the_seats(table):
    code = door(table)
    codes = [knock(table, "Ann", code).status_code for _ in range(limits.KNOCKS + 1)]
    assert codes == [200] * limits.KNOCKS + [429]
    table.state.knocks.clear()
    for _ in range(limits.SEATS - limits.KNOCKS):
        Phone(table)
    assert "seats at most" in knock(table, "Bo", code).text


@pytest.mark.parametrize("game", GAMES)
def test_every_quick_character_is_legal_and_is_the_players_own(game, tmp_path):
    with table_of(empty(game), tmp_path) as table:
        for kind in ("", *GAMES[game].campaign_rules.READY_MADE):
            phone = join(table, "Ann")
            phone.take("sheet-ready" if kind else "sheet-random", kind=kind, name=f"Al {kind}")
            assert (plays(phone), table.campaign.requests) == ([f"Al {kind}".strip()], ())


def test_a_character_is_built_by_the_rules_whatever_the_form_says(table):
    ann = join(table, "Ann")

    def build(**fields):
        data = {"name": "Aino", "hp": 5, "power": 5, **fields}
        return table.guest.post(f"{ann.path}/new", data=data, headers=SCRIPTED)

    assert "breaks the rules" in build(hp=9, points=14, allow=1).text
    build(hp=4)
    build(hp=4, perk="heirloom", **{"about:heirloom": "+9 sword"})
    assert [each.why.split()[1] for each in table.campaign.requests] == ["a", "heirloom"]
    assert plays(ann) == []
    table.do("request-take", key=table.campaign.requests[0].key)
    assert (plays(ann), table.campaign.sheet("Aino").build.held) == (["Aino"], 1)


def test_a_seat_follows_its_character_through_undo_and_death(table):
    ann, bo = join(table, "Ann"), join(table, "Bo")
    ann.take("sheet-random", name="Aino")
    table.state.book.undo()
    bo.take("sheet-random", name="Aino")
    assert (plays(ann), plays(bo)) == ([], ["Aino"])
    bo.take("sheet-random", name="Edda")
    assert table.campaign.requests[0].why == "They have a character already."
    table.do("sheet-status", who="Aino", status="dead")
    assert "Who will you play next?" in bo.look()
    bo.take("sheet-ready", kind="priest", name="Fenn")
    assert plays(bo) == ["Aino", "Fenn"]


def test_only_a_character_whom_nobody_plays_can_be_taken(table):
    table.do("sheet-random", name="Aino")
    ann, bo = join(table, "Ann"), join(table, "Bo")
    ann.take("sheet-claim", who="Aino")
    assert bo.post("sheet-claim", who="Aino").status_code == 400
    table.post("/seats/reseat", seat=ann.seat.secret)
    bo.take("sheet-claim", who="Aino")
    assert (plays(ann), plays(bo)) == ([], ["Aino"])


def test_a_new_phone_can_be_given_the_old_seat(table):
    old = join(table, "Ann")
    old.take("sheet-random", name="Aino")
    path = knock(table, "ann").json()["go"]
    assert "Give them Ann’s seat" in table.page("/fight")
    table.post("/seats/hand-over", seat=old.seat.secret, knock=table.state.at_the_door()[0].id)
    assert 'id="sheet-Aino"' in table.guest.get(path).text
    assert table.guest.get(old.path).status_code == 403


def test_a_phone_waits_through_a_restart_until_its_campaign_is_open(tmp_path):
    with table_of(empty(), tmp_path) as table:
        ann = join(table, "Ann")
        ann.take("sheet-random", name="Aino")
        file = table.state.book.path
    with table_of(None, tmp_path) as ann.table:
        assert f'data-live="{ann.path}/live"' in ann.table.guest.get(ann.path).text
        ann.table.state.open(Book.open(file))
        assert 'id="sheet-Aino"' in ann.look()


def test_the_keys_answer_whatever_came_first(table):
    ann = join(table, "Ann")
    knock(table, "Bo")
    table.page("/fight")
    ann.take("clock-wait", span="52w")
    assert re.findall(r'data-key="y">([\w ]+) <', table.page("/fight")) == ["Let them in"]


def test_a_character_who_is_made_again_after_an_undo_is_the_makers_alone(table):
    table.do("sheet-random", name="Aino")
    ann, bo = Phone(table, "Aino"), join(table, "Bo")
    table.state.book.undo()
    bo.take("sheet-random", name="Aino")
    assert (plays(ann), plays(bo)) == ([], ["Aino"])
    table.post("/seats/reseat", seat=ann.seat.secret, character="Aino")
    assert (plays(ann), plays(bo)) == (["Aino"], [])
