"""Giving out seats, and taking them back."""

from types import SimpleNamespace

import ifaddr
import pytest
import segno
from seating import Phone, gm
from web_table import table_of

from rushlight.campaign import encounter, renaming
from rushlight.web.demo import demo_book


@pytest.fixture
def table(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        yield table


def seats(table):
    return [
        (s.name, tuple(table.campaign.sheet(who).name for who in s.characters))
        for s in table.state.keys.seats(table.state.book.id)
    ]


def adapters(monkeypatch, **addresses):
    found = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1", 0, 0))]
        )
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr("rushlight.web.addresses._on_default_route", lambda: None)


def test_a_double_tap_seats_nobody_twice(table):
    assert "Seat Aino" in table.page("/seats")
    for _ in range(2):
        table.post("/seats/add", name="Twins", character=["aino", "Edda"])
        table.post("/seats/everyone")
        table.post("/seats/add", name="Screen")
    assert seats(table) == [
        ("Twins", ("Aino", "Edda")),
        ("Brannock", ("Brannock",)),
        ("Fenn", ("Fenn",)),
        ("Screen", ()),
    ]
    assert "Seat Aino" not in table.page("/seats")


@pytest.mark.parametrize("fields", [{"name": ""}, {"name": "X", "character": "Nobody"}])
def test_a_bad_seat_is_refused(table, fields):
    assert (table.post("/seats/add", **fields).status_code, seats(table)) == (400, [])


def test_a_shared_screen_has_no_forms(table):
    page = Phone(table).look()
    assert "Orc" in page
    assert "<form" not in page


def test_a_revoked_seat_gets_nothing(table):
    phone = Phone(table, "Aino")
    assert table.post("/seats/revoke", seat=phone.seat.secret).status_code == 200
    answers = [table.guest.get(phone.path + tail) for tail in ("", "/live", "/odds")]
    for answer in (*answers, phone.send("declare", kind="run")):
        assert answer.status_code == 403
        assert "Aino" not in answer.text


def test_a_seat_keeps_its_character_through_renames_and_undo(table):
    phone = Phone(table, "Aino")
    gm(table, encounter.end)
    gm(table, renaming.rename, "Aino", "Ainikki")
    gm(table, renaming.rename, "Edda", "Aino")
    assert 'id="sheet-Ainikki"' in phone.look()
    assert 'id="sheet-Aino"' not in phone.look()
    for _ in range(2):
        table.state.book.undo()
    assert 'id="sheet-Aino"' in phone.look()
    assert 'id="sheet-Edda"' not in phone.look()


def test_a_seat_can_be_given_another_character(table):
    phone = Phone(table, "Aino")
    table.post("/seats/reseat", seat=phone.seat.secret, character="Edda")
    assert 'id="sheet-Edda"' in phone.look()
    assert 'id="sheet-Aino"' not in phone.look()


def test_renewing_keeps_only_this_browser_signed_in(table):
    old = table.state.keys.gm
    table.post("/seats/renew")
    assert table.state.keys.gm in table.page("/seats")
    assert table.guest.get(f"/seats?key={old}").status_code == 401


def test_without_lan_the_links_are_for_this_machine(table):
    phone, page = Phone(table, "Aino"), table.page("/seats")
    assert "--lan" in page
    assert f"http://127.0.0.1:8642{phone.path}" in page


def test_with_lan_the_links_use_the_likeliest_address(tmp_path, monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    with table_of(demo_book("marpg"), tmp_path, lan=True) as table:
        phone = Phone(table, "Tracker")
        link = f"http://192.168.1.20:8642{phone.path}"
        code = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff")
        assert code in table.page("/seats")
        assert link in table.page("/seats?address=example.org")
        assert f"http://172.17.0.1:8642{phone.path}" in table.page("/seats?address=172.17.0.1")
        adapters(monkeypatch, lo="127.0.0.1")
        assert "on no network" in table.page("/seats")


def test_a_seats_name_stays_text(table):
    assert table.post("/seats/add", name='"><b>Al').status_code == 200
    assert "<b>Al" not in table.page("/seats")
