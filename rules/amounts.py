"""Numbers as people type them: `2`, `+2`, `-2`, `=2`, `to 2`."""

import re
from collections.abc import Sequence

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


def is_amount(word: str) -> bool:
    return is_number(word.removeprefix("="))


def read_number(word: str, what: str) -> int:
    if not is_number(word.strip()):
        raise NotUnderstood(f'{what} must be a whole number, not "{word}".', "Use digits: 2.")
    return limits.within(what, int(plain_signs(word)), -limits.NUMBER, limits.NUMBER)


def read_amount(words: Sequence[str]) -> Amount:
    match [word.lower() for word in words]:
        case ["to" | "=", number] if is_number(number):
            return Amount(read_number(number, "The amount"), sets=True)
        case ["+" | "-" as sign, number] if is_number(sign + number):
            return Amount(read_number(sign + number, "The amount"))
        case [word] if is_amount(word):
            return Amount(read_number(word.removeprefix("="), "The amount"), word.startswith("="))
    raise NotUnderstood(
        f'"{" ".join(words)}" is not an amount.' if words else "The amount is missing.",
        'Type +2 to add, -2 to take away or "to 2" to set. A story goes after a colon.',
    )
