"""Which channel is the table's, and who in it has which seat. It is kept with the seats' keys."""

import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from recorder.app.following import Sight
from recorder.app.seats.keys import GM, lasting_names, seated
from recorder.files.private import PrivateFile
from rules.core.base import Id
from rules.errors import Problem

TOKEN_VARIABLE = "CREWLOG_DISCORD_TOKEN"
_CODE_SIGNS, _CODE_LENGTH = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789", 10


class Binding(Struct, frozen=True):
    founding: str = ""
    """The hash of the campaign's first entry, which tells it from an earlier one at that path."""
    code: str = ""
    """What makes a member the GM. It serves once."""
    channel: int = 0
    gm: int = 0
    members: dict[int, str] = {}
    """The lasting name of each member's seat."""

    def takes(self, typed: str) -> bool:
        given = "".join(filter(str.isalnum, typed.upper())).encode()
        return bool(self.code) and hmac.compare_digest(given, self.code.encode())

    def seats(self, sight: Sight) -> dict[int, Id]:
        """Each member's seat. A character who has been hidden or struck has none."""
        lasting = lasting_names(sight.history, seated(sight.players.state))
        ids = {name: who for who, name in lasting.items()}
        players = {member: ids[name] for member, name in self.members.items() if name in ids}
        return players | ({self.gm: GM} if self.gm else {})


class BindingFile:
    def __init__(self, campaign: Path) -> None:
        self._file = PrivateFile(campaign, "discord")

    def read(self, founding: str) -> Binding:
        with suppress(msgspec.DecodeError):
            kept = msgspec.json.decode("".join(self._file.read()), type=Binding)
            if kept.founding == founding:
                return kept
        return Binding(founding)

    def keep(self, binding: Binding) -> Binding:
        _keep(self._file, msgspec.json.encode(binding).decode())
        return binding

    def with_a_code(self, founding: str, *, anyway: bool) -> Binding:
        """Make a code if there is no GM yet. Any earlier one no longer works."""
        binding = self.read(founding)
        code = "".join(secrets.choice(_CODE_SIGNS) for _ in range(_CODE_LENGTH))
        return self.keep(msgspec.structs.replace(binding, code=code * (anyway or not binding.gm)))


def token_for(campaign: Path) -> str:
    kept = "".join(PrivateFile(campaign, "discord-token").read())
    if not (token := os.environ.get(TOKEN_VARIABLE, "").strip() or kept):
        raise Problem(
            "This campaign has no Discord bot yet.",
            f"`crewlog discord setup` makes one. If you have its token, set {TOKEN_VARIABLE}.",
        )
    return token


def keep_token(campaign: Path, token: str) -> None:
    _keep(PrivateFile(campaign, "discord-token"), token)


def _keep(file: PrivateFile, line: str) -> None:
    if not file.replace([line]):
        raise cannot_keep(file)


def cannot_keep(file: PrivateFile) -> Problem:
    return Problem(
        f"The bot's settings cannot be kept in {file.path or 'your home folder'}.",
        "Set XDG_STATE_HOME to a folder that you can write to.",
    )
