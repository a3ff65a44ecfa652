"""What the line being typed would roll, or else how it goes on. Nothing is recorded."""

from collections.abc import Sequence
from contextlib import suppress

from recorder.cli.command import Command
from recorder.cli.grammar import call_of, reader_of
from recorder.cli.terminal import Span
from recorder.cli.words import Word, from_line, without_program
from rules.core.rolls import Roll, Thrown
from rules.core.ruling import AnyRuling, Ruling
from rules.core.state import AnyState
from rules.dice import Cup
from rules.errors import AgainstTheRules, Problem

# A flag and half of its value: "kira hack assist d".
_UNFINISHED_WORDS = 2


def words_of(line: str) -> list[Word]:
    words = from_line(line)
    return without_program(words)


def usage(name: str, command: Command) -> str:
    arguments = (p.metavar for p in command.parser.params if p.param_type_name == "argument")
    return " ".join([name, *arguments])


def preview(line: str, state: AnyState) -> list[Span]:
    """Items for one row, the most useful first."""
    with suppress(Problem):
        words = words_of(line)
        if words and words[0].text.lower() == "odds" and words[1:]:
            words = words[1:]
        if not words:
            return []
        call = call_of(words, lambda: state)
        # Only lines that can roll are tried: another might read a file.
        if call.command.is_order and call.command.vocabulary and (pool := _pool(words, state)):
            return pool
        return [Span(usage(call.name, call.command), "quiet")]
    return []


def rehearse(words: Sequence[Word], state: AnyState, *, forced: bool = False) -> AnyRuling:
    """Decide a line without its dice. The pool does not depend on how they fall."""
    order = reader_of(words)(state)
    cup = Cup({}, lambda sides: 1)
    ruling = Ruling(state, state.place + 1, cup, forced=forced or order.forced)
    order.intent.decide(ruling)
    return ruling


def _pool(words: Sequence[Word], state: AnyState) -> list[Span]:
    story = next((n for n, word in enumerate(words) if word.flag in ("m", "message")), len(words))
    for end in range(story, max(0, story - _UNFINISHED_WORDS - 1), -1):
        try:
            return _told(rehearse(words[:end], state), state)
        except AgainstTheRules as refusal:
            return [Span(refusal.message, "mixed")]
        except Problem:
            continue
    return []


def _told(ruling: AnyRuling, state: AnyState) -> list[Span]:
    throws = [event for event in ruling.events if isinstance(event, Thrown)]
    if not throws:
        return []
    first, known = throws[0], state.names()
    if not isinstance(first, Roll):
        return [Span(first.tell(known), "strong")]
    pool = first.makeup(known) or ", ".join(f"{t.tell(known)} {_dice(t)}" for t in throws[1:])
    chances = first.chances()
    success = chances["success"] + chances.get("critical", 0)
    odds = f"{float(success):.0%} success", f"{float(chances['partial']):.0%} partial"
    # The pool names the action already.
    what = [part for part in first.heading(known)[1:] if part not in pool]
    return [Span(pool, "strong"), *map(Span, what), *(Span(figure, "quiet") for figure in odds)]


def _dice(throw: Thrown) -> str:
    return f"{getattr(throw, 'size', throw.dice_due())}d"
