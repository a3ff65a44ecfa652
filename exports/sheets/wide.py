"""The sizes of the widgets that take a sheet's whole width: its clocks, and a table."""

from collections.abc import Sequence
from math import ceil

from exports.sheets.fitting.measuring import rows_of
from exports.sheets.model import Dials, Table, TableRow
from exports.views import View

_FIGURE, _WIDE_FIGURE, _NAME = 13.5, 15.5, 72.0
_LEAST_FOR_TEXT = 95
_LONGEST_SHORT_TITLE = 7
_TABLE_HEAD = 8.0
_MOST_ROOMY_ROWS = 8


def clocks_and_table(dials: Dials, listed: Table | None, width: float, room: float) -> list[View]:
    """Lay out the clocks and the table.

    Empty clocks and spare rows fill the page but never start another. Clocks shrink if they do not
    fit.
    """
    clocks = list(dials.clocks.values())
    if listed:
        room -= 8.6 + table(listed, width, 0)["height"]
    large, small = ((8, 20), (10, 12)) if listed else ((6, 27), (10, 14))
    per_row, side = large if _height_of(clocks, width, *large) <= room else small
    room -= _height_of(clocks, width, per_row, side)
    rows = ceil(len(clocks) / per_row)
    empty = int((room - 14) / (side + 12)) if listed else int(room / (side + 12))
    empty = max(0, min(empty, 2 - rows) if listed else empty)
    shown = {"as": "clocks", "label": dials.on_paper, "clocks": clocks, "side": side}
    views = [shown | {"per_row": per_row, "count": (rows + empty) * per_row}]
    if listed:
        spare = room - empty * (side + 12) + table(listed, width, 0)["height"]
        views.append(table(listed, width, spare, most_spare=99) | {"has_heading": True})
    return views


def table(listed: Table, width: float, room: float, most_spare: int = 9) -> View:
    """Lay out a table, with the spare rows that fit in `room`.

    Number columns that do not fit the width are left out.
    """
    widths, left = {}, width
    for index, column in enumerate(listed.columns):
        needed = _FIGURE if len(column.title) < _LONGEST_SHORT_TITLE else _WIDE_FIGURE
        if not column.is_a_number:
            widths[index] = 0.0
        elif left - needed >= _LEAST_FOR_TEXT:
            widths[index], left = needed, left - needed
    texts = [index for index, needed in widths.items() if not needed]
    name = min(_NAME, left / 2) if texts else left
    widths |= dict.fromkeys(texts, (left - name) / max(1, len(texts)))
    is_tight = not listed.about_field or len(listed.rows) > _MOST_ROOMY_ROWS
    least = 7.0 if not listed.about_field else 9.0 if is_tight else 13.0

    def height_of(row: TableRow) -> float:
        first = rows_of(row.name, name - 3, 4.1) * 4.5 + 4 * row.secret
        first += 3.8 * rows_of(row.about, name - 3) * bool(listed.about_field)
        others = (rows_of(row.cells[index], widths[index] - 3) * 3.8 for index in texts)
        return max(least, max(first, *others, 0) + (0.7 if is_tight else 2))

    heights = list(map(height_of, listed.rows.values()))
    spare = max(0, min(int((room - _TABLE_HEAD - sum(heights)) / least), most_spare))
    rows = [*listed.rows.values(), *[None] * spare]
    heights += [least] * spare
    return {
        "as": "table",
        "height": _TABLE_HEAD + sum(heights),
        "has_heading": False,
        "table": listed,
        "is_tight": is_tight,
        "name_width": name,
        "columns": [
            {"index": index, "width": wide, "column": listed.columns[index]}
            for index, wide in widths.items()
        ],
        "rows": [{"row": row, "height": tall} for row, tall in zip(rows, heights, strict=True)],
    }


def _height_of(clocks: Sequence[View], width: float, per_row: int, side: float) -> float:
    """The height of the clocks' rows. Each allows for at least two lines of text."""
    room = width / per_row - 5

    def text_rows(clock: View) -> int:
        count = f"{clock['owner']} · progress unknown" if clock["owner"] else "1 of 4"
        name = rows_of(clock["name"], room, bold=200)
        return name + rows_of(count, room, 2.5) + int(clock["secret"])

    rows = (clocks[start : start + per_row] for start in range(0, len(clocks), per_row))
    return sum(side + 5 + max(2, *map(text_rows, row)) * 3.8 for row in rows)
