"""What the line being typed would roll, or else how it goes on. Nothing is recorded."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from recorder.app.commands_table import GRAMMAR
from recorder.campaign.rehearsal import rehearse
from recorder.language.short_forms.openings import calls_of
from recorder.language.short_forms.stories import story_start, with_colon_apart
from recorder.language.understanding import parser_of
from recorder.language.words import Word, words_of
from rules.core.rolls import Roll, Thrown
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState
from rules.errors import AgainstTheRules, Problem

# A flag and half of its value: "kira hack assist d".
_UNFINISHED_WORDS = 2


class Pool(Struct, frozen=True):
    makeup: str
    stakes: Sequence[str] = ()
    chances: Sequence[tuple[str, float]] = ()
    """Of a success or better, and of a partial one. A throw such as damage has none."""


class Forbidden(Struct, frozen=True):
    message: str


class Usage(Struct, frozen=True):
    text: str


def preview(line: str, state: AnyState) -> Pool | Forbidden | Usage | None:
    with suppress(Problem):
        words = words_of(line)
        if words and words[0].text.lower() == "odds" and words[1:]:
            words = words[1:]
        if not words:
            return None
        calls = calls_of(GRAMMAR, with_colon_apart(words), state)
        # Only lines that can roll are tried: another might read a file.
        can_roll = any(call.is_play and call.command.bare_flags for call in calls)
        if can_roll and (tried := _tried(words, state)):
            return tried
        if calls:
            meant = calls[-1] if calls[0].name == "roll" else calls[0]
            return Usage(meant.command.usage(meant.name))
    return None


def _tried(words: Sequence[Word], state: AnyState) -> Pool | Forbidden | None:
    words = with_colon_apart(words)
    story = story_start(words)
    for end in range(story, max(0, story - _UNFINISHED_WORDS - 1), -1):
        try:
            return _pool(rehearse(parser_of(GRAMMAR, words[:end])(state), state), state)
        except AgainstTheRules as refusal:
            return Forbidden(refusal.message)
        except Problem:
            continue
    return None


def _pool(ruling: AnyRuling, state: AnyState) -> Pool | None:
    throws = [event for event in ruling.events if isinstance(event, Thrown)]
    if not throws:
        return None
    first, known = throws[0], state.names()
    if not isinstance(first, Roll):
        return Pool(first.tell(known))
    makeup = first.makeup(known) or ", ".join(f"{t.tell(known)} {_dice(t)}" for t in throws[1:])
    chances = first.chances()
    success = chances["success"] + chances.get("critical", 0)
    # The makeup names the action already.
    stakes = [part for part in first.heading(known)[1:] if part not in makeup]
    called = state.game.called
    odds = (called("success"), float(success)), (called("partial"), float(chances["partial"]))
    return Pool(makeup, stakes, odds)


def _dice(throw: Thrown) -> str:
    return f"{getattr(throw, 'size', throw.dice_due())}d"
