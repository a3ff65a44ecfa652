"""The kinds of box on a sheet, and the events that fill them in."""

import re
from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from rules import limits, names
from rules.amounts import read_number
from rules.core.base import Event, Id, Names
from rules.errors import Missing, NotUnderstood
from rules.wording import quoted

Path = tuple[str, ...]
"""An attribute of a sheet, then the keys inside it: `("xp", "insight")`."""

Reading = int | str | tuple[str, ...]
Value = bool | int | str | tuple[int | str, ...]

_COMMA_OUTSIDE_BRACKETS = r",(?![^()]{0,200}\))"


class Edit(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One FIELD=VALUE as typed; `+=` and `-=` change a list."""

    field: str
    text: str
    sign: Literal["=", "+=", "-="] = "="


class SheetEvent(Event, frozen=True):
    """An event that touches one sheet and nothing else."""

    who: Id

    def write_on(self, sheet: Any) -> None:
        raise NotImplementedError

    def apply(self, state: Any) -> None:
        self.write_on(state.sheet(self.who))


class FieldSet(SheetEvent, frozen=True, tag="field.set/1"):
    is_an_edit = True

    path: Path
    value: Value

    def apply(self, state: Any) -> None:
        self.write_on(state.sheet(self.who))
        if isinstance(self.value, int) or self.path[0] in ("status", "own_rules"):
            state.settle(self.who)

    def write_on(self, sheet: Any) -> None:
        value = list(self.value) if isinstance(self.value, tuple) else self.value
        attribute, *keys = self.path
        if attribute in sheet.own or not hasattr(sheet, attribute):
            if type(sheet.own.get(attribute)) is not type(value):
                raise Missing("field")
            sheet.own[attribute] = value
            return
        if not keys:
            setattr(sheet, attribute, value)
            return
        table = getattr(sheet, attribute)
        if attribute in sheet.FROM_THE_GAME and keys[0] not in table:
            raise Missing("field")
        for key in keys[:-1]:
            table = table.setdefault(key, {})
        table[keys[-1]] = value


class ItemListed(SheetEvent, frozen=True, tag="list.added/1"):
    is_an_edit = True
    may_copy = ("item",)

    path: Path
    item: str

    def write_on(self, sheet: Any) -> None:
        _list_at(sheet, self.path).append(self.item)


class ItemUnlisted(SheetEvent, frozen=True, tag="list.removed/1"):
    is_an_edit = True

    path: Path
    item: str

    def write_on(self, sheet: Any) -> None:
        if self.finds_its_item(sheet):
            items = _list_at(sheet, self.path)
            del items[names_of(items).index(self.item)]

    def finds_its_item(self, sheet: Any) -> bool:
        return self.item in names_of(_list_at(sheet, self.path))


def names_of(items: list[Any]) -> list[str]:
    return [item if isinstance(item, str) else item.name for item in items]


def value_at(sheet: Any, path: Path) -> Any:
    value = sheet.own[path[0]] if path[0] in sheet.own else getattr(sheet, path[0], None)
    for key in path[1:]:
        value = value.get(key) if value is not None else None
    return value


def _list_at(sheet: Any, path: Path) -> list[Any]:
    if not isinstance(items := value_at(sheet, path), list):
        raise Missing("field")
    return items


class Draft:
    """A scratch copy of a sheet, so that each edit of a line sees those before it.

    The ruling and the sheet are untyped, because their modules import this one.
    """

    def __init__(self, ruling: Any, who: Id, sheet: Any) -> None:
        self.ruling = ruling
        self.who = who
        self.sheet: Any = sheet

    def emit(self, event: SheetEvent) -> None:
        event.write_on(self.sheet)
        self.ruling.emit(event)

    def put(self, path: Path, value: Value) -> None:
        self.emit(FieldSet(self.who, path, value))


class Field(Struct, frozen=True):
    name: str
    at: Path = ()
    shown_as: str = ""
    aliases: tuple[str, ...] = ()
    goes_first: bool = False
    """Whether to apply this field first, since it fills in others that the line may replace."""
    about: str = ""
    printed: str = ""
    """The field's label on paper, if that differs."""

    @property
    def path(self) -> Path:
        return self.at or tuple(self.name.split("."))

    @property
    def label(self) -> str:
        return self.shown_as or self.name.replace("_", " ")

    def read(self, sheet: Any) -> Reading:
        reading: Reading = value_at(sheet, self.path)
        return reading

    def reading(self, sheet: Any, names: Names) -> Reading:
        """The value that `read` gives, with any id replaced by its name."""
        return self.read(sheet)

    def edit(self, draft: Draft, edit: Edit) -> None:
        if edit.sign != "=":
            raise NotUnderstood(
                f"{self.name} is not a list, so it has no {edit.sign}.",
                f"Give its new value: {self.name}=VALUE.",
            )
        draft.put(self.path, self.value_of(edit.text, draft))

    def value_of(self, text: str, draft: Draft) -> Value:
        return text


class Text(Field, frozen=True):
    is_long: bool = False


class Number(Field, frozen=True):
    low: int = 0
    high: int | Callable[[Draft], int | None] | None = None
    signed: bool = False
    firm: bool = False
    """Whether even --force must stay in range, because the rules could not work outside it."""

    def value_of(self, text: str, draft: Draft) -> int:
        value = read_number(text, self.name)
        high = self.high(draft) if callable(self.high) else self.high
        low = -limits.NUMBER if self.signed and not self.low else self.low
        limits.within(
            self.name, value, low, high if self.firm and high is not None else limits.NUMBER
        )
        if high is not None and value > high:
            draft.ruling.forbid(
                f"{self.name} cannot be {value}.", f"Give a number from {low} to {high}."
            )
        return value


class Choice(Field, frozen=True):
    options: tuple[str, ...] = ()

    def value_of(self, text: str, draft: Draft) -> str:
        return names.choose(text, self.options, self.name)


def is_yes(text: str) -> bool | None:
    if text.lower() in ("yes", "y", "true", "on", "1", "x"):
        return True
    return False if text.lower() in ("no", "n", "false", "off", "0") else None


class Switch(Field, frozen=True):
    def read(self, sheet: Any) -> Reading:
        return "yes" if value_at(sheet, self.path) else "no"

    def value_of(self, text: str, draft: Draft) -> bool:
        if (answer := is_yes(text)) is not None:
            return answer
        raise NotUnderstood(f'{self.name} cannot be "{text}".', f"Type {self.name}=yes or no.")


class Contents(Field, frozen=True):
    """A list. `=` replaces it, `+=` adds one item, and `-=` takes one off by its name."""


class Items(Contents, frozen=True):
    prose: bool = False
    """Whether items may contain commas, so that only a semicolon separates them."""
    joined: bool = False
    """Whether the list is printed as one text."""

    def read(self, sheet: Any) -> Reading:
        return tuple(str(item) for item in value_at(sheet, self.path))

    def edit(self, draft: Draft, edit: Edit) -> None:
        if edit.sign == "-=":
            self.remove(draft, edit.text)
        elif edit.sign == "+=":
            if not edit.text.strip():
                raise NotUnderstood("There is nothing to add.", f'Type {self.name}+="Its name".')
            self.add(draft, edit.text.strip())
        else:
            draft.put(self.path, ())
            for item in self.items_in(edit.text):
                self.add(draft, item)

    def items_in(self, text: str) -> list[str]:
        """Split the text into items, but not inside brackets, as in "Knife (hand, quiet), Rope"."""
        parts = re.split(";" if self.prose or ";" in text else _COMMA_OUTSIDE_BRACKETS, text)
        return list(filter(None, map(str.strip, parts)))

    def add(self, draft: Draft, text: str) -> None:
        draft.emit(ItemListed(draft.who, self.path, text))

    def add_copy(self, draft: Draft, item: Any) -> None:
        """Add an item that another sheet has."""
        self.add(draft, str(item))

    def remove(self, draft: Draft, text: str) -> None:
        draft.emit(ItemUnlisted(draft.who, self.path, self.named_in(draft.sheet, text)))

    def named_in(self, sheet: Any, text: str) -> str:
        """The whole name of the one item that `text` stands for."""
        listed = names_of(value_at(sheet, self.path))
        hint = "" if listed else f"The list is empty; {self.name}+={quoted(text)} would add it."
        return names.choose(text, listed, f"entry in {self.label}", hint)


KINDS = (FieldSet, ItemListed, ItemUnlisted)
