"""A roster in CSV, with any separator."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from recorder.files.text import RIGHT_FILE
from recorder.imports.roster.cells import Roster
from recorder.imports.roster.grids import MOST_COLUMNS, TITLE_ROWS, Row, place_grid, upright
from recorder.imports.roster.headings import Group, name_column
from rules.errors import Problem, Refusal

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ",;\t|"


def place_csv(roster: Roster, text: str, file: str) -> None:
    separator = max(SEPARATORS, key=lambda separator: _likelihood(text, separator))
    rows = list(_rows(text, separator, file))
    _check_quotes_close(text, separator, file)
    grid = upright(roster, rows)
    if grid is None:
        raise no_name_column(file)
    place_grid(roster, file, grid, Group())


def no_name_column(file: str) -> Refusal:
    return Refusal(
        f"{file} has no column headed Name.", "Put a row of field names above the characters."
    )


def within_width(cells: list[str], where: str) -> list[str]:
    """Trim a row to the column limit, since a spreadsheet may add thousands of empty cells."""
    if any(map(str.strip, cells[MOST_COLUMNS:])):
        raise Problem(f"{where} has more than {MOST_COLUMNS:,} cells.", RIGHT_FILE)
    return [cell.strip() for cell in cells[:MOST_COLUMNS]]


def _reader(text: str, separator: str, *, strict: bool = False) -> "Reader":
    return csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t", strict=strict
    )


def _rows(text: str, separator: str, file: str) -> Iterator[Row]:
    reader = _reader(text, separator)
    try:
        for cells in reader:
            if any(cells):
                where = f"line {reader.line_num}"
                yield Row(where, within_width(cells, f"{file}, {where}"))
    except csv.Error as error:
        raise Problem(f"{file}, line {reader.line_num}: {error}.", "Check its quotes.") from None


def _likelihood(text: str, separator: str) -> tuple[int, int]:
    """Score a separator. The best finds Name among the most headings, or splits the most rows."""
    try:
        rows = list(islice(filter(any, _reader(text, separator)), TITLE_ROWS))
    except csv.Error:
        return 0, 0
    filled = [[cell for cell in row[:MOST_COLUMNS] if cell] for row in rows]
    widest = max((len(row) for row in filled if name_column(row) is not None), default=0)
    return widest, sum(len(row) > 1 for row in rows)


def _check_quotes_close(text: str, separator: str, file: str) -> None:
    """Refuse an unclosed quote, which would put every later row into one cell."""
    reader = _reader(text, separator, strict=True)
    while True:
        start = reader.line_num + 1
        try:
            next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "end of data" in str(error):
                raise Problem(
                    f"{file}, line {start}: a quote is never closed.", "Close it."
                ) from None
