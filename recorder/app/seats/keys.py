"""The keys in the seats' links. Every server of the campaign reads them from the same file."""

import hmac
import re
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from recorder.campaign.history import History
from recorder.files.private import PrivateFile
from rules.core.base import Id
from rules.core.state import AnyState
from rules.errors import Problem

if TYPE_CHECKING:
    from recorder.app.following import Sight

GM = Id("gm")
"""The id of the GM's seat. A player's seat has the id of its character."""
FOLDER = "seat"
JOIN = Id("join")
"""The id and the folder of the link on which players claim a seat."""
_CLAIMED = "claimed:"
_ALL = "all"
_FRACTION = re.compile(r"\.[0-9]+")
_DIGITS = 32
"""A key's length in hex digits, which makes 128 bits."""


def seated(state: AnyState) -> dict[Id, str]:
    """The names of the characters who have a seat. Pass the players' state, so none is secret."""
    return {who: sheet.name for who, sheet in state.characters.items() if not sheet.npc}


def state_for(sight: "Sight", seat: Id) -> AnyState:
    """The state as this seat may know it."""
    return sight.gm.state if seat == GM else sight.players.state


def lasting_names(history: History, seats: Iterable[Id]) -> dict[Id, str]:
    """A stable name for each seat, from which its key is made.

    The character's id is not enough, since a merge or a restore may give it to someone else.
    """
    names = {}
    for seat in seats:
        maker = None if seat == GM else history.maker_of(seat)
        fraction = maker and _FRACTION.search(maker.time)
        mark = fraction[0] if fraction else maker.origin if maker else ""
        names[seat] = history.first_id(seat) + mark
    return names


class SeatKeys:
    """The seats' keys. All derive from one stored secret, so a new character needs no write."""

    def __init__(self, campaign: Path) -> None:
        self._file = PrivateFile(campaign, "seats")
        self._address = PrivateFile(campaign, "address")

    def keys_of(self, founding: str, seats: Mapping[Id, str]) -> dict[Id, str]:
        """Each seat's key, from the file as it is now.

        `founding`, the first entry's hash, tells this campaign from an earlier one at the same
        path.
        """
        kept = self._kept()
        if _ALL not in kept:
            kept = self._renewed(_ALL)
        secret = kept[_ALL].encode()
        messages = {
            s: f"{founding} {name} {kept.get(name, '')}".encode() for s, name in seats.items()
        }
        return {s: hmac.digest(secret, m, "sha256").hex()[:_DIGITS] for s, m in messages.items()}

    def seat_of(self, given: str, founding: str, seats: Mapping[Id, str]) -> Id | None:
        """The seat that has the given key. Every key is compared, so timing reveals nothing."""
        typed, keys = given.encode(errors="replace"), self.keys_of(founding, seats)
        found = [seat for seat, key in keys.items() if hmac.compare_digest(typed, key.encode())]
        return found[0] if found else None

    def renew(self, lasting_name: str) -> None:
        self._renewed(lasting_name)

    def joining_key(self, founding: str) -> str:
        """Empty while that link is closed."""
        return self.keys_of(founding, {JOIN: JOIN})[JOIN] if JOIN in self._kept() else ""

    def open_joining(self) -> None:
        """Open it, with every seat free to claim. A link that is open already stays as it is."""
        if JOIN not in self._kept():
            self._renewed(JOIN)

    def close_joining(self) -> None:
        kept = self._kept().items()
        self._keep({k: v for k, v in kept if k != JOIN and not k.startswith(_CLAIMED)})

    def claims(self) -> dict[str, str]:
        """The mark of whoever has claimed each seat, by the seat's lasting name."""
        kept = self._kept().items()
        return {k.removeprefix(_CLAIMED): v for k, v in kept if k.startswith(_CLAIMED)}

    def claim(self, lasting_name: str, mark: str) -> None:
        self._keep(self._kept() | {_CLAIMED + lasting_name: mark})

    @property
    def address(self) -> str:
        """Where the seats were last served, without a trailing slash."""
        return "".join(self._address.read())

    def keep_address(self, address: str) -> None:
        self._address.replace([address])

    def _kept(self) -> dict[str, str]:
        pairs = (line.split() for line in self._file.read())
        return {pair[0]: pair[1] for pair in pairs if len(pair) == 2 and len(pair[1]) >= _DIGITS}

    def _renewed(self, name: str) -> dict[str, str]:
        """A seat with a new key can be claimed anew."""
        kept = {key: secret for key, secret in self._kept().items() if key != _CLAIMED + name}
        return self._keep(kept | {name: secrets.token_hex(_DIGITS)})

    def _keep(self, kept: dict[str, str]) -> dict[str, str]:
        if not self._file.replace(f"{name} {secret}" for name, secret in kept.items()):
            raise Problem(
                f"The seats' keys cannot be kept in {self._file.path or 'your home folder'},"
                " so they are as they were.",
                "Make that folder writable, and try again.",
            )
        return kept


def path_of(key: str, folder: str = FOLDER) -> str:
    return f"/{folder}/{key}/"
