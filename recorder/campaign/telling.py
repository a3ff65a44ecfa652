"""An entry's events in words, as plain data."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from msgspec import Struct

from recorder.store.entries import Entry
from rules.core.base import Event, Id, Names
from rules.core.rolls import Thrown
from rules.dice import RollOutcome, Throw
from rules.wording import shortened, some_of

_LONGEST_QUOTE = 60
_MOST_MOVES = 8


class ToldThrow(Struct, frozen=True, array_like=True, gc=False):
    dice: Throw
    kept: tuple[int, ...]
    verdict: str
    tone: RollOutcome | None
    working: str


class Told(Struct, frozen=True, array_like=True, gc=False):
    text: str
    only_counts: bool
    """Whether the event says no more than the list of changed numbers does."""
    throw: ToldThrow | None


def told(events: Iterable[Event], names: Names) -> tuple[Told, ...]:
    """The events that have something to say."""
    return tuple(
        Told(text, event.only_counts, _throw(event, names) if isinstance(event, Thrown) else None)
        for event in events
        if (text := event.tell(names))
    )


def _throw(event: Thrown, names: Names) -> ToldThrow:
    return ToldThrow(event.dice, event.kept(), event.verdict(), event.tone(), event.working(names))


def as_spans(numbers: Iterable[int]) -> list[str]:
    """Write entry numbers as they are typed, with consecutive ones as a range: 36-40, 42."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return [f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans]


def as_moves(moved: Mapping[int, int]) -> str:
    """Describe a renumbering, as in `#7-9 are now #12-14`. `moved` maps old numbers to new."""
    pairs = enumerate(sorted(moved.items()))
    runs = groupby(pairs, lambda at: (at[1][0] - at[0], at[1][1] - at[0]))
    texts = []
    for _, run in runs:
        old, new = zip(*(pair for _, pair in run), strict=True)
        texts.append(f"#{as_spans(old)[0]} {'are' if old[1:] else 'is'} now #{as_spans(new)[0]}")
    return some_of(texts, _MOST_MOVES)


def quoted_entry(entry: Entry, names: Names) -> str:
    """Quote an entry for a message, as in `#8 from Dex (dex skulk 4)`."""
    source = f" from {names[Id(entry.by)]}" if entry.by else ""
    return f"#{entry.number}{source} ({shortened(entry.line, _LONGEST_QUOTE)})"
