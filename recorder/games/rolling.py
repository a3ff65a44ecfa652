"""Telling a roll from a sentence that only looks like one. Both engines leave out the verb."""

from collections.abc import Sequence

from recorder.language.known import Fit
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import DICE
from recorder.language.sticking import refuse_word
from rules.dice import Throw


def check_is_a_roll(scan: AnyScan, *, is_aimed: bool) -> None:
    """Refuse a line that only looks like a roll.

    `is_aimed` means that the move has a target, so a name after the move may be the target.
    """
    assert scan.reading
    rolled = [
        piece for name in scan.command.manner.implied_by for piece in scan.filled.get(name, ())
    ]
    if scan.old is not None or (scan.is_long_form and not scan.told()):
        return
    if not rolled:
        _check_bare(scan)
        return
    is_linked = scan.words.is_one_of(rolled[0].start - 1, "links")
    if is_linked and rolled[0].fit < Fit.FIRST_WORD and not (scan.verb or scan.value(DICE)):
        refuse_word(scan, rolled[0].start)  # "Hob is at Lock" is not the move Load & Lock.
    roller = scan.filled["who"][0]
    is_late = roller.start > rolled[0].start and not scan.words.is_one_of(roller.start - 1, "links")
    if is_late and (is_aimed or scan.state.character(roller.value).npc):
        message = f'"{scan.typed(roller.start)}" could be who rolls, or whom it is aimed at.'
        scan.either(roller.start, f"{message} Name the roller first.", scan.reading)


def check_is_dice_or_a_total(scan: AnyScan, sides: Sequence[int]) -> None:
    """Refuse a bare `12`, which may be a 1 and a 2.

    In a long form or after a pause it is a total.
    """
    for piece in scan.filled.get(DICE, ())[:1] if scan.reading and not scan.is_long_form else ():
        digits = scan.words.key(piece.start)
        is_bare = digits.isdigit() and piece.end == piece.start + 1 and len(piece.value.faces) == 1
        is_terse = scan.words.goes_on(piece.start) and not scan.filled.get("notation")
        if is_bare and len(digits) == len(sides) > 1 and is_terse:
            faces = tuple(map(int, digits))
            if scan.reading and all(
                1 <= face <= most for face, most in zip(faces, sides, strict=True)
            ):
                as_dice = scan.reading.with_values(dice=Throw(faces, "typed"))
                message = f'"{digits}" could be the dice, or their total.'
                scan.either(piece.start, message, as_dice, scan.reading)


def _is_a_purpose(scan: AnyScan, run: Piece) -> bool:
    """Whether the words give a purpose, as in "rolls 4 to hold the bridge".

    A single word after `to` may be an unknown action instead.
    """
    return run.yields and scan.words.key(run.start) == "to" and run.end - run.start > 2


def _check_bare(scan: AnyScan) -> None:
    """Check a roll that names no action. It needs a verb, several dice or a position."""
    assert scan.reading
    is_thrown = bool(scan.verb and scan.filled.get(DICE))
    if told := [run for run in scan.told() if not (is_thrown and _is_a_purpose(scan, run))]:
        message = f'"{scan.typed(told[0].start)}" is nothing that can be rolled.'
        scan.refuse(told[0].start, message, "`help roll` has examples, and `note` records story.")
    dice = scan.value(DICE)
    is_a_throw = dice is not None and len(dice.faces) > 1
    if not (scan.verb or is_a_throw or scan.value("position")):
        scan.refuse(min(1, len(scan.tokens)), "Nothing says what is rolled, or what changes.")
