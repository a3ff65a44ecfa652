"""Cutting back runs of text that no language has, and that would fill dozens of pages of a PDF."""

import re
import unicodedata
from itertools import groupby

from exports.text.direction import CLOSE, OPEN, balanced, without_isolates

LONGEST_WORD = 5000
KEPT_OF_A_WORD = 500
_MOST_WITHOUT_WIDTH = 12
"""The most zero-width marks in a row. No script needs more, and thousands take minutes."""
_MOST_SPACES = 40
_MOST_LINES = 300
"""The most lines in one text. The rest are joined, or each letter could take its own line."""

# Chinese and Japanese have no spaces, so their punctuation ends a word too.
_WORD = re.compile(r"[^ \t\n。、，！？]+")
_SPACES = re.compile(rf"([^\S\n]{{{_MOST_SPACES}}})[^\S\n]+")
_JOINED_EMOJI = re.compile("((?:\u200d[\u2600-\u2bff\U0001f000-\U0001faff]\ufe0f?){4})\u200d")
_LINE_BREAK = re.compile("[\n\u2028\u2029]")


class Trimmer:
    """Trims outsized text. It warns only of a shortened word, since nothing else loses content."""

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def trimmed(self, text: str) -> str:
        if len(text) <= _MOST_WITHOUT_WIDTH:
            return text
        text = _SPACES.sub(r"\1", text)
        if not text.isascii():
            text = "".join("".join(run)[:most] for most, run in groupby(text, _most_in_a_row))
            text = _JOINED_EMOJI.sub(r"\1", text)
        if len(text) > LONGEST_WORD:
            text = _WORD.sub(self._word, text)
        return with_few_lines(text)

    def _word(self, found: re.Match[str]) -> str:
        word = found[0]
        if len(word) <= LONGEST_WORD:
            return word
        if not self.warnings:
            self.warnings.append(
                f"“{without_isolates(word)[:12]}…” runs on for over {LONGEST_WORD:,} characters"
                f" without a space. Only the first {KEPT_OF_A_WORD} of such a word are printed;"
                " the campaign still holds all of it."
            )
        # What is cut out may have closed a right-to-left passage, or opened one.
        kept = f"{word[:KEPT_OF_A_WORD]}…"
        if OPEN not in word and CLOSE not in word:
            return kept
        return f"{kept}{CLOSE}{OPEN}" if balanced(word)[1] else f"{kept}{CLOSE}"


def with_few_lines(text: str) -> str:
    if len(text) <= _MOST_LINES:
        return text
    *lines, rest = _LINE_BREAK.split(text, _MOST_LINES)
    return "\n".join([*lines, _LINE_BREAK.sub(" ", rest)])


def _most_in_a_row(character: str) -> int | None:
    has_no_width = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
    return _MOST_WITHOUT_WIDTH if has_no_width and character not in (OPEN, CLOSE) else None
