"""Resolving the corrections in a run of entries into the timeline that stands."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from msgspec.structs import replace

from recorder.store.entries import Outline

E = TypeVar("E", bound=Outline)


class Resolution(Generic[E]):
    """What is struck, which amendment shows, and where each inserted line goes.

    An insertion goes just after its target, ahead of any inserted there earlier:

        16, 17, then 22 = insert 16, 23 = insert 22, 24 = insert 16
        the timeline runs 16, 24, 22, 23, 17
    """

    def __init__(self, entries: Sequence[E]) -> None:
        self.entries = entries
        self.struck_by: dict[int, E] = {}
        self._amendments: dict[int, list[E]] = {}
        self._replaced: dict[int, E | None] = {}
        self._insertions: dict[int, list[E]] = {}
        self._acceptances: list[E] = []
        for entry in entries:
            if entry.op != "play":
                self._take_in(entry)

    @cached_property
    def timeline(self) -> list[E]:
        """The standing lines in timeline order, each as its latest standing amendment."""
        struck, amended = self.struck_by, self._amendments
        return [
            # An amendment keeps the time of the line that it replaces: that is when it was played.
            replace(self.version(entry), time=entry.time) if entry.number in amended else entry
            for entry in self.in_timeline_order()
            if entry.op in ("play", "insert") and entry.number not in struck
        ]

    @cached_property
    def accepted(self) -> set[tuple[int, str]]:
        """The line id and the difference of each finding that the GM has let stand."""
        return {(e.target, e.accepts) for e in self._acceptances if e.number not in self.struck_by}

    def former(self) -> Iterator[tuple[E, int]]:
        """Each version of a line that does not stand, with the last entry to change that line."""
        for line_id in sorted(self.struck_by.keys() | self._amendments.keys()):
            if (original := self._by_number.get(line_id)) is None or original.line_id != line_id:
                continue
            versions = self.versions(line_id)
            strikes = (self.struck_by[v.number] for v in versions if v.number in self.struck_by)
            until = max(entry.number for entry in (*versions, *strikes))
            shown = self.version(original)
            yield from ((version, until) for version in versions if version is not shown)
            if line_id in self.struck_by:
                yield shown, until

    @cached_property
    def _by_number(self) -> dict[int, E]:
        return {entry.number: entry for entry in self.entries}

    def in_timeline_order(self) -> Iterator[E]:
        """Every entry, struck or not. Only insertions stand elsewhere than they were made."""
        for entry in self.entries:
            if entry.op == "insert":
                continue
            yield entry
            if entry.number in self._insertions:
                waiting = list(self._insertions[entry.number])
                while waiting:
                    yield (inserted := waiting.pop())
                    waiting += self._insertions.get(inserted.number, ())

    def version(self, entry: E) -> E:
        """The current version of this entry's line: its latest standing amendment, or itself."""
        return self._latest_amendment(entry.number) or entry

    def replaced_by(self, amendment: E) -> E:
        """The version of the line that stood when this amendment was typed."""
        return self._replaced[amendment.number] or self._by_number[amendment.line_id]

    def versions(self, line_id: int) -> list[E]:
        """The line as it was first typed, and each amendment of it, struck or not."""
        return [self._by_number[line_id], *self._amendments.get(line_id, ())]

    def _latest_amendment(self, line_id: int) -> E | None:
        amendments = reversed(self._amendments.get(line_id, ()))
        return next((a for a in amendments if a.number not in self.struck_by), None)

    def is_struck(self, entry: E) -> bool:
        return entry.number in self.struck_by or entry.line_id in self.struck_by

    def _take_in(self, entry: E) -> None:
        for number in entry.restores:
            self.struck_by.pop(number, None)
        self.struck_by.update(dict.fromkeys(entry.strikes, entry))
        if entry.op == "amend":
            self._replaced[entry.number] = self._latest_amendment(entry.target)
            self._amendments.setdefault(entry.target, []).append(entry)
        elif entry.op == "insert":
            self._insertions.setdefault(entry.target, []).append(entry)
        elif entry.op == "accept":
            self._acceptances.append(entry)
