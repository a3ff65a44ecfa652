"""Adding words to a recorded line. It starts from the stored intent, and not from the old text."""

from collections.abc import Sequence

from exports.secrecy.amending import check_can_take_secret
from recorder.app.commands_table import CATALOG
from recorder.app.correcting import respelled
from recorder.campaign.corrections import Corrector
from recorder.campaign.parsed_line import ParsedLine
from recorder.campaign.receipt import Receipt
from recorder.language.calls import parse_play
from recorder.language.command import Command
from recorder.language.dice_words import is_dice, read_dice
from recorder.language.flags import sort_words
from recorder.language.spelling import Spelled, spell
from recorder.language.words import SortedWords, Word, as_line
from recorder.store.entries import Entry
from rules import names
from rules.amounts import plain_signs
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, Refusal

_LOOKS_BACK = 40
_RIVAL_FLAGS = (
    {"--secret", "--name-only", "--public"},
    {"--reduce", "--avoid", "--cost-only"},
    {"--owed", "--repaid"},
)
"""One of a set takes the place of another."""


def latest_that_fits(corrector: Corrector, added: Sequence[Word]) -> tuple[Entry, SortedWords]:
    last = corrector.campaign.present()[0]
    story = corrector.campaign.recent_history(since=last - _LOOKS_BACK).story
    recent = (entry for entry in story if entry.place > max(1, last - _LOOKS_BACK))
    for entry in sorted(recent, key=lambda entry: entry.place, reverse=True):
        try:
            return entry, fitted_to(corrector, entry, added)
        except Problem:
            continue
    raise Refusal(
        f'No recent entry takes "{as_line(added)}".',
        "Name the entry with `also --on N`, or retype it with `amend N LINE`.",
    )


def fitted_to(corrector: Corrector, entry: Entry, added: Sequence[Word]) -> SortedWords:
    """The added words, sorted, if they all mean something to this entry's command."""
    state = corrector.campaign.state
    line = _spelled(corrector, entry, state)
    if line is None:  # An import, say, takes only what a note takes: a story, or secrecy.
        fitted = sort_words(CATALOG.load(None, "note"), added, state, added=True)
        if fitted.positional or "--force" in dict(fitted.flags):
            raise Refusal(
                f"Entry {entry.place} takes no more words.", "Undo it, and type it again."
            )
        return fitted
    signature = line.command.signature
    fitted = sort_words(line.command, added, state, added=True)
    terms = [(word, word) for word in signature.terms(state)]
    has_fields = signature.text_from is None and any("=" in w.text for w in line.words.positional)
    for word in fitted.positional:
        numeric = is_dice(word.text) or plain_signs(word.text).startswith(("+", "-"))
        is_field = (has_fields or line.name == "add") and "=" in word.text
        if not (is_field or (numeric and signature.takes_dice) or names.matches(word.text, terms)):
            raise NotUnderstood(f'`{line.name}` does not take "{word.text}".', "Use `amend`.")
    return fitted


def just_corrected(corrector: Corrector, chosen: Entry, added: Sequence[Word]) -> int | None:
    """The place of an older line that the GM has just typed, and so may have meant."""
    last = corrector.campaign.log.entry(corrector.campaign.present()[0])
    if last.op != "amend" or last.place == chosen.place:
        return None
    try:
        fitted_to(corrector, last, added)
    except Problem:
        return None
    return last.place


def add_to(corrector: Corrector, old: Entry, added: SortedWords) -> Receipt:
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
