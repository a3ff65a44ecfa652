"""Finding the field that a line names, and applying a line's edits."""

from rules import names
from rules.core.base_sheets import Sheet
from rules.core.fields import Draft, Edit, Field, Items
from rules.core.state import AnyState
from rules.errors import UnknownName
from rules.wording import only_if

_LIST = "`crewlog fields` lists them."
_ADDED_SINCE = (
    *("gm_notes", "role", "where", "faction", "wants", "ongoing", "creation_dots", "creation_max"),
    *("edges", "flaws", "harm_relief", "war_hold", "extra_heat", "extra_gambits"),
    *("prison_traumas", "asset_again", "asset_step_cost"),
)
"""Fields added after the first release.

Early campaigns stored field names as they were abbreviated, so a stored name tries the older fields
first.
"""


def field_named(sheet: Sheet, name: str, state: AnyState, *, is_typed_now: bool = False) -> Field:
    """Find a field by its name or a prefix. A prefix typed now must fit only one field."""
    fields = state.fields_of(sheet)
    named = [(spelling, field) for field in fields for spelling in (field.name, *field.aliases)]
    for spelling, field in named:
        if spelling == name.lower():
            return field
    if special := sheet.special_field(name, state):
        return special
    # Refuse derived values, or `insight=2` would be taken as short for `insight_xp=2`.
    labels = state.readings(sheet, state.names()).keys() - {field.label for field in fields}
    if any(names.comparable(label) == names.comparable(name) for label in labels):
        raise UnknownName(
            f"{name} is worked out from other fields, and cannot be set.",
            _LIST,
            kind="field",
            name=name,
        )
    added = (*_ADDED_SINCE, *only_if(state.ENGINE == "pbta", "playbook"))
    earlier = [pair for pair in named if pair[1].name not in added]
    is_of_then = not is_typed_now and names.matches(name, earlier)
    return names.find(name, earlier if is_of_then else named, "field", _LIST)


def apply_edits(draft: Draft, edits: tuple[Edit, ...]) -> None:
    fields = [field_named(draft.sheet, edit.field, draft.ruling.state) for edit in edits]
    pairs = list(zip(fields, edits, strict=True))
    lists = {field.path: field.read(draft.sheet) for field in fields if isinstance(field, Items)}
    for field, edit in (pair for pair in pairs if pair[0].goes_first):
        field.edit(draft, edit)
    brought = {f.path for f in fields if f.path in lists and f.read(draft.sheet) != lists[f.path]}
    for field, edit in (pair for pair in pairs if not pair[0].goes_first):
        if isinstance(field, Items) and field.path in brought and edit.sign == "=":
            _add_to_what_was_brought(draft, field, edit.text)
        else:
            field.edit(draft, edit)


def _add_to_what_was_brought(draft: Draft, field: Items, text: str) -> None:
    """Add to the list instead of replacing it, to keep what the line's playbook put there."""
    held = field.read(draft.sheet)
    assert isinstance(held, tuple)
    for item in field.items_in(text):
        if names.comparable(item) not in map(names.comparable, held):
            field.add(draft, item)
