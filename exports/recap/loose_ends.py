"""What is left for next time."""

from collections.abc import Iterator
from typing import Any

from exports.recap.facts import marked
from exports.recap.teller import Teller
from exports.secrecy.secrets import Secrets
from rules.core.base import Names
from rules.core.state import AnyState
from rules.wording import count, ended

_MOST_THREADS = 6


def loose_ends(
    teller: Teller[Any], state: AnyState, names: Names, secrets: Secrets, *, full: bool = True
) -> Iterator[tuple[str, str]]:
    """The loose ends, each with a word for its kind. The latest threads come first.

    Without `full`, a clock that has filled is left out.
    """
    threads = list(reversed(state.open_threads()))
    for thread in threads[:_MOST_THREADS]:
        yield "Thread", marked(ended(names[thread]), secret=thread in secrets.hidden)
    if older := len(threads[_MOST_THREADS:]):
        yield "Threads", f"{count(older, 'older one is', 'older ones are')} still open."
    yield from teller.loose_ends(state, names)
    for key, clock in state.clocks.items():
        if clock.is_near_full and (full or clock.ticks != clock.size):
            name = marked(f"“{names[key]}”", secret=key in secrets.hidden | secrets.name_only)
            left = clock.size - clock.ticks
            fullness = f"{count(left, 'tick')} from full" if left else "full"
            yield "Clock", f"The clock {name} is {fullness}."
