"""What users typed, on its way into a document."""

import re
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from exports.text import direction

# Control characters, and those that would reorder all the text that follows them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066\u2068]")
# In a view, these hold one text as it was typed. Other keys may hold a sentence of ours.
_TYPED_KEYS = frozenset(
    {"name", "campaign", "crew_name", "title", "scene", "note", "notes", "summary", "reason"}
    | {"alias", "callsign", "player", "look", "reputation", "heritage", "background"}
    | {"crime", "why", "punishment", "birthplace", "scars", "features", "trigger", "reminder"}
)
_TAG = re.compile(r"<[^<>]*>")
_ATTRIBUTE = re.compile(r'\s([\w-]{1,40})="[^"]*"')
_DISPLAYED_ATTRIBUTES = ("alt", "aria-label", "data-foot", "title")

typed_whole: ContextVar[frozenset[str]] = ContextVar("typed_whole", default=frozenset())
"""The right-to-left texts of the view being rendered that are known to be typed whole."""


def for_display(text: str) -> str:
    """The text with its right-to-left passages isolated, and no isolates of its own."""
    return text if text.isascii() else direction.starting_left_to_right(_isolated(text))


def _isolated(text: str) -> str:
    if direction.is_marked(text):
        return text
    if text in typed_whole.get():
        return direction.isolated_whole(direction.without_isolates(text))
    if " · " in text:
        return " · ".join(map(_isolated, text.split(" · ")))
    return direction.isolated(direction.without_isolates(text))


def typed_in(view: Any) -> Iterator[str]:
    """The right-to-left typed texts in a view of plain dicts and lists, for `typed_whole`."""
    if isinstance(view, list | tuple):
        for item in view:
            yield from typed_in(item)
    elif isinstance(view, dict):
        text_is_typed = "lead" in view or view.get("kind") in ("note", "job")
        for key, value in view.items():
            if not isinstance(value, str):
                yield from typed_in(value)
            elif (key in _TYPED_KEYS or (key == "text" and text_is_typed)) and (
                direction.has_right_to_left(value)
            ):
                yield value


def printable(document: str) -> str:
    return _UNPRINTABLE.sub("", document)


def with_plain_attributes(html: str) -> str:
    """Ids, links, bookmarks and the names of form fields are compared, so they get no isolates."""

    def plain(attribute: re.Match[str]) -> str:
        if attribute[1] in _DISPLAYED_ATTRIBUTES:
            return attribute[0]
        return direction.without_isolates(attribute[0])

    if direction.OPEN not in html:
        return html
    return _TAG.sub(lambda tag: _ATTRIBUTE.sub(plain, tag[0]), html)
