"""The kind of slot that holds a sheet's fields: matching, writing and completing them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import add
from typing import Any

from recorder.language.field_sentences import FieldSentences
from recorder.language.field_words import FieldWords, fields_known
from recorder.language.known import Match
from recorder.language.names import is_plain
from recorder.language.parameters import Kind
from recorder.language.scan import AnyScan
from recorder.language.suggestions import AnyCursor, Suggestion, fitting, plain
from recorder.language.words import in_quotes
from rules.amounts import is_number
from rules.core.base import Names
from rules.core.base_sheets import Sheet
from rules.core.editing import field_named
from rules.core.fields import Choice, Contents, Edit, Field, Switch
from rules.core.links import Link
from rules.core.own_fields import Ticks
from rules.core.state import AnyState

SheetOf = Callable[[Any, Mapping[str, Any]], Sheet | None]
"""A function that gives the sheet being edited, from a state and the line's values so far."""


def edits_of(label: str, sheet_of: SheetOf, *, is_new: bool = False) -> Kind:
    """The kind for a sheet's fields. With `is_new`, the sheet's name must come before them."""

    def sheet_in(scan: AnyScan) -> Sheet | None:
        return sheet_of(scan.state, {name: scan.value(name) for name in ("who", "npc")})

    def match(scan: AnyScan, at: int) -> Match | None:
        sheet = sheet_in(scan)
        if sheet is None or (is_new and scan.value(scan.signature.texts[0].name) is None):
            return None
        return (FieldWords if is_new else FieldSentences)(scan, sheet, is_new=is_new).edits_at(at)

    def suggest(cursor: AnyCursor) -> Iterable[Suggestion]:
        sheet = sheet_of(cursor.state, cursor.values)
        is_due = sheet is not None and (not is_new or "name" in cursor.values)
        return _suggestions(cursor, sheet, is_new) if sheet and is_due else ()

    return Kind(
        label,
        "term",
        match,
        write=_written,
        suggest=suggest,
        known=lambda scan: fields_known(scan, sheet_in(scan) or scan.state.new_character()),
        noun="field",
        adding="`fields` lists them.",
        join=add,
        ends_a_name=True,
        identity=lambda edit: edit.field if edit.sign == "=" else edit,
    )


def _written(state: AnyState, edits: tuple[Edit, ...]) -> str:
    return " ".join(map(_written_edit, edits))


def _written_edit(edit: Edit) -> str:
    if not edit.field.replace(".", "").replace("_", "").replace("-", "").isalnum():
        return in_quotes(f"{edit.field}{edit.sign}{edit.text}")
    needs_no_quotes = is_number(edit.text) or edit.text in ("yes", "no") or is_plain(edit.text)
    return f"{edit.field}{edit.sign}{edit.text if needs_no_quotes else in_quotes(edit.text)}"


def field_names(
    state: AnyState, sheet: Sheet, ending: str = "", *, is_new: bool = False
) -> Iterator[Suggestion]:
    for field in state.fields_of(sheet):
        value = "" if is_new else _reading(field, sheet)
        yield Suggestion(field.name + ending, field.about or value)


def _suggestions(cursor: AnyCursor, sheet: Sheet, is_new: bool) -> Iterator[Suggestion]:
    """Suggest a field's name, or after its = the values that it can hold."""
    name, equals, value = cursor.typed.partition("=")
    if not equals:
        if is_new and name:  # A playbook needs no `playbook=`.
            leading = (field.name for field in cursor.state.fields_of(sheet) if field.goes_first)
            yield from (one for field in leading for one in plain(cursor.state.known_values(field)))
        yield from field_names(cursor.state, sheet, "=", is_new=is_new)
        return
    field = field_named(sheet, name.rstrip("+-"), cursor.state)
    known = cursor.state.known_values(field.name)
    if isinstance(field, Choice | Ticks) and field.options and not name.endswith("-"):
        known = field.options
    elif isinstance(field, Link):
        known = field.choices(cursor.state)
    elif isinstance(field, Switch):
        known = ("yes", "no")
    elif isinstance(field, Contents) and name.endswith("-"):
        held = field.read(sheet)
        # An item is taken off by its name, without its load or its text.
        known = [i.split(" (")[0].split(":")[0] for i in held] if isinstance(held, tuple) else ()
    yield from (Suggestion(f"{name}={one.text}") for one in fitting(value, plain(known)))


def _reading(field: Field, sheet: Sheet) -> str:
    reading = field.reading(sheet, Names())
    return ", ".join(reading) if isinstance(reading, tuple) else str(reading)
