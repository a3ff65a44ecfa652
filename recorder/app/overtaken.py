"""Refusing a GM's line if it is unclear which entry it answers.

A player's tap may be recorded while the GM is typing.
"""

from collections.abc import Sequence
from contextlib import suppress

from exports.secrecy.amending import marked_secret
from recorder.app.commands_table import parser_of
from recorder.campaign.disclosure import has_secrets
from recorder.campaign.file import CampaignFile
from recorder.campaign.parsed_line import refusal_of, rehearse
from recorder.campaign.telling import quoted_entry
from recorder.language.reading import Reading
from recorder.language.words import Word
from rules.core.base import Intent, ReachBack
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
    now = intent.answered(state) or getattr(intent, "roll", None)
    # A consequence is meant for the roll that has just landed, unless it had another before.
    could_stand_alone = now and not hasattr(intent, "roll")
    for number in range(last, max(1, last - _MOST_TAPS), -1):
        if not (tap := campaign.log.entry(number)).by:
            return
        was = _answered(words, then := campaign.state_at(number - 1))
        if now and was == now:
            _check_turns_the_same(words, reading, then, state, now)
        if (was and was != now) or (was == _NO_ENTRY and could_stand_alone):
            offers = (reading.with_values(**{slot: n}).written(state) for n in (was, now) if n)
            landed = quoted_entry(tap, state.names())
            doubt = f"be meant for #{was}" if was else "have been meant for no entry"
            raise TwoReadings(f"That may {doubt}, but {landed} has landed.", *offers)


def _check_turns_the_same(
    words: Sequence[Word], reading: Reading, then: AnyState, now: AnyState, line_id: int
) -> None:
    """Refuse a pick that would change a different roll since the players' latest taps.

    A pick may change someone's latest roll, and they may have just made another.
    """
    was, has_become = (_reached(words, state) - {line_id} for state in (then, now))
    if was and has_become and was.isdisjoint(has_become):
        line = reading.with_values(on=line_id).written(now)
        message = f"That was for #{min(was)}, and would now change #{min(has_become)}."
        raise TwoReadings(message, f"insert {then.line_id} {line}", line)


def _reached(words: Sequence[Word], state: AnyState) -> set[int]:
    with suppress(Problem):
        line = parser_of(words)(state)
        events = rehearse(line.intent, state, line.dice, forced=True).events
        return {event.on for event in events if isinstance(event, ReachBack)}
    return set()


def check_is_no_secret_rolls(campaign: CampaignFile, reading: Reading, intent: Intent) -> None:
    """Refuse a public consequence that could belong to a secret roll instead."""
    roll: int | None = getattr(intent, "roll", None)
    state = campaign.state
    if not (roll and has_secrets(state)) or reading.is_secret or reading.values.get("on"):
        return
    hidden = marked_secret(state)
    unseen = [
        line_id
        for line_id in state.rolls_behind(getattr(intent, "who", None))
        if line_id in state.secret_rolls
        or next(campaign.log.entry(line_id).events[0].ids()) in hidden
    ]
    if unseen and roll not in unseen:
        offers = (reading.with_values(on=n).written(state) for n in (unseen[0], roll))
        raise TwoReadings(f"That may come of #{unseen[0]}, a secret, or of #{roll}.", *offers)


def _answered(words: Sequence[Word], state: AnyState) -> int | None:
    """The line id that the words would answer in `state`, or None if they would be refused.

    It makes no difference which public roll a consequence belongs to, so only a secret roll counts.
    """
    with suppress(Problem):
        line = parser_of(words)(state)
        roll: int | None = getattr(line.intent, "roll", None)
        secret_roll = roll if roll in state.secret_rolls else None
        if line_id := line.intent.answered(state) or secret_roll:
            return line_id
        return None if refusal_of(line, state) else _NO_ENTRY
    return None
