"""FIELD=VALUE words: reading them, completing them, and spelling them again."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal

from recorder.language.context import AnyContext
from recorder.language.parameters import Kind
from recorder.language.rewrite import Rewrite
from recorder.language.suggestions import AnyCursor, Suggestion, fitting, plain
from rules.amounts import plain_signs
from rules.core.base import Names
from rules.core.base_sheets import STATUSES, Sheet
from rules.core.editing import field_named
from rules.core.fields import Choice, Contents, Edit, Field, Switch
from rules.core.links import Link
from rules.core.own_fields import Ticks
from rules.core.state import AnyState
from rules.errors import NotUnderstood

_SIGNS: dict[str, Literal["+=", "-="]] = {"+": "+=", "-": "-="}


def edits_of(label: str, sheet_at: Callable[[AnyCursor], Sheet], *, is_new: bool = False) -> Kind:
    """`sheet_at` gives the sheet whose fields Tab offers. A new one's name stands before them."""
    return Kind(
        label,
        lambda _, words: read_edits(words),
        lambda cursor: _suggestions(cursor, sheet_at(cursor), is_new),
        extent="words",
        spell_out=partial(_spell_out, sheet_at, is_new),
    )


def _spell_out(sheet_at: Callable[[AnyCursor], Sheet], is_new: bool, rewrite: Rewrite) -> None:
    if all("=" in text[1:-1] for text in rewrite.texts):
        return
    from recorder.language.field_words import spell_out_fields

    spell_out_fields(rewrite, sheet_at(rewrite.cursor), is_new=is_new)


def read_edits(words: Iterable[str]) -> tuple[Edit, ...]:
    edits = []
    for word in words:
        field, equals, text = (f"status={word}" if word in STATUSES else word).partition("=")
        sign = _SIGNS.get(plain_signs(field[-1:]))
        field = field[:-1] if sign else field
        if not equals or not field:
            raise NotUnderstood(
                f'"{word}" is not FIELD=VALUE.',
                'A name or a value with spaces goes in quotes: look="Tall and tired".',
            )
        edits.append(Edit(field.strip(), text.strip(), sign or "="))
    return tuple(edits)


def checked_name(context: AnyContext, name: str) -> str:
    """The name of a new sheet, which stands before its fields."""
    if "=" in name and name.partition("=")[0].isidentifier():
        raise context.misread(f'"{name}" is a field, and the name comes first.')
    return name


def edit_words(edits: Iterable[Edit]) -> list[str]:
    return [f"{edit.field}{edit.sign}{edit.text}" for edit in edits]


def field_names(
    state: AnyState, sheet: Sheet, ending: str = "", *, is_new: bool = False
) -> Iterator[Suggestion]:
    for field in state.fields_of(sheet):
        value = "" if is_new else _reading(field, sheet)
        yield Suggestion(field.name + ending, field.about or value)


def _suggestions(cursor: AnyCursor, sheet: Sheet, is_new: bool) -> Iterator[Suggestion]:
    """First the field, and after its = what it can hold."""
    name, equals, value = cursor.typed.partition("=")
    if not equals:
        yield from field_names(cursor.state, sheet, "=", is_new=is_new)
        if is_new and name:  # A playbook needs no `playbook=`.
            leading = (field.name for field in cursor.state.fields_of(sheet) if field.goes_first)
            yield from (one for field in leading for one in plain(cursor.state.known_values(field)))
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
