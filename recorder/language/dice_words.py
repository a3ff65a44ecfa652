"""Dice as they are typed."""

import re
from collections.abc import Iterable, Sequence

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


def dice_words(throws: Iterable[Throw]) -> list[str]:
    """Dice that crewlog rolled were never part of the line."""
    typed = [throw for throw in throws if throw.source != "rolled"]
    if [(throw.source, len(throw.faces)) for throw in typed] == [("called", 2)]:
        return ["crit"]
    return [str(face) for throw in typed for face in throw.faces]
