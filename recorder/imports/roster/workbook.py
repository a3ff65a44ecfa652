"""A roster in an .xlsx or .ods workbook. Each sheet is a table, and its name is a title."""

from recorder.files.text import RIGHT_FILE
from recorder.imports.child_process import json_from
from recorder.imports.report import Work
from recorder.imports.roster.cells import Roster
from recorder.imports.roster.delimited import no_name_column, within_width
from recorder.imports.roster.grids import Row, place_grid, upright
from recorder.imports.roster.headings import Group, group_headed
from rules.errors import Refusal

_READER = "recorder.imports.roster.workbook_cells"
_FAULTS = {
    "unreadable": (
        "cannot be read as a workbook: it is damaged, too large or of another kind.",
        "Save the roster alone, as .xlsx or CSV.",
    ),
    "too large": ("is too large to be a roster.", RIGHT_FILE),
    "hidden": (
        "has hidden rows or columns, which may be secrets.",
        "Show them or delete them. A sheet called Secret, or a column of that name, hides a row.",
    ),
}


def is_workbook(data: bytes, name: str) -> bool:
    """Whether a file is a workbook. The name decides, since a Word file is a zip file too."""
    return name.lower().endswith((".xlsx", ".xlsm", ".ods")) and data.startswith(b"PK")


def place_workbook(roster: Roster, data: bytes, file: str) -> None:
    """The characters on a hidden sheet are secret."""
    has_roster = False
    for title, is_hidden, lines in _sheets(data, file):
        roster.report.spend(Work.LINES, len(lines))
        roster.report.spend(Work.SEPARATORS, sum(len(cells) for _, cells in lines))
        roster.report.spend(Work.ROSTER_TEXT, sum(len(c) for _, cells in lines for c in cells))
        where = f"{file}, {title}"
        rows = [Row(f"row {n}", within_width(cells, f"{where}, row {n}")) for n, cells in lines]
        if grid := upright(roster, rows):
            has_roster = True
            place_grid(roster, where, grid, group_headed(title).within(Group(secret=is_hidden)))
        elif rows:
            roster.report.leave_out(where, "it has no Name column.")
    if not has_roster:
        raise no_name_column(file)


def _sheets(data: bytes, file: str) -> list[tuple[str, bool, list[tuple[int, list[str]]]]]:
    """Each sheet's name, whether it is hidden, and its non-empty rows with their numbers."""
    if (answer := json_from(_READER, data)) is None:
        answer = "too large"
    if isinstance(answer, str):
        what, hint = _FAULTS[answer]
        raise Refusal(f"{file} {what}", hint)
    return list(answer)
