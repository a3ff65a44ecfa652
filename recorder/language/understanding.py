"""What a line means.

A line is read in its long form first, and that reading stands if the rules take it: so a line that
any release recorded keeps its meaning. Only otherwise is it read by the short forms. Where both
readings work and differ, the long one stands, and the other is offered as what was meant.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from recorder.campaign.parsed_line import Doubt, LineParser, ParsedLine
from recorder.campaign.rehearsal import refusal_of
from recorder.language.calls import Bound, Call, bind_command, parse_play
from recorder.language.command import PlayCommand
from recorder.language.english import with_secret_as_flag
from recorder.language.flags import sort_words
from recorder.language.grammar import Grammar, StateOf
from recorder.language.second_reading import may_read_otherwise
from recorder.language.words import Word, as_line, from_line
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, Refusal

_PUBLIC = '"secret" was taken as text, so this line is public.'


def understand(
    grammar: Grammar, words: Sequence[Word], state_if_any: StateOf, state: Callable[[], AnyState]
) -> ParsedLine | Bound:
    """`state` raises where there is no campaign. Neither is called unless the state matters."""
    meaning = _meaning(grammar, words, state_if_any, state)
    can_be_doubted = isinstance(meaning, ParsedLine) and not (meaning.doubt or meaning.secret)
    if can_be_doubted and (flagged := with_secret_as_flag(words)):
        assert isinstance(meaning, ParsedLine)
        with suppress(Problem):
            if not _are_alike(_meaning(grammar, flagged, state, state), meaning):
                meaning.doubt = Doubt(_PUBLIC, as_line(flagged))
    return meaning


def _meaning(
    grammar: Grammar, words: Sequence[Word], state_if_any: StateOf, state: Callable[[], AnyState]
) -> ParsedLine | Bound:
    if grammar.may_start_with_a_name(words, state_if_any) and (
        said_of_it := _said_of_a_name(grammar, words, state())
    ):
        return said_of_it
    call = None
    try:
        call = grammar.call_of(words, state_if_any)
        if not isinstance(command := call.command, PlayCommand):
            return _bound(grammar, call, words, state)
        if command.when_bare and not call.words:
            return understand(grammar, from_line(command.when_bare), state_if_any, state)
        now = state()
        placed = sort_words(command, call.words, now)
        parsed = parse_play(call.name, command, placed, now, as_line(words))
    except Problem as problem:
        if call and call.is_final(problem):
            raise
        return _by_short_forms(grammar, words, state, problem)
    if not may_read_otherwise(grammar, call, placed, now):
        return parsed
    return _weighed(grammar, words, now, parsed)


def _said_of_a_name(grammar: Grammar, words: Sequence[Word], state: AnyState) -> ParsedLine | None:
    """`vault 2` ticks the clock Vault, and writes no folder called 2."""
    from recorder.language.short_forms.readings import read_shortly

    with suppress(Problem):
        reading = read_shortly(grammar, words, state, other_than=words[0].text.lower())
        if reading and isinstance(reading.meaning, ParsedLine):
            return reading.meaning
    return None


def understand_at(grammar: Grammar, words: Sequence[Word], state: AnyState) -> ParsedLine | Bound:
    return understand(grammar, words, lambda: state, lambda: state)


def parser_of(grammar: Grammar, words: Sequence[Word]) -> LineParser:
    """For a line of play that is parsed at some place in the story."""

    def parse(state: AnyState) -> ParsedLine:
        if not words:
            raise NotUnderstood("The line of play is missing.", "For example: stress kira +2")
        meaning = understand_at(grammar, words, state)
        if isinstance(meaning, Bound):
            raise Refusal(f"`{meaning.name}` is not a line of play.", "Type it on its own.")
        return meaning

    return parse


def _bound(
    grammar: Grammar, call: Call, words: Sequence[Word], state: Callable[[], AnyState]
) -> Bound:
    placed = sort_words(call.command, call.words)
    turned_round = f"{call.words[0].text.lower()} {call.name}" if call.words else ""
    if not placed.flags and turned_round in (*grammar.catalog.names(None), "faction new"):
        # `new clock Alarm 6` has no --game, so it was never a campaign's name.
        raise NotUnderstood(f"That command is `{turned_round}`.", "Type it in that order.")
    return bind_command(call.name, call.command, placed, state)


def _by_short_forms(
    grammar: Grammar, words: Sequence[Word], state: Callable[[], AnyState], problem: Problem
) -> ParsedLine | Bound:
    if not isinstance(problem, NotUnderstood | Refusal):
        raise problem  # It is about a file, and not about the line.
    from recorder.language.short_forms.readings import read_shortly

    try:
        now = state()
    except Problem:
        raise problem from None
    if (reading := read_shortly(grammar, words, now)) is None:
        raise problem
    return reading.meaning


def _weighed(
    grammar: Grammar, words: Sequence[Word], state: AnyState, long: ParsedLine
) -> ParsedLine | Bound:
    from recorder.language.short_forms.readings import read_shortly
    from recorder.language.short_forms.stories import ends_in_a_number

    reading = None
    with suppress(Problem):
        reading = read_shortly(grammar, words, state)
    if reading is None or _are_alike(short := reading.meaning, long):
        return long
    if refusal_of(long, state):
        return short
    is_play = isinstance(short, ParsedLine)
    if isinstance(short, ParsedLine) and (short.doubt or refusal_of(short, state)):
        return long
    if reading.long_form and not ends_in_a_number(reading.story):
        hides_more = reading.long_form.count(" --secret") > long.said.count(" --secret")
        reason = _PUBLIC if hides_more else "That may not be what you meant."
        long.doubt = Doubt(reason, reading.long_form, is_play)
    return long


def _are_alike(short: ParsedLine | Bound, long: ParsedLine) -> bool:
    return isinstance(short, ParsedLine) and all(
        getattr(short, part) == getattr(long, part)
        for part in ("intent", "dice", "note", "secret", "forced")
    )
