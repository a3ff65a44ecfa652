"""The inputs and the controls that edit a sheet, made from its fields."""

from collections.abc import Iterable, Iterator

from recorder.language.controls import Control, Input, Row, choice, needed_text
from recorder.language.words import in_quotes
from rules.core.base_sheets import Sheet
from rules.core.fields import Choice, Contents, Field, Number, Switch, Text, value_at
from rules.core.links import Link
from rules.core.prose import GM_NOTES, Prose
from rules.core.secret_values import public_text
from rules.core.state import AnyState
from rules.names import comparable
from rules.wording import capital, only_if, titled

_HIGHEST = 999
_LABELS = {GM_NOTES.name: "GM notes", "name": "Name"}


def field_input(state: AnyState, sheet: Sheet, field: Field, *, is_rare: bool = False) -> Input:
    """An input that starts at what the field holds, and adds no words unless it is changed."""
    label = _LABELS.get(field.name) or capital(field.label.replace("_", " "))
    words, held = f"{field.name}={{}}", field.reading(sheet, state.names())
    if isinstance(field, Number):
        high = field.high if isinstance(field.high, int) else _HIGHEST
        start = str(held if isinstance(held, int) else 0)
        limits = (max(field.low, -_HIGHEST), high)
        return Input(
            "number", label, words, value=start, limits=limits, is_rare=is_rare, edits=True
        )
    if options := _options(state, field):
        is_held = [comparable(one) == comparable(str(held)) for one in options]
        listed = [
            (titled(one) if one.islower() else one, "" if same else words.format(in_quotes(one)))
            for one, same in zip(options, is_held, strict=True)
        ]
        unlisted = only_if(not any(is_held), (str(held or "None"), ""))
        return choice(label, [*unlisted, *listed], is_rare=is_rare)
    # A form that is sent in public must not carry the secret part of a text.
    text = public_text(sheet, field.path) if isinstance(field, Text) else str(held or "")
    is_long = isinstance(field, Prose) or (isinstance(field, Text) and field.is_long)
    return Input("text", label, words, value=text, is_long=is_long, is_rare=is_rare, edits=True)


def _options(state: AnyState, field: Field) -> list[str]:
    if isinstance(field, Choice | Switch):
        return [one for one in getattr(field, "options", ("no", "yes")) if one]
    return [] if isinstance(field, Link) else list(dict.fromkeys(state.known_values(field.name)))


def named_inputs(state: AnyState, sheet: Sheet, names: Iterable[str]) -> list[Input]:
    """An input for each of these fields that the sheet has."""
    fields = {field.name: field for field in sheet.fields_in(state.game)}
    return [field_input(state, sheet, fields[name]) for name in names if name in fields]


def list_rows(sheet: Sheet, fields: Iterable[Field], start: str) -> Iterator[Row]:
    """Add and Remove, for each list among the fields. `start` is the line that sets the sheet."""
    for field in (one for one in fields if isinstance(one, Contents)):
        held = value_at(sheet, field.path)
        things = held.values() if isinstance(held, dict) else held
        items = [str(getattr(one, "name", one)) for one in things]
        add = [needed_text("What", f"{field.name}+={{}}")]
        controls = [Control("Add", start, inputs=add, title=f"Add to {field.label}")]
        if items:
            which = [choice("Which", ((one, f"{field.name}-={in_quotes(one)}") for one in items))]
            controls += [Control("Remove", start, inputs=which, title=f"Remove from {field.label}")]
        yield Row(capital(field.label), controls)
