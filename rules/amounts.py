"""Numbers as people type them: `2`, `+2`, `-2`, `=2`, `to 2`."""

import re

from msgspec import Struct

from rules import limits
from rules.errors import NotUnderstood

_SIGNS = str.maketrans("−–—‐‑＋", "-----+")
_NUMBER = re.compile(r"[+-]?[0-9]{1,30}")


class Amount(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the table declared: a number to add, or one to set."""

    value: int
    sets: bool = False

    def onto(self, current: int) -> int:
        return self.value if self.sets else current + self.value

    def __str__(self) -> str:
        return f"to {self.value}" if self.sets else f"{self.value:+}"


def clamp(value: int, low: int, high: int | None) -> int:
    if high is not None and value > high:
        value = high
    return low if value < low else value


def plain_signs(word: str) -> str:
    """Replace a word processor's dashes and signs with the keyboard's - and +."""
    return word.translate(_SIGNS)


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(plain_signs(word)))


def read_number(word: str, what: str) -> int:
    if not is_number(word.strip()):
        raise NotUnderstood(f'{what} must be a whole number, not "{word}".', "Use digits: 2.")
    return limits.within(what, int(plain_signs(word)), -limits.NUMBER, limits.NUMBER)
