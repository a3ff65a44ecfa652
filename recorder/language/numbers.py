"""Numbers, amounts and dice as they are typed."""

import re
from collections.abc import Callable

from recorder.language.known import Match
from recorder.language.scan import AnyScan
from recorder.language.vocabulary import vocabulary
from rules import limits
from rules.amounts import Amount
from rules.dice import Throw

CRITICAL = Throw((6, 6), "called")

_THOUSANDS = re.compile(r"[+-]?[0-9]{1,3}(?:,[0-9]{3})+")
_SIGNS = {"+": 1, "plus": 1, "-": -1, "minus": -1}
_TENS = range(20, 100, 10)
_LONGEST_NUMBER = 30

SplitsDigits = Callable[[AnyScan, str], bool]
"""Whether a number such as 642 stands for one die for each digit."""


def count_at(scan: AnyScan, at: int) -> Match | None:
    """A number without a sign, in digits or in words."""
    words, numbers = scan.words, vocabulary().numbers
    key = words.key(at)
    if key.isascii() and key.isdigit():
        return Match(at + 1, int(key[:_LONGEST_NUMBER]))
    if key[:1].isdigit() and _THOUSANDS.fullmatch(key):
        return Match(at + 1, int(key.replace(",", "")[:_LONGEST_NUMBER]))
    if key not in numbers:
        return None
    unit = (
        numbers.get(words.key(at + 1), 0) if numbers[key] in _TENS and words.goes_on(at + 1) else 0
    )
    return Match(at + 2, numbers[key] + unit) if 0 < unit < 10 else Match(at + 1, numbers[key])


def signed_at(scan: AnyScan, at: int) -> Match | None:
    """A number that has a sign."""
    key = scan.words.key(at)
    digits = key[1:].replace(",", "") if _THOUSANDS.fullmatch(key) else key[1:]
    if key[:1] in ("+", "-") and digits.isascii() and digits.isdigit():
        return Match(at + 1, _SIGNS[key[0]] * int(digits[:_LONGEST_NUMBER]))
    if key in _SIGNS and scan.tokens[at].text not in "–—" and (count := count_at(scan, at + 1)):
        return Match(count.end, _SIGNS[key] * count.value)
    return None


def number_at(scan: AnyScan, at: int) -> Match | None:
    return count_at(scan, at) or signed_at(scan, at)


def amount_at(scan: AnyScan, at: int) -> Match | None:
    """Match an amount. A word such as `loses` may still change its sign later."""
    words = scan.words
    if words.key(at) == "from" and (old := count_at(scan, at + 1)):
        at = old.end
        if words.key(at) not in ("to", "->"):
            return None
    is_a_sign = scan.tokens[at].kind == "sign" and scan.tokens[at].key == "="
    after = at + 1 if is_a_sign else words.end_of(at, "to")
    if after and (found := number_at(scan, after)):
        is_a_bonus = words.key(after - 1) in ("has", "have") and words.key(after)[:1] == "+"
        return Match(found.end, Amount(found.value, sets=not is_a_bonus))
    if found := number_at(scan, at + (words.key(at) == "x")):
        return Match(found.end, Amount(found.value))
    is_emptied = any(piece.value in ("empties", "lowers") for piece in scan.pieces[-4:])
    if is_emptied and words.key(at) == "all" and not scan.lacks(scan.signature.subject):
        return Match(at + 1, Amount(0, sets=True))
    is_named = not scan.lacks(scan.signature.subject)
    if end := words.end_of(at, "zero") or (is_named and words.end_of(at, "wholly", *scan.keys)):
        return Match(end, Amount(0, sets=True))
    return None


def checked_amount(scan: AnyScan, amount: Amount) -> Amount:
    limits.within("The amount", amount.value, -limits.NUMBER, limits.NUMBER)
    return amount


def dice_at(scan: AnyScan, at: int, splits_digits: SplitsDigits) -> Match | None:
    """Match dice. Several numbers are faces, and a lone number or `crit` is a result called out."""
    words = scan.words
    if end := words.end_of(at, "critical"):
        return Match(end, CRITICAL)
    if (start := words.end_of(at, "total")) and (total := count_at(scan, start)):
        return Match(total.end, Throw((total.value,), "called"))
    if (
        (total := count_at(scan, at))
        and words.key(total.end) == "total"
        and not words.goes_on(total.end + 1)
    ):
        return Match(total.end + 1, Throw((total.value,), "called"))
    faces: list[int] = []
    end, commas = at, set[bool]()
    while len(faces) <= limits.POOL_DICE and (found := _faces_at(scan, at, splits_digits)):
        faces += found.value
        at = end = found.end
        is_parted = bool(scan.tokens[end - 1].pause)
        if words.key(at) in ("and", "+"):
            at += 1
        else:
            commas.add(is_parted)
        at += words.key(at) in ("a", "an")
        if len(commas) > 1 or scan.tokens[end - 1].pause == "." or _counts_something(scan, at):
            break  # In "door 3, 5 4", the first number is not one of the dice.
    if not faces:
        return None
    return Match(end, Throw(tuple(faces), "called" if len(faces) == 1 else "typed"))


def _counts_something(scan: AnyScan, at: int) -> bool:
    """Whether a number is a count and not a die, as in "5 4, 2 ticks" or "5 4, one guard left"."""
    words = scan.words
    if not words.goes_on(at + 1):
        return False
    is_a_word = words.key(at).isalpha() and words.key(at + 1) not in ("and", *vocabulary().numbers)
    is_apart = not words.goes_on(at)
    return is_apart and (
        is_a_word or bool(words.end_of(at + 1, "play") or words.end_of(at + 1, "after"))
    )


def _faces_at(scan: AnyScan, at: int, splits_digits: SplitsDigits) -> Match | None:
    words = scan.words
    key = words.key(at)
    for tag in words.tags(at):
        if tag.role == "faces":
            return Match(tag.end, [int(face) for face in tag.of.split()])
    if not key[:1].isdigit():
        count = count_at(scan, at)
        return Match(count.end, [count.value]) if count and count.value else None
    if not re.fullmatch(r"[0-9]{1,9}(?:[,+/&-][0-9]{1,9})*", key):
        return None
    if key.isdigit() and len(key) > 1 and not key.strip("123456") and splits_digits(scan, key):
        return Match(at + 1, list(map(int, key)))
    return Match(at + 1, list(map(int, re.findall("[0-9]+", key))))


def written_dice(state: object, throw: Throw) -> str:
    if throw == CRITICAL:
        return "crit"
    faces = " ".join(map(str, throw.faces))
    may_be_dice = len(throw.faces) == 1 and throw.faces[0] > 10
    return f"total {faces}" if may_be_dice else faces
