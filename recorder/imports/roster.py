"""A roster: a character to a row or a table, with the field names of `add`."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from recorder.imports.placing import Placer
from rules import limits
from rules.amounts import is_number
from rules.core.base import CREW
from rules.core.fields import Contents, Edit, Field, Number, is_yes
from rules.core.sheets import AddCharacter, SetFields
from rules.core.state import Sheet
from rules.errors import Problem, Refusal
from rules.names import comparable

_SEPARATORS = ",;\t|"
_NAME_HEADINGS = ("name", "character", "character-name")
_TITLE_ROWS = 50
_NOTHING = ("", "-", "–", "—", "n/a", "#n/a", "na", "null")
_SUMMARY_ROWS = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?", re.IGNORECASE)


def place_csv(placer: Placer, text: str, file: str) -> None:
    header, rows = _table(text, file)
    name_at = next(
        n for wanted in _NAME_HEADINGS for n, h in enumerate(header) if comparable(h) == wanted
    )
    for number, row in rows:
        where, name = f"{file}, line {number}", "".join(row[name_at : name_at + 1])
        if not any(row) or row == header:
            continue
        if not name or _SUMMARY_ROWS.fullmatch(name) or row[0].startswith("#"):
            placer.leave_out(where, "it names no character.")
        elif len(row) < len(header) and len(row) == 1:
            placer.leave_out(where, f'"{name}" stands alone, so it is taken for a remark.')
        elif any(row[len(header) :]):
            placer.leave_out(
                where, f"{name} has more cells than the header; quote any with commas."
            )
        else:
            cells = [
                (h, cell)
                for n, (h, cell) in enumerate(zip(header, row, strict=False))
                if n != name_at
            ]
            _place(placer, file, name, cells)


def place_toml(placer: Placer, document: dict[str, Any], file: str) -> None:
    if any(key.lower() == "name" for key in document) and not any(
        map(_holds_sheets, document.items())
    ):
        document = {"character": [document]}
    for key, value in document.items():
        if not isinstance(value, dict | list):
            placer.leave_out(file, f"{key} is not in any character's table.")
        elif not _holds_sheets((key, value)):
            _place_table(placer, file, key, value)
        else:
            for name, table in (
                value.items() if isinstance(value, dict) else (("", t) for t in value)
            ):
                _place_table(placer, file, name, table)


def _holds_sheets(item: tuple[str, Any]) -> bool:
    key, value = item
    if isinstance(value, list):
        return (
            bool(value)
            and all(isinstance(table, dict) for table in value)
            and key.lower() != "weapons"
        )
    is_group = key.lower() in ("character", "characters", "roster")
    return is_group and isinstance(value, dict) and all(isinstance(t, dict) for t in value.values())


def _place_table(placer: Placer, file: str, name: str, table: Any) -> None:
    if not isinstance(table, dict):
        placer.leave_out(file, f"{name} is not a character's table.")
        return
    cells = list(_flattened(table))
    if name.lower() != CREW:
        name = next((str(value) for key, value in cells if key.lower() == "name"), name)
        cells = [cell for cell in cells if cell[0].lower() != "name"]
    _place(placer, file, name, cells)


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            # `actions` and `stats` only group fields; `xp` and `bond` are part of their names.
            grouping = key.lower() in ("actions", "stats", "systems")
            yield from _flattened(value, prefix if grouping else f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _table(text: str, file: str) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header, found under any title and by any separator, and the numbered rows after it."""
    best: tuple[list[str], list[tuple[int, list[str]]]] = ([], [])
    for separator in _SEPARATORS:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t"
        )
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise Problem(
                f"{file}, line {reader.line_num}: {error}.", "Check its quotes."
            ) from None
        for index, (_, row) in enumerate(rows[:_TITLE_ROWS]):
            if any(comparable(cell) in _NAME_HEADINGS for cell in row):
                if sum(map(bool, row)) > sum(map(bool, best[0])):
                    best = row, rows[index + 1 :]
                    strict = csv.reader(io.StringIO(text), reader.dialect, strict=True)
                break
    if not best[0]:
        raise Refusal(
            f"{file} has no column headed Name.", "Put a row of field names above the characters."
        )
    _check_quotes_close(strict, file)
    return best


def _check_quotes_close(strict: Any, file: str) -> None:
    """A quote that never closes would swallow every row after it into one cell."""
    while True:
        start = strict.line_num + 1
        try:
            next(strict)
        except StopIteration:
            return
        except csv.Error as error:
            if "end of data" in str(error):
                raise Problem(
                    f"{file}, line {start}: a quote is never closed.", "Close it."
                ) from None


def _place(placer: Placer, file: str, name: str, cells: list[tuple[str, Any]]) -> None:
    is_crew = name.lower() == CREW
    sheet: Sheet = placer.state.crew if is_crew else placer.state.new_character()
    edits: list[Edit] = []
    marks = {"npc": False, "secret": False}
    for heading, value in cells:
        field = _field(placer, sheet, heading)
        if value == "" or (isinstance(field, Number) and str(value).lower() in _NOTHING):
            continue
        if field is None:
            placer.leave_out(
                file,
                f'there is no field called "{heading}".' if heading else "a column has no heading.",
            )
        elif field.name in marks and not is_crew:
            marks[field.name] = _marked(file, name, field, value)
        elif len(str(value)) > limits.LINE_LENGTH:
            placer.leave_out(
                f"{file}, {name}", f"{field.name} is over {limits.LINE_LENGTH:,} characters."
            )
        elif any(edit.field == field.name and edit.sign == "=" for edit in edits):
            placer.leave_out(file, f'"{heading}" is given twice, and the first is taken.')
        else:
            edits += _edits(field, value)
    if is_crew:
        placer.change(f"{file}, crew", SetFields(CREW, tuple(edits)))
    else:
        placer.add(f"{file}, {name}" if name else file, AddCharacter(name, tuple(edits), **marks))


def _marked(file: str, name: str, field: Field, value: Any) -> bool:
    """A secret that could not be read must not come in as public, so this refuses the file."""
    answer = is_yes(_text(value))
    if answer is None:
        raise Refusal(f'{file}, {name}: {field.name} cannot be "{value}".', "Write yes or no.")
    return answer


def _field(placer: Placer, sheet: Sheet, heading: str) -> Field | None:
    """A heading must be a field's whole name: a stray column is no short form of one."""
    for field in sheet.FIELDS:
        if comparable(heading) in map(comparable, (field.name, field.label, *field.aliases)):
            return field
    try:
        return sheet.special_field(heading, placer.state)
    except Problem:
        return None


def _edits(field: Field, value: Any) -> list[Edit]:
    if isinstance(value, list) and isinstance(field, Contents):
        return [Edit(field.name, _text(item), "+=") for item in value]
    text = _text(value)
    if isinstance(field, Contents):
        text = text.replace("\n", ";")
    elif isinstance(field, Number):
        text = _plain_number(text)
    return [Edit(field.name, text)]


def _plain_number(shown: str) -> str:
    """From the ways in which a spreadsheet shows a whole number: 2.0, '-1, (1), 1,200, 1.2E+03."""
    text = unicodedata.normalize("NFKC", shown).removeprefix("'")
    text = re.sub(r"^\((.+)\)$", r"-\1", text)
    if re.fullmatch(r"[+-]?[0-9](\.[0-9]+)?[eE]\+?[0-9]{1,2}", text):
        text = f"{float(text):.2f}"
    text = re.sub(r"[.,]0{1,2}$", "", text)
    # "2.000" could be two or two thousand, so it is left to be listed.
    if re.fullmatch(r"[+-]?[0-9]{1,3}([,. '][0-9]{3})+", text) and not re.search(
        r"^\d+[.,]000$", text
    ):
        return re.sub(r"[,. ']", "", text)
    return text if is_number(text) else shown


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        return ", ".join(map(_text, value.values() if isinstance(value, dict) else value))
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value).strip()
