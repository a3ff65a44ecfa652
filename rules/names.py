"""Finding a thing by as little of its name as tells it apart."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from rules import limits
from rules.errors import NameTaken, Refusal, UnknownName
from rules.wording import series

T = TypeVar("T")

_LOOKALIKES = str.maketrans("‘’ʼ“”–—‑_", "'''\"\"----")
_UNCOMBINED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_RENAME_ONE = 'Rename one where it was made, with `amend N "ANOTHER NAME"`: `log` has the number.'
_MOST_CANDIDATES = 6

RANKS = frozenset(
    """captain capt cpt commander cmdr admiral general colonel col major lieutenant lt sergeant sgt
    corporal cpl private pvt doctor dr professor prof mr mrs ms miss madam madame sir dame lord lady
    baron baroness duke count countess aunt auntie uncle widow father mother mama papa granny
    brother sister agent officer inspector chief governor senator judge marshal warden quartermaster
    mister master king queen prince princess saint st elder""".split()  # noqa: SIM905
)
TITLES = RANKS | frozenset(
    "the a old young big little mad red black lucky one two fat tiny slim".split()  # noqa: SIM905
)
"""Words that do not name anyone by themselves when they start a name."""


def given_name(name: str) -> str:
    """The first word that is not a title: Ilse, for Sister Ilse. Empty if there is none."""
    return next((word for word in name.split() if unaccented(word).rstrip(".") not in TITLES), "")


def key_of(name: str) -> str:
    """A name's JSON key: lower case, with hyphens for spaces."""
    return "-".join(name.lower().split())


@lru_cache(maxsize=4096)
def comparable(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return "-".join(unicodedata.normalize("NFC", name).casefold().translate(_LOOKALIKES).split())


@lru_cache(maxsize=4096)
def unaccented(name: str) -> str:
    """The `comparable` form without accents, so that a name can be typed without them."""
    letters = unicodedata.normalize("NFD", comparable(name)).translate(_UNCOMBINED)
    return "".join(char for char in letters if not unicodedata.combining(char))


_TESTS: tuple[Callable[[str, str], bool], ...] = (
    lambda name, typed: name == typed,
    lambda name, typed: name.startswith(typed),
    lambda name, typed: f"-{typed}-" in f"-{name}-",
    lambda name, typed: f"-{typed}" in name,
)


def matches(typed: str, named: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The best matches: exact, else a prefix, else a word's prefix; accents may be left off."""
    if not typed.strip():
        return []
    candidates = list(named)
    for form in (comparable, unaccented):
        wanted = form(typed)
        for test in _TESTS:
            found: list[tuple[str, T]] = []
            for name, thing in candidates:
                if test(form(name), wanted) and all(thing != seen for _, seen in found):
                    found.append((name, thing))
            if found:
                return found
    return []


def completed(typed: str, keys: Iterable[str]) -> str:
    """The one key that `typed` is short for, or else `typed` unchanged."""
    named = [(key, key) for key in keys]
    found = matches(typed, named) or matches(comparable(typed).removeprefix("the-"), named)
    return found[0][1] if len(found) == 1 else typed


class _PlainLetters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = plain = " " if chr(code).isspace() else unaccented(chr(code))
        return plain


_PLAIN_LETTERS = _PlainLetters()


def searchable(text: str) -> str:
    """The text in lower case and without accents. Faster than `unaccented` on many long texts."""
    return text.lower() if text.isascii() else text.translate(_PLAIN_LETTERS)


def words_in(text: str) -> list[str]:
    """The text's words, in lower case and without accents or punctuation."""
    return re.findall(r"[^\W_]+", unaccented(text))


def with_words(typed: str, named: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The best matches: the whole text, else all the words in any order, else their starts."""
    wanted = words_in(typed)
    worded = [(words_in(text), (text, thing)) for text, thing in named]
    tests: tuple[Callable[[list[str], str], bool], ...] = (
        lambda _, text: comparable(text) == comparable(typed),
        lambda words, _: bool(wanted) and set(wanted) <= set(words),
        lambda words, _: bool(wanted) and all(any(w.startswith(s) for w in words) for s in wanted),
    )
    found = ([pair for words, pair in worded if test(words, pair[0])] for test in tests)
    return next(filter(None, found), [])


def is_mentioned(name: str, text: str) -> bool:
    """Whether the whole name stands in the text, in any case and with or without its accents."""
    return bool(re.search(rf"(?<!\w){re.escape(unaccented(name))}(?!\w)", unaccented(text)))


def find(typed: str, named: Iterable[tuple[str, T]], kind: str, hint: str = "") -> T:
    """The one thing that `typed` names, or a refusal that lists the candidates."""
    candidates = list(named)
    found = matches(typed, candidates)
    if len(found) == 1:
        return found[0][1]
    if found:
        raise ambiguous(typed, [name for name, _ in found])
    choices = choices_among([name for name, _ in candidates], typed)
    raise UnknownName(
        f'There is no {kind} called "{typed}".', f"{choices} {hint}".strip(), kind=kind, name=typed
    )


def ambiguous(typed: str, names: list[str]) -> Refusal:
    shown = [*names[:3], "another"] if names[_MOST_CANDIDATES:] else names
    is_one_name = len(set(map(comparable, names))) == 1
    hint = _RENAME_ONE if is_one_name else "Type more of the name."
    return Refusal(f'"{typed}" could be {series(shown, "or")}.', hint)


def choose(typed: str, options: Iterable[str], kind: str, hint: str = "") -> str:
    return find(typed, ((option, option) for option in options), kind, hint)


def choices_among(names: list[str], typed: str) -> str:
    """A sentence that offers the names, or the nearest of them when they are many."""
    names = list(dict.fromkeys(names))
    if len(names) <= _MOST_CANDIDATES:
        return f"Choose from {series(names, 'or')}." if names else ""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in names}
    if close := [spellings[near] for near in get_close_matches(typed.lower(), spellings, 3, 0.7)]:
        return f"Did you mean {series(close, 'or')}?"
    return f"Give one such as {series(names[:3], 'or')}."


def new_name(typed: str, taken: Iterable[str], kind: str) -> str:
    """The name tidied, or a refusal if it is empty or could not be told from another."""
    name = " ".join(typed.split())
    if not name:
        raise Refusal(f"A {kind} needs a name.", "Put it in quotes if it has spaces.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal("That name is too long.", f"Keep it to {limits.NAME_LENGTH} characters.")
    for other in taken:
        if comparable(other) == comparable(name):
            raise NameTaken(f'The name "{other}" is taken.', f"Give the {kind} another name.")
    return name


def listed_as(typed: str, lists: Iterable[Iterable[tuple[str, T]]]) -> T | None:
    """Find a listed item by its whole name, or by a short form that is typed in lower case.

    So "Ghost" is a new name beside "Ghost Veil", and "ghost" is short for it.
    """
    for listed in lists:
        found = matches(typed, listed)
        if found and comparable(found[0][0]) == comparable(typed):
            return found[0][1]
        if len(found) == 1 and typed.islower():
            return found[0][1]
    return None
