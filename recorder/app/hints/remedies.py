"""What would get a refused line recorded. The prompt offers it on one key."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from recorder.app.commands_table import PARSER
from recorder.app.hints.offers import may_be_secret
from recorder.campaign.parsed_line import refusal_of
from recorder.games.engines import engine_of
from recorder.language.intents import parsed_line
from recorder.language.words import Word, as_line, words_of
from rules.core.state import AnyState
from rules.errors import AgainstTheRules, Problem, UnknownName
from rules.wording import quoted


class Remedy(NamedTuple):
    label: str
    first: str = ""
    """A line to record before the refused one.

    If this and `instead` are both empty, the refused line is forced.
    """
    unfinished: bool = False
    """The GM has to finish `first`."""
    instead: tuple[str, ...] = ()
    """Lines to carry out in place of the one that was typed."""


def remedy_for(problem: Problem, line: str, state: AnyState) -> Remedy | None:
    if problem.where:  # The problem is in a line of a file.
        return None
    if problem.offers:
        return Remedy(f"takes: {problem.offers[0]}", instead=(problem.offers[0],))
    if isinstance(problem, AgainstTheRules):
        return Remedy("records it anyway")
    if isinstance(problem, UnknownName):
        with suppress(Problem):
            return _for_name(problem, words_of(line), state)
    return None


def forced(line: str) -> str:
    words = words_of(line)
    # Put the flag before any bare --, after which it would be read as text.
    end = next((n for n, w in enumerate(words) if w.text == "--" and not w.quoted), len(words))
    return as_line([*words[:end], Word("--force"), *words[end:]])


def _for_name(problem: UnknownName, words: Sequence[Word], state: AnyState) -> Remedy | None:
    scan = PARSER.best(words, lambda: state).scan
    # A correction gets no remedy, since a name added now would not exist earlier in the timeline.
    if not scan.is_play or not any(char.isalpha() for char in problem.name):
        return None
    name = problem.name[:1].upper() + problem.name[1:]
    # A name from a secret line must not show on the players' page.
    secret = " --secret" * may_be_secret(words, state)
    if problem.kind == "character":
        return Remedy(f"adds {name} as an ally or enemy", f"add {quoted(name)} --npc{secret}")
    if problem.kind == "clock":
        return Remedy(f"makes the clock {name}", f"clock new {quoted(name)}{secret} ", True)
    if first := engine_of(state).prompting().line_adding(state, problem.kind, name, scan.who):
        return Remedy(f"adds the {problem.kind} {name}", first + secret)
    parsed = parsed_line(PARSER.read(words_of(forced(as_line(words))), lambda: state), state)
    return None if refusal_of(parsed, state) else Remedy("records it anyway")
