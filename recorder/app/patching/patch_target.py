"""Which entry `also` means, where it names none. If that is in doubt, it is refused."""

from collections.abc import Iterator, Sequence
from itertools import islice

from recorder.app.patching.patch import Patch, patch_of
from recorder.app.patching.patch_or_line import check_is_no_new_line
from recorder.campaign.corrections import Corrector
from recorder.campaign.knock_on import AffectedTimeline
from recorder.campaign.telling import quoted_entry
from recorder.language.scan import Piece
from recorder.language.signature import AMOUNT, STORY
from recorder.language.words import Word, as_line
from recorder.store.entries import Entry
from rules.core.rolls import Thrown
from rules.errors import Problem, Refusal, TwoReadings

COLON = Word(":")

_LOOKS_BACK = 40
_FAR_BACK = 8


def latest_fitting(corrector: Corrector, words: Sequence[Word]) -> Patch:
    corrector.own_latest(lambda number: f"also --on {number} {as_line(words)}")
    last = corrector.campaign.present()[0]
    first = max(2, last - _LOOKS_BACK + 1)
    affected = AffectedTimeline(corrector.campaign, min(first, last), *range(first, last + 1))
    story = (entry for entry in affected.resolution.timeline if entry.line_id >= first)
    recent = sorted(story, key=lambda entry: entry.line_id, reverse=True)
    patches = (Patch(corrector, affected, entry, words, True) for entry in recent)
    passed: list[Patch] = []
    for patch in patches:
        if not passed and (told := as_a_story(patch)):
            check_is_no_new_line(patch, recent[0].line_id)
            _check_is_only_a_story(told, patches, words)
            patch = told
        elif passed and (patch.is_only_telling or patch.scan.told()):
            passed.append(patch)  # Any entry takes a story, so that proves nothing.
            continue
        if isinstance(patch.problem, TwoReadings):
            raise patch.problem
        if not patch.problem:
            check_is_no_new_line(patch, recent[0].line_id)
            if patch.is_only_telling and patch.scan.told():
                _check_is_only_a_story(patch, patches, words)
            _check_is_the_one(patch, passed, patches)
            _check_is_not_one_more(patch)
            return patch
        passed.append(patch)
    if passed:
        check_is_no_new_line(passed[0], recent[0].line_id)
    raise _fits_none(words, passed)


def as_a_story(patch: Patch) -> Patch | None:
    """Read the words as a story, if they are a sentence that fails as a patch.

    In `also Dex covers the door`, the name does not change the roller.
    """
    if not (patch.problem and patch.is_a_sentence) or isinstance(patch.problem, TwoReadings):
        return None
    told = patch_of(patch.corrector, patch.entry.line_id, [COLON, *patch.words], is_adding=True)
    if told.problem:
        told.problem.word = (0, 0)
    return told if isinstance(told.problem, TwoReadings | None) else None


def _fits_none(words: Sequence[Word], passed: Sequence[Patch]) -> Problem:
    refusal = Refusal(
        f'No recent entry takes "{as_line(words)}".',
        "A story goes after a colon, and `also --on N` names an older entry.",
    )
    stuck = [(p.problem.word, -n) for n, p in enumerate(passed[:_FAR_BACK]) if p.problem]
    if stuck and (furthest := max(stuck))[0][0]:  # That entry accepted the first word.
        return passed[-furthest[1]].problem or refusal
    refusal.word = stuck[0][0] if stuck else (0, 0)
    return refusal


def _check_is_only_a_story(told: Patch, earlier: Iterator[Patch], words: Sequence[Word]) -> None:
    """Refuse a story that could also change an earlier entry.

    After a roll and a note, `also that was desperate` may be about the roll.
    """
    for other in islice(earlier, _FAR_BACK):
        is_about_a_sheet = other.scan.filled.get("edits")  # Almost any words fit some field.
        if not (other.problem or other.scan.told() or other.is_only_telling or is_about_a_sheet):
            offers = f"also --on {other.entry.line_id} {as_line(words)}", f"also: {as_line(words)}"
            raise TwoReadings(
                f"That could change entry {other.entry.line_id}, or be a story.", *offers
            )


def _check_is_the_one(chosen: Patch, passed: Sequence[Patch], earlier: Iterator[Patch]) -> None:
    """Refuse if the words may as well be for another entry."""
    corrector, words, line_id = chosen.corrector, chosen.words, chosen.entry.line_id

    def on(*line_ids: int) -> list[str]:
        return [f"also --on {one} {as_line(words)}" for one in line_ids]

    last = corrector.campaign.log.entry(corrector.campaign.present()[0])
    is_elsewhere = last.op == "amend" and last.line_id != line_id
    if is_elsewhere and not patch_of(corrector, last.line_id, words, is_adding=True).problem:
        message = f"That fits entry {line_id}, and entry {last.line_id} that was just amended."
        raise TwoReadings(message, *on(last.line_id, line_id))
    if tap := next((patch.entry for patch in (chosen, *passed) if patch.entry.by), None):
        landed = quoted_entry(tap, corrector.campaign.state.names())
        raise TwoReadings(f"That fits entry {line_id}, and {landed} is not yours.", *on(line_id))
    if _is_a_roll(chosen.entry):
        later = next((patch for patch in passed if _is_a_roll(patch.entry)), None)
        if later or len(passed) >= _FAR_BACK:
            why = f"not the roll in entry {later.entry.line_id}" if later else "that is far back"
            raise TwoReadings(f"That fits entry {line_id}, but {why}.", *on(line_id))
    elif passed and chosen.replaced:
        raise TwoReadings(
            f"That would change entry {line_id}, which is not the latest.", *on(line_id)
        )
    elif chosen.named and all(_is_a_bare_number(chosen, piece) for piece in chosen.named):
        roll = next(
            (patch for patch in islice(earlier, _FAR_BACK) if _is_a_roll(patch.entry)), None
        )
        if roll and not roll.problem:
            message = f"That fits entry {line_id}, and the roll in entry {roll.entry.line_id}."
            raise TwoReadings(message, *on(roll.entry.line_id, line_id))


def _check_is_not_one_more(patch: Patch) -> None:
    """Refuse words that could be a change or one more line.

    After `stress kira +2`, `also dex` may mean Dex as well, and `also +1` may mean one more stress.
    """
    scan, old, new = patch.scan, patch.old, patch.reading
    subject = scan.signature.subject
    named = scan.filled.get(subject.name, []) if subject else []
    is_another = subject in patch.replaced
    is_more = any(scan.tokens[p.start].key[:1] == "+" for p in scan.filled.get(AMOUNT, ()))
    if is_more or (is_another and not scan.signature.takes_dice):
        message = f"That could change entry {patch.entry.line_id}, or be one more line like it."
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
