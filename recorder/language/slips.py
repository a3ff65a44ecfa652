"""Telling whether one word is a slip of the finger away from another."""

from collections.abc import Iterable


def is_a_slip_for(typed: str, word: str) -> bool:
    """One letter is wrong, missing or extra, or two have changed places."""
    if typed == word or abs(len(typed) - len(word)) > 1:
        return False
    pairs = enumerate(zip(typed, word, strict=False))
    at = next((at for at, (one, other) in pairs if one != other), min(len(typed), len(word)))
    typed, word = typed[at:], word[at:]
    is_swapped = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    return is_swapped or typed[1:] in (word, word[1:]) or typed == word[1:]


def nearest(typed: str, words: Iterable[str]) -> list[str]:
    """Those that it may be a slip for, the likeliest first. It is less strict, for an offer."""
    from difflib import get_close_matches

    known = list(dict.fromkeys(words))
    near = [word for word in known if len(typed) > 2 and is_a_slip_for(typed, word)]
    near.sort(key=lambda word: (sorted(word) != sorted(typed), word[0] != typed[0]))
    return near or get_close_matches(typed[:40], known, 2, 0.78)
