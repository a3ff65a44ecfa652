"""Picks that are given by their words, as in "the weapon jams"."""

from collections.abc import Iterable, Sequence

from recorder.games.pbta.kinds import (
    CONTACT,
    WEAPON,
    PbtaScan,
    owned,
)
from recorder.language import names, numbers
from recorder.language.known import Fit, Match
from recorder.language.scan import Piece
from recorder.language.tokens import keys_of, stem
from recorder.language.vocabulary import vocabulary
from rules.core.base import Id
from rules.pbta.choosing import Pick
from rules.pbta.moves import Choice
from rules.pbta.state import PbtaState

_LONGEST_CHOICE = 14
GEAR = owned("NAME", "item", lambda c: names.listed([*c.gear, *(w.name for w in c.weapons)]))


def open_choices(state: PbtaState, who: Id | None) -> tuple[Choice, ...]:
    """The choices in `who`'s open list, or in the latest open list if `who` is None."""
    chooser = who or (state.choosing[-1] if state.choosing else None)
    latest = state.characters[chooser].latest if chooser in state.choosing else None
    return state.move(latest.move).choices_on(latest.outcome) if latest and latest.move else ()


def _root(key: str) -> str:
    return vocabulary().forms.get(key) or stem(key)


def _telling(keys: Sequence[str]) -> set[str]:
    """The words that tell one choice from another."""
    small = vocabulary().classes["small"]
    return {_root(key) for key in keys if key not in small and key not in ("1", "one")}


def _contact_or_sessions_at(scan: PbtaScan, at: int) -> Match | None:
    """Match the contact or the count in "Marl is away for 2 sessions".

    The value lists the words that a choice's text would have for them.
    """
    assert CONTACT.match
    if "sessions" not in scan.signature.slots:
        return None
    count = numbers.count_at(scan, at)
    if count and (end := scan.words.end_of(count.end, "after", "sessions")):
        return Match(end, ["sessions"], also=(("sessions", count.value),))
    found = CONTACT.match(scan, at)
    choices = open_choices(scan.state, scan.who)
    is_called = any(e.do.startswith("contact-") for choice in choices for e in choice.effects)
    return Match(found.end, []) if found and is_called and not found.fit.is_weak else None


def pick_by_its_words(scan: PbtaScan, at: int) -> Match | None:
    """Match a clause as a pick. Each word must be in that choice's text, or name its target."""
    words, tokens, choices = scan.words, scan.tokens, open_choices(scan.state, scan.who)
    if not choices:
        return None
    known = [_telling(keys_of(choice.text)) for choice in choices]
    every = set[str]().union(*known)
    said, aim, also, end = set[str](), None, list[tuple[str, object]](), at
    item = ""
    if tokens[at].kind == "quoted":
        said, end = _telling(keys_of(tokens[at].text)), at + 1
    while (
        tokens[at].kind == "word" and (end == at or words.goes_on(end)) and words.key(end) != "and"
    ):
        if end > at + _LONGEST_CHOICE:
            return None
        if _telling([words.key(end)]) <= every or tokens[end].kind == "sign":
            said, end = said | _telling([words.key(end)] if words.key(end) else []), end + 1
        elif words.is_one_of(end, "befalls"):
            end += 1
        elif (found := _contact_or_sessions_at(scan, end)) is not None:
            said, end, also = said | _telling(found.value), found.end, [*also, *found.also]
        elif (found := names.find_at(words, names.characters, end)) and not found.fit.is_weak:
            aim, end = found.value, found.end
        elif GEAR.match and (found := GEAR.match(scan, end)) and not found.fit.is_weak:
            item, end = found.value, found.end
        else:
            return None
    fitting = [n for n, its_own in enumerate(known) if said and said <= its_own]
    is_anothers = aim is not None and aim != (scan.who or scan.state.choosing[-1])
    for narrower in (
        [n for n in fitting if any(e.who != "roller" for e in choices[n].effects) == is_anothers],
        [n for n in fitting if said == known[n]],
    ):
        fitting = [n for n in narrower if n in fitting] or fitting
    if len(fitting) != 1:
        return None
    deeds = {effect.do for effect in choices[fitting[0]].effects}
    if item and "lose-gear" not in deeds:
        is_a_weapon = "weapon" in scan.signature.slots and deeds & {"jam", "empty", "must-reload"}
        if not (is_a_weapon and WEAPON.known and WEAPON.known(scan).value_of(item)):
            return None
        also.append(("weapon", item))
    elif item:
        also.append(("item", item))
    pick = Pick(fitting[0] + 1, aim if is_anothers else None)
    is_said_again = any(pick in piece.value for piece in scan.filled.get("picks", ()))
    return Match(end, () if is_said_again else (pick,), Fit.FIRST_WORD, also=tuple(also))


def pick_told_in(scan: PbtaScan, choices: Iterable[Choice], run: Piece) -> Choice | None:
    """A choice with effects whose text has every main word of a roll's story, if there is one."""
    said = _telling([scan.words.key(at) for at in range(run.start, run.end)])
    fitting = (c for c in choices if c.effects and said and said <= _telling(keys_of(c.text)))
    return next(fitting, None)
