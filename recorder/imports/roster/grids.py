"""A roster as rows of cells: finding its headers, and which way round it is."""

import re
from itertools import zip_longest
from typing import NamedTuple

from recorder.imports.report import Work
from recorder.imports.roster.cells import Roster
from recorder.imports.roster.headings import (
    Group,
    group_titled,
    hides_when,
    is_name_heading,
    name_column,
)
from rules.core.fields import Number

TITLE_ROWS = 50
MOST_COLUMNS = 1000

_SUMMARY_ROWS = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?", re.IGNORECASE)
_RULE = re.compile(r"[-–—=_:+|\s]*+")


class Row(NamedTuple):
    where: str
    """The row's line in the file, or its column if the table was transposed."""
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def is_blank(self) -> bool:
        """A rule of dashes is blank too."""
        return bool(_RULE.fullmatch("".join(self.cells)))

    def title(self) -> Group | None:
        filled = [cell for cell in self.cells if cell]
        return group_titled(filled[0]) if len(filled) == 1 else None


class Grid(NamedTuple):
    rows: list[Row]
    header_at: int
    fit: tuple[int, int]
    """How many of the headings are fields, and how many there are."""

    @property
    def share(self) -> float:
        fields, headings = self.fit
        return fields / max(1, headings - 1)


def upright(roster: Roster, rows: list[Row]) -> Grid | None:
    """The table with one character on each row, transposed if needed. None if it has no Name."""
    rows = [row for row in rows if not row.is_blank()]
    grid, sideways = _headed(roster, rows), _turned(roster, rows)
    return sideways if sideways and (not grid or sideways.share > grid.share) else grid


def place_grid(roster: Roster, file: str, grid: Grid, outer: Group) -> None:
    header, group = grid.rows[grid.header_at].cells, outer
    for row in grid.rows[: grid.header_at]:
        group = (row.title() or Group()).within(group)
        if _is_filled_in(row, header):
            roster.report.leave_out(f"{file}, {row.where}", "it is above the header.")
    name_at = name_column(header) or 0
    for row in grid.rows[grid.header_at + 1 :]:
        roster.report.spend(Work.ROWS)
        where, name = f"{file}, {row.where}", row.cell(name_at)
        if any(map(is_name_heading, row.cells)) and _is_header(roster, row, name):
            header, name_at = row.cells, name_column(row.cells) or 0
        elif title := row.title():
            # "NPCs" may be a part of the secret section above it, so it does not end one.
            group = title.within(group if title.npc else outer)
            roster.report.leave_out(where, f'"{max(row.cells)}" is taken for a title.')
        elif not name or _SUMMARY_ROWS.fullmatch(name) or row.cells[0].startswith("#"):
            roster.report.leave_out(where, "it names no character.")
        elif len(row.cells) == 1 < len(header):
            roster.report.leave_out(where, f'"{name}" stands alone, so it is taken for a remark.')
        elif any(row.cells[len(header) :]):
            why = f"{name} has more cells than the header; quote any with commas."
            roster.report.leave_out(where, why)
        else:
            cells = list(zip(header, row.cells, strict=False))
            del cells[name_at]
            roster.place(file, name, cells, group)


def _is_filled_in(row: Row, header: list[str]) -> bool:
    """Whether a row fills as many cells as the header, and so may be a character."""
    return sum(map(bool, row.cells)) >= max(2, sum(map(bool, header)))


def _is_header(roster: Roster, row: Row, name: str) -> bool:
    return is_name_heading(name) or _fields_among(roster, row.cells) > 0


def _fields_among(roster: Roster, headings: list[str]) -> int:
    filled = [heading for heading in headings if heading]
    fields = {field.name for field in map(roster.fields.headed, filled) if field}
    if any(hides_when(heading) is not None for heading in filled):
        fields.add("secret")
    return len(fields - {"name"})


def _headed(roster: Roster, rows: list[Row]) -> Grid | None:
    """The header is the first row with a Name and a field; or else the widest with a Name."""
    grids = [
        Grid(rows, index, (_fields_among(roster, row.cells), sum(map(bool, row.cells))))
        for index, row in enumerate(rows[:TITLE_ROWS])
        if name_column(row.cells[:MOST_COLUMNS]) is not None
    ]
    with_fields = next((grid for grid in grids if grid.fit[0]), None)
    return with_fields or max(grids, key=lambda grid: grid.fit, default=None)


def _is_misfit(roster: Roster, row: Row, first: int) -> bool:
    """Whether a number field's row holds words, as it does for a character called Doctor."""
    has_words = any(cell[:1].isalpha() for cell in row.cells[first + 1 :])
    return has_words and isinstance(roster.fields.headed(row.cell(first)), Number)


def _turned(roster: Roster, rows: list[Row]) -> Grid | None:
    """Transpose a table that has its headings in the first column. None if it does not."""
    rows = [row for row in rows if len(row.cells) > 1][:MOST_COLUMNS]
    first = min((next(n for n, c in enumerate(row.cells) if c) for row in rows), default=0)
    while rows and not any(rows[0].cells[first + 1 :]):
        rows = rows[1:]
    headings = [row.cell(first) for row in rows]
    fields = _fields_among(roster, headings)
    if not fields or (fields == 1 and any(_is_misfit(roster, row, first) for row in rows)):
        return None
    if name_column(headings) is None:
        # The corner is blank or says "Stat", and the names run along the top.
        if roster.fields.headed(headings[0]) or _fields_among(roster, rows[0].cells):
            return None
        headings[0] = "name"
    roster.report.spend(Work.CELLS, len(rows) * max(len(row.cells) for row in rows))
    columns = zip_longest(*(row.cells[first + 1 :] for row in rows), fillvalue="")
    turned = [Row(f"column {n}", list(cells)) for n, cells in enumerate(columns, first + 2)]
    filled = [row for row in turned if not row.is_blank()]
    return Grid([Row("", headings), *filled], 0, (fields, len(headings)))
