"""Where the page listens, and who is let in."""

import errno
import re
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from recorder.app.outcome import PageSettings
from recorder.web.addresses import Links, lan_addresses
from recorder.web.room_key import RoomKey
from rules.errors import Problem
from rules.wording import only_if

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
USUAL_PORTS = range(8700, 8720)
_ANY_FREE_PORT = 0
_WSAEACCES = 10013
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+?)\.?)(?::[0-9]{1,5})?")


class Listener(NamedTuple):
    socket: socket.socket
    room_key: RoomKey | None
    """The room's key, if the page is open to the room or is behind a tunnel."""
    links: Links
    public: SplitResult
    """The address of the tunnel. Its parts are empty if there is none."""

    @property
    def key(self) -> str:
        """The first part of every path, as it is at this moment."""
        return self.room_key.key if self.room_key else ""

    def admits(self, host: str) -> bool:
        """Whether a Host header names this server.

        Another site can point its own name at this machine, and so read the page in a visitor's
        browser. The Host header then has that name, and never a bare address.
        """
        found = _HOST.fullmatch(host.lower())
        name = (found[1] or found[2]) if found else ""
        if name and name == self.public.hostname:
            return True
        try:
            return ip_address(name).is_loopback or bool(self.room_key)
        except ValueError:
            own = socket.gethostname().lower().partition(".")[0]
            return name == "localhost" or (bool(self.room_key) and name in (own, f"{own}.local"))

    def is_own_origin(self, origin: str, host: str) -> bool:
        """Whether a post came from our own page, and not from another site's in the browser."""
        scheme, netloc = self.public.scheme, self.public.netloc
        public = f"{scheme}://{netloc}".removesuffix(":443" if scheme == "https" else ":80")
        return origin.lower() in (f"http://{host.lower()}", *only_if(netloc, public))


def is_on_a_network() -> bool:
    return bool(lan_addresses())


@contextmanager
def open_listener(campaign: Path, settings: PageSettings) -> Iterator[Listener]:
    addresses = lan_addresses() if settings.lan else []
    if settings.lan and not addresses:
        raise Problem(
            "This machine is on no network, so the room cannot reach it.",
            "Join the room's Wi-Fi or a phone's hotspot, or leave out --lan.",
        )
    try:
        bound = _listen(EVERYWHERE if settings.lan else LOOPBACK, settings.port)
    except Problem as problem:
        if settings.new_link:
            problem.message += " The old link still works."
        raise
    with bound:
        room_key = RoomKey(campaign, renew=settings.new_link) if settings.needs_a_key else None
        port, path = bound.getsockname()[1], f"/{room_key.key}/" if room_key else "/"
        here, *in_the_room = (f"http://{address}:{port}" for address in (LOOPBACK, *addresses))
        public = settings.public_url
        links = Links(
            here + path,
            tuple(start + path for start in in_the_room),
            public and public + path,
            (public or next(iter(in_the_room), here)) if settings.seats else "",
        )
        yield Listener(bound, room_key, links, urlsplit(public))


def _listen(address: str, wanted: int | None) -> socket.socket:
    if wanted is None:
        for port in USUAL_PORTS:
            with suppress(OSError):
                return socket.create_server((address, port))
    # Windows reserves ports by the hundred, so all of the usual ones may be among them.
    port = wanted or _ANY_FREE_PORT
    try:
        return socket.create_server((address, port))
    except OSError as error:
        raise _unusable(port, error) from None


def _unusable(port: int, error: OSError) -> Problem:
    another = "another --port; 0 takes any that is free."
    if error.errno == errno.EADDRINUSE:
        return Problem(
            f"Port {port} is in use, perhaps by another `crewlog serve`.",
            f"Stop that, or give {another}",
        )
    if error.errno not in (errno.EACCES, _WSAEACCES):
        return Problem(f"Port {port} cannot be opened: {error.strerror}.", "Try another --port.")
    if sys.platform == "win32":
        return Problem(f"Windows or another program has reserved port {port}.", f"Give {another}")
    return Problem(f"This user may not listen on port {port}.", "Give a --port above 1023.")
