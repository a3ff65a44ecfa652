"""Telling a line that is wrong from one that is only not finished."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from recorder.language import names
from recorder.language.attempts import Attempt
from recorder.language.completion import UNFINISHED, complete
from recorder.language.parser import Parser
from recorder.language.scan import AnyScan
from recorder.language.tokens import stem
from recorder.language.vocabulary import INFLECTS, vocabulary
from recorder.language.words import Word
from rules.errors import Problem, TwoReadings

_LONGEST_CUE = 4
"""In words, with the start of its value: "with help from j"."""


def settled_part(
    parser: Parser, refused: Attempt, words: Sequence[Word], *, is_typing: bool
) -> Sequence[Word] | None:
    """The words before the one that is refused, if more typing may yet put that one right.

    `is_typing`: no space has ended the last word.
    """
    scan, problem = refused.scan, refused.problem
    assert problem
    start, end = problem.word
    at = next((token.word for token in scan.tokens if start < token.end), None)
    if not end or at is None or scan.line.words is not words or len(words) - at > _LONGEST_CUE:
        return None
    if is_typing and at == len(words) - 1:
        is_whole = isinstance(problem, TwoReadings) and scan.words.tags(len(scan.tokens) - 1)
        if not is_whole and _may_become_a_word(parser, scan, words):
            return words[:at]
    if isinstance(problem, TwoReadings):
        return None
    is_cut_short = is_typing and at < len(words) - 1 and _may_become_a_word(parser, scan, words)
    ended = words[:-1] if is_cut_short else words
    if all(
        _leads_on(scan, n) for n, token in enumerate(scan.tokens) if at <= token.word < len(ended)
    ):
        return words[:at]
    with suppress(Problem):
        if (so_far := parser.best(ended, scan.words.state_of, UNFINISHED)).scan.awaited:
            return None if so_far.problem else words[:at]
    return None


def _leads_on(scan: AnyScan, at: int) -> bool:
    """Whether this token can stand before more of a phrase, as `with` and `help` can."""
    words, token = scan.words, scan.tokens[at]
    if token.kind == "flag":
        slot = scan.signature.flags.get(token.key)
        return bool(slot and slot.kind)
    is_in_a_phrase = not _leading_words().isdisjoint(words.lexicon.spellings(token))
    return is_in_a_phrase or token.kind == "sign" or words.is_one_of(at, "small")


def _may_become_a_word(parser: Parser, scan: AnyScan, words: Sequence[Word]) -> bool:
    typed, key = words[-1].typed, scan.tokens[-1].key
    if words[-1].quoted or typed[-1] in ",;.!?":
        return False
    if not typed[-1].isalnum() or typed[0] in "\"'“‘" or scan.tokens[-1].is_number:
        return True
    known = (_words(), names.index(scan.words, names.sheets_and_clocks).words)
    if scan.tokens[-1].kind == "word" and any(_starts_one_of(key, some) for some in known):
        return True
    return stem(key) in _words() or bool(complete(parser, words[:-1], typed, scan.state))


def _starts_one_of(key: str, ordered: Sequence[str]) -> bool:
    at = bisect_left(ordered, key)
    return at < len(ordered) and ordered[at].startswith(key)


def _phrases() -> list[tuple[str, ...]]:
    tables = vocabulary().phrases.values()
    return [phrase.words for table in tables for some in table.values() for phrase in some]


@cache
def _leading_words() -> frozenset[str]:
    return frozenset(word for phrase in _phrases() for word in phrase[:-1])


@cache
def _words() -> list[str]:
    """Every word of the vocabulary, in order. One that inflects is there by its stem."""
    known = vocabulary()
    in_phrases = (word.removeprefix(INFLECTS) for phrase in _phrases() for word in phrase)
    of_terms = (word for some in known.terms.values() for text in some for word in text.split())
    return sorted({*in_phrases, *of_terms, *known.numbers, *known.forms, *known.classes["small"]})
