"""A player's tap may land while the GM types. It must not change what the GM's line answers."""

from collections.abc import Sequence
from contextlib import suppress

from recorder.app.parsing import parser_of
from recorder.campaign.file import CampaignFile
from recorder.campaign.telling import quoted_entry
from recorder.language.reading import Reading
from recorder.language.words import Word
from rules.core.base import Intent
from rules.core.state import AnyState
from rules.errors import Problem, TwoReadings

_MOST_TAPS = 8


def check_is_not_overtaken(
    campaign: CampaignFile, words: Sequence[Word], reading: Reading, intent: Intent
) -> None:
    """Refuse a line that would have answered another entry, before the players' latest taps."""
    slot, (last, state) = reading.command.manner.answers, campaign.present()
    if not slot or slot in reading.values:
        return
    now = intent.answered(state) or getattr(intent, "roll", None)
    for number in range(last, max(1, last - _MOST_TAPS), -1):
        if not (tap := campaign.log.entry(number)).by:
            return
        was = _answered(campaign, words, campaign.state_at(number - 1))
        if was and was != now:
            offers = (reading.with_values(**{slot: n}).written(state) for n in (was, now) if n)
            landed = quoted_entry(tap, state.names())
            raise TwoReadings(f"That may be meant for #{was}, but {landed} has landed.", *offers)


def _answered(campaign: CampaignFile, words: Sequence[Word], state: AnyState) -> int | None:
    """Which public roll a consequence comes of changes nothing, so only a secret one counts."""
    with suppress(Problem):
        intent = parser_of(words)(state).intent
        roll: int | None = getattr(intent, "roll", None)
        return intent.answered(state) or (
            roll if roll and campaign.log.entry(roll).secret else None
        )
    return None
