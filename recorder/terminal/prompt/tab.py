"""What Tab offers at the prompt, and the text that each choice puts in the line."""

import re
from typing import NamedTuple

from recorder.app.commands_table import CATALOG, GRAMMAR
from recorder.language.completion import complete
from recorder.language.suggestions import Suggestion, fitting, plain
from recorder.language.words import words_of
from recorder.terminal.prompt.crib import topic_suggestions
from rules.core.state import AnyState
from rules.errors import Problem
from rules.wording import quoted

_OWN_WORDS = {"help": "List every command.", "quit": "Leave the prompt."}
# The word at the cursor, which may be inside a quote that is still open, or go on from a
# folder that Tab has put in quotes.
_AT_CURSOR = re.compile(
    r"""(?:(?<!\S)([^\s"'=]*=)?["']([^"']*)(?:(?<=[/\\])["']([^\s"']*))?|\S*)$"""
)


class Tabbed(NamedTuple):
    replaces: int
    """How many characters before the cursor."""
    suggestions: list[Suggestion]


def tabbed(text: str, state: AnyState) -> Tabbed:
    if asked := re.fullmatch(r"\s*\?\s*(\S*)", text):
        return Tabbed(len(asked[1]), topic_suggestions(state, asked[1]))
    found = _AT_CURSOR.search(text)
    assert found
    typed = found[0] if found[2] is None else "".join(found.groups(""))
    try:
        words = words_of(text[: found.start()])
    except Problem:
        return Tabbed(0, [])
    suggestions = complete(GRAMMAR, words, typed, state)
    if not words:
        suggestions = [one for one in suggestions if one.name or _works_here(one.text, state)]
        suggestions += fitting(typed, plain(_OWN_WORDS, _OWN_WORDS))
    return Tabbed(len(found[0]), suggestions)


def as_typed(suggestion: Suggestion) -> str:
    field = re.match(r"[\w.+-]+=", suggestion.text)
    head = field[0] if field else ""
    value = suggestion.text[len(head) :]
    needs_quotes = any(char.isspace() for char in value) or value.startswith(("'", '"'))
    return head + quoted(value) if needs_quotes else suggestion.text


def _works_here(word: str, state: AnyState) -> bool:
    is_command = word in CATALOG.names(state.game)
    return not is_command or "prompt" in CATALOG.load(state.game, word).channels
