"""The [rules] of a game file. They are the same as those that `house` changes."""

from typing import Any

from rules.core.fields import Choice, Field, Number, Switch
from rules.core.state import AnyState
from rules.gamefiles.parts import Part
from rules.names import choices_among


def set_rules(rules: dict[str, Any], part: Part, state: AnyState) -> None:
    fields = {
        field.name: field
        for field in state.fields_of(state.house)
        if isinstance(field, Number | Choice | Switch)
    }
    for name, leaf in part.leaves():
        if name not in fields:
            others = choices_among(list(fields), name[:40]).rstrip(".?")
            leaf.refuse(f"this game has no such rule. {others}")
        *tables, last = fields[name].path
        table = rules
        for key in tables:
            table = table.setdefault(key, {})
        table[last] = _value(fields[name], leaf)


def _value(field: Field, leaf: Part) -> int | str | bool:
    if isinstance(field, Number):
        assert isinstance(field.high, int)
        return leaf.number(field.low, field.high)
    return leaf.chosen(field.options) if isinstance(field, Choice) else leaf.switch()
