"""What the line being typed would roll, or else how it goes on. Nothing is recorded."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from recorder.app.commands_table import GRAMMAR
from recorder.campaign.rehearsal import rehearse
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
    chances: tuple[float, float] | None = None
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
        call = GRAMMAR.call_of(words, lambda: state)
        # Only lines that can roll are tried: another might read a file.
        tried = _tried(words, state) if call.is_play and call.command.bare_flags else None
        return tried or Usage(call.command.usage(call.name))
    return None


def _tried(words: Sequence[Word], state: AnyState) -> Pool | Forbidden | None:
    story = next((n for n, word in enumerate(words) if word.flag in ("m", "message")), len(words))
    for end in range(story, max(0, story - _UNFINISHED_WORDS - 1), -1):
        try:
            return _pool(rehearse(GRAMMAR.parser_of(words[:end])(state), state), state)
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
    return Pool(makeup, stakes, (float(success), float(chances["partial"])))


def _dice(throw: Thrown) -> str:
    return f"{getattr(throw, 'size', throw.dice_due())}d"
