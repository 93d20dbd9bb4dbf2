"""Who gets in, and that nothing is ever done twice."""

import re
import socket
from urllib.parse import urlsplit

import httpx2
import pytest
from web_table import SCRIPTED, server, table_of

from rushlight.core import limits
from rushlight.web import actions
from rushlight.web.app import gm_screens
from rushlight.web.demo import demo_book
from rushlight.web.screens import player


@pytest.fixture
def table(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        yield table


def notes(table):
    return [line.text for line in table.state.book.journal() if line.kind == "note"]


def every_route(table):
    paths = table.gm.app.openapi()["paths"]
    return [(method, re.sub(r"{.*?}", "x", path)) for path in paths for method in paths[path]]


def test_without_a_secret_every_route_refuses_and_tells_nothing(table):
    routes = every_route(table)
    assert len(routes) > len([*gm_screens(), *player.ROUTERS, actions.router])
    seat = table.state.keys.add_seat(table.state.book.id, "Aino", ["Aino"])
    for method, path in routes:
        for key in ("", "wrong", "é", seat.secret):
            answer = table.guest.request(method, path, params={"key": key})
            assert answer.status_code in (401, 403), path
            assert "Aino" not in answer.text
            assert "Ferrygate" not in answer.text


@pytest.mark.parametrize(
    "host", ["rebound.example", "localhost.example:8642", "192.0.2.1:8642", "["]
)
def test_a_strange_host_is_refused(table, host):
    assert table.gm.get("/journal", headers={"Host": host}).status_code == 403


def test_on_a_lan_an_address_will_do_but_not_a_name(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path, lan=True) as table:
        hosts = ("192.0.2.1:8642", "rebound.example:8642")
        codes = [table.gm.get("/static/table.js", headers={"Host": h}).status_code for h in hosts]
        assert codes == [200, 403]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_cannot_act_with_the_gms_cookie(table, headers):
    answer = table.gm.post(
        "/do/note", data={"stamp": table.state.stamp, "text": "x"}, headers=headers
    )
    assert (answer.status_code, notes(table)) == (403, [])


def test_a_form_sent_twice_is_done_once(table):
    sent = {"stamp": table.state.stamp, "text": "It rains."}
    assert [table.gm.post("/do/note", data=sent, headers=SCRIPTED).status_code for _ in "12"] == [
        200,
        200,
    ]
    assert notes(table) == ["It rains."]
    table.do("note", text="It rains.")
    assert notes(table) == ["It rains."] * 2


def test_a_stale_undo_undoes_nothing_else(table):
    table.do("note", text="One")
    table.do("note", text="Two")
    stamp = table.state.stamp
    assert [table.post("/history/undo", stamp=stamp).status_code for _ in "12"] == [200, 400]
    assert notes(table) == ["One"]


def test_a_page_of_another_campaign_does_nothing(table):
    stamp = table.state.stamp
    table.post("/start/demo", game="marpg")
    assert "another campaign" in table.post("/do/note", stamp=stamp, text="x").json()["error"]


def test_values_and_uploads_have_limits(table):
    assert "too long" in table.post("/do/note", text="x" * (limits.TEXT_LENGTH + 1)).json()["error"]
    assert table.post("/do/note", text="x" * limits.UPLOAD_BYTES).status_code == 413


def test_with_no_campaign_one_can_be_started_and_opened_again(tmp_path):
    with table_of(None, tmp_path) as table:
        assert "Start a campaign" in table.page("/")
        for _ in "12":
            table.post("/start/new", name="../The <Keep>", game="marpg")
        assert sorted(p.name for p in table.state.folder.glob("*.rushlight")) == [
            "the-keep-2.rushlight",
            "the-keep.rushlight",
        ]
    with table_of(None, tmp_path) as table:
        assert "The &lt;Keep&gt;" in table.page("/start")
        table.post("/start/open", path=str(table.state.folder / "the-keep.rushlight"))
        assert (table.campaign.name, table.campaign.game) == ("../The <Keep>", "marpg")


def test_a_busy_port_is_refused(rushlight):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "is in use" in rushlight("serve", "--demo", "--port", busy.getsockname()[1]).refusal


def test_ctrl_c_is_clean_with_a_page_still_listening(tmp_path):
    with httpx2.Client(trust_env=False) as client, server(tmp_path, "--demo") as link:
        assert urlsplit(link).hostname == "127.0.0.1"
        events = client.send(client.build_request("GET", link.replace("/?", "/live?")), stream=True)
        lines = events.iter_lines()
        assert next(line for line in lines if line.startswith("data: "))
