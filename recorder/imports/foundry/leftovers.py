"""Reporting each value of an actor that was not read, unless it is a new sheet's default."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document, as_number, as_text
from recorder.imports.report import clipped


class Unremarkable(NamedTuple):
    """The values of one Foundry system that are not worth listing."""

    on_a_new_sheet: Mapping[str, object]
    machinery: Collection[str]
    """The paths that drive Foundry's own sheets, or are worked out from other values. One that
    ends in a full stop stands for all below it."""


_LABEL = re.compile(r"(?:BITD|PBTA)\.[\w.]+")
_STOCK_PICTURES = ("systems/", "icons/")
_GM_ONLY = re.compile(r"(?i)gm|secret|hidden|private")
_MOST_NAMED = 40


def list_leftovers(actor: Actor, usual: Unremarkable) -> None:
    """Report the unread values: a line for the actor's, and one for each kind on its items."""
    own = dict(_left(actor, usual))
    hidden = [path for path in own if _GM_ONLY.search(path)]
    if hidden:
        actor.report.leave_out(actor.where, f"for the GM only, so left out: {_listed(hidden)}.")
    if shown := [_with_value(p, value) for p, value in own.items() if not _GM_ONLY.search(p)]:
        actor.report.leave_out(actor.where, f"no box for {_listed(shown)}.")
    holders: dict[str, list[str]] = {}
    for item in actor.items:
        for path, value in _left(item, usual):
            holders.setdefault(path, []).append(_with_value(item.short_name, value))
    for path, names in list(holders.items())[:_MOST_NAMED]:
        actor.report.leave_out(actor.where, f"no box for the {path} of {_listed(names)}.")
    if others := list(holders)[_MOST_NAMED:]:
        actor.report.leave_out(actor.where, f"no box for its items' {_listed(others)}.")


def _left(document: Document, usual: Unremarkable) -> Iterator[tuple[str, Any]]:
    for path, value in document.unread():
        if not _is_blank(value) and not _is_as_new(document, path, value, usual):
            yield "picture" if path == "img" else path.removesuffix(".value"), value


def _is_blank(value: Any) -> bool:
    return not value or value in ("0", [0], ["0"], [""], [None])


def _is_as_new(document: Document, path: str, value: Any, usual: Unremarkable) -> bool:
    tables = (path[: dot.end()] for dot in re.finditer(r"\.", path))
    if any(one in usual.machinery for one in (path, *tables)) or path.endswith("_default"):
        return True
    text = as_text(value)
    if path == "img":
        return text.startswith(_STOCK_PICTURES)
    default = document.values.get(f"{path}_default", usual.on_a_new_sheet.get(path))
    return bool(_LABEL.fullmatch(text) or (text and default and text == as_text(default)))


def _with_value(label: str, value: Any) -> str:
    """The label, with its value if that is a number. Text is left out, as it may be secret."""
    number = as_number(value)
    return clipped(label, 80) if number is None else f"{clipped(label, 80)} ({number})"


def _listed(labels: list[str]) -> str:
    more = len(labels) - _MOST_NAMED
    return ", ".join(labels[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
