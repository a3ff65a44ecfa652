"""What `amend`, `also` and `hide N` mean by their words: which entry, and a patch or a new line."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from recorder.app.commands_table import PARSER
from recorder.app.correcting import pointing_into
from recorder.app.parsing import parser_of
from recorder.app.patch import Patch
from recorder.campaign.corrections import Corrector
from recorder.campaign.knock_on import AffectedStory
from recorder.campaign.receipt import Receipt
from recorder.language.attempts import Attempt
from recorder.language.scan import Piece
from recorder.language.signature import AMOUNT, DICE, STORY
from recorder.language.words import Word, as_line
from recorder.store.entries import Entry
from rules.core.rolls import Thrown
from rules.errors import Problem, Refusal, TwoReadings

_LOOKS_BACK = 40
_FAR_BACK = 8
_HIGHEST_TOTAL = 12
"""Up to this, the number in `also 9: TEXT` is a result called out."""
_COLON = Word(":")
_ON_AN_ENTRY = ("undo", "hide", "reveal")
_NUMBER = re.compile(r"(#?)([0-9]{1,9})(:?)")


def amend_with(corrector: Corrector, number: int, words: Sequence[Word]) -> Receipt:
    """A whole line replaces the entry. Any other words change what they name."""
    with corrector.campaign.writing(), pointing_into(corrector.line, words):
        patch = _patch_of(corrector, number, words, is_adding=False)
        line = _as_a_line(patch)
        if not (line and _replaces(line, patch)):
            return patch.apply()
        try:
            return corrector.amend(number, parser_of(words))
        except Problem as problem:
            problem.offers = [f"amend {number} {offer}" for offer in problem.offers]
            raise


def add_words(corrector: Corrector, words: Sequence[Word], on: int | None) -> Receipt:
    """To entry `on`, or to the latest that the words fit."""
    with corrector.campaign.writing():
        if on is None:
            on, words = _named_entry(words, corrector.campaign.present()[0])
        with pointing_into(corrector.line, words):
            if on is None:
                return _latest_fitting(corrector, words).apply()
            patch = _patch_of(corrector, on, words, is_adding=True)
            if patch.problem:
                _check_is_no_new_line(patch, on)
            return (_as_a_story(patch) or patch).apply()


def hide_entry(corrector: Corrector, number: int) -> Receipt:
    """The entry; or, for one such as `npc`, the thing that it made."""
    with corrector.campaign.writing(), pointing_into(corrector.line, mark := [Word("--secret")]):
        return _patch_of(corrector, number, mark, is_adding=True).apply()


def _patch_of(
    corrector: Corrector, number: int, words: Sequence[Word], *, is_adding: bool
) -> Patch:
    with corrector.at(number) as (affected, entry):
        return Patch(corrector, affected, entry, words, is_adding)


def _as_a_line(patch: Patch) -> Attempt | None:
    """The same words as they would be read on their own, if they name or imply a command."""
    with suppress(Problem):
        line = PARSER.best(patch.words, lambda: patch.state)
        verb = line.scan.verb  # After a mark of secrecy, any words would pass for a note.
        is_only_a_mark = verb and not verb.end and not patch.problem
        return line if line.scan.has_its_verb and not is_only_a_mark else None
    return None


def _replaces(line: Attempt, patch: Patch) -> bool:
    """Whether the words are a line of their own. Raises if they could as well be a patch."""
    scan, is_its_own = line.scan, line.scan.name == patch.old.name
    is_whole = line.is_understood and scan.is_play
    if patch.problem:
        if scan.name in _ON_AN_ENTRY:
            patch.problem.offers = [f"{scan.name} {patch.entry.place}"]
            return False
        return is_whole or (not is_its_own and (scan.is_long_form or _gets_further(line, patch)))
    if patch.texts and not is_its_own:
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
    # The name of a command may be a flag of this one: `armor`, `gambit 4`.
    uncued = {piece.slot.name for piece in patch.named if piece.slot and not piece.is_cued}
    if uncued <= ({DICE} if patch.adds_dice else set()) or not (scan.verb or _has_a_number(line)):
        return False
    if scan.is_long_form:
        return True
    if (DICE in patch.given and AMOUNT in named) or (scan.verb and not _is_a_cue(patch)):
        raise _either(line, patch)
    return False


def _gets_further(line: Attempt, patch: Patch) -> bool:
    """Of two refusals, the one for the later word is more likely about the mistake."""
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
    place, name = patch.entry.place, line.scan.name
    offers = [patch.in_full(patch.reading)]
    if line.scan.is_play and not line.problem:
        offers.append(f"amend {place} {_written(line, patch)}")
    elif name in _ON_AN_ENTRY:
        offers.insert(0, f"{name} {place}")
    return TwoReadings(f"That could be a part of entry {place}, or `{name}`.", *offers)


def _named_entry(words: Sequence[Word], last: int) -> tuple[int | None, Sequence[Word]]:
    """As in `also 34: TEXT`, `also #34 push`, `also on 34 push` and `also push --on 34`."""
    typed = [word.typed or word.text for word in words]
    for at, key in enumerate(typed[:-1]):
        found = _NUMBER.fullmatch(typed[at + 1])
        if found and (key == "--on" or (key.lower() == "on" and not at)) and typed[2:]:
            colon = [_COLON] * len(found[3])
            return int(found[2]), [*words[:at], *colon, *words[at + 2 :]]
    found = _NUMBER.fullmatch(typed[0])
    if not (found and typed[1:]):
        return None, words
    sign, digits, colon = found.groups()
    if not (sign or _HIGHEST_TOTAL < int(digits) <= last):
        return None, words
    if not (sign or colon):
        rest = as_line(words[1:])
        offers = f"also --on {digits} {rest}", f"also {rest} {digits}"
        raise TwoReadings(f"{digits} could be an entry, or a part of the line.", *offers)
    return int(digits), [*[_COLON] * len(colon), *words[1:]]


def _latest_fitting(corrector: Corrector, words: Sequence[Word]) -> Patch:
    last = corrector.campaign.present()[0]
    first = max(2, last - _LOOKS_BACK + 1)
    affected = AffectedStory(corrector.campaign, min(first, last), *range(first, last + 1))
    story = (entry for entry in affected.resolution.story if entry.place >= first)
    recent = sorted(story, key=lambda entry: entry.place, reverse=True)
    patches = (Patch(corrector, affected, entry, words, True) for entry in recent)
    passed: list[Patch] = []
    for patch in patches:
        if not passed and (told := _as_a_story(patch)):
            _check_is_no_new_line(patch, recent[0].place)
            _check_is_only_a_story(told, patches, words)
            patch = told
        elif passed and (patch.is_only_telling or patch.scan.told()):
            passed.append(patch)  # Any entry takes a story, so this one has lost its way.
            continue
        if isinstance(patch.problem, TwoReadings):
            raise patch.problem
        if not patch.problem:
            _check_is_no_new_line(patch, recent[0].place)
            if patch.is_only_telling and patch.scan.told():
                _check_is_only_a_story(patch, patches, words)
            _check_is_the_one(patch, passed, patches)
            _check_is_not_one_more(patch)
            return patch
        passed.append(patch)
    if passed:
        _check_is_no_new_line(passed[0], recent[0].place)
    raise _fits_none(words, passed)


def _as_a_story(patch: Patch) -> Patch | None:
    """As in `also Dex covers the door`, where the name does not change the roller."""
    if not (patch.problem and patch.is_a_sentence) or isinstance(patch.problem, TwoReadings):
        return None
    told = _patch_of(patch.corrector, patch.entry.place, [_COLON, *patch.words], is_adding=True)
    if told.problem:
        told.problem.word = (0, 0)
    return told if isinstance(told.problem, TwoReadings | None) else None


def _check_is_only_a_story(told: Patch, earlier: Iterator[Patch], words: Sequence[Word]) -> None:
    """After a roll and a note, `also that was desperate` may be about the roll."""
    for other in islice(earlier, _FAR_BACK):
        is_about_a_sheet = other.scan.filled.get("edits")  # Some field takes almost any words.
        if not (other.problem or other.scan.told() or other.is_only_telling or is_about_a_sheet):
            offers = f"also --on {other.entry.place} {as_line(words)}", f"also: {as_line(words)}"
            raise TwoReadings(
                f"That could change entry {other.entry.place}, or be a story.", *offers
            )


def _fits_none(words: Sequence[Word], passed: Sequence[Patch]) -> Problem:
    refusal = Refusal(
        f'No recent entry takes "{as_line(words)}".',
        "A story goes after a colon, and `also --on N` names an older entry.",
    )
    stuck = [(p.problem.word, -n) for n, p in enumerate(passed[:_FAR_BACK]) if p.problem]
    if stuck and (furthest := max(stuck))[0][0]:  # That entry took the first of the words.
        return passed[-furthest[1]].problem or refusal
    refusal.word = stuck[0][0] if stuck else (0, 0)
    return refusal


def _check_is_no_new_line(patch: Patch, place: int) -> None:
    """`also dex scraps 5 4` is more likely one more line than a change to the last."""
    line = _as_a_line(patch)
    if not (line and line.scan.is_play and not line.problem):
        return
    if patch.is_only_telling and not patch.problem:
        is_new = not line.loose_words or line.scan.is_long_form
    elif _is_a_cue(patch) and not patch.problem and not patch.replaced and DICE not in patch.given:
        is_new = False  # As in `also armor kira`.
    else:
        is_new = bool(patch.problem) or _replaces(line, patch)
    if is_new:
        written = _written(line, patch)
        offers = written, f"amend {place} {written}"
        raise TwoReadings("That is a whole line. It could be new, or replace an entry.", *offers)


def _check_is_the_one(chosen: Patch, passed: Sequence[Patch], earlier: Iterator[Patch]) -> None:
    """Refuse if the words may as well be for another entry."""
    corrector, words, place = chosen.corrector, chosen.words, chosen.entry.place

    def on(*places: int) -> list[str]:
        return [f"also --on {one} {as_line(words)}" for one in places]

    last = corrector.campaign.log.entry(corrector.campaign.present()[0])
    is_elsewhere = last.op == "amend" and last.place != place
    if is_elsewhere and not _patch_of(corrector, last.place, words, is_adding=True).problem:
        message = f"That fits entry {place}, and entry {last.place} that was just amended."
        raise TwoReadings(message, *on(last.place, place))
    if _is_a_roll(chosen.entry):
        later = next((patch for patch in passed if _is_a_roll(patch.entry)), None)
        if later or len(passed) >= _FAR_BACK:
            why = f"not the roll in entry {later.entry.place}" if later else "that is far back"
            raise TwoReadings(f"That fits entry {place}, but {why}.", *on(place))
    elif passed and chosen.replaced:
        raise TwoReadings(f"That would change entry {place}, which is not the latest.", *on(place))
    elif chosen.named and all(_is_a_bare_number(chosen, piece) for piece in chosen.named):
        roll = next(
            (patch for patch in islice(earlier, _FAR_BACK) if _is_a_roll(patch.entry)), None
        )
        if roll and not roll.problem:
            message = f"That fits entry {place}, and the roll in entry {roll.entry.place}."
            raise TwoReadings(message, *on(roll.entry.place, place))


def _check_is_not_one_more(patch: Patch) -> None:
    """After `stress kira +2`, `also dex` may mean Dex as well, and `also +1` one more."""
    scan, old, new = patch.scan, patch.old, patch.reading
    subject = scan.signature.subject
    named = scan.filled.get(subject.name, []) if subject else []
    is_another = subject in patch.replaced
    is_more = any(scan.tokens[p.start].key[:1] == "+" for p in scan.filled.get(AMOUNT, ()))
    if is_more or (is_another and not scan.signature.takes_dice):
        message = f"That could change entry {patch.entry.place}, or be one more line like it."
        again = new.with_values(message=patch.given.get(STORY))
        raise TwoReadings(message, patch.in_full(new), again.written(patch.state))
    for slot in scan.signature.options if named and len(patch.named) == 1 else ():
        match = (
            slot.implied and slot.kind and slot.kind.match and slot.kind.match(scan, named[0].start)
        )
        if match and match.value == named[0].value and not old.values.get(slot.name):
            aimed = old.with_values(**{slot.name: match.value})
            message = f'"{scan.typed(named[0].start)}" could be who does it, or its {slot.key}.'
            raise TwoReadings(message, patch.in_full(aimed), patch.in_full(new))


def _is_a_bare_number(patch: Patch, piece: Piece) -> bool:
    return not piece.is_cued and patch.scan.tokens[piece.start].is_number


def _is_a_roll(entry: Entry) -> bool:
    return any(isinstance(event, Thrown) and not event.follows for event in entry.events)
