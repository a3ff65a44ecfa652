"""Finding a known name or term among a line's tokens, and the words that a typo may mean."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct

from recorder.language.tokens import Token, keys_of, stem
from recorder.language.vocabulary import vocabulary
from rules.names import TITLES, comparable

_LONGEST_NAME = 12
_MOST_PREFIXED = 50


def is_a_slip_for(typed: str, word: str) -> bool:
    """Whether `typed` is `word` with one letter wrong, missing or extra, or with two swapped."""
    if typed == word or abs(len(typed) - len(word)) > 1:
        return False
    pairs = enumerate(zip(typed, word, strict=False))
    at = next((at for at, (one, other) in pairs if one != other), min(len(typed), len(word)))
    typed, word = typed[at:], word[at:]
    is_swapped = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    return is_swapped or typed[1:] in (word, word[1:]) or typed == word[1:]


def nearest(typed: str, words: Iterable[str]) -> list[str]:
    """The words that `typed` may be a typo for, likeliest first. It is lenient, for offers."""
    from difflib import get_close_matches

    known = list(dict.fromkeys(words))
    near = [word for word in known if len(typed) > 2 and is_a_slip_for(typed, word)]
    near.sort(key=lambda word: (sorted(word) != sorted(typed), word[0] != typed[0]))
    return near or get_close_matches(typed[:40], known, 2, 0.78)


class Fit(IntEnum):
    """How surely some tokens mean a value. A whole word beats any prefix."""

    ANY_WORD = 0
    INNER_PREFIX = 1
    PREFIX = 2
    INNER_WORD = 3
    FIRST_WORD = 4
    """This rank is also given to an alias, a synonym, or another form of the word."""
    WHOLE = 5

    @property
    def is_weak(self) -> bool:
        return self <= Fit.PREFIX


class Match(Struct, frozen=True, gc=False):
    end: int
    value: Any
    fit: Fit = Fit.WHOLE
    rivals: tuple[tuple[str, Any], ...] = ()
    """If several things fit equally well: each one's name and value."""
    texts: tuple[tuple[int, int], ...] = ()
    """Where each free text within it starts and ends."""
    also: tuple[tuple[str, Any], ...] = ()
    """What the same words give to other slots, by their names."""


Thing = tuple[Hashable, tuple[str, ...]]
"""A value with its name, and then any others that it has."""


class _Spelling(Struct, frozen=True, gc=False):
    text: str
    keys: tuple[str, ...]
    value: Hashable
    name: str
    is_whole_only: bool
    """Whether the spelling is a synonym, which matches only if all of it is typed."""


class Known:
    """An index of names or terms. A term matches in any form, and by the vocabulary's synonyms."""

    def __init__(self, things: Iterable[Thing], *, are_terms: bool = False) -> None:
        words = vocabulary()
        self._are_terms = are_terms
        self._articles, self._small = words.classes["articles"], words.classes["small"]
        self._common = words.classes["common"] if are_terms else frozenset()
        self._forms = words.forms if are_terms else {}
        self._spellings: list[_Spelling] = []
        self._by_word: dict[str, list[tuple[_Spelling, int]]] = {}
        for value, (name, *others) in things:
            for text in (name, *others):
                self._add(text, value, name, is_whole_only=are_terms and text != name)
            for text in words.terms.get(name, ()) if are_terms else ():
                self._add(text, value, name, is_whole_only=True)

    def _add(self, text: str, value: Hashable, name: str, *, is_whole_only: bool) -> None:
        every = _keys_of_a_name(text)
        keys = tuple(key for key in every if key not in self._articles) or every
        self._spellings.append(spelling := _Spelling(text, keys, value, name, is_whole_only))
        for place, key in enumerate(keys[:1] if is_whole_only else keys):
            self._by_word.setdefault(self._form(key), []).append((spelling, place))

    def _form(self, key: str) -> str:
        if not self._are_terms or key in self._small:
            return key
        return self._forms.get(key) or stem(key)

    @cached_property
    def words(self) -> list[str]:
        """Each word that can start a match, in order."""
        parts = (s.keys[:1] if s.is_whole_only else s.keys for s in self._spellings)
        return sorted({key for keys in parts for key in keys})

    def names(self) -> list[str]:
        return list(dict.fromkeys(spelling.name for spelling in self._spellings))

    def match(self, tokens: Sequence[Token], at: int) -> Match | None:
        token = tokens[at]
        if token.kind == "quoted":
            return self._quoted(token.text, at)
        if token.kind != "word":
            return None
        keys, loose_from = _run_of_keys(tokens, at)
        found = self._best(keys, loose_from, token.text, is_quoted=False)
        return found and Match(at + found.end, found.value, found.fit, found.rivals)

    def value_of(self, text: str) -> Match | None:
        """Match a whole text as one name."""
        return self._quoted(text, 0)

    def _quoted(self, text: str, at: int) -> Match | None:
        every = _keys_of_a_name(text)[: _LONGEST_NAME * 9]
        keys = [key for key in every if key not in self._articles] or every
        found = self._best(keys, 1, text, is_quoted=True) if keys else None
        if found is None or found.end < len(keys):
            return None
        return Match(at + 1, found.value, found.fit, found.rivals)

    def _best(
        self, keys: Sequence[str], loose_from: int, typed: str, *, is_quoted: bool
    ) -> Match | None:
        best, found = (0, Fit.ANY_WORD), dict[Hashable, _Spelling]()
        for spelling, place, is_prefix in self._starts(keys[0], is_quoted):
            rank = self._rank(spelling, place, is_prefix, keys, loose_from)
            if rank and not is_quoted and rank[0] < len(spelling.keys):
                rank = self._as_a_part(keys, rank, spelling)
            if rank and rank >= best:
                found = {} if rank > best else found
                best = rank
                found.setdefault(spelling.value, spelling)
        if not found:
            return None
        # Two names may differ only in their accents or their punctuation.
        exact = [s for s in found.values() if comparable(s.text) == comparable(typed)]
        first, *others = exact if len(exact) == 1 else found.values()
        rivals = tuple((s.name, s.value) for s in (first, *others)) if others else ()
        return Match(best[0], first.value, best[1], rivals)

    def _as_a_part(
        self, keys: Sequence[str], rank: tuple[int, Fit], spelling: _Spelling
    ) -> tuple[int, Fit] | None:
        """Rank a match of part of a name.

        A number alone does not count. A small word is at best a weak match, unless it is a first
        name, as in So Yun.
        """
        length, fit = rank
        while length > 1 and keys[length - 1] in self._small:
            length -= 1
        if length == 1 and (keys[0].lstrip("+-").isdigit() or keys[0] in self._common):
            return None
        is_a_first_name = fit == Fit.FIRST_WORD and len(spelling.keys) == 2 and not self._are_terms
        if length == 1 and keys[0] in self._small and not is_a_first_name:
            is_rolled = len(keys[0]) > 3 and "".join(keys[1:2])[:1].isdigit()  # `dex down 4 4`
            is_first = fit == Fit.FIRST_WORD and keys[0] not in vocabulary().classes["links"]
            is_enough = is_rolled and not fit.is_weak if self._are_terms else is_first
            return (1, Fit.INNER_PREFIX) if is_enough else None
        return length, fit

    def _starts(self, key: str, is_quoted: bool) -> Iterator[tuple[_Spelling, int, bool]]:
        for form in {self._form(key), key.removesuffix("'s")}:
            starts = self._by_word.get(form, ())
            if key in self._small:  # "not" is no form of "notes".
                starts = [(one, place) for one, place in starts if one.keys[place] == form]
            yield from ((*start, False) for start in starts)
        if key in self._small and not is_quoted:
            return  # So that `is` is never Isolde.
        first = bisect_left(self.words, key)
        for word in self.words[first : first + _MOST_PREFIXED]:
            if not word.startswith(key):
                break
            for spelling, place in self._by_word[self._form(word)]:
                if not spelling.is_whole_only and spelling.keys[place] == word != key:
                    yield spelling, place, True
        if len(key) > 3 and key.endswith("s") and not self._are_terms:
            yield from ((*start, True) for start in self._by_word.get(key[:-1], ()))

    def _rank(
        self, spelling: _Spelling, place: int, is_prefix: bool, keys: Sequence[str], loose_from: int
    ) -> tuple[int, Fit] | None:
        """How many of the keys this spelling matches, and how well."""
        length, taken, own = 1, 1, spelling.keys[place:]
        is_exact = keys[0].removesuffix("'s") == own[0] or keys[0] == own[0]
        for number, key in enumerate(keys[1:], 1):
            if taken == len(own):
                break
            if key in self._articles:
                continue
            if own[taken] not in (key, key.removesuffix("'s")):
                if self._form(key) == self._form(own[taken]):
                    is_exact = False
                elif number >= loose_from and own[taken].startswith(key):
                    is_prefix = True
                else:
                    break
            length, taken = number + 1, taken + 1
        is_all = taken == len(spelling.keys)
        if spelling.is_whole_only and not is_all:
            return None
        if not (is_exact or is_all or is_prefix or taken > 1 or place == 0):
            return None  # Otherwise "fires" would match Suppressive Fire.
        is_first = place == 0 or all(key in TITLES for key in spelling.keys[:place])
        if is_prefix:
            return length, Fit.PREFIX if is_first else Fit.INNER_PREFIX
        if is_all:
            is_own_name = is_exact and spelling.text == spelling.name
            return length, Fit.WHOLE if is_own_name else Fit.FIRST_WORD
        return length, Fit.FIRST_WORD if is_first and own[0] not in TITLES else Fit.INNER_WORD


@lru_cache(maxsize=4096)
def _keys_of_a_name(text: str) -> tuple[str, ...]:
    """A name's keys, in which a hyphen, as in "Deck-7", is not a minus sign."""
    return tuple((at and key.lstrip("-")) or key for at, key in enumerate(keys_of(text)))


def _run_of_keys(tokens: Sequence[Token], at: int) -> tuple[list[str], int]:
    """The keys that a name could be made of, and from which of them on a prefix will do."""
    keys, last = [tokens[at].key], tokens[at]
    is_one_word = last.joined
    for token in tokens[at + 1 : at + _LONGEST_NAME]:
        if token.kind != "word" or last.pause == ",":
            break
        keys.append(token.key.lstrip("-") if last.joined else token.key)
        last = token
    # In `vault-do`, the hyphen shows that both parts are of the name.
    return keys, 1 if is_one_word and not tokens[at + 1].joined else len(keys)


@lru_cache(maxsize=256)
def known(things: tuple[Thing, ...], are_terms: bool) -> Known:
    """The index for these things. It is cached, since most lines leave the names as they were."""
    return Known(things, are_terms=are_terms)
