"""A log in memory that a merge or a restore is adding entries to."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from exports.secrecy.merging import Withheld
from recorder.campaign.history import History
from recorder.keeping.merging.copies import Copy
from recorder.store.entries import Entry, now, raw_intent
from rules.core.base import Intent
from rules.core.ruling import Ruling
from rules.dice import Cup


class DraftLog:
    def __init__(self, start: Copy, reason: str) -> None:
        """`reason` goes on the entries that are made here."""
        self.start = start
        self.codec = start.codec
        self.entries = list(start.entries)
        self._reason = reason

    @cached_property
    def history(self) -> History:
        if len(self.entries) == len(self.start.entries):
            return self.start.history
        return History.of(self.codec.rules, list(self.entries))

    @cached_property
    def withheld(self) -> Withheld:
        return Withheld(self.codec.rules, self.history.record)

    def add(self, entry: Entry) -> Entry:
        entry.number = len(self.entries) + 1
        entry.line_id = entry.target if entry.op == "amend" else entry.number
        altered = [*entry.strikes, *entry.restores, *entry.reaches()]
        altered += [entry.target] if entry.op in ("amend", "insert") else []
        entry.alters = min(map(self._anchor, altered), default=entry.number)
        self.entries.append(entry)
        self.forget_history()
        return entry

    def forget_history(self) -> None:
        """Drop the cached history. Call this after changing an entry."""
        self.__dict__.pop("history", None)
        self.__dict__.pop("withheld", None)

    def amend_to(self, version: Entry, *, secret: bool) -> Entry:
        """Append an amendment that brings back this version of a line, without deciding it anew."""
        entry = replace(
            version, op="amend", target=version.line_id, time=now(), reason=self._reason
        )
        entry.by, entry.tap, entry.strikes, entry.restores = "", "", (), ()
        entry.origin, entry.was, entry.clashes = "", 0, ()
        if secret and not version.secret:
            entry.secret, entry.said = True, f"{version.said} --secret"
            entry.intent = raw_intent(self.codec.intent(version).made_aside())
            entry.events = tuple(event.made_aside() for event in version.events)
        entry.line = f"amend {version.line_id} {entry.said}"
        return self.add(entry)

    def play(self, lines: Iterable[tuple[Intent, str]]) -> None:
        """Append lines of play. All are decided on one state, so none may depend on another."""
        state = self.history.state
        for intent, line in lines:
            ruling = Ruling(state, len(self.entries) + 1, Cup({}))
            ruling.decide(intent)
            events = tuple(ruling.events)
            entry = Entry(number=0, events=events, time=now(), line=line, said=line)
            entry.intent, entry.reason = raw_intent(intent), self._reason
            self.add(entry)

    def finished(self) -> Copy:
        rows = list(self.start.rows)
        for entry in self.entries[len(rows) :]:
            rows.append(entry.to_row(rows[-1].hash))
        copy = Copy(self.start.name, rows, self.start)
        copy.entries, copy.history = self.entries, self.history
        return copy

    def _anchor(self, number: int) -> int:
        entry = self.entries[number - 1]
        while entry.op in ("insert", "amend"):
            entry = self.entries[entry.target - 1]
        return entry.number
