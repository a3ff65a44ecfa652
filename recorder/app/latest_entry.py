"""`that`, as in `hide that`: the latest entry, which is only known once the log is locked."""

from contextlib import suppress
from enum import Enum

from recorder.campaign.corrections import Corrector
from recorder.language import names
from recorder.language.known import Match
from recorder.language.scan import AnyScan
from rules.errors import Refusal

_POINTERS = ("that", "this", "it")
_NOUNS = ("one", "line", "entry")


class Latest(Enum):
    ENTRY = "that"


def latest_at(scan: AnyScan, at: int) -> Match | None:
    """Match `that`, `this one` or `the last line`. A name wins, since an NPC may be called It."""
    key = scan.words.key
    thing = names.find_at(scan.words, names.sheets_and_clocks, at)
    if thing and not thing.fit.is_weak:
        return None
    start = at + (key(at) in ("the", "that"))
    if key(start) in ("last", "latest") and key(start + 1) in _NOUNS:
        return Match(start + 2, Latest.ENTRY)
    return Match(at + 1 + (key(at + 1) in _NOUNS), Latest.ENTRY) if key(at) in _POINTERS else None


def latest_line_id(corrector: Corrector, command: str) -> int:
    """The line id that "that" means.

    Just after an undo or a redo of an older line it could mean either line, and is refused.
    """
    log, line_id = corrector.campaign.log, corrector.latest_line_id(lambda n: f"{command} {n}")
    last = log.entry(corrector.campaign.present()[0])
    touched = None
    if last.op in ("undo", "redo"):
        with suppress(Refusal):
            touched = corrector.standing(max(last.strikes or last.restores)).line_id
    if touched not in (None, line_id):
        message = f"That could be entry {touched}, which has just changed, or entry {line_id}."
        raise Refusal(message, f"Type `{command} {touched}` or `{command} {line_id}`.")
    return line_id
