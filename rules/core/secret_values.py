"""What secret lines have written on a sheet. A public edit never destroys such a value.

A list holds both the public item and the secret one, even if they have the same name. A box has
room for one value, so the secret one moves to the sheet's GM notes.
"""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.core.base import HOUSE
from rules.core.base_sheets import Sheet
from rules.core.fields import (
    Contents,
    FieldSet,
    Items,
    ItemUnlisted,
    Path,
    SheetEvent,
    Text,
    value_at,
)
from rules.core.prose import GM_NOTES, TextAdded
from rules.core.state import AnyState

_MARK = " (secret)"
_NEVER_SEEN = (GM_NOTES.path, ("secret",))


def write_in_secret(state: AnyState, event: SheetEvent, path: Path) -> None:
    """Apply an event of a secret line, and remember what it has written."""
    sheet, key = state.sheet(event.who), _key(path)
    if not isinstance(items := value_at(sheet, path), list):
        event.apply(state)
        if path not in _NEVER_SEEN and (text := _text_of(event)):
            earlier = [] if isinstance(event, FieldSet) else sheet.secret_values.get(key, [])
            sheet.secret_values[key] = [*earlier, text]
        return
    secret = _taken_out(items, sheet.secret_values.get(key, []))
    public = list(map(str, items))
    items[:0] = secret  # If two items share a name, a secret line means the secret one.
    try:
        event.apply(state)
    finally:
        items = value_at(sheet, path)
        still_public = _taken_out(items, public)
        sheet.secret_values[key] = list(map(str, items))
        items[:0] = still_public


def write_in_public(state: AnyState, event: SheetEvent, path: Path) -> None:
    """Apply an event of a public line, and leave the secret values standing."""
    sheet = state.sheet(event.who)
    secrets = secrets_at(sheet, path)
    if isinstance(items := value_at(sheet, path), list):
        secret = _taken_out(items, secrets)
        if isinstance(event, ItemUnlisted) and not event.finds_its_item(sheet):
            items += secret  # Only --force, or a pick, takes a secret item away in public.
            secret = []
        try:
            event.apply(state)
        finally:
            value_at(sheet, path).extend(secret)
        return
    event.apply(state)
    if secrets and isinstance(event, FieldSet):
        del sheet.secret_values[_key(path)]
        names = state.names()
        if lost := [names.get(text, text) for text in secrets if text not in str(event.value)]:
            label = next((f.label for f in state.fields_of(sheet) if f.path == path), path[-1])
            note = f"Secret {label}: {' '.join(lost)}"
            TextAdded(event.who, GM_NOTES.path, note).write_on(sheet)


def secrets_at(sheet: Sheet, path: Path) -> list[Any]:
    """The secret values that a field still holds, as text.

    Play may have changed a number, or used up an item, since it was written.
    """
    written, held = sheet.secret_values.get(_key(path), []), value_at(sheet, path)
    if isinstance(held, dict):
        held = [contact.name for contact in held.values()]
    if isinstance(held, list):
        return list(map(str, _taken_out(list(held), written)))
    if isinstance(held, str):
        return [text for text in written if text in held]
    return [text for text in written if text == str(held)]


def public_text(sheet: Sheet, path: Path) -> str:
    """A box's text without its secret parts, for a line that builds on what is there."""
    text = str(value_at(sheet, path))
    for secret in secrets_at(sheet, path):
        text = text.replace(secret, "")
    return text.strip(" ;")


def secrets_on(state: AnyState, sheet: Sheet) -> Iterator[str]:
    """Each secret value after its field's label, for the GM's views to mark."""
    for field in state.fields_of(sheet) if sheet.secret_values else ():
        names = state.names()
        for text in secrets_at(sheet, field.path):
            yield f"{field.label}: {names.get(text, text)}"


def secret_items(state: AnyState) -> Iterator[str]:
    """The names of the secret items on any list: gear, abilities, friends and contacts."""
    for sheet in (sheet for sheet in state.sheets().values() if sheet.secret_values):
        for field in (f for f in state.fields_of(sheet) if isinstance(f, Contents)):
            for text in secrets_at(sheet, field.path) if field.path != ("conditions",) else ():
                yield re.split(r":| \(", text)[0]


def with_marks(state: AnyState) -> AnyState:
    """A copy of the state for the GM's documents, with each secret text and item marked."""
    if not any(sheet.secret_values for sheet in state.sheets().values()):
        return state
    state = state.copy()
    for who, sheet in state.sheets().items():
        for field in state.fields_of(sheet) if who != HOUSE else ():
            secrets, held = secrets_at(sheet, field.path), value_at(sheet, field.path)
            if secrets and isinstance(field, Text):
                for text in secrets:
                    held = held.replace(text, text + _MARK)
                FieldSet(who, field.path, held).write_on(sheet)
            elif secrets and isinstance(field, Items) and field.path != ("conditions",):
                held += list(map(_marked, _taken_out(held, secrets)))
    return state


def _marked(item: Any) -> Any:
    return item + _MARK if isinstance(item, str) else replace(item, name=item.name + _MARK)


def _key(path: Path) -> str:
    return ".".join(path)


def _text_of(event: SheetEvent) -> str:
    if isinstance(event, FieldSet):
        return "" if isinstance(event.value, bool | tuple) else str(event.value)
    return str(getattr(event, "text", "") or getattr(event, "name", ""))


def _taken_out(items: list[Any], texts: list[str]) -> list[Any]:
    """Remove one item for each text, searching from the end, and return them in list order."""
    wanted, taken = list(texts), []
    for index in reversed(range(len(items))):
        if (text := str(items[index])) in wanted:
            wanted.remove(text)
            taken.append(items.pop(index))
    return taken[::-1]
