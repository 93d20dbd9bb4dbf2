"""This machine's addresses, ranked by how likely a phone is to reach them."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Linux and macOS give an adapter's device name, and Windows its description.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|anyconnect",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|veth|virbr|lx[cd]br|vme?net|vbox|vnic|bridge1\d\d)"
    r"|virtual|hyper-v|vmware|parallels",
    re.IGNORECASE,
)
# What these keep for their guests by default, whatever the adapter is called.
_HOST_ONLY = [
    IPv4Network("192.168.56.0/24"),  # VirtualBox
    IPv4Network("192.168.64.0/24"),  # macOS
    IPv4Network("192.168.122.0/24"),  # libvirt
    IPv4Network("10.211.55.0/24"),  # Parallels
    IPv4Network("10.37.129.0/24"),  # Parallels
    IPv4Network("172.17.0.0/16"),  # Docker
]
# Reserved for examples, so only the default route leads there.
_AFAR = ("203.0.113.1", 9)


def lan_addresses() -> dict[str, str]:
    """This machine's addresses, each with its adapter's name. The likeliest comes first."""
    found = [
        (address, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not ((address := IPv4Address(each.ip)).is_loopback or address.is_link_local)
    ]
    routed = _on_default_route()
    found.sort(key=lambda pair: _doubts(pair[0], pair[1], routed))
    return {str(address): name for address, name in found}


def _doubts(address: IPv4Address, adapter: str, routed: str | None) -> tuple[bool, ...]:
    """The gravest first. A VPN can hold the default route, and a virtual switch the real one."""
    return (
        bool(_TUNNEL.search(adapter)),
        str(address) != routed,
        bool(_VIRTUAL.search(adapter)),
        any(address in network for network in _HOST_ONLY),
        not address.is_private,
    )


def _on_default_route() -> str | None:
    """Connecting a datagram socket only picks its route. No packet is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_AFAR)
            return str(probe.getsockname()[0])
    except OSError:  # a table needs no internet, so there may be no such route
        return None
