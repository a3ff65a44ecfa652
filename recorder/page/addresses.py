"""This machine's addresses in the room, read from its own interfaces. Nothing is sent."""

import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address

_GET_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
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


def lan_addresses() -> list[str]:
    return likeliest_first(_interfaces())


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """A home network's address comes before a VPN's or a virtual machine's."""

    def rank(interface: tuple[str, str]) -> tuple[bool, bool, bool]:
        name, address = interface
        at_home = address.startswith("192.168.")
        return name.startswith(_VIRTUAL), not at_home, not IPv4Address(address).is_private

    ranked = (IPv4Address(address) for _, address in sorted(interfaces, key=rank))
    return list(dict.fromkeys(str(a) for a in ranked if not (a.is_loopback or a.is_link_local)))


def _interfaces() -> Iterator[tuple[str, str]]:
    if sys.platform == "win32":  # Windows answers for its own name from its adapters.
        with suppress(OSError):
            yield from (("", a) for a in socket.gethostbyname_ex(socket.gethostname())[2])
        return
    import fcntl

    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unconnected:
        for _, name in socket.if_nameindex():
            with suppress(OSError):  # It has no address.
                request = struct.pack("256s", name.encode()[:15])
                yield name, socket.inet_ntoa(fcntl.ioctl(unconnected, _GET_ADDRESS, request)[20:24])
