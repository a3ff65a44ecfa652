"""Active effects. An export stores an actor's values without them, and Foundry adds them live."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document, as_number, as_text, table_at
from recorder.imports.report import Work, clipped
from rules import limits

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "downgrade": min,
    "upgrade": max,
}


def apply_effects(actor: Actor) -> None:
    """Apply the actor's effects to its values, which are then read like any others."""
    for key, mode, operand in _changes(actor, _effects(actor)):
        path = actor.path_of(key)
        value = _changed(actor.values.get(path), mode, operand)
        if value is not None:
            actor.values[path] = value
            actor.affected.add(path)
        elif key:
            actor.report.leave_out(actor.where, f"an effect on {path} cannot be worked out.")


def changes_of(item: Document) -> list[tuple[str, str, str]]:
    """What an item's effects would do to its holder: each a path, a mode and a value."""
    return list(_changes(item, _tables(item, item.raw.get("effects"))))


def _changes(holder: Document, effects: Iterable[dict[str, Any]]) -> Iterator[tuple[str, str, str]]:
    changes = [
        change
        for effect in effects
        if not effect.get("disabled")
        for change in _tables(
            holder, effect.get("changes") or table_at(effect, "system").get("changes")
        )
    ]
    for change in sorted(changes, key=_priority):
        path = (
            clipped(as_text(change.get("key")), 200).removeprefix("system.").removeprefix("data.")
        )
        yield path, _mode(change), as_text(change.get("value"))


def _effects(actor: Actor) -> Iterator[dict[str, Any]]:
    """The effects on an actor and its items.

    Before version 11, Foundry copied an item's effects to its actor. Only that copy is used.
    """
    own = _tables(actor, actor.raw.get("effects"))
    yield from own
    copied_from = {as_text(effect.get("origin")).rpartition(".")[2] for effect in own} - {""}
    for item in actor.items:
        if as_text(item.raw.get("_id")) not in copied_from:
            effects = _tables(actor, item.raw.get("effects"))
            yield from (effect for effect in effects if effect.get("transfer") is not False)


def _tables(holder: Document, listed: Any) -> list[dict[str, Any]]:
    if not isinstance(listed, list):
        return []
    holder.report.spend(Work.EFFECTS, len(listed))
    return [table for table in listed if isinstance(table, dict)]


def _mode(change: dict[str, Any]) -> str:
    number = as_number(change.get("mode"))
    if number is not None and 0 <= number < len(_MODES):
        return _MODES[number]
    named = as_text(change.get("type"))
    return named if named in _MODES else "custom"


def _priority(change: dict[str, Any]) -> int:
    given = as_number(change.get("priority"))
    return 10 * _MODES.index(_mode(change)) if given is None else given


def _changed(stored: Any, mode: str, operand: Any) -> int | str | None:
    if mode == "override":
        return as_text(operand)
    start, amount = as_number(as_text(stored) or 0), as_number(operand)
    if mode not in _ARITHMETIC or start is None or amount is None:
        return None
    result = _ARITHMETIC[mode](start, amount)
    return result if abs(result) <= limits.NUMBER else None
