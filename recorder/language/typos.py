"""Putting a line's mistyped words right."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from recorder.language.completion import complete
from recorder.language.dice_words import is_count
from recorder.language.english import LINKS, stem_in
from recorder.language.grammar import Grammar
from recorder.language.words import Word
from rules import names
from rules.core.state import AnyState

_NEAR = 0.75


def with_typos_mended(
    grammar: Grammar, head: Sequence[Word], state: AnyState
) -> Iterator[list[Word]]:
    """With ever more of its unknown words changed for the nearest that Tab would offer."""
    words = list(head)
    spellings = (
        spelling for c in state.characters.values() for spelling in (c.name, *c.nicknames())
    )
    parts = (part.lower() for spelling in spellings for part in spelling.split())
    parts_of_names = {names.unaccented(part): part for part in parts if part.isalpha()}
    for at, word in enumerate(head):
        if word.quoted or is_count(word):
            continue
        typed = re.sub("[+-]?=.*", "", word.text, flags=re.DOTALL)
        if len(typed) < 2 or typed in LINKS or complete(grammar, words[:at], typed, state):
            continue
        starts = ("--",) if word.flag else ("", typed[0], typed[1])
        offered = (one for start in starts for one in complete(grammar, words[:at], start, state))
        known = {names.unaccented(one.text.rstrip("=")): one.text.rstrip("=") for one in offered}
        if known.keys() & parts_of_names.keys():
            known |= parts_of_names
        if stem_in(typed, known):
            continue
        if near := _nearest(names.unaccented(typed), list(known)):
            words[at] = Word.of(known[near] + word.text[len(typed) :])
            yield list(words)


def _nearest(typed: str, known: list[str]) -> str:
    """Letters in the wrong order count as near, however short the word."""
    shuffled = [word for word in known if sorted(word) == sorted(typed)]
    return next(iter(shuffled or get_close_matches(typed, known, 1, _NEAR)), "")
