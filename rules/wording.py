"""Small helpers for sentences."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


def only_if(condition: object, item: T) -> list[T]:
    """For an optional item of a list: `[first, *only_if(hurt, "hurt")]`."""
    return [item] if condition else []


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def series(items: Iterable[object], joiner: str = "and") -> str:
    """Join the items as "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def some_of(items: Sequence[str], most: int) -> str:
    """Join the first `most` items and count the rest, as in "a, b and 3 more"."""
    return series([*items[:most], f"{len(items) - most} more"] if items[most:] else items)


def stored_term(text: str) -> str:
    """A term such as a trauma is kept in lower case, unless it has inner capitals, as in PTSD."""
    return text if any(word[1:] != word[1:].lower() for word in text.split()) else text.lower()


def titled(term: str) -> str:
    """A term that is kept in lower case gets its capitals back. Any other stays as it was typed."""
    if term != term.lower():
        return term
    return " ".join(word[:1].upper() + word[1:] for word in term.split(" "))


def quoted(text: str) -> str:
    """The text as one word of a line that can be typed back in."""
    if text and not any(char.isspace() or char in "\"'<>|&;()$`#*?!\\" for char in text):
        return text
    return f"'{text}'" if '"' in text else f'"{text}"'


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def ended(text: str) -> str:
    """Add a full stop, unless the text already ends a sentence."""
    return text if not text or text.rstrip("\"'”’)")[-1:] in ".!?…。！？" else f"{text}."


def shortened(text: str, most: int) -> str:
    """Fit the text on one line of `most` characters.

    Cut it after a sentence if possible, or else after a word, with "…".
    """
    text = " ".join(text.split())
    if len(text) <= most:
        return text
    start = text[: most - 1]
    sentence_end, word_end = start.rfind(". ") + 1, start.rfind(" ")
    if sentence_end > most // 2:
        return start[:sentence_end]
    return f"{start[:word_end] if word_end > most // 2 else start}…"


def plural(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"


def with_article(word: str) -> str:
    return f"{'an' if word[:1].lower() in 'aeiou' else 'a'} {word}"


def filled(text: str, terms: Mapping[str, str]) -> str:
    """Fill in each {blank} that is in `terms`, and leave any other as it is."""
    if "{" not in text:
        return text
    return re.sub(r"\{(\w+)\}", lambda blank: terms.get(blank[1], blank[0]), text)
