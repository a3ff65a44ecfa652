"""From a finished scan to the values of the slots: one row of them for each name in the line."""

from collections.abc import Callable, Iterator
from typing import Any

from recorder.language.command import Values
from recorder.language.directions import directed
from recorder.language.known import Fit
from recorder.language.names import Everyone
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import AMOUNT, FORCE, SECRET, STORY
from recorder.language.sticking import refuse_everyone, refuse_word
from rules.errors import Problem, Refusal

MOST_NAMES = 50

Row = list[Piece]


def rows_of(scan: AnyScan) -> list[Values]:
    """The rows of values. Names that stand together share the next words, and all share flags."""
    several, subject = scan.command.manner.several, scan.signature.subject
    pieces = [p for p in scan.pieces if p.role == "direction" or (p.slot and p.role != "denial")]
    own = [piece for piece in pieces if not (several and piece.slot and piece.slot.spellings)]
    shared = _values(
        scan, [piece for piece in pieces if several and piece.slot and piece.slot.spellings]
    )
    rows: list[Values] = []
    named: list[Any] = []
    directions: list[Piece] = []
    for row in _parted(scan, own) if several else [own]:
        values = _values(scan, row) | shared
        directions = [piece for piece in row if piece.role == "direction"] or directions
        if AMOUNT in scan.signature.slots and scan.is_play:
            _settle_amount(scan, values, row, directions)
        if rows and {piece.slot.name for piece in row if piece.slot} <= {AMOUNT, STORY}:
            refuse_word(scan, row[0].start)
        needs_its_own = scan.filled.get(AMOUNT) and scan.signature.slots[AMOUNT].is_required
        if rows and needs_its_own and all(piece.slot is subject for piece in row):
            refuse_word(scan, row[0].start)  # In "heals 2 wounds on moth", Moth has no amount.
        if _hands_over_no_amount(scan, row):
            refuse_word(scan, row[-1].end)
        named = list(_names_in(scan, row)) or named
        rows += [values | {subject.name: one} for one in named] if subject and named else [values]
        lacking = (s for s in scan.signature.arguments if s.is_required and s.name not in rows[-1])
        if (slot := next(lacking, None)) and scan.old is None and not scan.is_unfinished:
            scan.stuck_on = slot
            scan.refuse(_end_of(scan, row), f"The {slot.noun} is missing.")
    if len(rows) > MOST_NAMES:
        raise Refusal(f"One line takes {MOST_NAMES} names at most.", "Split it in two.")
    return rows


def _hands_over_no_amount(scan: AnyScan, row: Row) -> bool:
    """Whether a giver's amount landed in a later row, as in "vex pays each of the crew 5"."""
    amounts = scan.filled.get(AMOUNT)
    is_a_later_rows = row and amounts and amounts[0].start >= row[-1].end
    return bool(is_a_later_rows and scan.words.end_of(row[-1].start, "hands"))


def _parted(scan: AnyScan, pieces: list[Piece]) -> Iterator[Row]:
    """Split the pieces into rows. A row ends where one of its slots is given again."""
    subject, row = scan.signature.subject, Row()
    for piece in pieces:
        slot, before = piece.slot, row[-1] if row else None
        is_led_by_names = slot is subject and pieces[0].slot is subject  # `kira 2 insight 1 dex 1`
        if slot and before and (is_led_by_names or any(other.slot is slot for other in row)):
            are_together = (
                slot is subject and before.slot is subject and _are_listed(scan, before, piece)
            )
            is_repeated = (
                slot is subject and before.slot is not subject and row[-1].value == piece.value
            )
            if not (are_together or is_repeated or (slot.takes_many and slot is not subject)):
                carried = _start_of_the_next(scan, row, piece)
                yield row[: len(row) - len(carried)]
                row = carried
        row.append(piece)
    yield row


def _are_listed(scan: AnyScan, first: Piece, second: Piece) -> bool:
    between = range(first.end, second.start)
    return all(scan.words.key(at) in ("and", "the", "+") for at in between)


def _start_of_the_next(scan: AnyScan, row: Row, following: Piece) -> Row:
    """The pieces at a row's end that belong to the next row.

    Examples are `insight` in `xp kira 2 insight 1`, and `take` in `kira +1, take 2 from dex`.
    """
    last, words = row[-1], scan.words
    if last.role == "direction":
        return [] if words.goes_on(last.start) else [last]
    is_for_it = following.slot and following.slot.name == AMOUNT and words.goes_on(following.start)
    is_a_term = last.slot and last.slot.kind and last.slot.kind.shape == "term"
    return [last] if is_for_it and is_a_term else []


def _names_in(scan: AnyScan, row: Row) -> Iterator[Any]:
    subject = scan.signature.subject
    values = (piece for piece in row if piece.slot is subject and subject)
    every = (
        one for p in values for one in (p.value if isinstance(p.value, Everyone) else [p.value])
    )
    yield from dict.fromkeys(every)


def _values(scan: AnyScan, pieces: list[Piece]) -> Values:
    taken_out = ((SECRET, scan.words.is_secret), (FORCE, scan.words.is_forced))
    values: Values = {name: True for name, is_given in taken_out if is_given}
    for piece in pieces:
        if (slot := piece.slot) is None:
            continue
        value: Any = _story_of(scan, piece) if piece.role == "story" else piece.value
        is_one_of_many = slot.repeats and isinstance(value, tuple) and value
        if isinstance(value[0] if is_one_of_many else value, Everyone) and not (
            value and scan.command.manner.several and slot is scan.signature.subject
        ):
            refuse_everyone(scan, piece.start)
        if slot.kind and slot.kind.read:
            value = _read(scan, slot.kind.read, piece)
        if slot.name == STORY and slot.name in values:
            value = told_on(values[STORY], str(value), ", " if piece.role == "story" else ": ")
        elif slot.takes_many and slot.name in values:
            value = slot.joined(values[slot.name], value)
        values[slot.name] = value
        rivals = [
            s.flag
            for s in scan.signature.options
            if slot.rivals == s.rivals != "" and s.name in values
        ]
        if rivals[1:]:
            scan.refuse(
                piece.start, f"{rivals[0]} and {rivals[1]} do not go together.", "Give one."
            )
    return values


def _story_of(scan: AnyScan, run: Piece) -> str:
    """A story's text. In "juno sways the guard" it keeps the verb, or it would tell nothing."""
    rolled = (p for name in scan.command.manner.implied_by for p in scan.filled.get(name, ()))
    verb = next((piece for piece in rolled if piece.end == run.start), None)
    is_its_object = verb and scan.signature.takes_dice and scan.words.goes_on(run.start)
    is_quoted = scan.tokens[run.start].kind == "quoted"
    is_a_sentence = verb and is_its_object and verb.fit == Fit.FIRST_WORD and not is_quoted
    return scan.line.cut(verb.start if verb and is_a_sentence else run.start, run.end)


def _read(scan: AnyScan, read: Callable[[Any, Any], Any], piece: Piece) -> Any:
    assert piece.slot
    try:
        if piece.slot.repeats:
            return tuple(read(scan, one) for one in piece.value)
        return read(scan, piece.value)
    except Problem as problem:
        scan.raise_at(piece.end - 1, problem)


def told_on(story: str, more: str, between: str = "; ") -> str:
    return f"{story}{' ' if story[-1] in '.!?' else between}{more}" if story else more


def _settle_amount(scan: AnyScan, values: Values, row: Row, directions: list[Piece]) -> None:
    slot = scan.signature.slots[AMOUNT]
    typed = next((piece for piece in row if piece.slot is slot), None)
    if (amount := directed(scan, typed, directions)) is not None:
        values[AMOUNT] = amount
    elif scan.old is None and not scan.is_unfinished:
        scan.stuck_on = slot
        scan.refuse(_end_of(scan, row), "The amount is missing.")


def _end_of(scan: AnyScan, row: Row) -> int:
    """Where a refusal points for what a row lacks: at its last word, if the line has others."""
    subject = scan.signature.subject
    has_others = subject and len(scan.filled.get(subject.name, ())) > 1
    return row[-1].start if row and has_others else len(scan.tokens)
