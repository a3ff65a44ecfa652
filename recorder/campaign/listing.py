"""Picking entries out of the log, in timeline order."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from recorder.campaign.file import CampaignFile
from recorder.campaign.history import History
from recorder.store.entries import Entry
from rules import names
from rules.core.answering import answered
from rules.core.base import Id, Names
from rules.core.rolls import Thrown


class Query(Struct, frozen=True, kw_only=True):
    """An entry must pass every test that is given. The last two fields are not tests."""

    session: int | Literal["last"] | None = None
    who: Id | None = None
    kind: str | None = None
    text: str | None = None
    last: int | None = None
    everything: bool = False
    """Whether to list struck entries and corrections too."""
    with_answers: bool = False


class ListedEntry(Struct, frozen=True):
    entry: Entry
    shown: Entry
    """The amendment that stands, or else the entry itself."""
    session: int
    struck: bool

    @property
    def line(self) -> str:
        return self.entry.line if self.entry.op == "amend" else self.shown.said


class Listing(Struct, frozen=True):
    rows: list[ListedEntry]
    names: Names
    renamed: set[Id]
    """The sheets that have had another name, which an old line may still use."""
    latest_session: int
    answers: dict[int, int]
    """For each entry that follows from a roll, that roll's line id. Empty unless the query asks."""


def listing(campaign: CampaignFile, query: Query) -> Listing:
    tests: list[Callable[[ListedEntry], bool]] = []
    if query.session is None:
        history = campaign.history()
    else:
        number = campaign.state.session if query.session == "last" else query.session
        history = campaign.recent_history(session=number)
        if number not in history.sessions or not number:
            history.check_session(number)
        tests.append(lambda row: row.session == number)
    if query.who is not None:
        needs = campaign.log.codec.needs
        tests.append(lambda row: row.shown.is_play and query.who in needs(row.shown))
    if query.kind is not None:
        kind = names.choose(query.kind, _every_kind(history), "kind of entry")
        tests.append(lambda row: kind in _kinds(row.shown) or kind == row.entry.op)
    if query.text is not None:
        text = names.unaccented(query.text)
        tests.append(lambda row: text in names.unaccented(_words_of(row.shown, history)))
    rows = [row for row in _rows(history, query.everything) if all(test(row) for test in tests)]
    if query.last is not None:
        rows = rows[max(0, len(rows) - query.last) :]
    state = history.state
    renamed = {who for who, sheet in state.sheets().items() if sheet.former_names}
    answers = answered(history.timeline) if query.with_answers else {}
    return Listing(rows, history.names, renamed, state.session, answers)


def _rows(history: History, everything: bool) -> Iterator[ListedEntry]:
    resolution = history.resolution
    sessions, standing = history.sessions_of_entries, {line.line_id for line in history.timeline}
    for entry in resolution.in_timeline_order():
        if everything or entry.number in standing:
            shown, is_struck = resolution.version(entry), resolution.is_struck(entry)
            yield ListedEntry(entry, shown, sessions[entry.number], is_struck)


def _kind_of(record: type[Struct]) -> str:
    return str(record.__struct_config__.tag).partition("/")[0].partition(".")[0]


def _every_kind(history: History) -> list[str]:
    kinds = {_kind_of(kind) for kind in history.rules.events()}
    return sorted(kinds | {"roll", "secret", "forced", "undo", "redo", "amend", "insert", "accept"})


def _kinds(entry: Entry) -> set[str]:
    kinds = {_kind_of(type(event)) for event in entry.events}
    rolled = any(isinstance(event, Thrown) for event in entry.events)
    marks = {"roll": rolled, "secret": entry.secret, "forced": entry.forced, entry.op: True}
    return kinds | {mark for mark, present in marks.items() if present}


def _words_of(entry: Entry, history: History) -> str:
    return " ".join((entry.said, entry.reason, *(e.tell(history.names) for e in entry.events)))
