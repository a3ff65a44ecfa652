"""Asking secrecy what the GM must be told of an entry."""

from contextlib import suppress
from itertools import takewhile

from exports.secrecy.happenings import Happening
from exports.secrecy.notices import notices, notices_between
from exports.secrecy.secrets import Record
from recorder.campaign.file import CampaignFile
from recorder.campaign.history import History, record_of
from recorder.campaign.receipt import Receipt
from recorder.store.resolution import Resolution
from rules.core.rolls import throws_in
from rules.core.ruling import Ruling
from rules.core.state import AnyState
from rules.dice import Cup
from rules.errors import Problem


def happening_of(campaign: CampaignFile, receipt: Receipt) -> Happening:
    entry = receipt.entry

    def follows_from(state: AnyState) -> bool:
        ruling = Ruling(state, entry.place, Cup({}, kept=throws_in(entry.events)), forced=True)
        with suppress(Problem):
            ruling.decide(campaign.log.codec.intent(entry))
        return ruling.events == list(entry.events)

    displaced = [line for line in (*receipt.removed, *receipt.added) if line.number != entry.number]
    line, is_last = entry if entry.is_play else None, entry.op == "play"
    return Happening(
        receipt.before, receipt.after, line, displaced, follows_from if is_last else None
    )


def secrecy_notices(campaign: CampaignFile, receipt: Receipt) -> list[str]:
    def records() -> tuple[Record, Record]:
        # The entry is not read back, since a dry run has not stored it.
        earlier = campaign.history(receipt.entry.number - 1).resolution
        return record_of(earlier), record_of(Resolution([*earlier.entries, receipt.entry]))

    try:
        return list(notices(campaign.rules, happening_of(campaign, receipt), records))
    except Problem as problem:  # The entry is on disk by now, so its answer must still be given.
        return [f"What the players see of this could not be worked out. {problem.message}"]


def notices_of_replacing(old: History, new: History) -> list[str]:
    """For two copies of one campaign. Only the entries that both have are compared."""
    pairs = zip(old.resolution.entries, new.resolution.entries, strict=False)
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    return list(notices_between(new.rules, old.record, new.record, shared)) if shared else []
