"""A folder of Foundry's, or the zip of one: a game system, a world or a single pack."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from lzma import LZMAError
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from recorder.files.fence import is_fenced, out_of_reach
from recorder.files.locating import expanded
from recorder.files.text import MEGABYTE, RIGHT_FILE, TextFile, check_size
from recorder.imports.foundry.actors import latest_documents
from recorder.imports.foundry.leveldb import documents_in, is_part_of_a_database
from recorder.imports.jsonfiles import parsed_json, values_in
from recorder.imports.report import Report, Work, clipped
from rules.errors import Refusal

LARGEST_ZIP, LARGEST_UNPACKED, MOST_READ = 300 * MEGABYTE, 1000 * MEGABYTE, 20 * MEGABYTE
_MOST_ENTRIES = 30_000
_FRESH_COPY = "Download it again."
_OF_A_BAD_ZIP = (zipfile.BadZipFile, zlib.error, LZMAError, EOFError, ValueError, RuntimeError)
"""ValueError is for a garbled name or offset, and RuntimeError for a password or an odd packing."""

Place = Path | zipfile.Path


def names_a_package(typed: str) -> bool:
    return not is_fenced() and (typed.lower().endswith(".zip") or expanded(typed).is_dir())


class Package:
    """Reads only what is asked for, and nothing outside its root."""

    def __init__(self, root: Place, name: str, report: Report) -> None:
        self.root, self.name, self._report, self._bytes_read = root, name, report, 0

    def has(self, path: str) -> bool:
        return self._at(path).exists()

    def json(self, path: str) -> dict[str, Any]:
        """The table in a JSON file, or an empty one if there is no such file."""
        if not self._at(path).is_file():
            return {}
        label = f"{self.name}, {path}"
        text = TextFile(self._read(self._at(path)), label).text()
        self._report.spend(Work.JSON_VALUES, values_in(text))
        document, *_ = parsed_json(text, label, _FRESH_COPY) or [None]
        return document if isinstance(document, dict) else {}

    def documents(self, path: str) -> list[dict[str, Any]] | None:
        """A pack's documents, or None if it is not there.

        As in Foundry, a LevelDB folder is preferred to the older file of lines of the same name.
        """
        path = path.removeprefix("./").removesuffix(".db")
        label, folder = f"{self.name}, {clipped(path, 80)}".removesuffix(", ."), self._at(path)
        inside = [one for one in folder.iterdir() if one.is_file()] if folder.is_dir() else []
        if parts := [one for one in inside if is_part_of_a_database(one.name)]:
            files = {part.name: self._read(self._at(f"{path}/{part.name}")) for part in parts}
            return documents_in(files, label, self._report)
        if not (lines := self._at(f"{path}.db")).is_file():
            return None
        text = TextFile(self._read(lines), label).text()
        self._report.spend(Work.JSON_VALUES, values_in(text))
        raws = [*latest_documents(parsed_json(text, f"{label}.db", _FRESH_COPY), self._report)]
        if not all(isinstance(raw, dict) for raw in raws):
            raise Refusal(f"{label}.db is damaged, or is no pack.", _FRESH_COPY)
        return raws

    def _at(self, path: str) -> Place:
        place = self.root.joinpath(*PurePosixPath(path).parts) if not _leaves(path) else None
        if isinstance(place, Path) and not place.resolve().is_relative_to(str(self.root)):
            place = None
        if place is None:
            raise Refusal(f"{self.name} points outside itself: {clipped(path, 80)}.", RIGHT_FILE)
        return place

    def _read(self, place: Place) -> bytes:
        with place.open("rb") as file:
            data: bytes = file.read(MOST_READ - self._bytes_read + 1)
        self._bytes_read += len(data)
        check_size(self._bytes_read, MOST_READ, f"The data in {self.name}")
        return data


@contextmanager
def opened(typed: str, report: Report) -> Iterator[Package]:
    if is_fenced():
        raise out_of_reach()
    path = expanded(typed)
    try:
        if path.is_dir():
            yield Package(path.resolve(), typed, report)
            return
        check_size(path.stat().st_size, LARGEST_ZIP, typed)
        with zipfile.ZipFile(path) as archive:
            yield Package(_root_of(archive, typed), typed, report)
    except OSError as error:
        reason = error.strerror or error
        raise Refusal(f"{typed} cannot be read: {reason}.", "Check the path.") from None
    except _OF_A_BAD_ZIP:
        raise Refusal(f"{typed} is damaged, or is no plain zip.", _FRESH_COPY) from None


def _root_of(archive: zipfile.ZipFile, name: str) -> zipfile.Path:
    """The zip's top, or the one folder that holds everything in it."""
    entries = archive.infolist()
    if len(entries) > _MOST_ENTRIES:
        raise Refusal(f"{name} has more than {_MOST_ENTRIES:,} files.", RIGHT_FILE)
    check_size(sum(entry.file_size for entry in entries), LARGEST_UNPACKED, f"Unpacked, {name}")
    if stray := next((entry.filename for entry in entries if _leaves(entry.filename)), None):
        raise Refusal(f"{name} has a path that leaves it: {clipped(stray, 80)}.", RIGHT_FILE)
    tops = {entry.filename.partition("/")[0] for entry in entries} - {"__MACOSX"}
    root = zipfile.Path(archive)
    return root / top if len(tops) == 1 and (root / (top := tops.pop())).is_dir() else root


def _leaves(path: str) -> bool:
    as_on_windows = PureWindowsPath(path)
    return bool(as_on_windows.anchor) or ".." in as_on_windows.parts or "\0" in path
