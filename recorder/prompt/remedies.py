"""The one key that gets a refused line recorded."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from recorder.cli.completion.suggestions import Spot
from recorder.cli.grammar import call_of
from recorder.cli.words import Word, as_line
from recorder.prompt.parts import prompting_of
from recorder.prompt.preview import rehearse, words_of
from rules.core.state import AnyState
from rules.errors import AgainstTheRules, Problem, UnknownName
from rules.wording import quoted


class Remedy(NamedTuple):
    label: str
    first: str = ""
    """A line to record before the refused one. With none, the refused one is forced."""
    unfinished: bool = False
    """The GM has to finish `first`."""


def remedy_for(problem: Problem, line: str, state: AnyState) -> Remedy | None:
    if problem.where:  # It is about a line of a file.
        return None
    if isinstance(problem, AgainstTheRules):
        return Remedy("records it anyway")
    if isinstance(problem, UnknownName):
        with suppress(Problem):
            return _for_name(problem, words_of(line), state)
    return None


def forced(line: str) -> str:
    words = words_of(line)
    # After a bare --, it would be text.
    end = next((n for n, w in enumerate(words) if w.text == "--" and not w.quoted), len(words))
    return as_line([*words[:end], Word("--force"), *words[end:]])


def _for_name(problem: UnknownName, words: Sequence[Word], state: AnyState) -> Remedy | None:
    call = call_of(words, lambda: state)
    # Whatever is added now does not exist yet at an earlier place in the story.
    if not call.command.is_order or not any(char.isalpha() for char in problem.name):
        return None
    name = problem.name[:1].upper() + problem.name[1:]
    secret = " --secret" * _is_secret(words)
    if problem.kind == "character":
        return Remedy(f"adds {name} as an ally or enemy", f"add {quoted(name)} --npc{secret}")
    if problem.kind == "clock":
        return Remedy(f"makes the clock {name}", f"clock new {quoted(name)}{secret} ", True)
    who = Spot(state, call.name, [word.text for word in call.words]).who
    if first := prompting_of(state).line_adding(state, problem.kind, name, who):
        return Remedy(f"adds the {problem.kind} {name}", first + secret)
    rehearse(words, state, forced=True)
    return Remedy("records it anyway")


def _is_secret(words: Sequence[Word]) -> bool:
    """A name from a secret line must not show on the players' page."""
    return any(len(w.text) > 2 and "secret".startswith((w.flag or w.text).lower()) for w in words)
