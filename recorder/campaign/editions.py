"""A history as one reader may know it."""

from exports.edition import Edition
from recorder.campaign.history import History


def edition_of(history: History, *, gm: bool = False, now: History | None = None) -> Edition:
    """`now` is the present, when the history stops at an earlier entry."""
    if gm:
        return Edition.for_gm(history.rules, history.record, history.entry)
    return Edition.for_players(
        history.rules, history.record, history.entry, now.record if now else None
    )
