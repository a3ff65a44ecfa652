"""Telling which entries two copies of a log share."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Protocol

from recorder.store.rows import Head, Row

# A body's keys have a fixed order, so a user's text cannot match this pattern.
_ORIGIN = re.compile(r'\{"revision":[0-9]+,"origin":"([0-9a-f]{64})"')


class Rows(Protocol):
    def head(self) -> Head: ...
    def row(self, number: int) -> Row | None: ...
    def rows(self, after: int = 0) -> Iterator[Row]: ...


def identity(row: Row) -> str:
    """The hash that the entry had where it was first recorded."""
    merged = _ORIGIN.match(str(row.body))
    return merged[1] if merged else row.hash


def shared_start(one: Rows, other: Rows) -> int:
    """The last entry up to which two logs are the same, row for row."""

    def differs(number: int) -> bool:
        rows = one.row(number), other.row(number)
        return not (rows[0] and rows[1] and rows[0].hash == rows[1].hash)

    last = min(one.head().number, other.head().number)
    return bisect_left(range(1, last), True, key=differs) if differs(last) else last


def lacked_by(log: Rows, other: Rows) -> list[Row]:
    """The rows of `other` whose entries `log` does not hold under any number."""
    start = shared_start(log, other)
    later = list(other.rows(start))
    held = set(map(identity, log.rows(start))) if later else ()
    return [row for row in later if identity(row) not in held]
