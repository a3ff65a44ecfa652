"""What Tab offers at the prompt, which has `?` and words of its own."""

import re

from recorder.app.commands_table import CATALOG
from recorder.app.hints import tabbing
from recorder.app.hints.tabbing import Tabbed, as_typed
from recorder.language.suggestions import fitting, plain
from recorder.terminal.prompt.crib import topic_suggestions
from rules.core.state import AnyState

__all__ = ["as_typed", "tabbed"]

_OWN_WORDS = {"help": "List every command.", "quit": "Leave the prompt."}


def tabbed(text: str, state: AnyState) -> Tabbed:
    if asked := re.fullmatch(r"\s*\?\s*(\S*)", text):
        return Tabbed(len(asked[1]), topic_suggestions(state, asked[1]))
    replaces, suggestions = tabbing.tabbed(text, state)
    start = len(text) - replaces
    if text[:start].strip().lower() in ("", "crewlog"):
        suggestions = [one for one in suggestions if one.name or _works_here(one.text, state)]
        suggestions += fitting(text[start:], plain(_OWN_WORDS, _OWN_WORDS))
    return Tabbed(replaces, suggestions)


def _works_here(word: str, state: AnyState) -> bool:
    table = CATALOG.of(state.game)
    return word not in table.rows or "prompt" in table.load(word).channels
