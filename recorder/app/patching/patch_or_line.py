"""Whether the words of a correction change a part of an entry, or are a whole line."""

from contextlib import suppress

from recorder.app.commands_table import PARSER
from recorder.app.patching.patch import Patch
from recorder.language.attempts import Attempt
from recorder.language.signature import AMOUNT, DICE
from recorder.language.words import as_line
from rules.errors import Problem, TwoReadings

_ON_AN_ENTRY = ("undo", "hide", "reveal")


def as_a_line(patch: Patch) -> Attempt | None:
    """The same words as they would be read on their own, if they name or imply a command."""
    with suppress(Problem):
        line = PARSER.best(patch.words, lambda: patch.state)
        verb = line.scan.verb  # After a mark of secrecy, any words would pass for a note.
        is_only_a_mark = verb and not verb.end and not patch.problem
        return line if line.scan.has_its_verb and not is_only_a_mark else None
    return None


def replaces(line: Attempt, patch: Patch) -> bool:
    """Whether the words are a line of their own. Raises if they could as well be a patch."""
    scan, is_its_own = line.scan, line.scan.name == patch.old.name
    is_whole = line.is_understood and scan.is_play
    if patch.problem:
        if scan.name in _ON_AN_ENTRY:
            patch.problem.offers = [f"{scan.name} {patch.entry.line_id}"]
            return False
        if isinstance(patch.problem, TwoReadings) and not scan.verb:
            return False
        return is_whole or (not is_its_own and (scan.is_long_form or _gets_further(line, patch)))
    if patch.texts and not is_its_own:
        if patch.scan.tokens[0].kind == "colon" and not scan.is_long_form:
            return False
        if (scan.is_long_form and scan.is_play) or (is_whole and _has_a_number(line)):
            return True
        if not (scan.is_play or line.is_understood) or line.fit.is_weak:
            return False
        raise _either(line, patch)
    if not is_whole:
        return False
    named = {piece.slot.name for piece in scan.pieces if piece.slot}
    implied_by = set(scan.command.manner.implied_by)
    if scan.command.manner.may_lack_a_verb:
        # A roll is whole with its action. With only a name beside that, it keeps the rest.
        is_more = bool(named - implied_by - {"who"}) or scan.is_long_form
        return is_more and not named.isdisjoint(implied_by)
    if is_its_own:
        return scan.verb is not None
    # A command's name may also be a flag of the entry's command: `armor`, `gambit 4`.
    uncued = {piece.slot.name for piece in patch.named if piece.slot and not piece.is_cued}
    if uncued <= ({DICE} if patch.adds_dice else set()) or not (scan.verb or _has_a_number(line)):
        return False
    if scan.is_long_form or (scan.verb and _has_a_number(line) and not _is_a_cue(patch)):
        return True
    if (DICE in patch.given and AMOUNT in named) or (scan.verb and not _is_a_cue(patch)):
        raise _either(line, patch)
    return False


def check_is_no_new_line(patch: Patch, line_id: int) -> None:
    """Refuse words that are a whole line: `also dex scraps 5 4` is more likely a new entry."""
    line = as_a_line(patch)
    if not (line and line.scan.is_play and not line.problem):
        return
    if patch.is_only_telling and not patch.problem:
        is_new = not line.loose_words or line.scan.is_long_form
    elif _is_a_cue(patch) and not patch.problem and not patch.replaced and DICE not in patch.given:
        is_new = False  # As in `also armor kira`.
    else:
        is_new = bool(patch.problem) or replaces(line, patch)
    if is_new:
        written = _written(line, patch)
        offers = written, f"amend {line_id} {written}"
        raise TwoReadings("That is a whole line. It could be new, or replace an entry.", *offers)


def _gets_further(line: Attempt, patch: Patch) -> bool:
    """Whether the words get further as a line than as a patch before they are refused.

    The refusal at the later word is more likely about the real mistake.
    """
    assert patch.problem
    return bool(line.scan.is_play and line.problem and line.problem.word > patch.problem.word)


def _has_a_number(line: Attempt) -> bool:
    numbers = (p for p in line.scan.pieces if p.slot and p.role == "value")
    return any(line.scan.tokens[at].is_number for p in numbers for at in range(p.start, p.end))


def _is_a_cue(patch: Patch) -> bool:
    return any(piece.is_cued and piece.role == "value" for piece in patch.named)


def _written(line: Attempt, patch: Patch) -> str:
    is_sure = line.reading and line.scan.is_play and not line.problem
    return line.reading.written(patch.state) if line.reading and is_sure else as_line(patch.words)


def _either(line: Attempt, patch: Patch) -> Problem:
    line_id, name = patch.entry.line_id, line.scan.name
    offers = [patch.in_full(patch.reading)]
    if line.scan.is_play and not line.problem:
        offers.append(f"amend {line_id} {_written(line, patch)}")
    elif name in _ON_AN_ENTRY:
        offers.insert(0, f"{name} {line_id}")
    return TwoReadings(f"That could be a part of entry {line_id}, or `{name}`.", *offers)
