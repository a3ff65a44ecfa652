"""The corrections made to each session, for the GM's recap. They quote lines as typed."""

from typing import Any

from recorder.campaign.history import History
from recorder.store.entries import Entry


def corrections_by_session(history: History) -> dict[int, list[dict[str, Any]]]:
    """A correction belongs to the session of the line that it touched, whenever it was made."""
    entries = {entry.number: entry for entry in history.resolution.entries}
    sessions = history.sessions_of_entries
    found: dict[int, list[dict[str, Any]]] = {}
    for entry in entries.values():
        touched = [entries[n] for n in entry.strikes or entry.restores if n in entries]
        if entry.op in ("amend", "insert", "accept") and entry.target in entries:
            touched = [entries[entry.target]]
        for other in touched:
            line_id = entry.line_id if entry.op == "insert" else other.line_id
            told = {"entry": entry.number, "text": _told(entry, other), "reason": entry.reason}
            found.setdefault(sessions.get(line_id, 1), []).append(told)
    return found


def _told(correction: Entry, other: Entry) -> str:
    line = f"entry {other.number}, “{other.said}”"
    match correction.op:
        case "amend":
            return f"Changed {line}, to “{correction.said}”"
        case "insert":
            return f"Inserted “{correction.said}” after entry {other.number}"
        case "accept":
            return f"Let {line}, stand as it was played"
    return f"{'Struck' if correction.strikes else 'Restored'} {line}"
