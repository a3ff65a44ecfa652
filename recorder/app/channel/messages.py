"""What a message is made of, and putting users' text into one as text."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from exports.templating.markdown import escaped
from recorder.app.channel import limits
from recorder.text.formatter import Formatter

_PLAIN = Formatter()
_FENCE = "```"


class Button(Struct, frozen=True):
    label: str
    does: Literal["tap", "form", "menu"]
    seat: str
    """Whose it is. Empty if it is for whoever presses it."""
    key: str
    """The control that it stands for, or the panel that it opens."""


class Field(Struct, frozen=True):
    name: str
    text: str


class Message(Struct, frozen=True):
    text: str = ""
    buttons: Sequence[Button] = ()
    fields: Sequence[Field] = ()
    """The parts of an embed."""
    file: tuple[str, bytes] | None = None


def as_text(text: str) -> str:
    """The text as Markdown that shows as it is, on one line."""
    return escaped(_PLAIN.shown(" ".join(text.splitlines())))


def length_of(text: str) -> int:
    """An emoji counts twice, as it does in Discord's own programs."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clipped(text: str, most: int) -> str:
    if length_of(text) <= most:
        return text
    kept = text.encode("utf-16-le", "surrogatepass")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip("\\") + "…"


def label(text: str, most: int) -> str:
    """The text for a button or a form, where Discord reads no Markdown."""
    return clipped(" ".join(text.split()), most)


def of_lines(lines: Iterable[str], most: int = limits.MESSAGE) -> str:
    return clipped("\n".join(filter(None, lines)), most)


def as_printed(text: str) -> Message:
    """An answer as the terminal lays it out. A long one is also attached, whole."""
    fenced, room = re.sub("`(?=`)", "`\u200b", text.rstrip()), limits.MESSAGE - 2 * len(_FENCE) - 2
    file = ("answer.txt", text.encode(errors="replace")) if length_of(fenced) > room else None
    return Message(f"{_FENCE}\n{clipped(fenced, room)}\n{_FENCE}", file=file)
