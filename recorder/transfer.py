"""The whole log as JSON Lines, exact to the hash, and the rolls as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct

from exports.output import whole_file
from recorder.campaign import Campaign
from recorder.history import History
from recorder.log.entries import Entry, Unreadable, codec_for, game_of
from recorder.log.failures import TooNew
from recorder.log.rows import FIRST_LINK, FORMAT_VERSION, Row
from rules.core.base import Event
from rules.core.rolls import Roll, Thrown
from rules.core.story import revised
from rules.errors import Problem

_EXPORT_AGAIN = "Export it again from the campaign."
_CSV_HEADER = ("entry", "session", "time", "who", "roll", "dice", "source", "outcome", "result")


class _Line(Struct, forbid_unknown_fields=True):
    format: int
    number: int
    time: str
    line: str
    op: str
    alters: int
    body: Any
    hash: str


class _Stamp(Struct):
    format: int


def export_log(campaign: Campaign, path: Path) -> int:
    """Returns how many entries were written."""
    campaign.store.check_chain()
    with whole_file(path) as scratch, scratch.open("wb") as file, campaign.store.reading():
        for row in campaign.store.rows():
            file.write(
                msgspec.json.encode(_Line(FORMAT_VERSION, *row[:5], Raw(row.body), row.hash))
            )
            file.write(b"\n")
        return campaign.store.head().number


def import_log(text: str, name: str, path_for: Callable[[str], Path]) -> Campaign:
    """An unsaved campaign that holds the log. `path_for` is given the campaign's name."""
    rows = _rows(text, name)
    first = next(rows, None)
    if first is None:
        raise Problem(f"{name} is empty.", _EXPORT_AGAIN)
    try:
        codec = codec_for(game_of(first))
        title = getattr(codec.entry(first).events[0], "name", "")
        campaign = Campaign.unsaved(path_for(title), codec.game.key)
        with campaign.store.writing():
            campaign.store.append(first)
            for row in rows:
                _check_links(codec.entry(row), name)
                campaign.store.append(row)
    except Unreadable as error:  # Its hash holds, so it is whole.
        raise TooNew(f"Entry {error.row.number} of {name}") from None
    campaign.rebuild_cache()
    return campaign


def _rows(text: str, name: str) -> Iterator[Row]:
    number, link = 0, FIRST_LINK
    for line_number, line in enumerate(_lines(text), 1):
        if not line.strip():
            continue
        where = f"{name}, line {line_number}"
        try:
            if msgspec.json.decode(line, type=_Stamp).format > FORMAT_VERSION:
                raise TooNew(name)
            stored = msgspec.json.decode(line, type=_Line)
            # Encoding the body again undoes any spaces or escapes that a JSON tool has added.
            body = msgspec.json.encode(stored.body).decode()
        except (msgspec.DecodeError, RecursionError, OverflowError) as error:
            raise Problem(f"{where} is not an entry of a log: {error}.", _EXPORT_AGAIN) from None
        number += 1
        row = Row(
            stored.number, stored.time, stored.line, stored.op, stored.alters, body, stored.hash
        )
        if row.number != number:
            raise Problem(f"{where} is entry {row.number}, where {number} is due.", _EXPORT_AGAIN)
        if row.hash != row.expected_hash(link):
            raise Problem(
                f"{where}: entry {number} has been changed since its export.", _EXPORT_AGAIN
            )
        link = row.hash
        yield row


def _lines(text: str) -> Iterator[str]:
    """One at a time, so that a long log is not held twice."""
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        yield text[start:end]
        start = end


def _check_links(entry: Entry, name: str) -> None:
    earlier = [*entry.strikes, *entry.restores, *entry.reaches()]
    earlier += [entry.target] * (entry.op not in ("play", "lost"))
    if not 0 < entry.alters <= entry.number or not all(0 < n < entry.number for n in earlier):
        raise Problem(f"{name}: entry {entry.number} points at no earlier entry.", _EXPORT_AGAIN)


def rolls_as_csv(history: History) -> bytes:
    """With a byte-order mark, by which a spreadsheet knows that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow((*_CSV_HEADER, "note", "secret"))
    lines = zip(history.story, revised(history.story), history.sessions, strict=True)
    for entry, events, session in lines:
        for cells in _rolls(history, events):
            row = (entry.place, session, entry.time, *cells, entry.note, int(entry.secret))
            writer.writerow(map(_inert, row))
    return text.getvalue().encode("utf-8-sig")


def _rolls(history: History, events: Iterable[Event]) -> Iterator[tuple[str, ...]]:
    names, heading = history.names, ""
    for event in events:
        heading = heading or event.tell(names)
        if isinstance(event, Thrown) and event.seat() is not None:
            who = names[event.who] if event.who else ""
            outcome = event.outcome if isinstance(event, Roll) else ""
            faces = " ".join(map(str, event.dice.faces))
            yield who, heading, faces, event.dice.source, outcome, event.verdict()


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    is_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula else cell
