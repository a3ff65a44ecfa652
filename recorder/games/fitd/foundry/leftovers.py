"""Reporting each value of an actor that was not read, unless it is a new sheet's default."""

import re
from collections.abc import Iterator
from typing import Any

from recorder.games.fitd.foundry.recognising import SYSTEM
from recorder.games.fitd.foundry.terms import SHIP_SYSTEMS
from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document, as_number, as_text
from recorder.imports.report import clipped

_NEW_SHEET = {
    "gambits.max": 8,
    "systems.crew.max": 3,
    **{f"systems.{system}.max": 4 for system in (*SHIP_SYSTEMS, "upkeep")},
    "heat.max": 8,
    "wanted.max": 4,
    "status.max": 7,
    "jobs.max": 3,
    "price": 1,
}
# These drive Foundry's own sheets and menus, or are worked out from other values.
_MACHINERY = frozenset(
    ("logic", "def_abilities", "class", "crew_type", "size_list", "loadout.load_level")
) | {"systems.upkeep.value", f"flags.{SYSTEM}.ship", f"flags.{SYSTEM}.clocks.theme"}
_LABEL = re.compile(r"BITD\.[\w.]+")
_STOCK_PICTURES = ("systems/", "icons/")
_GM_ONLY = re.compile(r"(?i)gm|secret|hidden|private")
_MOST_NAMED = 40


def list_leftovers(actor: Actor) -> None:
    """Report the unread values: a line for the actor's, and one for each kind on its items."""
    own = dict(_left(actor))
    hidden = [path for path in own if _GM_ONLY.search(path)]
    if hidden:
        actor.report.leave_out(actor.where, f"for the GM only, so left out: {_listed(hidden)}.")
    if shown := [_with_value(p, value) for p, value in own.items() if not _GM_ONLY.search(p)]:
        actor.report.leave_out(actor.where, f"no box for {_listed(shown)}.")
    holders: dict[str, list[str]] = {}
    for item in actor.items:
        for path, value in _left(item):
            holders.setdefault(path, []).append(_with_value(item.short_name, value))
    for path, names in list(holders.items())[:_MOST_NAMED]:
        actor.report.leave_out(actor.where, f"no box for the {path} of {_listed(names)}.")
    if others := list(holders)[_MOST_NAMED:]:
        actor.report.leave_out(actor.where, f"no box for its items' {_listed(others)}.")


def _left(document: Document) -> Iterator[tuple[str, Any]]:
    for path, value in document.unread():
        if not _is_blank(value) and not _is_as_new(document, path, value):
            yield "picture" if path == "img" else path.removesuffix(".value"), value


def _is_blank(value: Any) -> bool:
    return not value or value in ("0", [0], ["0"], [""], [None])


def _is_as_new(document: Document, path: str, value: Any) -> bool:
    if path in _MACHINERY or path.endswith("_default"):
        return True
    text = as_text(value)
    if path == "img":
        return text.startswith(_STOCK_PICTURES)
    default = document.values.get(f"{path}_default", _NEW_SHEET.get(path))
    return bool(_LABEL.fullmatch(text) or (text and default and text == as_text(default)))


def _with_value(label: str, value: Any) -> str:
    """The label, with its value if that is a number. Text is left out, as it may be secret."""
    number = as_number(value)
    return clipped(label, 80) if number is None else f"{clipped(label, 80)} ({number})"


def _listed(labels: list[str]) -> str:
    more = len(labels) - _MOST_NAMED
    return ", ".join(labels[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
