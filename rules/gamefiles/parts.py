"""Checking the values of a game file. Every refusal names the file, the key and the way out."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any, NoReturn, TypeVar

from rules.errors import Refusal
from rules.names import comparable
from rules.wording import series, shortened

T = TypeVar("T", bound=str)

LONGEST_NAME, LONGEST_LABEL, LONGEST_TEXT = 30, 60, 2000
_MOST_LISTED = 12
_NAME = re.compile(r"[^\W\d_][\w-]*")
_WORDS = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_FIX_IT = "Fix it and try again. `crewlog games export KEY -o FILE` writes a file to compare with."


def name_from(text: str) -> str:
    """How a label is typed in a line. Empty if no name can be made of it."""
    plain = unicodedata.normalize("NFC", text).lower().replace("'", "").replace("’", "")
    name = "_".join(re.findall(r"[\w-]+", plain))
    return name if _NAME.fullmatch(name) and len(name) <= LONGEST_NAME else ""


class Part:
    """The value under one key. A key that is not there has the value None."""

    def __init__(self, value: Any, file: str, key: str = "") -> None:
        self.value, self.file, self.key = value, file, key
        self._asked: list[str] = []

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Part":
        """Keys may be in any letter case."""
        self._asked.append(key)
        found = [inner for name, inner in self._table().items() if name.lower() == key]
        part = self._inside(key, found[0] if found else None)
        if found[1:]:
            part.refuse("it is given twice, in different letter cases")
        return part

    def refuse(self, problem: str) -> NoReturn:
        where = f"{self.file}, key {shortened(self.key, 200)}" if self.key else self.file
        raise Refusal(f"{where}: {problem}.", _FIX_IT)

    def expect(self, *keys: str) -> None:
        """Refuse a mistyped key at once, before whatever refers to its content is blamed."""
        self._asked += keys
        self.finish()

    def finish(self) -> None:
        """Refuse any key of this table that nothing has asked for."""
        for name in self._table():
            if name.lower() not in self._asked:
                close = get_close_matches(name.lower()[:40], self._asked, 1)
                known = series(dict.fromkeys(self._asked), "or")
                way = f"did you mean {close[0]}" if close else f"use {known}"
                self._inside(name, None).refuse(f"there is no such key here; {way}")

    def required(self) -> "Part":
        if not self:
            self.refuse("it is missing")
        return self

    def text(self, default: str = "", most: int = LONGEST_TEXT) -> str:
        if not self:
            return default
        if not isinstance(self.value, str):
            self.refuse("it must be text in quotes")
        if len(self.value) > most:
            self.refuse(f"it must have {most:,} characters at most")
        return " ".join(self.value.split())

    def label(self, default: str = "") -> str:
        return self.text(default, LONGEST_LABEL) or default

    def words(self, default: str) -> str:
        """A word or two that go into the engine's sentences."""
        if not _WORDS.fullmatch(words := self.text(default, LONGEST_NAME)):
            self.refuse("it must be a word or two, of letters only")
        return words

    def name(self, default: str = "") -> str:
        if self and not name_from(self.text()):
            self.refuse(
                f"a name starts with a letter, and has {LONGEST_NAME} letters and digits at most"
            )
        return name_from(self.text()) if self else default

    def number(self, low: int, high: int, default: int = 0) -> int:
        if not self:
            return default
        if type(self.value) is not int or not low <= self.value <= high:
            self.refuse(f"it must be a whole number from {low:,} to {high:,}, with no quotes")
        return self.value

    def optional_number(self, low: int, high: int) -> int | None:
        return self.number(low, high) if self else None

    def switch(self, default: bool = False) -> bool:
        if self and not isinstance(self.value, bool):
            self.refuse("it must be true or false, with no quotes")
        return bool(self.value) if self else default

    def one_of(self, options: Collection[T], default: T) -> T:
        return self.chosen(options) if self else default

    def chosen(self, options: Collection[T]) -> T:
        found = [option for option in options if comparable(option) == comparable(self.text())]
        if not found:
            known = series((f'"{option}"' for option in options if option), "or")
            typed = shortened(self.text(), LONGEST_LABEL)
            if len(options) > _MOST_LISTED and (close := get_close_matches(typed, options, 1)):
                self.refuse(f'there is no "{typed}"; did you mean "{close[0]}"')
            self.refuse(f'it must be {known}, not "{typed}"' if known else "there is none to name")
        return found[0]

    def items(self, most: int) -> list["Part"]:
        """One value counts as a list of one."""
        listed = self.value if isinstance(self.value, list) else [self.value] if self else []
        self._check_count(len(listed), most)
        return [Part(item, self.file, f"{self.key}[{n}]") for n, item in enumerate(listed, 1)]

    def texts(self, most: int, longest: int = LONGEST_TEXT) -> tuple[str, ...]:
        texts = (item.text(most=longest) or item.refuse("it is empty") for item in self.items(most))
        return tuple(texts)

    def some_of(self, options: Collection[T]) -> tuple[T, ...]:
        return tuple(dict.fromkeys(item.chosen(options) for item in self.items(100)))

    def named(self, most: int, short: str = "about") -> Iterator[tuple["Part", "Part"]]:
        """Each thing's name and its table, from either a list or a table keyed by name.

        A list item is a bare name, or a table with `name`. In a keyed table, a bare value is read
        as the key `short`.
        """
        seen: set[str] = set()
        for name, table in self._named(most, short):
            text = name.required().label() or name.refuse("it is empty")
            if (key := comparable(name_from(text) or text)) in seen:
                name.refuse(f'"{text}" is there twice; drop one')
            seen.add(key)
            yield name, table
            table.finish()

    def names(self, most: int) -> list["Part"]:
        """The names that `named` gives, without reading their tables."""
        return [name.required() for name, _ in self._named(most, "")]

    def leaves(self) -> Iterator[tuple[str, "Part"]]:
        """Every value that is not a table, with its dotted key below this one."""
        for name, value in self._table().items():
            part = self._inside(name, value)
            if isinstance(value, dict):
                yield from ((f"{name.lower()}.{key}", leaf) for key, leaf in part.leaves())
            else:
                yield name.lower(), part

    def _named(self, most: int, short: str) -> Iterator[tuple["Part", "Part"]]:
        if isinstance(self.value, dict):
            self._check_count(len(self.value), most)
            for name, value in self.value.items():
                table = value if isinstance(value, dict) else _Bare({short: value})
                yield self._inside(name, name), self._inside(name, table)
            return
        for item in self.items(most):
            if isinstance(item.value, dict):
                yield item["name"], item
            else:
                yield item, Part({}, self.file, item.key)

    def _inside(self, key: str, value: Any) -> "Part":
        whole = self.key if isinstance(self.value, _Bare) else f"{self.key}.{key}".lstrip(".")
        return Part(value, self.file, whole)

    def _table(self) -> dict[str, Any]:
        if self and not isinstance(self.value, dict):
            self.refuse("it must be a table, as in { key = 1 }")
        return self.value or {}

    def _check_count(self, number: int, most: int) -> None:
        if number > most:
            self.refuse(f"it has {number:,} entries, and {most} is the most")


class _Bare(dict[str, Any]):
    """A table that stands for a bare value, and so adds nothing to its key."""
