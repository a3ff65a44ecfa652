"""Every entry behind one number."""

from collections.abc import Callable, Iterator

import msgspec
from msgspec import Struct

from recorder.history import History
from recorder.log.entries import Entry
from rules import names
from rules.core.base import Id
from rules.core.fields import field_named
from rules.core.state import AnyState, Reading
from rules.core.story import walk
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
    for entry, state in walk(history.start(), history.story):
        reading = gauge(state)
        if previous and reading != before and (reading or before):
            yield Step(previous, before, reading)
        previous, before = entry, reading


def clock_gauge(clock: Id) -> Gauge:
    return lambda state: state.clocks[clock].ticks if clock in state.clocks else None


def label_of(state: AnyState, who: Id, typed: str) -> str:
    """The reading that a user means, by a field's name or by the label in an answer."""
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


def sheet_gauge(history: History, who: Id, label: str) -> Gauge:
    remembered: dict[bytes, Reading | None] = {}

    def gauge(state: AnyState) -> Reading | None:
        sheet = state.sheets().get(who)
        if sheet is None:
            return None
        # Reading a whole sheet is slow, and most lines leave it as it was.
        look = msgspec.json.encode(sheet)
        if look not in remembered or label == "upkeep":
            remembered.clear()
            remembered[look] = state.readings(sheet, history.names).get(label)
        return remembered[look]

    return gauge
