"""Rows as they are stored, and the hash chain over them."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

import msgspec

APPLICATION_ID = int.from_bytes(b"CREW")
FORMAT_VERSION = 1
FIRST_LINK = ""
"""What entry 1 is chained to."""


class Row(NamedTuple):
    number: int
    time: str
    line: str
    op: str
    alters: int
    body: str
    hash: str

    def expected_hash(self, previous: str) -> str:
        return sha256(msgspec.json.encode((previous, *self[:-1]))).hexdigest()

    def chained_to(self, previous: str) -> "Row":
        return self._replace(hash=self.expected_hash(previous))


class Snapshot(NamedTuple):
    entry: int
    entry_hash: str
    fold_version: int
    session: int
    checksum: str
    state: str


class Head(NamedTuple):
    number: int
    hash: str


NO_HEAD = Head(0, FIRST_LINK)


def first_break(rows: Iterable[Row], previous: Head = NO_HEAD) -> int | None:
    """The number of the first entry that is missing, or is not as it was written."""
    number, link = previous
    for row in rows:
        number += 1
        if row.number != number or row.hash != row.expected_hash(link):
            return number
        link = row.hash
    return None
