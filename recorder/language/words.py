"""Cutting a line into words at its spaces and quotes, and putting words back into a line."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec import Struct

from exports.text.direction import without_isolates
from rules import limits
from rules.errors import NotUnderstood

_CLOSERS = {
    '"': '"”“',
    "“": '”"“',
    "”": '”"',
    "„": '“”"',
    "'": "'’",
    "‘": "’'",
    "’": "’'",
    "‚": "‘’",
    "«": "»",
}
_WORD = re.compile(r"\S+")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_HELP = re.compile(r"(?:--?|[—–]-?)help|-h", re.IGNORECASE)
_AFTER_A_QUOTE = ",.:;!?)"


class Word(Struct, frozen=True):
    text: str
    """The word without its quotes."""
    quoted: bool = False
    typed: str = ""
    """The word with its quotes. Empty for a shell's word, since the shell has removed them."""

    @property
    def after_quote(self) -> str:
        """The punctuation that follows its closing quote."""
        if self.typed in ("", self.text):
            return ""
        return self.typed[len(self.typed.rstrip(_AFTER_A_QUOTE)) :]


def from_line(line: str) -> list[Word]:
    """Split a line into words.

    A quote groups words only if it starts a word or follows `=`, and its closing quote ends a word.
    """
    line = _checked(line)
    words: list[Word] = []
    unmatched: set[str] = set()
    at = 0
    while found := _WORD.search(line, at):
        start, at = found.span()
        opening = start if line[start] in _CLOSERS else start + found[0].find("=") + 1
        quote = line[opening : opening + 1]
        if quote in _CLOSERS and (closing := _closing(line, opening, unmatched)):
            at = closing.end()
            text = line[start:opening] + line[opening + 1 : closing.start()]
            words.append(Word(text, opening == start, line[start:at]))
        else:
            words.append(Word(found[0], typed=found[0]))
    return words


def _closing(line: str, opening: int, unmatched: set[str]) -> re.Match[str] | None:
    """Find the closing quote. Quotes may nest, as in "Says "open up" and kicks it".

    `unmatched` remembers each search that has run to the line's end, so that none is made twice.
    """
    quote = line[opening]
    closer = f"[{_CLOSERS[quote]}][{_AFTER_A_QUOTE}]*+(?!\\S)"
    if quote in unmatched:
        return None
    if (nested := quote * 2) not in unmatched:
        depth = 1
        marks = re.compile(f"(?<=\\s)([{_CLOSERS[quote]}])(?=\\w)|{closer}")
        for mark in marks.finditer(line, opening + 1):
            if not (depth := depth + (1 if mark[1] else -1)):
                return mark
        unmatched.add(nested)
    if (found := re.compile(closer).search(line, opening + 1)) is None:
        unmatched.add(quote)
    return found


def from_shell(arguments: Sequence[str]) -> list[Word]:
    """Turn a shell's arguments into words.

    An argument with a space in it must have been quoted, unless it is --flag=some text.
    """
    _checked(" ".join(arguments))
    words = []
    for argument in map(_checked, arguments):
        spaced = not argument or any(char.isspace() for char in argument)
        if not spaced and len(argument) > 2 and argument[0] == argument[-1] == '"':
            # A shell leaves no sign of the quotes around one word, unless they are quoted too.
            words.append(Word(argument[1:-1], quoted=True, typed=argument))
        else:
            words.append(Word(argument, spaced and not re.match(r"--[a-z-]+=", argument)))
    return words


def without_program(words: Sequence[Word]) -> list[Word]:
    """The words without a first `crewlog`, which a line pasted from a shell may have."""
    return list(words[1:] if words and words[0].text.lower() == "crewlog" else words)


def words_of(line: str) -> list[Word]:
    return without_program(from_line(line))


def asks_for_help(words: Sequence[Word]) -> bool:
    return any(not word.quoted and _HELP.fullmatch(word.text) for word in words)


def as_line(words: Iterable[Word]) -> str:
    """A line that gives these words again."""
    return " ".join(word.typed or _requoted(word) for word in words)


def in_quotes(text: str) -> str:
    """The text as one word of a line, whatever it holds."""
    forms = [f"{opening}{text}{closing}" for opening, closing in ('""', "''", "«»")]
    unbroken = (form for form in forms if not any(char in text for char in _CLOSERS[form[0]]))
    return next(chain(unbroken, filter(_is_one_word, forms)), forms[0])


def _is_one_word(form: str) -> bool:
    # The second copy shows whether a quote inside the first would pair up with a later one.
    closing = _closing(f"{form} {form}", 0, set())
    return closing is not None and closing.span() == (len(form) - 1, len(form))


def _requoted(word: Word) -> str:
    if word.text and not word.quoted and not {" ", *_CLOSERS} & set(word.text):
        return word.text
    field = re.match(r"[\w.+-]+=", word.text)
    head = field[0] if field else ""
    return head + in_quotes(word.text[len(head) :])


def _checked(text: str) -> str:
    if len(text) > limits.LINE_LENGTH:
        raise NotUnderstood(
            f"That line has {len(text):,} characters, and the most is {limits.LINE_LENGTH:,}.",
            "Split it into several notes.",
        )
    if text.isascii():
        return text
    try:
        text.encode()
    except UnicodeEncodeError:
        raise NotUnderstood(
            "That line has bytes that are not text.", "Set the terminal to UTF-8, and retype it."
        ) from None
    return unicodedata.normalize("NFC", without_isolates(text).translate(_INVISIBLE))
