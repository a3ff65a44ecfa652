"""Laying the values that a correction names over those of the line that it corrects."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, structs

from recorder.language.attempts import Attempt
from recorder.language.command import Values
from recorder.language.parameters import Slot
from recorder.language.reading import Reading
from recorder.language.rows import told_on
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import AMOUNT, STORY
from rules.amounts import Amount


def overlaid(old: Reading, patch: Attempt) -> Reading:
    """The old reading with the patch's values laid over it.

    Raises if the patch removes a value that the line lacks, or one that the line requires.
    """
    assert patch.reading
    scan, rows = patch.scan, [dict(row) for row in old.rows]
    for piece in (piece for piece in scan.pieces if piece.role == "denial"):
        _take_off(scan, piece, rows)
    subject = scan.signature.subject
    if subject and old.command.manner.several:
        rows = list(_by_name(scan, subject, rows, patch.reading.rows))
    else:
        rows = [_row(scan, row, patch.reading.values) for row in rows]
    for slot in scan.signature.slots.values():
        if slot.is_required and not (rows and all(slot.name in row for row in rows)):
            at = next((piece.start for piece in scan.pieces if piece.role == "denial"), 0)
            scan.refuse(at, f"That leaves the line without its {slot.noun}.", "Give another.")
    return Reading(old.name, old.command, rows)


def _by_name(
    scan: AnyScan, subject: Slot, rows: list[Values], patches: Sequence[Values]
) -> Iterator[Values]:
    """Patch a line about several names, row by row. Flags and the story apply to every row."""
    name, slots = subject.name, scan.signature.slots
    given = {patch[name]: patch for patch in patches if name in patch}
    if not given:
        named = [row for row in rows if name in row]  # A line about the crew may name nobody.
        yield from (_row(scan, row, patches[0]) for row in named or rows)
        return
    shared = {key: value for key, value in patches[0].items() if slots[key].spellings}
    strangers = [who for who in given if all(row.get(name) != who for row in rows)]
    # A new name replaces the one that was denied, as in `dex not kira`, or the only one.
    vacant = next((row for row in rows if name not in row), None if rows[1:] else rows[0])
    if strangers and vacant is None:
        hint = "Say whose place it takes, as in `dex not kira`."
        scan.refuse(scan.filled[name][0].start, "That line has several names.", hint)
    for row in rows:
        if name in row and (row[name] in given or not (strangers and row is vacant)):
            yield _row(scan, row, given.get(row[name], shared))
        if row is vacant:
            yield from (_row(scan, row, given[who]) for who in strangers)


def _row(scan: AnyScan, old: Values, new: Values) -> Values:
    slots = scan.signature.slots
    beaten = {slots[name].rivals for name in new} - {""}
    row = {name: value for name, value in old.items() if slots[name].rivals not in beaten}
    for name, value in new.items():
        row[name] = _value(scan, slots[name], row[name], value) if name in row else value
    return row


def _value(scan: AnyScan, slot: Slot, old: Any, new: Any) -> Any:
    if slot.name == STORY:
        return told_on(old, new) if scan.is_adding and not _has_the_story_flag(scan) else new
    # Only a direction was given, such as `loses`.
    if slot.name == AMOUNT and not scan.filled.get(AMOUNT):
        return Amount(abs(old.value) * new.value)
    if slot.kind and slot.kind.identity:
        identity = slot.kind.identity
        kept = {identity(one): one for one in old}
        changed = {identity(one): _filled_in(one, kept.get(identity(one))) for one in new}
        every = [changed.get(identity(one), one) for one in old]
        return (*every, *(one for key, one in changed.items() if key not in kept))
    if not (scan.is_adding and slot.takes_many):
        return new
    joined = slot.joined(old, new)
    return tuple(dict.fromkeys(joined)) if slot.repeats and slot.kind else joined


def _has_the_story_flag(scan: AnyScan) -> bool:
    """Whether -m was used. It replaces the whole story instead of adding to it."""
    flags = (token.key for token in scan.tokens if token.kind == "flag")
    return any(scan.signature.flags.get(key) is scan.signature.slots[STORY] for key in flags)


def _filled_in(new: Any, old: Any) -> Any:
    """Fill a new value's unset fields from the old one.

    For example, a member of a group who is given new dice keeps their bonus.
    """
    if not (isinstance(new, Struct) and old):
        return new
    unsaid = (one.name for one in structs.fields(new) if getattr(new, one.name) == one.default)
    return structs.replace(new, **{name: getattr(old, name) for name in unsaid})


def _take_off(scan: AnyScan, denial: Piece, rows: list[Values]) -> None:
    slot = denial.slot
    assert slot
    named, before = _denied(scan, slot, denial), [dict(row) for row in rows]
    for row in (row for row in rows if slot.name in row):
        if named is None or row[slot.name] == named:
            del row[slot.name]
        elif slot.repeats:
            row[slot.name] = tuple(one for one in row[slot.name] if one != named)
    if rows == before:
        words = scan.line.typed(denial.start + 1, denial.end)
        scan.refuse(denial.end - 1, f'That line has no "{words}" to take off.', "`log` shows it.")


def _denied(scan: AnyScan, slot: Slot, denial: Piece) -> Any:
    """The value that a denial names, as in `no assist dex`. None if it names only the slot."""
    for at in range(denial.start + 1, denial.end) if slot.kind and slot.kind.match else ():
        assert slot.kind and slot.kind.match
        if (match := slot.kind.match(scan, at)) and not match.fit.is_weak:
            return match.value
    return None
