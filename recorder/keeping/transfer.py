"""The whole log as JSON Lines, exact to the hash, and the rolls as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from recorder.campaign.file import CampaignFile
from recorder.campaign.history import History
from recorder.files.locating import expanded
from recorder.store.entries import Codec, Entry, codec_of
from recorder.store.failures import EDITED_ROW_ERRORS, TooNew
from recorder.store.rows import FIRST_LINK, FORMAT_VERSION, Row
from rules.core.base import Event
from rules.core.rolls import Roll, Thrown
from rules.core.timeline import revised
from rules.errors import Problem

_EXPORT_AGAIN = "Export it again from the campaign."
_CSV_HEADER = ("entry", "session", "time", "who", "roll", "dice", "source", "outcome", "result")
_LINE = re.compile(r"\S[^\n]*")
_LONGEST_LINE = 32 * 1024 * 1024
_MOST_VALUES = 1_000_000
"""The most JSON values in one entry. Each takes many times the memory of its text."""
# Control characters but tab and line feed, and those that reorder the text after them.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class _Line(Struct):
    format: int
    number: int
    time: str
    line: str
    op: str
    alters: int
    body: Raw
    hash: str


class _ExactLine(_Line, forbid_unknown_fields=True):
    pass


class _Stamp(Struct):
    format: int


class _Unfit(Exception):
    """What is wrong with a line of the file, worded to follow "line N"."""


def export_log(campaign: CampaignFile, path: Path) -> int:
    """Returns how many entries were written."""
    from recorder.store.whole_logs import every_row

    store = campaign.store
    with path.open("wb") as file, store.reading():
        store.check_chain()
        for row in every_row(store):
            file.write(
                msgspec.json.encode(_Line(FORMAT_VERSION, *row[:5], Raw(row.body), row.hash))
            )
            file.write(b"\n")
        return store.head().number


def import_log(text: str, name: str, path_for: Callable[[str], Path]) -> CampaignFile:
    """An unsaved campaign that holds the log. `path_for` is given the campaign's name."""
    from recorder.store.whole_logs import add_rows

    rows = exported_rows(text, name)
    first = next(rows, None)
    if first is None:
        raise Problem(f"{name} is empty.", _EXPORT_AGAIN)
    codec = codec_of(first)
    title = getattr(_checked(codec, first, name).events[0], "name", "")
    campaign = CampaignFile.unsaved(path_for(title), codec.rules.key)
    campaign.source = expanded(name)
    with campaign.store.writing():
        add_rows(campaign.store, chain([first], (r for r in rows if _checked(codec, r, name))))
    try:
        campaign.rebuild_cache()
    except EDITED_ROW_ERRORS as error:
        raise Problem(f"The entries of {name} do not add up: {error!r}.", _EXPORT_AGAIN) from None
    return campaign


def _checked(codec: Codec, row: Row, name: str) -> Entry:
    if novelty := codec.novelty_in(row):  # The row's hash holds, so it is not damaged.
        raise TooNew(f"Entry {row.number} of {name}", novelty)
    if not (entry := codec.entry(row)).points_back():
        raise Problem(f"{name}: entry {entry.number} points at no earlier entry.", _EXPORT_AGAIN)
    return entry


def exported_rows(text: str, name: str) -> Iterator[Row]:
    """Yield an export's rows one at a time, so that a long log is not held in memory twice."""
    link = FIRST_LINK
    for number, found in enumerate(_LINE.finditer(text), 1):
        try:
            row = _row(found, number, link, name)
        except _Unfit as fault:
            line = text.count("\n", 0, found.start()) + 1
            raise Problem(f"{name}, line {line}{fault}.", _EXPORT_AGAIN) from None
        link = row.hash
        yield row


def _row(found: re.Match[str], number: int, link: str, name: str) -> Row:
    if _is_too_large(found):
        raise _Unfit(" is too large to be an entry of a log")
    line = found[0]
    try:
        if msgspec.json.decode(line, type=_Stamp).format > FORMAT_VERSION:
            raise TooNew(name)
        stored = msgspec.json.decode(line, type=_Line)
        # Encoding the body again undoes any spaces or escapes that a JSON tool has added.
        body = msgspec.json.encode(msgspec.json.decode(stored.body)).decode()
    except (msgspec.DecodeError, RecursionError, OverflowError) as error:
        raise _Unfit(f" is not an entry of a log: {error}") from None
    row = Row(stored.number, stored.time, stored.line, stored.op, stored.alters, body, stored.hash)
    if row.number != number:
        raise _Unfit(f" is entry {row.number}, where {number} is due")
    try:
        msgspec.json.decode(line, type=_ExactLine)
    except msgspec.ValidationError:
        raise TooNew(name, "an unknown column") from None
    if row.hash != row.expected_hash(link):
        raise _Unfit(f": entry {number} has been changed since its export")
    return row


def _is_too_large(line: re.Match[str]) -> bool:
    length = line.end() - line.start()
    if length <= _MOST_VALUES:
        return False
    values = sum(line.string.count(mark, *line.span()) for mark in ",[{")
    return length > _LONGEST_LINE or values > _MOST_VALUES


def rolls_as_csv(history: History) -> bytes:
    """The rolls as CSV, with a byte-order mark so that a spreadsheet reads it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow((*_CSV_HEADER, "note", "secret"))
    lines = zip(history.timeline, revised(history.timeline), history.sessions, strict=True)
    for entry, events, session in lines:
        for cells in _rolls(history, events):
            row = (entry.line_id, session, entry.second, *cells, entry.note, int(entry.secret))
            writer.writerow(map(_inert, row))
    return text.getvalue().encode("utf-8-sig")


def _rolls(history: History, events: Iterable[Event]) -> Iterator[tuple[str, ...]]:
    names, heading = history.names, ""
    for event in events:
        heading = heading or event.tell(names)
        if isinstance(event, Thrown) and event.slot() is not None:
            who = names[event.who] if event.who else ""
            outcome = event.outcome if isinstance(event, Roll) else ""
            faces = " ".join(map(str, event.dice.faces))
            yield who, heading, faces, event.dice.source, outcome, event.verdict()


def _inert(cell: object) -> object:
    """Make a cell safe: spell out control characters, and put an apostrophe before a formula."""
    if not isinstance(cell, str):
        return cell
    text = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], cell)
    is_formula = text.startswith("\t") or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text
