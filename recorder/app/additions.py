"""Adding words to a recorded line. It starts from the stored intent, and not from the old text."""

from collections.abc import Sequence
from contextlib import suppress

from exports.secrecy.amending import check_can_take_secret
from recorder.app.addition_slips import is_past_a_roll, slip_in, told_on
from recorder.app.commands_table import CATALOG
from recorder.app.correcting import respelled
from recorder.app.outcome import Outcome
from recorder.app.recording import outcome_of
from recorder.campaign.corrections import Corrector
from recorder.campaign.parsed_line import ParsedLine
from recorder.campaign.receipt import Receipt
from recorder.language.calls import parse_play
from recorder.language.command import Command
from recorder.language.dice_words import are_digit_faces, is_count, is_dice, read_dice
from recorder.language.english import starts_a_sentence
from recorder.language.flags import sort_words
from recorder.language.kinds import CHARACTER
from recorder.language.short_forms.known_names import KnownNames
from recorder.language.short_forms.readings import added_shortly
from recorder.language.short_forms.stories import STORY_FLAGS
from recorder.language.spelling import Spelled, spell
from recorder.language.words import SortedWords, Word, as_free_text, as_line
from recorder.store.entries import Entry
from rules import names
from rules.amounts import plain_signs
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, Refusal
from rules.wording import only_if

_LOOKS_BACK = 40
_RIVAL_FLAGS = (
    {"--secret", "--name-only", "--public"},
    {"--reduce", "--avoid", "--cost-only"},
    {"--owed", "--repaid"},
)
"""One of a set takes the place of another."""


def add_words(corrector: Corrector, added: Sequence[Word], on: int | None) -> Outcome:
    """To entry `on`, or to the latest that the words fit."""
    with corrector.campaign.writing():
        entries = _recent(corrector) if on is None else [corrector.standing(on)]
        try:
            entry, fitted = _fitted(corrector, added, entries, is_named=on is not None)
        except Problem:
            if not (entries and _is_a_sentence(added)):
                raise
            entry, fitted = entries[0], SortedWords([("--message", Word.of(as_free_text(added)))])
        if not any(word.flag in STORY_FLAGS for word in added):
            _tell_on(entry, fitted)
        passed_over = _just_corrected(corrector, entry, added) if on is None else None
        receipt = _add_or_split(corrector, entry, added, fitted)
    skipped = is_past_a_roll(entry, entries)
    slip = slip_in(entry, receipt.entry, added, fitted, passed_over, skipped=skipped)
    return _outcome(corrector, receipt, slip)


def add_words_if_they_fit(corrector: Corrector, added: Sequence[Word], on: int) -> Outcome | None:
    """A story takes the place of the old one."""
    with corrector.campaign.writing():
        try:
            entry, fitted = _fitted(corrector, added, [corrector.standing(on)], is_named=True)
        except Problem:
            return None
        receipt = _add_or_split(corrector, entry, added, fitted)
    return _outcome(
        corrector, receipt, slip_in(entry, receipt.entry, added, fitted, None, skipped=False)
    )


def _outcome(corrector: Corrector, receipt: Receipt, slip: tuple[str, str] | None) -> Outcome:
    outcome = outcome_of(corrector.campaign, receipt)
    if slip and not corrector.dry_run:
        why, again = slip
        outcome.warn_of_slip(why, ["undo", *only_if(again, again)])
    return outcome


def _tell_on(entry: Entry, fitted: SortedWords) -> None:
    """Put the added story on the end of the entry's own."""
    for at, (flag, word) in enumerate(fitted.flags):
        if word and flag == "--message":
            fitted.flags[at] = flag, Word.of(told_on(entry.note, word.text))


def _fitted(
    corrector: Corrector, added: Sequence[Word], entries: Sequence[Entry], *, is_named: bool
) -> tuple[Entry, SortedWords]:
    """Every entry is tried with the long form before any is with the short forms."""
    problem = None
    for fit in (_fitted_long, _fitted_short):
        for entry in entries:
            try:
                return entry, fit(corrector, entry, added)
            except Problem as found:
                problem = problem or found
    if problem and is_named:
        raise problem
    raise Refusal(
        f'No recent entry takes "{as_line(added)}".',
        "Name the entry with `also --on N`, or retype it with `amend N LINE`.",
    )


def _is_a_sentence(words: Sequence[Word]) -> bool:
    is_plain = not any(word.flag for word in words) and not is_count(words[-1])
    return len(words) > 2 and is_plain and starts_a_sentence(words[0])


def _recent(corrector: Corrector) -> list[Entry]:
    last = corrector.campaign.present()[0]
    story = corrector.campaign.recent_history(since=last - _LOOKS_BACK).story
    recent = (entry for entry in story if entry.place > max(1, last - _LOOKS_BACK))
    return sorted(recent, key=lambda entry: entry.place, reverse=True)


def _add_or_split(
    corrector: Corrector, entry: Entry, added: Sequence[Word], fitted: SortedWords
) -> Receipt:
    """`642` is three dice, if the rules do not take it as one number."""
    try:
        return _add_to(corrector, entry, fitted)
    except Refusal:
        if not any(are_digit_faces(word.text) for word in fitted.positional):
            raise
    return _add_to(corrector, entry, _fitted_short(corrector, entry, added, splits_digits=True))


def _fitted_long(corrector: Corrector, entry: Entry, added: Sequence[Word]) -> SortedWords:
    state = corrector.campaign.state
    line = _spelled(corrector, entry, state)
    command = line.command if line else CATALOG.load(None, "note")
    return _checked(line, entry, sort_words(command, added, state, added=True), state)


def _fitted_short(
    corrector: Corrector, entry: Entry, added: Sequence[Word], *, splits_digits: bool = False
) -> SortedWords:
    state = corrector.campaign.state
    line = _spelled(corrector, entry, state)
    name, command = (line.name, line.command) if line else ("note", CATALOG.load(None, "note"))
    for fitted in added_shortly(name, command, added, state, splits_digits=splits_digits):
        if fitted.flags and line and line.words.positional:  # As in `dex assists kira`.
            about = line.words.positional[0].text
            fitted.positional = [w for w in fitted.positional if not _names(w, about, state)]
        with suppress(Problem):
            if fitted.flags or fitted.positional:
                return _checked(line, entry, fitted, state)
    raise NotUnderstood(f'`{name}` does not take "{as_line(added)}".', "Use `amend`.")


def _names(word: Word, character: str, state: AnyState) -> bool:
    known = KnownNames([CHARACTER], state)
    found = [] if is_count(word) else known.matching(word.text)
    return len(found) == 1 and found == known.matching(character)


def _checked(
    line: Spelled | None, entry: Entry, fitted: SortedWords, state: AnyState
) -> SortedWords:
    """The added words, if they all mean something to the entry's command."""
    if line is None:  # An import, or a line for several names, takes only a story or secrecy.
        if fitted.positional or "--force" in dict(fitted.flags):
            raise Refusal(
                f"Entry {entry.place} takes no more words.", "Undo it, and type it again."
            )
        return fitted
    signature = line.command.signature
    terms = [(word, word) for word in signature.terms(state)]
    has_fields = signature.text_from is None and any("=" in w.text for w in line.words.positional)
    for word in fitted.positional:
        numeric = is_dice(word.text) or plain_signs(word.text).startswith(("+", "-"))
        is_field = (has_fields or line.name == "add") and "=" in word.text
        if not (is_field or (numeric and signature.takes_dice) or names.matches(word.text, terms)):
            raise NotUnderstood(f'`{line.name}` does not take "{word.text}".', "Use `amend`.")
    return fitted


def _just_corrected(corrector: Corrector, chosen: Entry, added: Sequence[Word]) -> int | None:
    """The place of an older line that the GM has just typed, and so may have meant."""
    last = corrector.campaign.log.entry(corrector.campaign.present()[0])
    if last.op != "amend" or last.place == chosen.place:
        return None
    try:
        _fitted_long(corrector, last, added)
    except Problem:
        return None
    return last.place


def _add_to(corrector: Corrector, old: Entry, added: SortedWords) -> Receipt:
    flags = dict(added.flags)
    line = _spelled(corrector, old, corrector.campaign.state)
    owns_secret = line is not None and line.command.owns_secret
    if owns_secret and "--secret" in flags:
        check_can_take_secret(old)
    leave_the_play_alone = {"--message"} if owns_secret else {"--message", "--secret"}
    if added.positional or flags.keys() - leave_the_play_alone:
        return corrector.amend(old.place, lambda state: _joined(corrector, old, added, state))
    note = flags.get("--message")
    return corrector.annotate(
        old.place,
        respelled(corrector, added),
        note=note.text if note else None,
        secret=True if "--secret" in flags else None,
    )


def _spelled(corrector: Corrector, entry: Entry, state: AnyState) -> Spelled | None:
    return spell(CATALOG, entry, corrector.campaign.log.codec.intent(entry), state)


def _joined(corrector: Corrector, old: Entry, added: SortedWords, state: AnyState) -> ParsedLine:
    """The old line with the added words, parsed against the state at its place."""
    line = _spelled(corrector, old, state)
    assert line
    command, kept = line.command, [*line.words.flags, *line.entry_flags(old)]
    meant = parse_play(line.name, command, SortedWords(kept, line.words.positional), state).intent
    if meant.made_aside() != corrector.campaign.log.codec.intent(old).made_aside():
        raise Refusal(
            f"Entry {old.place} names something that is no longer as it was.",
            f"Retype it with `amend {old.place} LINE`.",
        )

    dice = [
        word for word in added.positional if command.signature.takes_dice and is_dice(word.text)
    ]
    others = [word for word in added.positional if word not in dice]
    joins_dice = bool(others or added.flags)
    words = SortedWords(
        [*(flag for flag in kept if not _is_replaced(command, flag[0], added)), *added.flags],
        [*line.words.positional, *others, *([] if joins_dice else dice)],
    )
    parsed = parse_play(line.name, command, words, state, revising=True)
    if joins_dice and (extra := read_dice([word.text for word in dice])):
        parsed.extra_dice = extra.faces
    parsed.respell = respelled(corrector, added)
    return parsed


def _is_replaced(command: Command, flag: str, added: SortedWords) -> bool:
    rivals = next((flags for flags in _RIVAL_FLAGS if flag in flags), {flag})
    option = command.signature.flags[flag.lstrip("-")]
    return not option.repeats and not rivals.isdisjoint(dict(added.flags))
