"""Noticing that the file lacks entries which this machine has acknowledged."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from recorder.campaign.history import History
from recorder.campaign.telling import as_moves
from recorder.store.acknowledged import Acknowledged
from recorder.store.backups import keep_rows
from recorder.store.entries import codec_of
from recorder.store.failures import EDITED_ROW_ERRORS, EntriesLost
from recorder.store.log import Log
from recorder.store.rows import Row
from rules.errors import Problem
from rules.wording import count, series


def loss_of(log: Log, record: Acknowledged) -> EntriesLost | None:
    """The loss to report when the file does not match this machine's record.

    If no entry is lost, the record is updated to match the file.
    """
    store = log.store
    if not (lacked := record.lacked_by(store)):
        if moved := record.moved_in(store):
            store.database.notices.changed(
                f"Entry numbers have changed since your last line here: {as_moves(moved)}."
            )
            log.newly_replaced = True
        store.acknowledge()
        return None
    rows = record.rows()
    if lacked[0].number == 1:
        kept = keep_rows(store.path, rows, "recorded")
        store.acknowledge()
        store.database.notices.changed(
            f"{store.path.name} is another campaign than the one last played there."
            f" That one is kept as {kept}"
        )
        return None
    return EntriesLost(
        f"{store.path.name} lacks {count(len(lacked), 'entry', 'entries')} that"
        f" {'were' if lacked[1:] else 'was'} recorded on this machine{by_session(rows, lacked)}."
        " An older or a different copy has taken its place."
    )


def by_session(rows: Sequence[Row], lacked: Sequence[Row]) -> str:
    """The end of a sentence that says which sessions the `lacked` rows belong to."""
    with suppress(Problem, *EDITED_ROW_ERRORS):
        codec = codec_of(rows[0])
        history = History.of(codec.rules, list(map(codec.entry, rows)))
        sessions = history.sessions_of_entries
        counts = Counter(sessions[row.number] for row in lacked)
        parts = {
            f"{'before' if session > history.state.session else 'in'} session {session}": number
            for session, number in sorted(counts.items())
        }
        if len(parts) == 1:
            return f", {next(iter(parts))}"
        return f": {series(f'{number} {when}' for when, number in parts.items())}"
    return ""
