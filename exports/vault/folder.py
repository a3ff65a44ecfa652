"""Bringing a folder up to date. Only a page that is as crewlog left it is replaced or removed."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from msgspec import Struct

from exports.edition import Edition
from exports.vault.pages import FOLDERS, Page, pages_of
from exports.vault.seals import Found, sealed, survey
from exports.writing.output import check_not_reserved, write_whole
from rules.errors import Problem, Refusal
from rules.names import comparable


class Update(Struct):
    """What an update did to the vault. Paths are relative to its folder."""

    written: int = 0
    unchanged: int = 0
    removed: int = 0
    in_the_way: list[str] = []
    """Files that a person wrote or edited, where a page would go."""
    outdated: list[str] = []
    """Pages that a person edited or moved, about something that is now secret or undone."""
    with_secrets: list[str] = []
    """In a players' vault: the edited or moved pages that began as the GM's."""
    was_the_gms: bool = False
    """The GM's vault has become the players'."""


class Vault:
    """`mark` tells this campaign's pages from another's."""

    def __init__(self, folder: Path, edition: Edition, mark: str) -> None:
        self._folder, self._edition, self._mark = folder, edition, mark

    def update(self, private_as: Path | None, *, forced: bool) -> Update:
        """Bring the folder up to date. The GM's pages are made as private as `private_as`."""
        try:
            found = survey(self._folder)
            self._check(found, forced=forced)
            own = {path: file for path, file in found.items() if file.mark == self._mark}
            kept = {path: file for path, file in own.items() if not file.is_untouched}
            held = {PurePosixPath(path).stem: file.subject for path, file in kept.items()}
            pages = {page.path: page for page in pages_of(self._edition, held)}
            update = self._with_warnings(own, {page.subject for page in pages.values()})
            # Removing comes first, since a page may have been renamed only in its case.
            for path in own.keys() - kept.keys() - pages.keys():
                (self._folder / path).unlink()
                del found[path]
                update.removed += 1
            self._write(pages, found, update, private_as)
        except OSError as error:
            raise Problem(
                f"{error.filename or self._folder} cannot be written: {error.strerror}.",
                "Close it if it is open elsewhere, or name another folder.",
            ) from None
        return update

    def _check(self, found: Mapping[str, Found], *, forced: bool) -> None:
        folder = self._folder
        check_not_reserved(folder)
        for path in (folder / name for name in FOLDERS):
            if os.path.lexists(path) and not path.is_dir():
                raise Refusal(
                    f"{path} is a file, where a folder is needed.", "Name another folder."
                )
        # A page is untouched only where it was written, so a vault further down does not count.
        pages = [file for file in found.values() if file.is_untouched]
        if any(page.mark != self._mark for page in pages):
            raise Refusal(f"{folder} is another campaign's vault.", "Name a folder of its own.")
        if self._edition.gm and not forced and any(not page.is_the_gms for page in pages):
            raise Refusal(
                f"{folder} is the players' vault, and they would see the secrets.",
                "Name another folder, or add --force if they cannot read this one.",
            )

    def _with_warnings(self, own: Mapping[str, Found], subjects: set[str]) -> Update:
        edited = sorted(path for path, file in own.items() if not file.is_untouched)
        the_gms = {path for path, file in own.items() if file.is_the_gms and not self._edition.gm}
        return Update(
            outdated=[path for path in edited if own[path].subject not in subjects],
            with_secrets=[path for path in edited if path in the_gms],
            was_the_gms=not the_gms.issubset(edited),
        )

    def _write(
        self,
        pages: Mapping[str, Page],
        found: Mapping[str, Found],
        update: Update,
        private_as: Path | None,
    ) -> None:
        # Windows and macOS would take two names that differ only in case for one file.
        in_any_case = {comparable(path): path for path in found}
        for path, page in pages.items():
            text = sealed(path, page.front_matter, page.body, self._mark, page.subject)
            there = path if path in found else in_any_case.get(comparable(path), path)
            old, file = found.get(there), self._folder / path
            if old and old.text == text:
                update.unchanged += 1
            elif old.is_untouched if old else not os.path.lexists(file):
                file.parent.mkdir(parents=True, exist_ok=True)
                write_whole(file, text.encode(), source=private_as)
                update.written += 1
            else:
                update.in_the_way.append(there)
