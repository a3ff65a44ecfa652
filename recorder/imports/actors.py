"""Reading a Foundry VTT actor, whose values come in several shapes."""

import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from rules import limits
from rules.errors import Problem

_BLOCKS = ("p", "div", "br", "li", "h1", "h2", "h3", "h4", "tr")
_EXPORT = "In Foundry, right-click the actor and choose Export Data."


class Document:
    """An actor or one of its items. Its body is under `system`, or under `data` before 2022."""

    def __init__(self, raw: dict[str, Any]) -> None:
        self._raw = raw
        self._body = raw.get("system") or raw.get("data") or {}
        self.type = _clean(raw.get("type")).lower()
        self.name = _clean(raw.get("name"))

    @property
    def short_name(self) -> str:
        """Without a playbook's prefix, such as "(Sc) "."""
        return re.sub(r"^\([^()]{1,12}\)\s*", "", self.name) or self.name

    def items(self) -> Iterator["Document"]:
        items = self._raw.get("items")
        return (
            (Document(item) for item in items if isinstance(item, dict))
            if isinstance(items, list)
            else iter(())
        )

    def at(self, path: str) -> Any:
        value = self._body
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def scalar(self, path: str) -> str:
        """Any number may be 2, "2", [2] or ["2"], with or without a `value` around it."""
        value = self.at(path)
        value = value.get("value") if isinstance(value, dict) else value
        value = next(iter(value), None) if isinstance(value, list) else value
        if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
            value = int(value)
        return _clean(value)

    def number(self, path: str) -> int | None:
        """None if it is missing, or is no whole number."""
        text = self.scalar(path)
        return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else None

    def prose(self, path: str) -> str:
        reader = _TextOfHtml()
        reader.feed(self.scalar(path).replace("<![", "< !["))  # Old Pythons choke on those.
        reader.close()
        return "\n".join(
            filter(None, (" ".join(p.split()) for p in "".join(reader.parts).split("\n")))
        )


def actors_in(text: str, file: str) -> list[Document]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        problem = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Problem(f"{file} is not valid JSON: {problem}.", _EXPORT) from None
    listed = data if isinstance(data, list) else [data]
    if not listed or not all(isinstance(actor, dict) and "type" in actor for actor in listed):
        raise Problem(f"{file} is not a Foundry VTT actor.", _EXPORT)
    return [Document(actor) for actor in listed]


def _clean(value: Any) -> str:
    if value is None or isinstance(value, dict | list):
        return ""
    # JSON can hold half of a surrogate pair, which no file of ours could.
    text = str(value).encode("utf-8", "replace").decode().strip()
    if len(text) > 10 * limits.LINE_LENGTH:
        raise Problem("A text in that actor is too long.", "Take any pasted image out of it.")
    return text


class _TextOfHtml(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        self.parts.append(data)
