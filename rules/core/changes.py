"""What differs between two states. Every answer, `why` and correction is told from this."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from rules.core.base import CREW, Id, Names
from rules.core.clocks import ClockClosed
from rules.core.fields import Reading
from rules.core.state import AnyState, Clock
from rules.core.timeline import Beat, fold_beat, revised

_LONGEST_TEXT = 40


class Change(Struct, frozen=True):
    """A change to one value on a sheet. `before` or `after` is None if the value is absent."""

    who: Id
    owner: str
    label: str
    before: Reading | None
    after: Reading | None

    def difference(self) -> str:
        before, after = self.before, self.after
        if isinstance(before, tuple) or isinstance(after, tuple):
            old = Counter(before if isinstance(before, tuple) else ())
            new = Counter(after if isinstance(after, tuple) else ())
            gone = [f"−{_short(item)}" for item in (old - new).elements()]
            return ", ".join(gone + [f"+{_short(item)}" for item in (new - old).elements()])
        if self.label.endswith("notes") and before and str(after).startswith(str(before)):
            return f"+{_short(str(after).removeprefix(str(before)).lstrip('. '))}"
        if before in (None, "") and not isinstance(after, int):
            return f"→ {_short(after)}"
        return f"{_short(before or 0 if isinstance(after, int) else before)} → {_short(after)}"

    def __str__(self) -> str:
        if self.label == "name":
            return f"{self.before} is now {self.after}"
        owner = "" if self.who == CREW else f"{self.owner} "
        return f"{owner}{self.label}".rstrip() + f" {self.difference()}"


class ClockChange(Struct, frozen=True):
    clock: Id
    before: Clock | None
    after: Clock | None


def sheet_changes(
    before: AnyState, after: AnyState, names: Names | None = None
) -> Iterator[Change]:
    """The changes to every sheet. `names` is what to call everything in either state.

    A new sheet is compared with a blank one. A removed sheet is reported only as gone.
    """
    names = names_of_both(before, after) if names is None else names
    unshared = after.unshared_with(before)
    yield from changes_to(before, after, unshared, names)
    added = sum(before.sheet_if_any(who) is None for who in unshared)
    if _number_of_sheets(before) + added > _number_of_sheets(after):
        for who in before.sheets():
            if after.sheet_if_any(who) is None:
                yield Change(who, names[who], "", None, "out of the story")


def changes_to(
    before: AnyState, after: AnyState, sheets: Iterable[Id], names: Names | None = None
) -> Iterator[Change]:
    """The changes to these sheets, each of which `after` has."""
    for who in sheets:
        old, new = before.sheet_if_any(who), after.sheet(who)
        if old == new:
            continue
        names = names_of_both(before, after) if names is None else names
        old_readings = before.readings(old or after.blank_of(new), names)
        new_readings = after.readings(new, names)
        for label in old_readings | new_readings:
            was, now = old_readings.get(label), new_readings.get(label)
            if was != now and (was or now):
                yield Change(who, names[who], label, was, now)


def _number_of_sheets(state: AnyState) -> int:
    return sum(map(len, (state.characters, state.factions, state.places, state.threads)))


def names_of_both(before: AnyState, after: AnyState) -> Names:
    """What `after` calls each thing, and what `before` called those that are gone."""
    names = after.names()
    has_lost_one = any(
        not getattr(before, table).keys() <= getattr(after, table).keys()
        for table in ("clocks", "characters", "factions", "places", "threads")
    )
    if has_lost_one:
        names, latest = before.names(), names
        names.update(latest)
    return names


def clock_changes(before: AnyState, after: AnyState) -> Iterator[ClockChange]:
    for clock in before.clocks | after.clocks:
        old, new = before.clocks.get(clock), after.clocks.get(clock)
        if old != new:
            yield ClockChange(clock, old, new)


def closed_clock_changes(
    start: AnyState, before: Sequence[Beat], after: Sequence[Beat]
) -> Iterator[ClockChange]:
    """The clocks that both timelines close, but with different ticks or sizes.

    A closed clock leaves the state, so comparing the final states would miss these.
    """
    old, new = _as_closed(start, before), _as_closed(start, after)
    for clock in old:
        if clock in new and (old[clock].ticks, old[clock].size) != (
            new[clock].ticks,
            new[clock].size,
        ):
            yield ClockChange(clock, old[clock], new[clock])


def _as_closed(start: AnyState, timeline: Sequence[Beat]) -> dict[Id, Clock]:
    closed: dict[Id, Clock] = {}
    if not any(isinstance(event, ClockClosed) for beat in timeline for event in beat.events):
        return closed
    state = start.copy()
    for beat, events in zip(timeline, revised(timeline), strict=True):
        for event in events:
            if isinstance(event, ClockClosed) and event.clock in state.clocks:
                closed[event.clock] = state.clocks[event.clock]
        fold_beat(state, beat, events)
    return closed


def _short(value: object) -> str:
    text = "none" if value in (None, "") else str(value)
    return text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 1]}…"
