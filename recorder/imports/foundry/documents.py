"""A Foundry actor or item, which remembers which of its values have been read."""

import re
from collections.abc import Iterator
from typing import Any

from recorder.imports.report import Report, Work, clipped
from rules import limits
from rules.core.base import Visibility

_DEEPEST = 8
_LONGEST_KEY = 60
_MARK = re.compile(
    r"(?:flags\.[^.]+\.)?(?:is_?)?(?:hidden|secret|gm_?only|private|(?P<shows>visible))(?:\.value)?",
    re.IGNORECASE,
)
_TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
_NO_PERMISSION, _LIMITED = 0, 1
# Foundry's own bookkeeping, which says nothing about the game.
_ENVELOPE = frozenset(
    ("name", "type", "system", "data", "items", "effects", "flags", "folder", "sort", "token")
) | {"prototypeToken", "ownership", "permission"}
_OWN_FLAGS = ("core", "exportSource")


class Document:
    """An actor or item, with values by dotted path. Its body is `system`, or `data` before 2022."""

    def __init__(self, raw: dict[str, Any], report: Report, where: str) -> None:
        report.spend(Work.ROWS)
        self.raw = raw
        self.report = report
        self.type = clipped(as_text(raw.get("type")), _LONGEST_KEY).lower()
        self.name = report.public_text(where, "a name", as_text(raw.get("name")))
        self.where = f"{where}, {clipped(self.name, limits.NAME_LENGTH)}" if self.name else where
        self.values: dict[str, Any] = {}
        self.read: set[str] = set()
        self.affected: set[str] = set()
        """The paths that an effect has changed."""
        outer = {k: v for k, v in raw.items() if k not in _ENVELOPE and not k.startswith("_")}
        flags = {k: v for k, v in table_at(raw, "flags").items() if k not in _OWN_FLAGS}
        self._flatten(outer | {"flags": flags}, "")
        self._flatten(table_at(raw, "system") or table_at(raw, "data"), "")
        self.is_marked_hidden = self._hidden_mark()
        """Whether the document is marked as hidden. None if it has no mark either way."""

    @property
    def prefix(self) -> str:
        """The bracketed start of the name: "Sc" for "(Sc) Serendipitous"."""
        found = re.match(r"\(([^()]{1,12})\)", self.name)
        return found[1] if found else ""

    @property
    def short_name(self) -> str:
        return self.name.removeprefix(f"({self.prefix})").strip() or self.name

    def visibility(self) -> Visibility:
        """What every player may see. One user's permission does not count: it may be the GM's."""
        if self.is_marked_hidden:
            return "secret"
        permissions = table_at(self.raw, "ownership") or table_at(self.raw, "permission")
        if not permissions:
            return "public"
        level = as_number(permissions.get("default")) or _NO_PERMISSION
        if level == _LIMITED:
            return "name-only"
        return "public" if level > _LIMITED else "secret"

    def path_of(self, path: str) -> str:
        """The path at which a value is stored, since Foundry may wrap it in a `value` key."""
        return f"{path}.value" if f"{path}.value" in self.values else path

    def peek(self, path: str) -> str:
        """The stored value as text, without marking it as read."""
        return as_text(self.values.get(self.path_of(path)))

    def pass_over(self, *paths: str) -> None:
        self.read.update(map(self.path_of, paths))

    def text(self, path: str, *, is_html: bool = False) -> str:
        """Read the part of a value that players can see. One of an unknown shape stays unread."""
        if not (stored := self.peek(path)):
            return ""
        self.pass_over(path)
        return self.report.public_text(self.where, path, stored, is_html=is_html)

    def number(self, path: str) -> int | None:
        """Read a whole number. Anything else gives None, and stays unread."""
        number = as_number(self.values.get(self.path_of(path)))
        if number is not None:
            self.pass_over(path)
        return number

    def unread(self) -> Iterator[tuple[str, Any]]:
        return ((path, value) for path, value in self.values.items() if path not in self.read)

    def _flatten(self, table: dict[str, Any], prefix: str, depth: int = 0) -> None:
        self.report.spend(Work.VALUES, len(table))
        for key, value in table.items():
            path = prefix + key[:_LONGEST_KEY]
            if isinstance(value, dict) and depth < _DEEPEST:
                self._flatten(value, f"{path}.", depth + 1)
            else:
                self.values[path] = value

    def _hidden_mark(self) -> bool | None:
        marks = []
        for mark in filter(None, map(_MARK.fullmatch, self.values)):
            path, hides_when = mark.string, not mark["shows"]
            if (answer := _TRUTHS.get(as_text(self.values[path]).lower())) is not None:
                marks.append(answer == hides_when)
                self.read.add(path)
            elif not hides_when:  # A `visible` mark that is not clearly true counts as hidden.
                marks.append(True)
        return any(marks) if marks else None


def table_at(raw: dict[str, Any], *keys: str) -> dict[str, Any]:
    """The nested table at these keys, or an empty one if there is none."""
    for key in keys:
        inner = raw.get(key)
        raw = inner if isinstance(inner, dict) else {}
    return raw


def as_text(value: Any) -> str:
    """A value as text.

    A number may be stored as 2, 2.0, "2", [2] or ["2"]. Any other list or table gives an empty
    text.
    """
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    return "" if value is None or isinstance(value, dict | list) else str(value).strip()


def as_number(value: Any) -> int | None:
    if type(value) is int:
        return value if abs(value) <= limits.NUMBER else None
    whole = re.fullmatch(r"([+-]?[0-9]{1,9})(?:\.0+)?", as_text(value))
    return int(whole[1]) if whole else None
