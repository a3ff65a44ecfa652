"""Bringing a folder up to date, without harming what a person has written in it.

Each page's front matter ends with a seal: the campaign's mark, and a checksum of the page's path
and of the rest of its text. Only a page whose seal holds is ever replaced or removed.
"""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from exports.output import check_not_reserved, write_whole
from exports.vault.pages import FOLDERS, Page
from rules.errors import Problem, Refusal

_SEAL = re.compile(r'^crewlog: "?([0-9a-f]+)-([0-9a-f]+)"?\n', re.MULTILINE)
_FOR_THE_GM = re.compile(r"^gm: true$", re.MULTILINE)
_LARGEST_PAGE = 20 * 2**20


class Update(Struct):
    """Paths are within the folder."""

    folder: Path
    written: int = 0
    unchanged: int = 0
    removed: int = 0
    in_the_way: list[str] = []
    """Files that a person wrote or edited, where a page would go."""
    outdated: list[str] = []
    """Pages that would have been removed, had a person not edited them."""
    with_secrets: list[str] = []
    """In a players' vault: those of both kinds that began as the GM's."""
    was_the_players: bool = False


class _Found(Struct, frozen=True):
    text: str
    is_of_this_campaign: bool
    is_untouched: bool


def update_folder(
    folder: Path, pages: Sequence[Page], mark: str, private_as: Path | None
) -> Update:
    """`mark` tells this campaign from others. The GM's pages are as private as `private_as`."""
    wanted = {f"{page.folder}/{page.name}.md".lstrip("/"): page for page in pages}
    try:
        _check(folder)
        found = {path: _look_at(folder, path, mark) for path in _markdown_files(folder)}
        update = _with_leftovers(Update(folder), found, wanted, gm=private_as is not None)
        # First, since a page may have been renamed only in its case.
        for path in found.keys() - wanted.keys():
            if found.pop(path).is_untouched:
                (folder / path).unlink()
                update.removed += 1
        for path, page in wanted.items():
            text, old = _sealed(path, page, mark), found.get(path)
            if old and old.text == text:
                update.unchanged += 1
            elif old.is_untouched if old else not os.path.lexists(folder / path):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                write_whole(folder / path, text.encode(), source=private_as)
                update.written += 1
            else:
                update.in_the_way.append(path)
    except OSError as error:
        raise Problem(
            f"{error.filename or folder} cannot be written: {error.strerror}.",
            "Close it if it is open elsewhere, or name another folder.",
        ) from None
    return update


def _check(folder: Path) -> None:
    check_not_reserved(folder)
    for path in (folder / name for name in FOLDERS):
        if os.path.lexists(path) and not path.is_dir():
            raise Refusal(f"{path} is a file, and the vault needs a folder there.", "Name another.")


def _with_leftovers(
    update: Update, found: dict[str, _Found], wanted: dict[str, Page], *, gm: bool
) -> Update:
    for path, file in sorted(found.items()):
        was_the_gms = bool(_FOR_THE_GM.search(file.text))
        update.was_the_players |= gm and file.is_untouched and not was_the_gms
        if file.is_of_this_campaign and not file.is_untouched:
            if was_the_gms and not gm:
                update.with_secrets.append(path)
            if path not in wanted:
                update.outdated.append(path)
    return update


def _markdown_files(folder: Path) -> Iterator[str]:
    for name in FOLDERS:
        with suppress(FileNotFoundError):
            files = (item.name for item in (folder / name).iterdir() if item.suffix == ".md")
            yield from (f"{name}/{_composed(file)}".lstrip("/") for file in files)


def _look_at(folder: Path, path: str, mark: str) -> _Found:
    file, text = folder / path, ""
    if file.is_file() and not file.is_symlink() and file.stat().st_size <= _LARGEST_PAGE:
        with suppress(UnicodeDecodeError, PermissionError):
            text = file.read_text("utf-8-sig")  # This also undoes line ends that Git has changed.
    seal = _SEAL.search(text)
    if not seal or seal[1] != mark:
        return _Found(text, is_of_this_campaign=False, is_untouched=False)
    rest = text[: seal.start()] + text[seal.end() :]
    return _Found(text, is_of_this_campaign=True, is_untouched=seal[2] == _checksum(path, rest))


def _sealed(path: str, page: Page, mark: str) -> str:
    head, tail = f"---\n{page.front_matter}", f"---\n\n{page.body}"
    return f'{head}crewlog: "{mark}-{_checksum(path, head + tail)}"\n{tail}'


def _checksum(path: str, text: str) -> str:
    """With the path in it, a copy that a person has made counts as their own."""
    return sha256(f"{path}\n{text}".encode(errors="replace")).hexdigest()[:16]


def _composed(name: str) -> str:
    """An older Mac disk gives its accents back decomposed."""
    return unicodedata.normalize("NFC", name) if sys.platform == "darwin" else name
