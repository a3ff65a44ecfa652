"""Asking secrecy what the GM must be told of an entry."""

from exports.secrecy.notices import Happening, notices
from exports.secrecy.secrets import Record
from recorder.campaign import Campaign
from recorder.history import record_of
from recorder.orders import Receipt
from recorder.story import Resolution
from rules.errors import Problem


def happening_of(receipt: Receipt) -> Happening:
    entry = receipt.entry
    displaced = [line for line in (*receipt.removed, *receipt.added) if line.number != entry.number]
    return Happening(receipt.before, receipt.after, entry if entry.is_play else None, displaced)


def secrecy_notices(campaign: Campaign, receipt: Receipt) -> list[str]:
    def records() -> tuple[Record, Record]:
        # The entry is not read back, since a dry run has not stored it.
        earlier = campaign.history(receipt.entry.number - 1).resolution
        return record_of(earlier), record_of(Resolution([*earlier.entries, receipt.entry]))

    try:
        return list(notices(campaign.game, happening_of(receipt), records))
    except Problem as problem:  # The entry is on disk by now, so its answer must still be given.
        return [f"What the players see of this could not be worked out. {problem.message}"]
