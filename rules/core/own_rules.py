"""House rules that are set on one character's sheet, under the names that `house` has for them."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from rules.core.fields import Choice, Draft, Field, Number, Path, Switch

OWN_RULES = "own_rules"

H = TypeVar("H")


class OwnNumber(Number, frozen=True):
    def value_of(self, text: str, draft: Draft) -> Any:
        return text and super().value_of(text, draft)


class OwnChoice(Choice, frozen=True):
    def value_of(self, text: str, draft: Draft) -> str:
        return text and super().value_of(text, draft)


class OwnSwitch(Switch, frozen=True):
    def value_of(self, text: str, draft: Draft) -> Any:
        return text and super().value_of(text, draft)


def key_of_rule(rule: Field) -> str:
    """How a rule is stored. Its name would not do, since that has the game's own words in it."""
    return ".".join(rule.path)


def on_a_sheet(rule: Field) -> Field:
    """The field that sets this rule for one character. An empty value gives them the house's."""
    kinds = {Number: OwnNumber, Choice: OwnChoice, Switch: OwnSwitch}
    kind = next(own for usual, own in kinds.items() if isinstance(rule, usual))
    field: Field = kind(**asdict(rule) | {"at": (OWN_RULES, key_of_rule(rule))})
    return field


def shown_value(value: bool | int | str) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def with_values(house: H, values: Iterable[tuple[Path, object]]) -> H:
    """A copy of the house rules with some values changed. It shares the rest."""
    changes: dict[str, Any] = {}
    for (name, *keys), value in values:
        table = changes.get(name, getattr(house, name))
        changes[name] = table | {keys[0]: value} if keys else value
    changed: H = replace(house, **changes)  # type: ignore[type-var]
    return changed
