"""Every entry behind one number."""

from collections.abc import Callable, Iterator

import msgspec
from msgspec import Struct

from recorder.campaign.history import History
from recorder.store.entries import Entry
from rules import names
from rules.core.base import Id
from rules.core.editing import field_named
from rules.core.fields import Reading
from rules.core.state import AnyState
from rules.core.timeline import walk
from rules.errors import UnknownName

Gauge = Callable[[AnyState], Reading | None]


class Step(Struct, frozen=True):
    entry: Entry
    before: Reading | None
    after: Reading | None


def trail(history: History, gauge: Gauge) -> Iterator[Step]:
    """Each line after which the gauge reads differently, as the table saw it then."""
    previous: Entry | None = None
    before: Reading | None = None
    for entry, state in walk(history.start(), history.timeline):
        reading = gauge(state)
        if previous and reading != before and (reading or before):
            yield Step(previous, before, reading)
        previous, before = entry, reading


def clock_gauge(clock: Id) -> Gauge:
    return lambda state: state.clocks[clock].ticks if clock in state.clocks else None


def own_rule_named(state: AnyState, who: Id, typed: str) -> str:
    """The house rule that `typed` names for this character, if no field has that name."""
    name = typed.lower().removeprefix("own ").replace(" ", "_")
    is_a_field = any(field.name == name for field in state.fields_of(state.sheet(who)))
    is_a_rule = who in state.characters and name in state.personal_rules()
    return name if is_a_rule and not is_a_field else ""


def rule_gauge(who: Id, name: str) -> Gauge:
    """A rule as it holds for one character, whether the house, their sheet or an ability set it."""

    def gauge(state: AnyState) -> Reading | None:
        if who not in state.characters or name not in state.personal_rules():
            return None
        return state.rule_for(state.characters[who], state.personal_rules()[name])

    return gauge


def labels_of(state: AnyState, who: Id, typed: str) -> list[str]:
    """The reading that a user means; or several, for a family of fields such as harm."""
    fields = state.fields_of(state.sheet(who))
    family = [field.label for field in fields if field.name.startswith(f"{typed.lower()}.")]
    is_field = any(field.name == typed.lower() for field in fields)
    if family and not is_field:
        return family
    label, readings = _label_of(state, who, typed), state.readings(state.sheet(who), state.names())
    return [label, *(other for other in readings if other.startswith(f"{label} for "))]


def _label_of(state: AnyState, who: Id, typed: str) -> str:
    """The label of the number that `typed` names, by its field's name or its label in an answer."""
    sheet = state.sheet(who)
    labels = [(label, label) for label in state.readings(sheet, state.names())]
    for label, _ in labels:
        if names.comparable(label) == names.comparable(typed):
            return label
    try:
        label = field_named(sheet, typed, state).label
    except UnknownName:
        label = ""
    return label or names.find(typed.replace(".", " "), labels, "number on that sheet")


def sheet_gauge(history: History, who: Id, labels: list[str]) -> Gauge:
    remembered: dict[bytes, Reading | None] = {}

    def gauge(state: AnyState) -> Reading | None:
        sheet = state.sheets().get(who)
        if sheet is None:
            return None
        # Reading a whole sheet is slow, and most lines leave it and the house rules as they were.
        look = msgspec.json.encode((sheet, state.house))
        look += str(id(state.game)).encode()
        if look not in remembered:
            remembered.clear()
            readings = state.readings(sheet, history.names)
            remembered[look] = (
                _together(readings, labels) if labels[1:] else readings.get(labels[0])
            )
        return remembered[look]

    return gauge


def _together(readings: dict[str, Reading], labels: list[str]) -> tuple[str, ...]:
    return tuple(
        f"{label} {item}"
        for label in labels
        if (reading := readings.get(label))
        for item in (reading if isinstance(reading, tuple) else (reading,))
    )
