"""Saying why a reading has stopped, at the one word where it did."""

from collections.abc import Iterator
from typing import NoReturn

from recorder.language.known import is_a_slip_for
from recorder.language.parameters import Kind, Slot
from recorder.language.scan import AnyScan
from recorder.language.signature import AMOUNT, DICE
from rules import names
from rules.errors import Refusal, UnknownName
from rules.wording import quoted

_STORY_HINT = "A story goes after a colon."
_SHORTEST_SLIP = 3


def words_expected(scan: AnyScan) -> Iterator[tuple[str, bool]]:
    """The words that the empty slots would accept, each with whether it is a flag."""
    for slot in scan.signature.slots.values():
        if slot.is_hidden or (scan.filled.get(slot.name) and not slot.takes_many):
            continue
        yield from ((name.lstrip("-"), True) for name in slot.spellings if len(name) > 2)
        if slot.needs_no_cue and slot.kind and slot.kind.known:
            yield from ((word, False) for word in slot.kind.known(scan).words)


def is_mistyped(scan: AnyScan, at: int) -> bool:
    key, everyday = scan.words.key(at), scan.words.classes["everyday"]
    return len(key) >= _SHORTEST_SLIP and any(
        len(word) > _SHORTEST_SLIP
        and is_a_slip_for(key, word)
        and key not in (f"{word}s", word[:-1])
        and word not in everyday
        and (key[0] == word[0] or len(word) > 5 or sorted(key) == sorted(word))
        for word, _ in words_expected(scan)
    )


def refuse_word(scan: AnyScan, at: int) -> NoReturn:
    while at and scan.tokens[at - 1].joined:
        at -= 1
    token, typed = scan.tokens[at], scan.typed(at)
    if token.kind == "flag":
        refuse_flag(scan, at)
    _refuse_a_second_value(scan, at)
    if token.key[:1] in "+-" and token.key[1:].isdigit() and "bonus" in scan.signature.slots:
        scan.refuse(at, f'"{typed}" is neither a die nor a bonus.', f"For dice, type {typed}d.")
    lacking = (slot for slot in scan.missing() if slot.kind and slot.kind.known)
    slot = next(lacking, None) if scan.has_its_verb and not token.is_number else None
    if slot and slot.kind and not _is_no_new_name(scan, slot.kind, at):
        _refuse_as_unknown(scan, slot, at)
    has_a_story = scan.is_play and scan.has_its_verb and not scan.missing()
    scan.refuse(at, f'"{typed}" means nothing here.', _STORY_HINT if has_a_story else None)


def _is_no_new_name(scan: AnyScan, kind: Kind, at: int) -> bool:
    """Whether the word is a misplaced name or a word like "out", which nobody would want to add."""
    is_plain = scan.words.is_one_of(at, "small") or scan.words.end_of(at, "play")
    is_a_word = kind.shape == "thing" and is_plain and not scan.tokens[at].has_a_capital
    return bool(is_a_word or (kind.match and kind.match(scan, at)))


def _refuse_a_second_value(scan: AnyScan, at: int) -> None:
    for slot in scan.signature.uncued:
        pieces, kind = scan.filled.get(slot.name), slot.kind
        match = pieces and kind and kind.match and kind.match(scan, at)
        if pieces and match and not match.fit.is_weak and pieces[0].end <= at:
            first = scan.line.typed(pieces[0].start, pieces[0].end)
            second = scan.line.typed(at, match.end)
            verb = "are" if slot.name == DICE else "is"
            scan.refuse(at, f"The {slot.noun} {verb} both {first} and {second}.", "Give one.")
    slot_or_none = scan.signature.flags.get(scan.words.key(at))
    if slot_or_none and scan.filled.get(slot_or_none.name):
        scan.refuse(at, f"{slot_or_none.flag} is given twice, and counts once.", "Drop one.")


def _refuse_as_unknown(scan: AnyScan, slot: Slot, at: int) -> NoReturn:
    assert slot.kind
    scan.stuck_on = slot
    refuse_name(scan, slot.kind, slot.noun, at)


def refuse_name(scan: AnyScan, kind: Kind, noun: str, at: int) -> NoReturn:
    assert kind.known
    typed = scan.typed(at)
    choices = names.choices_among(kind.known(scan).names(), typed)
    hint = f"{choices} {kind.adding.format(quoted(typed))}".strip()
    message = f'There is no {noun} called "{typed}".'
    scan.raise_at(at, UnknownName(message, hint, kind=noun, name=typed))


def refuse_flag(scan: AnyScan, at: int) -> NoReturn:
    scan.refuse(
        at, f"There is no flag {scan.tokens[at].text} here.", "If it is text, put it in quotes."
    )


def refuse_value(scan: AnyScan, slot: Slot, at: int) -> NoReturn:
    """Refuse a flag that has no value of its kind after it."""
    scan.stuck_on = slot
    if at >= len(scan.tokens) or scan.tokens[at].kind in ("flag", "colon"):
        scan.refuse(at - 1, f"{slot.flag} needs a value after it.")
    if slot.kind and slot.kind.known:
        _refuse_as_unknown(scan, slot, at)
    label = slot.kind.label if slot.kind else ""
    scan.refuse(at, f'{slot.flag} takes {label}, and not "{scan.typed(at)}".')


def refuse_missing(scan: AnyScan) -> None:
    """Refuse a missing slot, except the amount, which the rows may work out: "a wound" is 1."""
    for slot in scan.missing():
        if slot.name == AMOUNT:
            continue
        scan.stuck_on, scan.at = slot, len(scan.tokens)
        kind, hint = slot.kind, None
        if kind and kind.known and kind.shape == "term":
            hint = names.choices_among(kind.known(scan).names(), "")
        verb = "are" if slot.noun.endswith("s") and not slot.noun.endswith(("ss", "us")) else "is"
        scan.refuse(scan.at, f"The {slot.noun} {verb} missing.", hint)


def refuse_everyone(scan: AnyScan, at: int) -> NoReturn:
    if scan.command.manner.several and not scan.state.cast():
        scan.raise_at(at, Refusal("No player character is present.", "Name someone."))
    scan.refuse(at, f"`{scan.name}` takes one name at a time.", "Type a line for each.")
