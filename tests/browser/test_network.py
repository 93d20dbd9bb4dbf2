"""A laptop and a phone, each in a network namespace of its own, with one wire between them."""

import io
import os
import secrets
import shlex
import shutil
import subprocess
from contextlib import ExitStack

import pytest
import zxingcpp
from browser.devices import QUIET, find_chromium, pages_of
from browser.people import (
    answer,
    expect_caught_up,
    expect_out_of_touch,
    go,
    heading,
    journal,
    knock,
    note,
    open_the_door,
    panel,
    press,
    start_campaign,
    take_a_ready_made,
)
from PIL import Image
from playwright.sync_api import expect
from web_table import server

LAPTOP, PHONE, PHONE_LATER = "192.168.77.1", "192.168.77.2", "192.168.77.3"
PORT = 8642


class Host:
    def __init__(self, role):
        self.name = f"rushlight-{role}-{secrets.token_hex(4)}"
        self.within = ["ip", "netns", "exec", self.name]

    def ip(self, words):
        subprocess.run(["ip", "-n", self.name, *words.split()], check=True)


@pytest.fixture
def hosts():
    def skip(why):
        pytest.skip(f"NO NETWORK TEST: namespaces need Linux, iproute2 and root ({why})")

    if not shutil.which("ip"):
        skip("there is no ip")
    laptop, phone = Host("laptop"), Host("phone")
    with ExitStack() as stack:
        for host in (laptop, phone):
            made = subprocess.run(["ip", "netns", "add", host.name], capture_output=True, text=True)
            if made.returncode:
                skip(made.stderr.strip())
            stack.callback(subprocess.run, ["ip", "netns", "delete", host.name], check=True)
        laptop.ip(f"link add wlan0 type veth peer name wlan0 netns {phone.name}")
        for host, address in ((laptop, LAPTOP), (phone, PHONE)):
            # An IPv6 address would arrive late, and Chromium drops its requests when one does.
            host.ip("link set wlan0 addrgenmode none")
            host.ip(f"address add {address}/24 dev wlan0")
            host.ip("link set wlan0 up")
            host.ip("link set lo up")
        yield laptop, phone


@pytest.fixture
def browsers(hosts, playwright, tmp_path):
    """What opens a page on the laptop, and what opens one on the phone."""
    with ExitStack() as stack:

        def browser_on(host, table):
            command = shlex.join([*host.within, os.fspath(find_chromium(playwright))])
            (launcher := tmp_path / host.name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            launcher.chmod(0o700)
            browser = playwright.chromium.launch(executable_path=launcher, args=QUIET)
            return stack.enter_context(pages_of(stack.enter_context(browser), table))

        yield browser_on(hosts[0], "127.0.0.1"), browser_on(hosts[1], LAPTOP)


def scan(gm):
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(gm.screenshot())))
    return code.text


def expect_both_ways(gm, phone, words, die):
    """The phone hears the GM's `words`, and the GM sees the phone's roll."""
    expect_caught_up(words, gm, phone)
    panel(phone, "Dice")
    press(phone, die)
    expect(journal(gm)).to_contain_text(die)


def test_a_phone_scans_the_code_and_follows_the_table_through_every_mishap(
    hosts, browsers, tmp_path
):
    (laptop, handset), (on_the_laptop, on_the_phone) = hosts, browsers

    def table(*arguments):
        return server(tmp_path, "--lan", *arguments, port=PORT, within=laptop.within)

    with table() as link:
        gm = on_the_laptop(link)
        start_campaign(gm, "The Keep", "Old School")
        open_the_door(gm)
        door = scan(gm)
        assert door.startswith(f"http://{LAPTOP}:{PORT}/join/")
        phone = on_the_phone(door, phone=True)
        knock(phone, "Ann")
        answer(gm, "Ann wants to join", "y")
        take_a_ready_made(phone)
        phone.evaluate("window.neverReloaded = true")
        go(gm, "Party")
    expect_out_of_touch(gm, phone)

    (file,) = tmp_path.rglob("Rushlight/*.rushlight")
    with table(file):
        note(gm, "The table is back.")
        expect_both_ways(gm, phone, "The table is back.", "d4")
    expect_out_of_touch(gm, phone)

    with table():
        heading(phone, "The GM has not opened your campaign yet")
        heading(gm, "Open a campaign")
        with gm.expect_navigation():
            gm.get_by_role("button", name="The Keep").click()
        note(gm, "The campaign is open.")
        expect_both_ways(gm, phone, "The campaign is open.", "d6")

        # Neither end is told of this. The phone's stream only falls silent.
        laptop.ip(f"route add blackhole {PHONE}")
        note(gm, "The link is down.")
        expect_out_of_touch(phone)
        expect(journal(phone)).not_to_contain_text("The link is down.")
        laptop.ip(f"route delete blackhole {PHONE}")
        expect_both_ways(gm, phone, "The link is down.", "d8")

        handset.ip(f"address delete {PHONE}/24 dev wlan0")
        note(gm, "The phone has moved.")
        expect_out_of_touch(phone)
        handset.ip(f"address add {PHONE_LATER}/24 dev wlan0")
        expect_both_ways(gm, phone, "The phone has moved.", "d12")
        assert phone.evaluate("window.neverReloaded")
