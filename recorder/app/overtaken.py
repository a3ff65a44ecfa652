"""A player's tap may land while the GM types. It must not change what the GM's line answers."""

from collections.abc import Sequence
from contextlib import suppress

from recorder.app.parsing import parser_of
from recorder.campaign.file import CampaignFile
from recorder.campaign.rehearsal import refusal_of
from recorder.campaign.telling import quoted_entry
from recorder.language.reading import Reading
from recorder.language.words import Word
from rules.core.base import Intent
from rules.core.state import AnyState
from rules.errors import Problem, TwoReadings

_MOST_TAPS = 8
_NO_ENTRY = 0


def check_is_not_overtaken(
    campaign: CampaignFile, words: Sequence[Word], reading: Reading, intent: Intent
) -> None:
    """Refuse a line that would have answered another entry, before the players' latest taps."""
    slot, (last, state) = reading.command.manner.answers, campaign.present()
    if not slot or slot in reading.values:
        return
    answered = intent.answered(state)
    now = answered or getattr(intent, "roll", None)
    for number in range(last, max(1, last - _MOST_TAPS), -1):
        if not (tap := campaign.log.entry(number)).by:
            return
        was = _answered(campaign, words, campaign.state_at(number - 1))
        if (was and was != now) or (was == _NO_ENTRY and answered):
            offers = (reading.with_values(**{slot: n}).written(state) for n in (was, now) if n)
            landed = quoted_entry(tap, state.names())
            doubt = f"be meant for #{was}, but" if was else f"not be meant for #{now}, since"
            raise TwoReadings(f"That may {doubt} {landed} has landed.", *offers)


def _answered(campaign: CampaignFile, words: Sequence[Word], state: AnyState) -> int | None:
    """None if the line would have been refused there.

    Which public roll a consequence comes of changes nothing, so only a secret one counts.
    """
    with suppress(Problem):
        line = parser_of(words)(state)
        roll: int | None = getattr(line.intent, "roll", None)
        secret_roll = roll if roll and campaign.log.entry(roll).secret else None
        if place := line.intent.answered(state) or secret_roll:
            return place
        return None if refusal_of(line, state) else _NO_ENTRY
    return None
