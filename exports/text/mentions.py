"""Finding known names in free text.

The names come from one state, so the players' edition cannot link to what it does not hold.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.core.base import CREW, Id
from rules.core.base_sheets import Character, Sheet
from rules.core.notebook_sheets import Faction
from rules.core.state import AnyState
from rules.names import comparable, unaccented, words_in

# Chinese, Japanese and Thai have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
_STOP = re.compile(r"[.,;:!?\n]")
_SHORTEST_PART = 3
_IN_MANY_NAMES = frozenset(
    words_in(
        "the and old new big mad red sir mrs van von one two little young great black white who"
        " what why how not you they from with"
    )
)
_EVERYDAY_WORDS = frozenset(
    words_in(
        "a i an the will may mark hope bill rose max art dawn faith grace chance guard boss crew"
        " patch home ship one two six nine ten red ash so no do in on"
    )
)
"""A name that is one of these needs its capital."""


class Mention(NamedTuple):
    start: int
    end: int
    who: Id


class _Spelling(NamedTuple):
    words: tuple[str, ...]
    who: Id
    is_part: bool
    stops: tuple[bool, ...]
    """For each gap between its words: whether the name itself has punctuation there."""
    text: str
    needs_its_accents: bool = False


class Mentions:
    """A name counts whole, in any case and with or without accents. So does a former name.

    One word of a name counts if it has its capital and is in no other name.
    """

    def __init__(self, state: AnyState) -> None:
        sheets = state.named_sheets() | ({CREW: state.crew} if state.crew.name else {})
        self._people = state.characters.keys()
        self._own_words = {who: set(_words(sheet.name)) for who, sheet in sheets.items()}
        spellings: dict[tuple[str, ...], list[_Spelling]] = {}
        # If two kinds of spelling have the same words, the earlier kind wins.
        for is_part, spellings_of in _KINDS_OF_SPELLING:
            found: dict[tuple[str, ...], dict[Id, _Spelling]] = {}
            for who, sheet in sheets.items():
                for text in spellings_of(sheet) if who != CREW or not is_part else ():
                    spelling = _Spelling(_words(text), who, is_part, _stops(text), text)
                    found.setdefault(spelling.words, {})[who] = spelling
                    self._own_words[who].update(spelling.words)
            for words, of_each in found.items():
                spellings.setdefault(words, _told_apart(list(of_each.values())) if words else [])
        self._starting: dict[str, list[_Spelling]] = {}
        for words in sorted(spellings, key=len, reverse=True):
            for spelling in spellings[words]:
                self._starting.setdefault(words[0], []).append(spelling)

    def in_text(self, text: str) -> set[Id]:
        return {mention.who for mention in self.spans(text)}

    def clues(self, who: Id) -> set[str]:
        """Words for a quick filter: any `unaccented` text that mentions `who` has one of them."""
        spellings = (one for some in self._starting.values() for one in some if one.who == who)
        return {max(spelling.words, key=len) for spelling in spellings}

    def spans(self, text: str) -> Iterator[Mention]:
        """The mentions in the text, in order. Where two overlap, the longer name wins."""
        found = list(_WORD.finditer(_ADDRESS.sub(lambda address: "." * len(address[0]), text)))
        words, at = [unaccented(word[0]) for word in found], 0
        while at < len(words):
            length = 1
            for spelling in self._starting.get(words[at], ()):
                end = at + len(spelling.words)
                if tuple(words[at:end]) == spelling.words and self._fits(spelling, found, at):
                    yield Mention(found[at].start(), found[end - 1].end(), spelling.who)
                    length = end - at
                    break
            at += length

    def _fits(self, spelling: _Spelling, found: list[re.Match[str]], at: int) -> bool:
        first, text, end = found[at], found[at].string, at + len(spelling.words)
        typed = text[first.start() : found[end - 1].end()]
        if spelling.needs_its_accents and comparable(typed) != comparable(spelling.text):
            return False
        gaps = (text[one.end() : other.start()] for one, other in pairwise(found[at:end]))
        if any(
            _STOP.search(gap) and not own for gap, own in zip(gaps, spelling.stops, strict=True)
        ):
            return False
        if end > at + 1:
            return True
        if first[0][0].islower():
            # Someone who types no capitals at all will not capitalise a name either.
            is_a_person = spelling.who in self._people
            may_lack_it = not spelling.is_part or (is_a_person and text == text.lower())
            return may_lack_it and spelling.words[0] not in _EVERYDAY_WORDS
        following = found[end] if end < len(found) else None
        if spelling.is_part and following and text[first.end() : following.start()] == " ":
            # "Captain Rusk" is someone other than Captain Vane.
            is_name = following[0].istitle() and following[0] != "I"
            return not is_name or unaccented(following[0]) in self._own_words[spelling.who]
        return True


def _told_apart(alike: list[_Spelling]) -> list[_Spelling]:
    """Tell Zoë from Zoe by the accent. A spelling that two sheets share matches neither."""
    if len(alike) == 1:
        return alike
    counts = Counter(comparable(one.text) for one in alike)
    return [
        one._replace(needs_its_accents=True) for one in alike if counts[comparable(one.text)] == 1
    ]


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(unaccented, _WORD.findall(text)))


def _stops(text: str) -> tuple[bool, ...]:
    pairs = pairwise(_WORD.finditer(text))
    return tuple(bool(_STOP.search(text[one.end() : other.start()])) for one, other in pairs)


def _without_article(sheet: Sheet) -> Iterable[str]:
    return (name[4:] for name in (sheet.name, *sheet.former_names) if name[:4].lower() == "the ")


def _parts(sheet: Sheet) -> Iterator[str]:
    """Any word of a person's name, the first of a faction's, and none of a place's."""
    yield from sheet.nicknames()
    for name in (sheet.name, *sheet.former_names):
        words = [word for word in name.split() if unaccented(word) not in _IN_MANY_NAMES]
        for word in words if isinstance(sheet, Character) else words[: isinstance(sheet, Faction)]:
            if len(word) >= _SHORTEST_PART and word[0].isupper() and word.isalpha():
                yield word


_KINDS_OF_SPELLING: tuple[tuple[bool, Callable[[Sheet], Iterable[str]]], ...] = (
    (False, lambda sheet: [sheet.name]),
    (False, lambda sheet: sheet.former_names),
    (True, _without_article),
    (True, _parts),
)
