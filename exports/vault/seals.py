"""Telling crewlog's own pages from a person's.

A page's front matter ends with a seal: the campaign's mark, what the page is about, and a checksum
of its path and of the rest of its text. With the path in it, a copy counts as a person's own.
"""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

_SEAL = re.compile(r'^crewlog: "?([0-9a-f]+)-([\w.]+)-([0-9a-f]+)"?\n', re.MULTILINE)
_FOR_THE_GM = re.compile(r"^gm: true$", re.MULTILINE)
_LARGEST_PAGE = 20 * 2**20


class Found(Struct, frozen=True):
    """A Markdown file in the folder. A person's own has no mark, and its text is not kept."""

    text: str = ""
    mark: str = ""
    subject: str = ""
    is_untouched: bool = False
    is_the_gms: bool = False


def sealed(path: str, front_matter: str, body: str, mark: str, subject: str) -> str:
    head, tail = f"---\n{front_matter}", f"---\n\n{body}"
    return f'{head}crewlog: "{mark}-{subject}-{_checksum(path, head + tail)}"\n{tail}'


def survey(folder: Path) -> dict[str, Found]:
    """Every Markdown file in the folder, by its relative path."""
    return {path: _look_at(folder, path) for path in _markdown_files(folder)}


def _markdown_files(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = (name for name in folders if not name.startswith("."))
        for name in (name for name in files if name.lower().endswith(".md")):
            path = Path(parent, name).relative_to(folder).as_posix()
            # An older Mac disk gives its accents back decomposed.
            yield unicodedata.normalize("NFC", path) if sys.platform == "darwin" else path


def _look_at(folder: Path, path: str) -> Found:
    file, text = folder / path, ""
    with suppress(OSError):
        if file.is_file() and not file.is_symlink() and file.stat().st_size <= _LARGEST_PAGE:
            # This also undoes any line ends that Git has changed.
            text = file.read_text("utf-8-sig", errors="replace")
    if not (seal := _SEAL.search(text)):
        return Found()
    is_untouched = seal[3] == _checksum(path, text[: seal.start()] + text[seal.end() :])
    return Found(text, seal[1], seal[2], is_untouched, bool(_FOR_THE_GM.search(text)))


def _checksum(path: str, text: str) -> str:
    return sha256(f"{path}\n{text}".encode(errors="replace")).hexdigest()[:16]
