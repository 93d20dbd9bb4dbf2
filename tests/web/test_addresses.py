"""Which address the QR codes name. The adapters and the route are made up."""

import socket
from contextlib import nullcontext
from types import SimpleNamespace

import ifaddr
import pytest

from rushlight.web import addresses

WIFI = "192.168.1.20"


def ranked(monkeypatch, adapters, route=None):
    def connect(_):
        if route is None:
            raise OSError("Network is unreachable")

    def opened(_, kind):
        """It has no way to send, and a stream would shake hands."""
        assert kind == socket.SOCK_DGRAM
        return nullcontext(SimpleNamespace(connect=connect, getsockname=lambda: (route, 50000)))

    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in (own, ("::1", 0, 0))])
        for name, own in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "socket", SimpleNamespace(**vars(socket) | {"socket": opened}))
    return list(addresses.lan_addresses())


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.57.1"),
        ("Hyper-V Virtual Ethernet Adapter #2", "172.24.16.1"),
        ("vEthernet (WSL)", "172.24.16.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1"),
        ("TAP-Windows Adapter V9", "10.8.0.2"),
        ("bridge100", "192.168.105.1"),
        ("vmnet1", "172.16.9.1"),
        ("docker0", "172.18.0.1"),
        ("Ethernet 2", "192.168.56.1"),
    ],
)
def test_with_no_route_a_virtual_adapter_comes_after_the_real_one(monkeypatch, name, address):
    assert ranked(monkeypatch, {name: address, "Intel(R) Wi-Fi 6": WIFI}) == [WIFI, address]


def test_the_default_route_leads_even_on_a_virtual_switch(monkeypatch):
    adapters = {"lo": "127.0.0.1", "en5": "169.254.3.3", "Ethernet": "10.0.0.4"}
    adapters["Hyper-V Virtual Ethernet Adapter"] = WIFI
    assert ranked(monkeypatch, adapters, route=WIFI) == [WIFI, "10.0.0.4"]


def test_a_vpn_that_holds_the_default_route_does_not_lead(monkeypatch):
    assert ranked(monkeypatch, {"utun3": "10.8.0.2", "en0": WIFI}, route="10.8.0.2")[0] == WIFI
