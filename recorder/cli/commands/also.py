"""Adding to a line without typing it again. It starts from the stored intent, not the old text."""

from collections.abc import Sequence
from typing import Annotated

from recorder.campaign.corrections import Corrector
from recorder.campaign.parsed_line import ParsedLine
from recorder.campaign.receipt import Receipt
from recorder.cli import catalog
from recorder.cli.command import Command, argument, option, tool
from recorder.cli.commands.correcting import Cascade, DryRun, corrector, respelled
from recorder.cli.desk import Desk
from recorder.cli.flags import Sorted, sort_words
from recorder.cli.grammar import Call, read_order
from recorder.cli.line import entry_number, is_dice, read_dice
from recorder.cli.spelling import Spelled, Speller, entry_flags
from recorder.cli.words import Word, as_line
from recorder.store.entries import Entry
from rules import names
from rules.amounts import plain_signs
from rules.core.clocks import ClockChanged
from rules.core.rolls import throws_in
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, Refusal

_LOOKS_BACK = 40
_RIVAL_FLAGS = (
    {"--secret", "--name-only", "--public"},
    {"--reduce", "--avoid", "--cost-only"},
    {"--owed", "--repaid"},
)
"""One of a set takes the place of another."""


@tool(
    "also assist dex 5",
    "also armor",
    "also clock vault",
    'also --on 31 -m "The lock gives"',
    line_from=0,
)
def also(
    desk: Desk,
    words: Annotated[list[str], argument("WORDS...", "Flags, dice, or words that replace others.")],
    on: Annotated[str | None, option("--on", "This entry, not the latest that fits.", "N")] = None,
    cascade: Cascade = False,
    dry_run: DryRun = False,
) -> None:
    """Add to the latest entry that the words fit, keeping the rest of it.

    Dice that come with a bonus join the old ones. Dice alone replace them.
    """
    fixer, added = corrector(desk, "", cascade, dry_run), desk.inner_line
    with desk.campaign.writing():
        if on is None:
            entry, fitted = _latest_that_fits(fixer, added)
        else:
            entry = fixer.standing(entry_number(on))
            fitted = _fitted(fixer, entry, added)
        passed_over = None if on else _just_corrected(fixer, entry, added)
        receipt = _amend(fixer, entry, fitted)
    desk.answer(receipt)
    if passed_over and not dry_run:
        desk.warn(
            f"That went to #{entry.place}, the latest line that it fits. For #{passed_over},"
            f" type `undo`, then `also --on {passed_over} {as_line(added)}`."
        )


def _just_corrected(fixer: Corrector, chosen: Entry, added: Sequence[Word]) -> int | None:
    """The place of an older line that the GM has just typed, and so may have meant."""
    last = fixer.campaign.log.entry(fixer.campaign.present()[0])
    if last.op != "amend" or last.place == chosen.place:
        return None
    try:
        _fitted(fixer, last, added)
    except Problem:
        return None
    return last.place


def _spelled(fixer: Corrector, entry: Entry, state: AnyState) -> Spelled | None:
    return Speller(state, throws_in(entry.events)).spell(fixer.campaign.log.codec.intent(entry))


def _latest_that_fits(fixer: Corrector, added: Sequence[Word]) -> tuple[Entry, Sorted]:
    last = fixer.campaign.present()[0]
    story = fixer.campaign.recent_history(since=last - _LOOKS_BACK).story
    recent = (entry for entry in story if entry.place > max(1, last - _LOOKS_BACK))
    for entry in sorted(recent, key=lambda entry: entry.place, reverse=True):
        try:
            return entry, _fitted(fixer, entry, added)
        except Problem:
            continue
    raise Refusal(
        f'No recent entry takes "{as_line(added)}".',
        "Name the entry with `also --on N`, or retype it with `amend N LINE`.",
    )


def _fitted(fixer: Corrector, entry: Entry, added: Sequence[Word]) -> Sorted:
    """The added words, sorted, if they all mean something to this entry's command."""
    state = fixer.campaign.state
    line = _spelled(fixer, entry, state)
    if line is None:  # An import, say, takes only what a note takes: a story, or secrecy.
        fitted = sort_words(catalog.load(None, "note"), added, state, added=True)
        if fitted.positional or "--force" in dict(fitted.flags):
            raise Refusal(
                f"Entry {entry.place} takes no more words.", "Undo it, and type it again."
            )
        return fitted
    command = catalog.load(state.GAME, line.name)
    fitted = sort_words(command, added, state, added=True)
    vocabulary = [(word, word) for word in command.words_of(state)]
    has_fields = command.prose_from is None and any("=" in w.text for w in line.words.positional)
    for word in fitted.positional:
        numeric = is_dice(word.text) or plain_signs(word.text).startswith(("+", "-"))
        is_field = (has_fields or line.name == "add") and "=" in word.text
        if not (is_field or (numeric and command.dice) or names.matches(word.text, vocabulary)):
            raise NotUnderstood(f'`{line.name}` does not take "{word.text}".', "Use `amend`.")
    return fitted


def _amend(fixer: Corrector, old: Entry, added: Sorted) -> Receipt:
    flags, state = dict(added.flags), fixer.campaign.state
    line = _spelled(fixer, old, state)
    owns_secret = line is not None and catalog.load(state.GAME, line.name).owns_secret
    if owns_secret and "--secret" in flags and _only_reveals(old):
        raise Refusal(
            f"Entry {old.place} is what shows it to the players.", f"`undo {old.place}` hides it."
        )
    of_the_telling = {"--message"} if owns_secret else {"--message", "--secret"}
    if added.positional or flags.keys() - of_the_telling:
        return fixer.amend(old.place, lambda state: _joined(fixer, old, added, state))
    note = flags.get("--message")
    return fixer.annotate(
        old.place,
        respelled(fixer, added),
        note=note.text if note else None,
        secret=True if "--secret" in flags else None,
    )


def _only_reveals(entry: Entry) -> bool:
    return all(
        isinstance(event, ClockChanged) and event == ClockChanged(event.clock, visibility="public")
        for event in entry.events
    )


def _joined(fixer: Corrector, old: Entry, added: Sorted, state: AnyState) -> ParsedLine:
    """The old entry's order with the added words, read against the state at its place."""
    line = _spelled(fixer, old, state)
    assert line
    command = catalog.load(state.GAME, line.name)
    call = Call(line.name, command, ())
    kept = [*line.words.flags, *entry_flags(old, owns_secret=command.owns_secret)]
    meant = read_order(call, Sorted(kept, line.words.positional), state, "").intent
    if meant.made_aside() != fixer.campaign.log.codec.intent(old).made_aside():
        raise Refusal(
            f"Entry {old.place} names something that is no longer as it was.",
            f"Retype it with `amend {old.place} LINE`.",
        )

    dice = [word for word in added.positional if command.dice and is_dice(word.text)]
    others = [word for word in added.positional if word not in dice]
    joins_dice = bool(others or added.flags)
    words = Sorted(
        [*(flag for flag in kept if not _is_replaced(command, flag[0], added)), *added.flags],
        [*line.words.positional, *others, *([] if joins_dice else dice)],
    )
    order = read_order(call, words, state, "", revising=True)
    if joins_dice and (extra := read_dice([word.text for word in dice])):
        order.extra_dice = extra.faces
    order.respell = respelled(fixer, added)
    return order


def _is_replaced(command: Command, flag: str, added: Sorted) -> bool:
    rivals = next((flags for flags in _RIVAL_FLAGS if flag in flags), {flag})
    return flag not in command.repeatable and not rivals.isdisjoint(dict(added.flags))
