"""Reading the files of one import, and making one intent of the sheets in them."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath
from typing import Protocol

from recorder.files.text import (
    LARGEST_FILE,
    MEGABYTE,
    TextFile,
    check_size,
    read_bytes,
)
from recorder.imports.foundry.actors import Actor, actors_in
from recorder.imports.foundry.worlds import actors_in_folder
from recorder.imports.jsonfiles import values_in
from recorder.imports.placing import Placer
from recorder.imports.report import Work
from recorder.imports.roster.cells import Roster
from recorder.imports.roster.delimited import SEPARATORS, place_csv
from recorder.imports.roster.markdown import is_markdown, place_markdown
from recorder.imports.roster.toml import place_toml
from recorder.imports.roster.workbook import place_workbook
from recorder.imports.tomlfiles import parsed_toml, parts_in
from rules.core.importing import ImportSheets
from rules.core.state import AnyState
from rules.errors import Refusal

MOST_FILES = 500
LARGEST_SHEETS = 20 * MEGABYTE

_MOST_REASONS = 5
_JSON = re.compile(r'\s*+(\[\s*+)?\{\s*+"')
_TOML = re.compile(r"^[ \t]*+\[\[?[\w\"'“”. -]++\]\]?[ \t]*+$", re.MULTILINE)


class ActorPlacer(Protocol):
    """An engine's reader of Foundry actors. It works through the import's Placer."""

    def place(self, actors: Iterable[Actor]) -> None: ...

    def intent(self) -> ImportSheets:
        """All that the Placer holds by now, and whatever else the actors brought."""


def read_files(names: Sequence[str]) -> list[tuple[bytes, str]]:
    """Read an import's files. One alone may be a large log, but several share a smaller limit."""
    if len(names) > MOST_FILES:
        raise Refusal(f"One import takes {MOST_FILES} files at most.", "Import them in turns.")
    largest = LARGEST_FILE if len(names) == 1 else LARGEST_SHEETS
    files: list[tuple[bytes, str]] = []
    for name in names:
        files.append((read_bytes(name, largest), name))
        check_size(sum(len(data) for data, _ in files), largest, "The whole import")
    return files


def sheets_in(
    files: Sequence[TextFile],
    state: AnyState,
    actor_placer: Callable[[Placer], ActorPlacer],
    workbooks: Sequence[tuple[bytes, str]] = (),
    folders: Sequence[str] = (),
) -> tuple[ImportSheets, list[str]]:
    """An intent that is sure to fit the state, and what could not be placed."""
    placer = Placer(state)
    roster = Roster(placer)
    rosters: list[tuple[str, str]] = []
    actors = [actor for name in folders for actor in actors_in_folder(name, placer.report)]
    for file in files:
        check_size(file.size, LARGEST_SHEETS, file.name)
        name, text = PurePath(file.name).name, file.text()
        if name.lower().endswith(".json") or _JSON.match(text):
            placer.report.spend(Work.JSON_VALUES, values_in(text))
            actors += actors_in(text, name, placer.report)
        else:
            rosters.append((name, _without_empty_end(text)))
    foundry = actor_placer(placer) if actors else None
    if foundry:
        foundry.place(actors)
    for name, text in rosters:
        _place_roster(roster, text, name)
    for data, name in workbooks:
        check_size(len(data), LARGEST_SHEETS, name)
        place_workbook(roster, data, PurePath(name).name)
    roster.finish()
    intent = foundry.intent() if foundry else ImportSheets(*placer.sheets())
    unplaced = list(placer.report.unplaced)
    if intent.is_empty():
        reasons = " ".join(unplaced[:_MOST_REASONS]) or "It has no sheet in it."
        raise Refusal("Nothing could be imported.", reasons)
    return intent, unplaced


def _without_empty_end(text: str) -> str:
    """A spreadsheet may write a million empty rows after the last one."""
    end = text.find("\n", len(text.rstrip(f"{SEPARATORS} \n")))
    return text if end < 0 else text[: end + 1]


def _place_roster(roster: Roster, text: str, name: str) -> None:
    report, ending = roster.report, PurePath(name).suffix.lower()
    report.spend(Work.ROSTER_TEXT, len(text))
    report.spend(Work.LINES, text.count("\n"))
    if ending == ".toml" or (ending not in (".csv", ".tsv", ".md") and _TOML.search(text)):
        report.spend(Work.TOML_PARTS, parts_in(text))
        document = parsed_toml(text, name)
        if isinstance(document.get("move"), list):
            raise Refusal(f"{name} holds moves.", "Load it with `moves load FILE`.")
        place_toml(roster, document, name)
        return
    report.spend(Work.SEPARATORS, sum(map(text.count, SEPARATORS)))
    if is_markdown(text):
        place_markdown(roster, text, name)
    else:
        place_csv(roster, text, name)
