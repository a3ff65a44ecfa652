"""Knowing the files that crewlog itself wrote, so that no other is replaced unasked."""

from contextlib import suppress
from hashlib import file_digest
from pathlib import Path
from typing import Literal

from exports.output import check_writable
from recorder.files.private import PrivateFile
from rules.errors import Refusal

Audience = Literal["players", "gm"]

_COPY_OF = {"players": "the players' copy", "gm": "the GM's copy, with the secrets"}


def check_may_replace(path: Path, audience: Audience, *, forced: bool) -> None:
    """An empty file has nothing to lose. A campaign is never replaced, even when forced."""
    check_writable(path)
    if forced or not (path.is_file() and path.stat().st_size):
        return
    written_for, digest = [*_note_on(path).read(), "", ""][:2]
    if written_for not in _COPY_OF:
        cause = "exists, and crewlog did not write it on this machine"
    elif digest != _digest_of(path):
        cause = "has been changed since crewlog wrote it"
    elif written_for != audience:
        cause = f"is {_COPY_OF[written_for]}, and this is {_COPY_OF[audience]}"
    else:
        return
    raise Refusal(f"{path} {cause}.", "Name another file with -o, or add --force to replace it.")


def note_written(path: Path, audience: Audience) -> None:
    _note_on(path).replace([audience, _digest_of(path)])


def _note_on(path: Path) -> PrivateFile:
    return PrivateFile(path, "output")


def _digest_of(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
    return ""
