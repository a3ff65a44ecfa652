"""Telling a line that is wrong from one that is only not finished."""

import re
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
from recorder.language.vocabulary import INFLECTS, every_phrase, vocabulary
from recorder.language.words import Word
from rules.errors import Problem, TwoReadings

_HALF_AN_ENDING = re.compile(r"(?<=...)(?:in|ie|i|e)$")
"""A half-typed ending, as in "pushin" and "studie"."""
_LONGEST_CUE = 4
"""The most words in a cue and the start of its value, as in "with help from j"."""


def settled_part(
    parser: Parser, refused: Attempt, words: Sequence[Word], *, is_typing: bool
) -> Sequence[Word] | None:
    """The words before the one that is refused, if more typing may yet put that one right.

    `is_typing`: no space has ended the last word.
    """
    scan, problem = refused.scan, refused.problem
    assert problem
    if scan.line.words is not words or not scan.tokens:
        return None
    if problem.word == (0, 0):
        return _before_a_cue(parser, scan, words)
    at = next((token.word for token in scan.tokens if problem.word[0] < token.end), len(words))
    is_in_doubt, last = isinstance(problem, TwoReadings), len(words) - 1
    if not 0 <= last - at < _LONGEST_CUE or (is_in_doubt and scan.doubts and _is_secrecy(scan)):
        return None
    is_cut_short = is_typing and _may_become_a_word(parser, scan, words)
    ended = words[:-1] if is_cut_short else words
    tail = [n for n, token in enumerate(scan.tokens) if at <= token.word < len(ended)]
    if all(_leads_on(scan, n) for n in tail):
        return words[:at]
    return None if is_in_doubt else _before_a_cue(parser, scan, ended)


def _is_secrecy(scan: AnyScan) -> bool:
    """Whether the first doubt is about a mark of secrecy. Such a doubt is shown at once."""
    return bool(scan.words.end_of(scan.doubts[0][0], "secret"))


def _before_a_cue(parser: Parser, refused: AnyScan, words: Sequence[Word]) -> Sequence[Word] | None:
    """The words before a last flag whose value is still to come. None if there is no such flag."""
    if not refused.words.tags(len(refused.tokens) - 1) and refused.missing():
        return None
    with suppress(Problem):
        so_far = parser.best(words, refused.words.state_of, UNFINISHED)
        if (scan := so_far.scan).awaited and not so_far.problem:
            return words[: scan.tokens[scan.pieces[-1].start].word]
    return None


def _leads_on(scan: AnyScan, at: int) -> bool:
    """Whether this token can stand before more of a phrase, as `with` and `help` can."""
    words, token = scan.words, scan.tokens[at]
    if token.kind == "flag":
        slot = scan.signature.flags.get(token.key)
        return bool(slot and slot.kind)
    if not scan.has_its_verb and (token.is_number or words.tags(at)):
        return True  # As in "takes 2", before its "stress".
    is_in_a_phrase = not _leading_words().isdisjoint(words.lexicon.spellings(token))
    return is_in_a_phrase or token.kind == "sign" or words.is_one_of(at, "small")


def _may_become_a_word(parser: Parser, scan: AnyScan, words: Sequence[Word]) -> bool:
    typed, key = words[-1].typed, scan.tokens[-1].key
    if words[-1].quoted or (typed[-1] in ",;.!?" and key.isalnum()):
        return False
    if not typed[-1].isalnum() or typed[0] in "\"'“‘" or scan.tokens[-1].is_number:
        return True
    known = (_words(), names.index(scan.words, names.sheets_and_clocks).words)
    root = _HALF_AN_ENDING.sub("", key)
    if scan.tokens[-1].kind == "word":
        if any(_starts_one_of(root, some) for some in known) or stem(key) in _words():
            return True
        typed = typed.removesuffix(key[len(root) :])
    return bool(complete(parser, words[:-1], typed, scan.state))


def _starts_one_of(key: str, ordered: Sequence[str]) -> bool:
    at = bisect_left(ordered, key)
    return at < len(ordered) and ordered[at].startswith(key)


def _phrases() -> list[tuple[str, ...]]:
    return [phrase.words for phrase in every_phrase()]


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
