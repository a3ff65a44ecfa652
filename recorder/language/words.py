"""Cutting a line into words, and putting words back into a line."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from msgspec import Struct

from exports.direction import without_isolates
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
}
_CLOSERS["«"] = "»"
_WORD = re.compile(r"\S+")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_FLAG = re.compile(r"(?:--|[—–−‑]-?|-[—–])([^\W\d_].*)|-([^\W\d_].*)", re.DOTALL)


class Word(Struct, frozen=True):
    text: str
    quoted: bool = False
    typed: str = ""
    """With its quotes, if it came from a line; a shell has already taken those away."""

    @classmethod
    def of(cls, text: str) -> "Word":
        """As one word, in quotes if it needs them."""
        return cls(text, quoted=len(text.split()) != 1 or cls(text).flag is not None)

    @property
    def flag(self) -> str | None:
        """The name, if this is an unquoted --flag. A phone's long dash counts as two hyphens."""
        found = None if self.quoted else _FLAG.fullmatch(self.text)
        return (found[1] or found[2]) if found else None


class SortedWords(Struct):
    """The words after a command's name."""

    flags: list[tuple[str, Word | None]] = []
    """Each by its first spelling, with its value."""
    positional: list[Word] = []
    inner_line: list[Word] = []
    """The line that a command such as `amend` holds."""


def from_line(line: str) -> list[Word]:
    """Quotes group words only where they open a word or follow `=`, and a match ends a word."""
    line = _checked(line)
    words: list[Word] = []
    unmatched: set[str] = set()
    at = 0
    while found := _WORD.search(line, at):
        start, at = found.span()
        opening = start if line[start] in _CLOSERS else start + found[0].find("=") + 1
        quote = line[opening : opening + 1]
        closing = None
        if quote in _CLOSERS and quote not in unmatched:
            closing = re.compile(f"[{_CLOSERS[quote]}](?!\\S)").search(line, opening + 1)
        if closing:
            at = closing.end()
            text = line[start:opening] + line[opening + 1 : at - 1]
            words.append(Word(text, opening == start, line[start:at]))
        else:
            unmatched.add(quote)
            words.append(Word(found[0], typed=found[0]))
    return words


def from_shell(arguments: Sequence[str]) -> list[Word]:
    """An argument with a space in it must have been quoted, unless it is --flag=some text."""
    _checked(" ".join(arguments))
    words = []
    for argument in map(_checked, arguments):
        spaced = any(char.isspace() for char in argument)
        words.append(Word(argument, spaced and not re.match(r"--[a-z-]+=", argument)))
    return words


def without_program(words: Sequence[Word]) -> list[Word]:
    """A line pasted from a shell may start with `crewlog`."""
    return list(words[1:] if words and words[0].text.lower() == "crewlog" else words)


def words_of(line: str) -> list[Word]:
    return without_program(from_line(line))


def as_line(words: Iterable[Word]) -> str:
    """A line that gives these words again."""
    return " ".join(word.typed or _requoted(word) for word in words)


def as_free_text(words: Sequence[Word]) -> str:
    """Free text. Quotes around the whole of it are dropped; those within it are the user's."""
    if len(words) == 1 and words[0].quoted:
        return words[0].text.strip()
    return " ".join(word.typed or word.text for word in words).strip()


def _requoted(word: Word) -> str:
    if word.text and not word.quoted and not _CLOSERS.keys() & set(word.text):
        return word.text
    field = re.match(r"[\w.+-]+=", word.text)
    head = field[0] if field else ""
    rest = word.text[len(head) :]
    for opening, closing in ('""', "''", "«»"):
        if not re.search(f"[{_CLOSERS[opening]}]\\s", rest):
            return f"{head}{opening}{rest}{closing}"
    return f'{head}"{rest}"'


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
