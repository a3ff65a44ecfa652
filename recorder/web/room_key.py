"""The key in the room's link. Every server of the campaign reads it from the same file."""

import re
import secrets
from pathlib import Path

from recorder.files.private import PrivateFile
from rules.errors import Problem

# No letters that look alike, since a TV's link is typed with its remote. 16 of them are 79 bits.
_LETTERS, _KEY_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 16
_KEY = re.compile(f"[{_LETTERS}]{{{_KEY_LENGTH}}}")


class RoomKey:
    """The room's key. It is saved, so that phones and a TV's bookmark work after a restart."""

    def __init__(self, campaign: Path, *, renew: bool) -> None:
        self._file = PrivateFile(campaign, "link")
        self._key = ""
        if renew or not self.key:
            self._key = "".join(secrets.choice(_LETTERS) for _ in range(_KEY_LENGTH))
            if not self._file.replace([self._key]) and renew:
                raise Problem(
                    f"The new link cannot be kept in {self._file.path or 'your home folder'},"
                    " so the old one still works.",
                    "Make that folder writable and try again; until then, stop any running server.",
                )

    @property
    def key(self) -> str:
        """The key, read afresh each time. If its file is gone, the last key is still used."""
        if _KEY.fullmatch(kept := "".join(self._file.read())):
            self._key = kept
        return self._key
