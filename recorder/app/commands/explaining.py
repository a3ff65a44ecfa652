"""Why a number is what it is, and what a roll's chances are."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from recorder.answers.history import Trail
from recorder.app.commands.options import WantsJson
from recorder.app.commands_table import parser_of
from recorder.app.odds import odds_of
from recorder.app.outcome import Outcome, Request
from recorder.campaign import why as tracing
from recorder.campaign.history import History
from recorder.language import suggestions
from recorder.language.command import command
from recorder.language.edits import field_names
from recorder.language.kinds import LINE_OF_PLAY, word
from recorder.language.known import known
from recorder.language.names import sheet_named, sheets
from recorder.language.parameters import argument
from recorder.language.suggestions import AnyCursor, Suggestion
from recorder.language.words import Word
from rules import names
from rules.core.base import CREW, HOUSE, Id
from rules.core.state import AnyState, by_name
from rules.errors import NotUnderstood, UnknownName

_LONGEST_NAME = 8


def _numbers(cursor: AnyCursor) -> Iterable[Suggestion]:
    state = cursor.state
    match list(cursor.values.get("words", ())):
        case []:
            return (*suggestions.sheets(state), Suggestion(HOUSE), *suggestions.clocks(state))
        case [owner]:
            return field_names(state, state.sheet(_owner(state, owner)))
    return ()


# The words stay as typed, since they may name a clock that is closed.
_NUMBER = replace(argument(word("WHO FIELD | CLOCK").suggesting(_numbers)), repeats=True)


@command("why kira stress", "why crew heat", "why vault", "why house stress_max")
def why(
    request: Request, words: Annotated[tuple[str, ...], _NUMBER], as_json: WantsJson = False
) -> Outcome:
    """List each entry behind a number, with the running value."""
    history = request.campaign.history()
    title, gauge = _gauge(history, list(words))
    steps = list(tracing.trail(history, gauge))
    trail = Trail(title, steps, steps[-1].after if steps else gauge(history.state))
    return Outcome([trail.or_json(as_json)])


def _owner(state: AnyState, typed: str) -> Id:
    return HOUSE if typed.lower() == HOUSE else sheet_named(state, typed)


def _gauge(history: History, words: list[str]) -> tuple[str, tracing.Gauge]:
    state = history.state
    every = known(tuple(sheets(state)), False)
    ends = range(min(len(words) - 1, _LONGEST_NAME), 1, -1)
    if end := next((n for n in ends if every.value_of(" ".join(words[:n]))), 0):
        words = [" ".join(words[:end]), *words[end:]]
    clocks = [(name, key) for key, name in history.names.items() if key[0] == "c" and key != CREW]
    clock_words = words[1:] if words[0].lower() == "clock" and words[1:] else words
    if len(clock_words) > 1 and clock_words[-1].lower() == "ticks":
        clock_words = clock_words[:-1]
    typed = " ".join(clock_words)
    if len(words) > 1 and clock_words == words and not names.matches(typed, clocks):
        who = _owner(state, words[0])
        if rule := tracing.own_rule_named(state, who, " ".join(words[1:])):
            return f"{history.names[who]}'s {rule}", tracing.rule_gauge(who, rule)
        labels = tracing.labels_of(state, who, " ".join(words[1:]))
        owner = "" if who in (CREW, HOUSE) else f"{history.names[who]}'s "
        label = words[1] if labels[1:] else labels[0]
        return f"{owner}{label}", tracing.sheet_gauge(history, who, labels)
    open_ones = list(by_name(state.clocks))
    try:
        clock = names.find(typed, open_ones if names.matches(typed, open_ones) else clocks, "clock")
    except UnknownName as error:
        raise NotUnderstood(error.message, f"For a sheet, add the field. {why.hint}") from None
    return history.names[clock], tracing.clock_gauge(clock)


@command("odds kira hack push", "odds resist dex prowess", "odds ghost stealth +1")
def odds(
    request: Request, line: Annotated[list[Word], argument(LINE_OF_PLAY, "A line that rolls.")]
) -> Outcome:
    """Give a roll's exact chances before it is made, and what a bonus would buy."""
    state = request.campaign.state
    return Outcome([odds_of(parser_of(line)(state), state, odds.hint)])
