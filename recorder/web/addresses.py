"""This machine's addresses in the room, read from its own interfaces. Nothing is sent."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr
from msgspec import Struct

_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tail",
)
_VIRTUAL_ON_WINDOWS = re.compile(r"virtual|vpn|tunnel|\btap-|zerotier", re.IGNORECASE)
"""Windows describes an adapter in words, as in VirtualBox Host-Only Ethernet Adapter."""


class Links(Struct, frozen=True):
    here: str
    in_the_room: tuple[str, ...] = ()
    """A link for each of the machine's addresses, the likeliest first."""
    public: str = ""
    seats_at: str = ""
    """The start of each seat's link, if seats are served."""


def lan_addresses() -> list[str]:
    return likeliest_first(_interfaces())


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """A home network's address comes before a VPN's or a virtual machine's."""

    def rank(interface: tuple[str, str]) -> tuple[bool, bool, bool]:
        name, address = interface
        at_home = address.startswith("192.168.")
        is_virtual = name.startswith(_VIRTUAL) or bool(_VIRTUAL_ON_WINDOWS.search(name))
        return is_virtual, not at_home, not IPv4Address(address).is_private

    ranked = (IPv4Address(address) for _, address in sorted(interfaces, key=rank))
    return list(dict.fromkeys(str(a) for a in ranked if not (a.is_loopback or a.is_link_local)))


def _interfaces() -> Iterator[tuple[str, str]]:
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            # ifaddr gives an IPv6 address as a tuple.
            yield from ((adapter.nice_name, ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
