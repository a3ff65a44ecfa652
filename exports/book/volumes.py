"""How much of a campaign one book can hold. All its pages are in memory until it is written."""

from collections.abc import Sequence

from exports.printers.memory import memory_limit
from rules.errors import Refusal

_MEGABYTE = 2**20
_MOST_MEMORY = 1000 * _MEGABYTE
_MEMORY_TO_START = 300 * _MEGABYTE
_MEMORY_PER_SESSION = 1 * _MEGABYTE
_MEMORY_PER_ENTRY = 70_000
"""Measured by tests/benchmarks/printing.py, where most entries are rolls with a story."""
_VOLUMES_NAMED = 3


def check_size(sessions: range, entries: int) -> None:
    """Refuse a book that would not fit. One session is never refused: it cannot be divided."""
    limit = memory_limit()
    room = _MOST_MEMORY if limit is None else min(_MOST_MEMORY, limit - _MEMORY_TO_START)
    needed = len(sessions) * _MEMORY_PER_SESSION + entries * _MEMORY_PER_ENTRY
    if needed > room and len(sessions) > 1:
        # Aim for half-full volumes, so that a volume of the busier sessions fits too.
        length = max(1, len(sessions) * room // (2 * needed))
        raise Refusal(
            f"A book of {len(sessions):,} sessions and {entries:,} entries would need about"
            f" {needed // _MEGABYTE:,} MB of memory, which is too much for one volume.",
            in_volumes(sessions, length),
        )


def in_volumes(sessions: range, length: int) -> str:
    """The hint that says how to print the sessions in volumes of `length`."""
    volumes = [sessions[start : start + length] for start in range(0, len(sessions), length)]
    lines = ", ".join(f"`book --sessions {span_of(volume)}`" for volume in volumes[:_VOLUMES_NAMED])
    return f"Print it in volumes: {lines}{', and so on' if volumes[_VOLUMES_NAMED:] else ''}."


def span_of(sessions: Sequence[int]) -> str:
    return f"{sessions[0]}-{sessions[-1]}"
