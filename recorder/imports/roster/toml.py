"""A roster in TOML: a table for each character."""

from collections.abc import Iterator
from typing import Any

from recorder.imports.report import Work
from recorder.imports.roster.cells import Cells, Roster, as_text
from recorder.imports.roster.headings import Group, group_titled, hides_when, is_for_the_gm
from rules.core.base import CREW
from rules.core.fields import is_yes


def place_toml(roster: Roster, document: dict[str, Any], file: str) -> None:
    has_name = any(key.lower() == "name" for key in document)
    if has_name and not any(map(_holds_sheets, document.items())):
        document = {"character": [document]}
    _place_all(roster, file, document, Group())


def _place_all(roster: Roster, file: str, tables: dict[str, Any], outer: Group) -> None:
    """A `secret = true` beside the tables covers them all."""
    roster.report.spend(Work.ROWS, len(tables))
    marks = _secrecy_marks(tables)
    outer = Group(secret=any(marks.values())).within(outer)
    for key, value in tables.items():
        titled = group_titled(key)
        group = (titled or Group()).within(outer)
        if not _holds_sheets((key, value)):
            if key not in marks:
                _place_table(roster, file, key, value, group, is_titled=bool(titled))
        elif not group.holds_characters:
            roster.report.leave_out(file, f"what is under {key} is not a character.")
        elif isinstance(value, dict):
            _place_all(roster, file, value, group)
        else:
            roster.report.spend(Work.ROWS, len(value))
            for table in value:
                _place_table(roster, file, "", table, group, is_titled=False)


def _secrecy_marks(table: dict[str, Any]) -> dict[str, bool]:
    """Each key like `secret` or `visible`, and whether its answer hides the table."""
    answers = {k: is_yes(as_text(v)) for k, v in table.items() if hides_when(k) is not None}
    return {key: yes == hides_when(key) for key, yes in answers.items() if yes is not None}


def _holds_sheets(item: tuple[str, Any]) -> bool:
    key, value = item
    if isinstance(value, list):
        tables = bool(value) and all(isinstance(table, dict) for table in value)
        return tables and key.lower() != "weapons"
    if not isinstance(value, dict) or not value or group_titled(key) is None:
        return False
    return all(isinstance(inner, dict) or _holds_sheets((k, inner)) for k, inner in value.items())


def _place_table(
    roster: Roster, file: str, key: str, table: Any, group: Group, *, is_titled: bool
) -> None:
    """A table's key is the character's name, unless it has a `name` or is a title like [npc]."""
    if not isinstance(table, dict):
        roster.report.leave_out(file, f"{key} is not in any character's table.")
        return
    cells: Cells = list(_flattened(table))
    names = [cell for cell in cells if cell[0].lower() == "name"]
    if key.lower() == CREW:
        roster.place(file, CREW, cells, group)
    elif names:
        cells.remove(names[0])
        roster.place(file, as_text(names[0][1]), cells, group)
    elif is_titled and is_for_the_gm(key):
        roster.report.leave_out(file, f'"{key}" is for the GM only, so it is left out.')
    else:
        roster.place(file, key, cells, group)


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            # `actions` and `stats` only group fields; `xp` and `bond` are part of their names.
            grouping = key.lower() in ("actions", "stats", "systems")
            yield from _flattened(value, prefix if grouping else f"{prefix}{key[:200]}.")
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            yield from _listed_tables(prefix + key, value)
        else:
            yield prefix + key, value


def _listed_tables(heading: str, items: list[Any]) -> Iterator[tuple[str, Any]]:
    """An item may be a table of its parts. A hidden item or part gets its own heading."""
    shown = []
    for item in items:
        if not isinstance(item, dict):
            shown.append(item)
            continue
        marks = _secrecy_marks(item)
        if any(marks.values()):
            yield f"secret {heading}", item
            continue
        parts = {key: part for key, part in item.items() if key not in marks}
        yield from ((f"{heading}.{k}", part) for k, part in parts.items() if is_for_the_gm(k))
        shown.append([part for key, part in parts.items() if not is_for_the_gm(key)])
    yield heading, shown
