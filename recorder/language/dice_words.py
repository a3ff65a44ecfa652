"""Dice as they are typed."""

import re
from collections.abc import Iterable, Sequence

from recorder.language.words import Word
from rules.amounts import is_amount
from rules.dice import Throw
from rules.errors import NotUnderstood

_DICE = re.compile(r",?[0-9]{1,9}(,[0-9]{1,9})*,?")
_CRITICAL = ("crit", "critical")


def is_dice(word: str) -> bool:
    return bool(_DICE.fullmatch(word)) or word.lower() in _CRITICAL


def read_dice(words: Sequence[str]) -> Throw | None:
    """Several numbers are faces. A lone number, or `crit`, is a result called out."""
    if any(word.lower() in _CRITICAL for word in words):
        if len(words) > 1:
            raise NotUnderstood("`crit` stands for the whole roll.", "Give it, or the dice.")
        return Throw((6, 6), "called")
    faces = tuple(int(face) for word in words for face in word.split(",") if face)
    return Throw(faces, "called" if len(faces) == 1 else "typed") if faces else None


def faces_in(word: str, *, splits_digits: bool) -> list[str]:
    """`4+4`, `4/4` and, if asked, `44` as two words. Any other word stays whole."""
    if re.fullmatch(r"[1-6](?:[+/&][1-6])+", word):
        return list(word[::2])
    return list(word) if splits_digits and are_digit_faces(word) else [word]


def are_digit_faces(word: str) -> bool:
    return len(word) > 1 and not word.strip("123456")


def looks_like_dice(word: str) -> bool:
    return all(map(is_dice, faces_in(word, splits_digits=False)))


def is_count(word: Word) -> bool:
    """Whether it is dice or an amount."""
    return not word.quoted and (looks_like_dice(word.text) or is_amount(word.text))


def dice_words(throws: Iterable[Throw]) -> list[str]:
    """Dice that crewlog rolled were never part of the line."""
    typed = [throw for throw in throws if throw.source != "rolled"]
    if [(throw.source, len(throw.faces)) for throw in typed] == [("called", 2)]:
        return ["crit"]
    return [str(face) for throw in typed for face in throw.faces]
