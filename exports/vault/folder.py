"""Bringing a folder up to date. Only a page that is as crewlog left it is replaced or removed."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from msgspec import Struct

from exports.edition import Edition
from exports.templating.folder import TemplateFolder
from exports.vault.pages import FOLDERS, PORTRAITS, Page, pages_of, portrait_path
from exports.vault.seals import Found, sealed, survey
from exports.writing.output import check_not_reserved, write_whole
from rules.core.portraits import LARGEST_IMAGE, portraits_in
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

    def __init__(
        self, folder: Path, edition: Edition, mark: str, own: TemplateFolder | None = None
    ) -> None:
        self._folder, self._edition, self._mark, self._own = folder, edition, mark, own

    def update(self, private_as: Path | None, *, forced: bool) -> Update:
        """Bring the folder up to date. The GM's pages are made as private as `private_as`."""
        try:
            found = survey(self._folder)
            self._check(found, forced=forced)
            own = {path: file for path, file in found.items() if file.mark == self._mark}
            kept = {path: file for path, file in own.items() if not file.is_untouched}
            held = {PurePosixPath(path).stem: file.subject for path, file in kept.items()}
            pages = {page.path: page for page in pages_of(self._edition, held, self._own)}
            update = self._with_warnings(own, {page.subject for page in pages.values()})
            # Removing comes first, since a page may have been renamed only in its case.
            for path in own.keys() - kept.keys() - pages.keys():
                (self._folder / path).unlink()
                del found[path]
                update.removed += 1
            self._write(pages, found, update, private_as)
            self._update_portraits(private_as)
        except OSError as error:
            raise Problem(
                f"{error.filename or self._folder} cannot be written: {error.strerror}.",
                "Close it if it is open elsewhere, or name another folder.",
            ) from None
        return update

    def _update_portraits(self, private_as: Path | None) -> None:
        """Write each portrait, and remove those of ours that no page shows any more."""
        state, portraits = self._edition.state, portraits_in(self._edition.timeline)
        shown = (image for who, image in portraits.items() if state.sheet_if_any(who))
        wanted = {self._folder / portrait_path(image): image for image in shown}
        for path in (self._folder / PORTRAITS).glob("crewlog-*.jpg"):
            is_a_file = path.is_file() and path.stat().st_size <= LARGEST_IMAGE
            is_ours = is_a_file and path == self._folder / portrait_path(path.read_bytes())
            if is_ours and path not in wanted:
                path.unlink()
        for path, image in wanted.items():
            if not os.path.lexists(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, image, source=private_as)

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
