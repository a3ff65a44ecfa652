"""The words that Scum and Villainy's commands have in common."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated

from recorder.cli.command import option
from recorder.cli.line import Line
from rules import limits, names
from rules.amounts import plain_signs
from rules.core.base import Id
from rules.errors import NotUnderstood, UnknownName
from rules.sv.crew import star_system
from rules.sv.state import SvState
from rules.sv.terms import ATTRIBUTE_OF, XP_TRACKS

SvLine = Line[SvState]

ClockOption = Annotated[str | None, option("--clock", "Tick this clock by the result.", "CLOCK")]
Assist = Annotated[str | None, option("--assist", "+1d; the helper takes 1 stress.", "WHO")]
With = Annotated[list[str] | None, option("--with", "Add an ability's dice.", "ABILITY")]
Past = Annotated[bool, option("--past", "It is part of a flashback.")]
System = Annotated[str | None, option("--system", "Not the one that the crew is in.", "NAME")]
From = Annotated[str | None, option("--from", "Who pays: crew.", "WHO")]

_BONUS = re.compile(r"([+-][0-9]{1,9})d", re.IGNORECASE)


def bonus_in(word: str) -> int | None:
    found = _BONUS.fullmatch(plain_signs(word))
    return (
        limits.within("A bonus", int(found[1]), -limits.POOL_DICE, limits.POOL_DICE)
        if found
        else None
    )


def take_bonus(words: Iterable[str]) -> tuple[int, list[str]]:
    """The sum of the words like +1d, and the other words."""
    words = list(words)
    others = [word for word in words if bonus_in(word) is None]
    for word in others:
        if re.fullmatch(r"[+-][0-9]+", plain_signs(word)):
            raise NotUnderstood(
                f'"{word}" is neither a die nor a bonus.', f"For dice, type {word}d."
            )
    return sum(bonus_in(word) or 0 for word in words), others


def sort_out(line: SvLine, words: Iterable[str], **kinds: Iterable[str]) -> Mapping[str, str]:
    """Words in any order, by their kind: sort_out(line, ["desp"], position=POSITIONS, ...)."""
    named = [(word, (kind, word)) for kind, listed in kinds.items() for word in listed]
    found: dict[str, str] = {}
    for typed in words:
        if bonus_in(f"+{typed}") is not None:
            raise NotUnderstood(f'"{typed}" has no sign.', f"For bonus dice, type +{typed}.")
        if not named:
            raise NotUnderstood(
                f'"{typed}" means nothing here.', "A story goes in quotes after -m."
            )
        try:
            kind, word = names.find(typed, named, " or ".join(kinds))
        except UnknownName as error:
            raise NotUnderstood(
                f'"{typed}" means nothing here.',
                f"{error.hint} A story goes in quotes after -m.".strip(),
            ) from None
        if found.get(kind, word) != word and not line.revising:
            raise NotUnderstood(f"The {kind} is both {found[kind]} and {word}.", "Give one.")
        found[kind] = word
    return found


def needed(found: Mapping[str, str], kind: str, example: str) -> str:
    if kind not in found:
        raise NotUnderstood(f"The {kind} is missing.", example)
    return found[kind]


def abilities_named(line: SvLine, typed: Iterable[str] | None, *owners: Id) -> tuple[str, ...]:
    sheets = [*(line.state.character(who) for who in owners), line.state.crew]
    held = [ability.name for sheet in sheets for ability in getattr(sheet, "abilities", ())]
    return tuple(
        names.choose(name, held, "ability", "`ability` gives one.") for name in typed or ()
    )


def system_named(line: SvLine, typed: str | None) -> str:
    return "" if typed is None else star_system(line.state, typed)


def track_named(typed: str) -> str:
    """An XP track, or an action for its attribute's."""
    return ATTRIBUTE_OF.get(typed.lower()) or names.choose(typed, XP_TRACKS, "XP track")


def crew_pays(typed: str | None) -> bool:
    return typed is not None and bool(names.choose(typed, ["crew"], "payer"))
