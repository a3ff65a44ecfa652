"""Pieces from which each game's `show` is laid out."""

from collections.abc import Iterable

from recorder.cli.terminal import Span, Terminal, padded
from rules.core.state import Character

_LABEL_WIDTH = 13


def say_row(out: Terminal, label: str, value: str | Iterable[object]) -> None:
    """A labelled row, or nothing if there is nothing to put in it."""
    text = value if isinstance(value, str) else " · ".join(str(item) for item in value if item)
    if text:
        out.say(Span(padded(f"{label} ", _LABEL_WIDTH), "quiet"), text, indent=2, hang=_LABEL_WIDTH)


def say_rows(out: Terminal, label: str, items: Iterable[object]) -> None:
    """A row for each item, for those that are long."""
    for index, item in enumerate(items):
        say_row(out, "" if index else label, str(item))


def say_title(out: Terminal, name: str, *details: str) -> None:
    out.say(Span(name, "strong"), "".join(f" · {detail}" for detail in details if detail), hang=2)


def standing(character: Character) -> list[str]:
    """Whatever sets a character apart from the cast."""
    marks = ["NPC"] * character.npc + ["secret"] * character.secret
    return marks + [character.status] * (character.status != "present")
