"""Finding the field that a line names, and applying a line's edits."""

from rules import names
from rules.core.base_sheets import Sheet
from rules.core.fields import Draft, Edit, Field
from rules.core.state import AnyState
from rules.errors import UnknownName

_LIST = "`crewlog fields` lists them."


def field_named(sheet: Sheet, name: str, state: AnyState) -> Field:
    fields = state.fields_of(sheet)
    named = [(spelling, field) for field in fields for spelling in (field.name, *field.aliases)]
    for spelling, field in named:
        if spelling == name.lower():
            return field
    if special := sheet.special_field(name, state):
        return special
    # Or else `insight=2` would be taken for a short form of `insight_xp=2`.
    labels = state.readings(sheet, state.names()).keys() - {field.label for field in fields}
    if any(names.comparable(label) == names.comparable(name) for label in labels):
        raise UnknownName(
            f"{name} is worked out from other fields, and cannot be set.",
            _LIST,
            kind="field",
            name=name,
        )
    earlier = [pair for pair in named if pair[1].release == 1]
    return names.find(name, earlier if names.matches(name, earlier) else named, "field", _LIST)


def apply_edits(draft: Draft, edits: tuple[Edit, ...]) -> None:
    fields = [field_named(draft.sheet, edit.field, draft.ruling.state) for edit in edits]
    for field, edit in sorted(zip(fields, edits, strict=True), key=lambda f: not f[0].goes_first):
        field.edit(draft, edit)
