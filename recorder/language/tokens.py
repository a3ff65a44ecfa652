"""Cutting a line's words into tokens. Each keeps its position, so text is cut as it was typed."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from recorder.language.words import Word
from rules.amounts import plain_signs
from rules.names import unaccented

TokenKind = Literal["word", "quoted", "flag", "colon", "sign"]
"""A colon can start a story, and so can a lone `#`. A sign is `=`, `+=`, `-=` or an inner colon."""

_PIECE = re.compile(
    r"[+-]?[0-9]*[dD][0-9]+(?:k[hl]?[0-9]?)?(?:[+-][0-9]*[dD]?[0-9]+)*(?![^\W_])"  # 2d6+1
    r"|[+-]?[0-9]+[dD](?![^\W_])"  # +1d
    r"|[+-]?[0-9]+(?:(?:[,+/&:.-]|\.\.)[0-9]+(?![0-9dD]))*"  # 6,4,2 and 3/6
    r"|[^\W\d_]+(?:['’][^\W\d_]+)*"
    r"|[+-]?=|->"
    r"|[^\s,;.!?()\[\]{}<>\"'“”‘’„«»@*_/|~…-]"
)
_FLAG = re.compile(r"(?:--?|[—–−‑]-?|-[—–])([^\W\d_][^=]*?)(?:=(.*)|([,.;:]*))", re.DOTALL)
_SIGNS = ("=", "+=", "-=")
_DASHES = ("-", "--", "/")
_PARTS_A_LIST = frozenset(",;")
_PARTS_A_CLAUSE = frozenset(".!?…()[]{}|")
_ENDINGS = (("ies", "y"), ("ied", "y"), ("ing", ""), ("ed", ""), ("es", ""))
_SAME_AS = {"&": "and", "→": "->"}
_SHORTEST_STEM = 3


class Token(Struct):
    kind: TokenKind
    text: str
    """The token as it was typed, without any quotes or punctuation around it."""
    key: str
    """The text in lower case and without accents.

    Empty for a quoted token, so it matches no word.
    """
    word: int
    """The index of the word that it is part of."""
    start: int
    end: int
    """`start` and `end` give the token's position in the line, with the punctuation around it."""
    lead: str = ""
    tail: str = ""
    pause: Literal["", ",", "."] = ""
    """The break after the token: "," for a comma or a dash, or "." for another end of a clause."""
    joined: bool = False
    """Whether the next token continues the same word, as after the `great` of `great-aunt`."""
    label: Literal["", "gm_notes", "secret"] = ""
    """For a mark of secrecy that also names a sheet's field: that field."""

    def ending(self, pause: Literal["", ",", "."]) -> "Token":
        return replace(self, pause=pause)

    @property
    def is_number(self) -> bool:
        return self.kind == "word" and self.key.lstrip("+-")[:1].isdigit()

    @property
    def has_a_capital(self) -> bool:
        """Whether the word starts with a capital. A word all in capitals does not count."""
        return self.text[:1].isupper() and not (self.text.isupper() and len(self.text) > 1)


class Line:
    """A line as it was typed, and its tokens."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.source = " ".join(word.typed or word.text for word in words)
        self.tokens: list[Token] = []
        self.left_out: list[Token] = []
        """Flags that stand inside a text, and are no part of it."""
        start = 0
        for index, word in enumerate(words):
            for token in _tokens_of(word, index, start):
                self._add(token)
            start += len(word.typed or word.text) + 1

    def _add(self, token: Token) -> None:
        if self.tokens and not (last := self.tokens[-1]).pause:
            if token.key in _DASHES or (token.lead[:1] == "-" and not last.joined):
                last.pause = ","
            elif token.lead[:1] in _PARTS_A_CLAUSE:
                last.pause = "."
        self.tokens.append(token)

    def cut(self, start: int, end: int) -> str:
        """These tokens as text. Quotes around the whole of it go, and those within it stay."""
        while end > start + 1 and self.tokens[end - 1].key in _DASHES:
            end -= 1
        first, last = self.tokens[start], self.tokens[end - 1]
        if first is last and first.kind == "quoted":
            return first.text.strip()
        parts, at = [], first.start
        for flag in self.left_out:
            if first.start < flag.start < last.end:
                parts.append(self.source[at : flag.start].rstrip())
                at = flag.end
        text = "".join([*parts, self.source[at : last.end]])
        text = text.lstrip("| ").removeprefix("- ").rstrip(",;-–—(| ") or text
        if text[:1] + text[-1:] == "()" and ")" not in text[:-1]:
            return text[1:-1].strip() or text
        # A mark that was taken out may have had the closing bracket: "(a spy, secret)".
        is_cut_off = text.count("(") == text.count(")") + 1 and ")" in self.source[last.end :]
        return text + ")" * (is_cut_off and end == len(self.tokens))

    def typed(self, start: int, end: int) -> str:
        """These tokens without the punctuation at their ends, for a message."""
        first, last = self.tokens[start], self.tokens[end - 1]
        if first is last:
            return first.text
        return self.source[first.start + len(first.lead) : last.end - len(last.tail)]

    def word_end(self, at: int) -> int:
        """The index of the first token of the next word."""
        tokens, end = self.tokens, at + 1
        while end < len(tokens) and tokens[end].word == tokens[at].word:
            end += 1
        return end

    def words_from(self, at: int) -> list[Word]:
        """The rest of the line, for a command that holds another."""
        token = self.tokens[at]
        if at == 0 or self.tokens[at - 1].word != token.word:
            return list(self.words[token.word :])
        rest = self.source[token.start : self.tokens[self.word_end(at) - 1].end]
        return [Word(rest, typed=rest), *self.words[token.word + 1 :]]


@lru_cache(maxsize=4096)
def keys_of(name: str) -> tuple[str, ...]:
    """A name or a phrase, in the parts that a line would be cut into."""
    words = plain_signs(name).split()
    pieces = (piece for word in words for piece in _PIECE.findall(word))
    return tuple(map(_key, pieces)) or tuple(map(_key, words))


@lru_cache(maxsize=4096)
def stem(key: str) -> str:
    """What the forms of one word have in common. It need not be a word itself."""
    word = key.removesuffix("'s")
    if len(word) <= _SHORTEST_STEM or not word.isalpha():
        return word
    for ending, new in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
            word = word[: -len(ending)] + new
            break
    else:
        word = word[:-1] if word.endswith(("s", "ed")) and not word.endswith("ss") else word
    if len(word) > _SHORTEST_STEM and (word[-1] == "e" or word[-1] == word[-2] != "s"):
        return word[:-1]
    return word


def _key(text: str) -> str:
    if text in _SAME_AS:
        return _SAME_AS[text]
    return text.lower() if text.isascii() else unaccented(text) or text


def _tokens_of(word: Word, index: int, start: int) -> Iterator[Token]:
    typed = word.typed or word.text
    end, after = start + len(typed), word.after_quote
    if not word.quoted and (flag := _FLAG.fullmatch(word.text)):
        middle = start + (flag.start(2) if flag[2] is not None else flag.end(1))
        name = word.text[: flag.end(1)]
        yield Token("flag", name, flag[1].lower(), index, start, middle, joined=flag[2] is not None)
        if flag[2] is not None:
            yield Token("quoted", flag[2], "", index, middle, end)
        after = after or flag[3] or ""
    elif word.quoted or typed != word.text:
        field = "" if word.quoted else word.text[: word.text.index("=") + 1]
        text = word.text[len(field) :]
        if not word.typed and text.endswith(":"):  # The shell's form of `"Vault door":`.
            text, after = text[:-1], ":"
        yield from _pieces(field, index, start) if field else ()
        stop = end - after.endswith(":")
        tail = after.removesuffix(":")
        yield Token("quoted", text, "", index, start + len(field), stop, "", tail, _pause(tail))
    else:
        yield from _pieces(typed, index, start)
    if after.endswith(":"):
        yield Token("colon", ":", ":", index, end - 1, end)


def _pieces(word: str, index: int, offset: int) -> Iterator[Token]:
    plain = word if word.isascii() else plain_signs(word)
    found = list(_PIECE.finditer(plain))
    if not found:
        kind: TokenKind = "colon" if word == "//" else "word"
        pause = "," if plain in _DASHES else _pause(plain)
        yield Token(kind, word, _key(plain), index, offset, offset + len(word), pause=pause)
    for number, piece in enumerate(found):
        start, end = piece.span()
        is_last = number + 1 == len(found)
        stop = len(word) if is_last else found[number + 1].start()
        lead, tail, key = "" if number else plain[:start], plain[end:stop], _key(piece[0])
        kind = "sign" if key in _SIGNS else "word"
        if key == ":":
            follows_dice = not number or found[number - 1][0][-1].isdigit()
            kind = "colon" if is_last or follows_dice else "sign"
        elif plain == "#":
            kind = "colon"
        joined = not is_last and tail in ("", "-", "_", ".") and word[end:stop] not in ("—", "–")
        is_a_dash = not joined and "-" in tail
        yield Token(
            kind,
            word[start:end],
            key,
            index,
            offset + start - len(lead),
            offset + stop,
            lead,
            tail,
            "" if joined else "," if is_a_dash else _pause(tail),
            joined and kind == "word" and found[number + 1][0] not in (":", *_SIGNS),
        )


def _pause(tail: str) -> Literal["", ",", "."]:
    if not _PARTS_A_LIST.isdisjoint(tail):
        return ","
    return "" if _PARTS_A_CLAUSE.isdisjoint(tail) else "."
