"""What would get a refused line recorded. The prompt offers it on one key."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from recorder.app.commands_table import GRAMMAR
from recorder.campaign.rehearsal import rehearse
from recorder.games.engines import engine_of
from recorder.language.short_forms.openings import calls_of
from recorder.language.short_forms.stories import with_colon_apart
from recorder.language.suggestions import Cursor
from recorder.language.understanding import parser_of
from recorder.language.words import Word, as_line, words_of
from rules.core.state import AnyState
from rules.errors import AgainstTheRules, Problem, UnknownName
from rules.wording import quoted


class Remedy(NamedTuple):
    label: str
    first: str = ""
    """A line to record before the refused one. With none, and no `instead`, that is forced."""
    unfinished: bool = False
    """The GM has to finish `first`."""
    instead: tuple[str, ...] = ()
    """Lines to carry out in place of the one that was typed."""


def remedy_for(problem: Problem, line: str, state: AnyState) -> Remedy | None:
    if problem.where:  # It is about a line of a file.
        return None
    if problem.meant:
        return Remedy(f"takes: {problem.meant}", instead=(problem.meant,))
    if isinstance(problem, AgainstTheRules):
        return Remedy("records it anyway")
    if isinstance(problem, UnknownName):
        with suppress(Problem):
            return _for_name(problem, words_of(line), state)
    return None


def remedy_for_slip(lines: Sequence[str]) -> Remedy | None:
    """For a line that was recorded, with a warning."""
    return Remedy(f"takes: {', then '.join(lines)}", instead=tuple(lines)) if lines else None


def forced(line: str) -> str:
    words = words_of(line)
    # After a bare --, it would be text.
    end = next((n for n, w in enumerate(words) if w.text == "--" and not w.quoted), len(words))
    return as_line([*words[:end], Word("--force"), *words[end:]])


def _for_name(problem: UnknownName, words: Sequence[Word], state: AnyState) -> Remedy | None:
    calls = calls_of(GRAMMAR, with_colon_apart(words), state)
    if not calls:
        return None
    call = calls[-1]
    # Whatever is added now does not exist yet at an earlier place in the story.
    if not call.is_play or not any(char.isalpha() for char in problem.name):
        return None
    name = problem.name[:1].upper() + problem.name[1:]
    secret = " --secret" if _is_secret(words) else ""
    if problem.kind == "character":
        return Remedy(f"adds {name} as an ally or enemy", f"add {quoted(name)} --npc{secret}")
    if problem.kind == "clock":
        return Remedy(f"makes the clock {name}", f"clock new {quoted(name)}{secret} ", True)
    who = Cursor("", state, [word.text for word in call.words]).who
    if first := engine_of(state).prompting().line_adding(state, problem.kind, name, who):
        return Remedy(f"adds the {problem.kind} {name}", first + secret)
    rehearse(parser_of(GRAMMAR, words)(state), state, forced=True)
    return Remedy("records it anyway")


def _is_secret(words: Sequence[Word]) -> bool:
    """A name from a secret line must not show on the players' page."""
    return any(len(w.text) > 2 and "secret".startswith((w.flag or w.text).lower()) for w in words)
