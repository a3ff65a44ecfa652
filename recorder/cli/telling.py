"""Events and changes as short lines of text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from recorder.cli.terminal import Span, Style, Text
from rules.core.base import Event, Names
from rules.core.changes import clock_changes, sheet_changes
from rules.core.rolls import Thrown
from rules.core.state import AnyState, Clock
from rules.dice import RollOutcome

_STYLES: dict[RollOutcome, Style] = {
    "critical": "good",
    "success": "good",
    "partial": "mixed",
    "failure": "bad",
}
_LONGEST_BAR = 16


def boxes(filled: int, size: int, marks: str = "■□") -> str:
    if size > _LONGEST_BAR:
        return ""
    filled = max(0, min(filled, size))
    return marks[0] * filled + marks[1] * (size - filled)


def track(filled: int, size: int) -> str:
    return f"{boxes(filled, size)} {filled}/{size}".strip()


def dial(clock: Clock) -> str:
    return f"{clock.name} {track(clock.ticks, clock.size)}"


def faces(event: Thrown) -> str:
    if event.dice.source == "called":
        return f"called {'crit' if len(event.dice.faces) > 1 else event.dice.faces[0]}"
    kept = event.kept()
    return " ".join(f"[{f}]" if i in kept else str(f) for i, f in enumerate(event.dice.faces))


def headline(event: Event, names: Names) -> list[Text]:
    if not isinstance(event, Thrown):
        return [event.tell(names)]
    style = _STYLES[tone] if (tone := event.tone()) else "strong"
    return [event.tell(names), f"    {faces(event)}    ", Span(event.verdict().upper(), style)]


def told(events: Sequence[Event], names: Names) -> list[Event]:
    """The events that have something to say."""
    return [event for event in events if event.tell(names)]


def changes(before: AnyState, after: AnyState, *, closing: bool = False) -> Iterator[str]:
    """Everything that differs. With `closing`, a clock that is gone needs no mention."""
    if before.session != after.session and after.session_open:
        yield f"session {after.session} is open"
    elif before.session_open != after.session_open or before.session != after.session:
        is_open = "open again" if after.session_open else "over"
        yield f"session {after.session} is {is_open}" if after.session else "no session is open"
    for _, of_one_sheet in groupby(sheet_changes(before, after), lambda change: change.who):
        # The name is given once, for all that changed on that sheet.
        first, *rest = of_one_sheet
        yield ", ".join([str(first), *(f"{c.label} {c.difference()}" for c in rest)])
    for change in clock_changes(before, after):
        old, new = change.before, change.after
        if new is None:
            assert old
            yield f"{dial(old)} is {'closed' if closing else 'gone'}"
        else:
            yield ticked(old, new)


def ticked(old: Clock | None, new: Clock) -> str:
    if old is None or old.ticks == new.ticks:
        return dial(new)
    return f"{new.name} {boxes(new.ticks, new.size)} {old.ticks} → {new.ticks}/{new.size}"
