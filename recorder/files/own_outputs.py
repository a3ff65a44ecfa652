"""Knowing the files that crewlog itself wrote, so that no other is replaced unasked."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import Literal

from exports.writing.output import check_writable, whole_file
from recorder.files.private import PrivateFile
from rules.errors import Refusal

Audience = Literal["players", "gm"]

_ENDING = "output"
_COPY_OF = {"players": "the players' copy", "gm": "the GM's copy, with the secrets"}


def check_may_replace(path: Path, audience: Audience, *, forced: bool) -> None:
    """Refuse to replace a file unless it is empty, or crewlog wrote it for this audience.

    `forced` lifts that, but a campaign is never replaced.
    """
    check_writable(path)
    if forced or not (path.is_file() and path.stat().st_size):
        return
    written = _written_at(path)
    written_for = written.get(_digest_of(path))
    if not written:
        cause = "exists, and crewlog did not write it on this machine"
    elif written_for not in _COPY_OF:
        cause = "has been changed since crewlog wrote it"
    elif written_for != audience:
        cause = f"is {_COPY_OF[written_for]}, and this is {_COPY_OF[audience]}"
    else:
        return
    raise Refusal(f"{path} {cause}.", "Name another file with -o, or add --force to replace it.")


@contextmanager
def own_file(
    path: Path, audience: Audience, *, forced: bool, source: Path | None = None
) -> Iterator[Path]:
    """Write a file whole or not at all, and remember it as crewlog's own.

    The old content's digest is kept too, in case the new file never replaces it.
    """
    check_may_replace(path, audience, forced=forced)
    with whole_file(path, source=source) as scratch:
        yield scratch
        old = _digest_of(path)
        known = {digest: whose for digest, whose in _written_at(path).items() if digest == old}
        known[_digest_of(scratch)] = audience
        PrivateFile(path, _ENDING).replace(f"{digest} {whose}" for digest, whose in known.items())


def _written_at(path: Path) -> dict[str, str]:
    """The audience of each version that crewlog wrote at this path, by the version's digest."""
    return dict(line.partition(" ")[::2] for line in PrivateFile(path, _ENDING).read())


def _digest_of(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
    return ""
