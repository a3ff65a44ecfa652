"""Adding to a line without typing it again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated

from recorder.cli import catalog
from recorder.cli.command import argument, option, tool
from recorder.cli.commands.correcting import Cascade, DryRun, corrector
from recorder.cli.desk import Desk
from recorder.cli.flags import Sorted, sort_words
from recorder.cli.grammar import Call, call_of, read_order
from recorder.cli.line import entry_number, is_dice, read_dice
from recorder.cli.words import Word, as_line, from_line
from recorder.corrections import Corrector
from recorder.log.entries import Entry
from recorder.orders import Order, Receipt
from rules import names
from rules.amounts import plain_signs
from rules.core.rolls import throws_in
from rules.core.state import AnyState
from rules.dice import MAIN_SEAT
from rules.errors import NotUnderstood, Problem, Refusal

_LOOKS_BACK = 40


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
        state = desk.campaign.state
        if on is not None:
            entry = fixer.standing(entry_number(on))
            call = _call_of(entry, state)
            fitted = _fitted(call, added, state)
        else:
            entry, call, fitted = _latest_that_fits(desk, added, state)
        receipt = _amend(fixer, entry, call, fitted)
    desk.answer(receipt)


def _call_of(entry: Entry, state: AnyState) -> Call:
    return call_of(from_line(entry.said), lambda: state)


def _recent(desk: Desk) -> list[Entry]:
    campaign = desk.campaign
    last = campaign.present()[0]
    story = campaign.recent_history(since=last - _LOOKS_BACK).story
    recent = (entry for entry in story if entry.place > max(1, last - _LOOKS_BACK))
    return sorted(recent, key=lambda entry: entry.place, reverse=True)


def _latest_that_fits(
    desk: Desk, added: Sequence[Word], state: AnyState
) -> tuple[Entry, Call, Sorted]:
    for entry in _recent(desk):
        try:
            call = _call_of(entry, state)
            return entry, call, _fitted(call, added, state)
        except Problem:
            continue
    raise Refusal(
        f'No recent entry takes "{as_line(added)}".',
        "Name the entry with `also --on N`, or retype it with `amend N LINE`.",
    )


def _fitted(call: Call, added: Sequence[Word], state: AnyState) -> Sorted:
    """The added words, sorted, if they all mean something to this command."""
    command = call.command
    if not command.is_order:  # An import, say, takes only what a note takes: a story, or secrecy.
        fitted = sort_words(catalog.load(None, "note"), added, state, added=True)
        if fitted.positional or "--force" in dict(fitted.flags):
            raise Refusal(f"`{call.name}` takes no more words.", "Undo it, and type it again.")
        return fitted
    fitted = sort_words(command, added, state, added=True)
    vocabulary = [(word, word) for word in command.words_of(state)]
    takes_fields = any("=" in word.text for word in call.words) or call.name == "add"
    for word in fitted.positional:
        numeric = is_dice(word.text) or plain_signs(word.text).startswith(("+", "-"))
        known = takes_fields and "=" in word.text
        if not (known or (numeric and command.dice) or names.matches(word.text, vocabulary)):
            raise NotUnderstood(f'`{call.name}` does not take "{word.text}".', "Use `amend`.")
    return fitted


def _amend(fixer: Corrector, old: Entry, call: Call, added: Sorted) -> Receipt:
    flags = dict(added.flags)
    kept = from_line(old.said)
    of_the_telling = {"--message"} if call.command.owns_secret else {"--message", "--secret"}
    if not added.positional and flags.keys() <= of_the_telling:
        note = flags.get("--message")
        return fixer.annotate(
            old.place,
            said=as_line([*(_without_story(kept) if note else kept), *_spelled(added)]),
            note=note.text if note else None,
            secret=True if "--secret" in flags else None,
        )

    def read(state: AnyState) -> Order:
        command = call.command
        words = sort_words(command, call.words, state)
        dice = [word for word in added.positional if command.dice and is_dice(word.text)]
        others = [word for word in added.positional if word not in dice]
        name = kept[: len(kept) - len(call.words)]
        if command.dice and (dice or MAIN_SEAT in throws_in(old.events)):
            start = command.leading
            words.positional[start:] = [w for w in words.positional[start:] if not is_dice(w.text)]
        replaces = bool(dice) and not (others or added.flags)
        earlier = words.positional[command.leading :]
        words.positional += others + dice * replaces
        words.flags = [f for f in words.flags if f[0] in command.repeatable or f[0] not in flags]
        words.flags += added.flags
        if others and command.vocabulary:
            _drop_replaced(call, words, earlier, state)
        order = read_order(call, words, state, "", revising=True)
        order.secret = order.secret and (old.secret or "--secret" in flags)
        if dice and not replaces and (extra := read_dice([word.text for word in dice])):
            order.extra_dice = extra.faces
        order.said = as_line([*name, *words.positional, *_spelled(words)])
        order.spells_dice = command.dice and not replaces
        return order

    return fixer.amend(old.place, read)


def _drop_replaced(call: Call, words: Sorted, earlier: list[Word], state: AnyState) -> None:
    """Take out the old words that no longer count, so that the line could be typed as it is."""
    meant = read_order(call, words, state, "", revising=True)
    for word in earlier:
        shorter = Sorted(words.flags, [other for other in words.positional if other is not word])
        with suppress(Problem):
            if read_order(call, shorter, state, "", revising=True) == meant:
                words.positional = shorter.positional


def _without_story(words: list[Word]) -> Iterator[Word]:
    remaining = iter(words)
    for word in remaining:
        name, equals, _ = (word.flag or "").lower().partition("=")
        if name not in ("m", "message"):
            yield word
        elif not equals:
            next(remaining, None)


def _spelled(words: Sorted) -> Iterator[Word]:
    for name, value in words.flags:
        yield Word("-m" if name == "--message" else name)
        yield from [value] if value else []
