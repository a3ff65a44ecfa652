"""Copying what can still be read of a damaged campaign into a new one."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from recorder.campaign import Campaign
from recorder.findings import judge
from recorder.log.entries import Codec, Entry, codec_for, game_of, now, raw_intent
from recorder.log.failures import NONSENSE, Damaged, TooNew
from recorder.log.pages import rows_in
from recorder.log.rows import FIRST_LINK, Row
from recorder.log.store import Store
from recorder.textfiles import read_bytes
from rules.core.campaign import CampaignCreated
from rules.core.state import AnyState
from rules.core.story import fold_events
from rules.errors import Problem
from rules.games import TITLES

_LARGEST_CAMPAIGN = 2**31
_LONGEST_GAP = 1_000_000


class Salvage(Struct):
    saved: int = 0
    lost: list[int] = []
    """Each keeps its number, as an empty entry, so that later ones still point the right way."""
    changed: list[int] = []
    """Readable, but not as they were written. They are kept as they now read."""


def salvage(damaged: Path, new: Path) -> Salvage:
    """The damaged file is only read. Hashes are the old ones up to the first damage."""
    try:
        Store.open(damaged).close()  # This rolls back whatever a crash left half written.
    except TooNew:
        raise
    except Problem:
        pass
    found = _best_rows(read_bytes(str(damaged), _LARGEST_CAMPAIGN))
    codec = _codec(found)
    readable = {number: row for number, row in found.items() if _reads(codec, row, found)}
    if not readable:
        raise Problem(f"No entry can be read from {damaged}.", "Look for a backup beside it.")

    report, link, state = Salvage(), FIRST_LINK, codec.game.blank_state()
    campaign = Campaign.unsaved(new, codec.game.key)
    with campaign.store.writing():
        for number in range(1, max(readable) + 1):
            row = readable.get(number)
            if row and not _is_whole(row, found) and not _makes_sense(codec, row, state):
                row = None
            if row is None:
                report.lost.append(number)
                row = _stand_in(codec, number, damaged.stem).to_row(link)
            else:
                report.saved += 1
                if _is_whole(row, found) is False:
                    report.changed.append(number)
            campaign.store.append(row := row.chained_to(link))
            fold_events(state, number, codec.entry(row).events)
            link = row.hash
    campaign.rebuild_cache()
    campaign.save()
    return report


def _best_rows(data: bytes) -> dict[int, Row]:
    """A freed page may hold a stale copy of a row, so one whose hash holds is preferred."""
    found: dict[int, Row] = {}
    last = 0
    for row in sorted(rows_in(data)):
        if last <= row.number <= last + _LONGEST_GAP and row.number > 0:
            if row.number not in found or _is_whole(row, found):
                found[row.number] = row
            last = row.number
    return found


def _is_whole(row: Row, found: dict[int, Row]) -> bool | None:
    """None when the entry before is lost, so that there is no telling."""
    if row.number == 1:
        return row.hash == row.expected_hash(FIRST_LINK)
    previous = found.get(row.number - 1)
    return row.hash == row.expected_hash(previous.hash) if previous else None


def _codec(found: dict[int, Row]) -> Codec:
    with suppress(Damaged):
        return codec_for(game_of(found.get(1)))
    codecs = [codec_for(game) for game in TITLES]
    return max(codecs, key=lambda codec: sum(_decodes(codec, row) for row in found.values()))


def _decodes(codec: Codec, row: Row) -> bool:
    try:
        entry = codec.entry(row)
        if entry.is_play:
            codec.intent(entry)
    except Problem:
        return False
    return entry.target < entry.number


def _reads(codec: Codec, row: Row, found: dict[int, Row]) -> bool:
    if _decodes(codec, row):
        return True
    if _is_whole(row, found):
        raise TooNew(f"Entry {row.number}")
    return False


def _makes_sense(codec: Codec, row: Row, state: AnyState) -> bool:
    """Whether the rules can work with a row that decodes, but may have been changed."""
    if row.number == 1:
        return False  # A whole rule table from this release is safer than a scribbled one.
    entry, state = codec.entry(row), state.copy()
    try:
        if entry.is_play:
            judge(codec, entry, state)
        fold_events(state, entry.place, entry.events)
        for sheet in state.copy().sheets().values():
            state.readings(sheet, state.names())
        for event in entry.events:
            event.tell(state.names())
    except NONSENSE:
        return False
    return 0 < entry.alters <= entry.number


def _stand_in(codec: Codec, number: int, name: str) -> Entry:
    entry = Entry(place=number, events=(), time=now(), number=number, line="(lost)", alters=number)
    if number > 1:
        entry.op = "lost"
        return entry
    intent = codec.game.first_intent(name)
    entry.intent, entry.events = (
        raw_intent(intent),
        (CampaignCreated(intent.game, name, intent.house),),
    )
    return entry
