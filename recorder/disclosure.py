"""Asking secrecy what the GM must be told of an entry."""

from collections.abc import Iterator

from exports.secrecy.notices import Happening, notices
from exports.secrecy.secrets import Record
from recorder.campaign import Campaign
from recorder.history import record_of
from recorder.orders import Receipt
from recorder.story import Resolution


def happening_of(receipt: Receipt) -> Happening:
    entry = receipt.entry
    displaced = [line for line in (*receipt.removed, *receipt.added) if line.number != entry.number]
    return Happening(receipt.before, receipt.after, entry if entry.is_play else None, displaced)


def secrecy_notices(campaign: Campaign, receipt: Receipt) -> Iterator[str]:
    def records() -> tuple[Record, Record]:
        # The entry is not read back, since a dry run has not stored it.
        earlier = campaign.history(receipt.entry.number - 1).resolution
        return record_of(earlier), record_of(Resolution([*earlier.entries, receipt.entry]))

    return notices(campaign.game, happening_of(receipt), records)
