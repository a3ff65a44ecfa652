"""Completing the word at the end of a line, and the text that each choice puts in its place."""

import re
from typing import NamedTuple

from recorder.app.commands_table import PARSER
from recorder.language.completion import complete
from recorder.language.suggestions import Suggestion
from recorder.language.words import words_of
from rules.core.state import AnyState
from rules.errors import Problem
from rules.wording import quoted

# The word at the cursor, which may be inside a quote that is still open, or go on from a
# folder that Tab has put in quotes.
_AT_CURSOR = re.compile(
    r"""(?:(?<!\S)([^\s"'=]*=)?["']([^"']*)(?:(?<=[/\\])["']([^\s"']*))?|\S*)$"""
)


class Tabbed(NamedTuple):
    replaces: int
    """How many characters before the cursor a suggestion replaces."""
    suggestions: list[Suggestion]


def tabbed(text: str, state: AnyState) -> Tabbed:
    found = _AT_CURSOR.search(text)
    assert found
    typed = found[0] if found[2] is None else "".join(found.groups(""))
    try:
        words = words_of(text[: found.start()])
    except Problem:
        return Tabbed(0, [])
    return Tabbed(len(found[0]), complete(PARSER, words, typed, state))


def as_typed(suggestion: Suggestion) -> str:
    field = re.match(r"[\w.+-]+=", suggestion.text)
    head = field[0] if field else ""
    value = suggestion.text[len(head) :]
    needs_quotes = any(char.isspace() for char in value) or value.startswith(("'", '"'))
    return head + quoted(value) if needs_quotes else suggestion.text
