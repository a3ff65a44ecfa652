"""The tracks of a game's file: a command for each, and what the engines' `mark` shares."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any

from recorder.language.command import PlayCommand, play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import AMOUNT, CHARACTER, By, Who, handed_over
from recorder.language.parameters import Kind, argument, option
from recorder.language.rewrite import Rewrite
from recorder.language.speller import AnySpeller, spelled
from recorder.language.suggestions import AnyCursor, Suggestion
from recorder.language.words import SortedWords
from rules import names
from rules.amounts import Amount, is_amount
from rules.core.base import CREW, Id, Intent
from rules.core.fields import Edit
from rules.core.game import Box, Game, Track
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.core.together import together
from rules.core.tracks import ChangeTrack
from rules.wording import ended

OneUnlessSaid = Annotated[Amount, argument(AMOUNT, '+1, unless you say. "to 2" sets.')]
Payer = Annotated[Id | None, option("--from", CHARACTER, "Move it from theirs.")]
Receiver = Annotated[Id | None, option("--to", CHARACTER, "Hand it over to them.")]
Marks = Callable[[Any, Id], Iterable[tuple[str, str]]]
"""From a state and a sheet to each other thing that `mark` takes, after a word that names it."""


def markable(others: Marks) -> Kind:
    """It reads as a track's name, or as one of the engine's own."""

    def named(state: AnyState, who: Id) -> Iterator[tuple[str, str]]:
        for track in state.own_fields(who).tracks:
            words = (track.name, track.label, track.command, *track.aliases)
            yield from ((word, track.name) for word in words if word)
        yield from ((box.name, box.name) for box in _switches(state, who))
        yield from others(state, who)

    def read(context: AnyContext, typed: str) -> str:
        return names.find(typed, named(context.state, context.who), "track")

    def suggest(cursor: AnyCursor) -> Iterable[Suggestion]:
        who = cursor.who or CREW
        return [Suggestion(name) for _, name in named(cursor.state, who)]

    return Kind("TRACK", read, suggest)


def own_mark(state: AnyState, who: Id, name: str, amount: Amount) -> Intent | None:
    """None for one of the engine's own."""
    if any(box.name == name for box in _switches(state, who)):
        return SetFields(who, (Edit(name, "yes" if amount.value > 0 else "no"),))
    return ChangeTrack(who, name, amount) if state.own_fields(who).track(name) else None


def _switches(state: AnyState, who: Id) -> Iterator[Box]:
    return (box for box in state.own_fields(who).boxes if box.kind == "switch")


def _amount_second(rewrite: Rewrite) -> None:
    """`mark jo 2 harm`."""
    words, at = rewrite.words.positional, rewrite.start
    if len(words) == at + 1 and is_amount(words[at - 1].text) and not is_amount(words[at].text):
        words[at - 1], words[at] = words[at], words[at - 1]


Marked = Annotated[
    Amount,
    argument(
        Kind(AMOUNT.label, AMOUNT.read, extent="words", spell_out=_amount_second),
        '+1, unless you say. "to 2" sets.',
    ),
]


def spell_mark(speller: AnySpeller, intent: ChangeTrack) -> SortedWords:
    return spelled(speller.name(intent.who), intent.track, intent.amount)


def character_track(game: Game, name: str) -> PlayCommand:
    track = game.character.track(name)
    assert track
    word, label = track.command or name, game.label(name)

    def plain(context: AnyContext, who: Who, amount: By) -> Intent:
        return ChangeTrack(who, name, amount)

    def xp(context: AnyContext, who: Who, amount: OneUnlessSaid = Amount(1)) -> Intent:
        return ChangeTrack(who, name, amount)

    def money(
        context: AnyContext, who: Who, amount: By, payer: Payer = None, receiver: Receiver = None
    ) -> Intent:
        if receiver:
            who, payer, amount = receiver, who, handed_over(amount, payer)
        if payer is None:
            return ChangeTrack(who, name, amount)
        if amount.sets:
            raise context.misread("--from moves an amount, and cannot set one.")
        paid = ChangeTrack(payer, name, Amount(-amount.value))
        return together([paid, ChangeTrack(who, name, amount)])

    forms: dict[str, tuple[Callable[..., Intent], str, str, str]] = {
        "plain": (plain, f"Change {label}.", "-1", "to 2"),
        "harm": (plain, f"Deal {label}, or take some off.", "+1", "to 0"),
        "xp": (xp, f"Mark {label}.", "", "2"),
        "money": (money, f"Gain, spend or hand over {label}.", "-25", "20 to anvil"),
    }
    function, summary, *amounts = forms[track.kind]
    function.__doc__ = _described(summary, track)
    examples = (f"{word} ghost {amount}".strip() for amount in amounts)
    command = play_command(*examples, several=True, bare_story=track.kind == "harm")(function)

    @command.spells(ChangeTrack)
    def spell(speller: AnySpeller, intent: ChangeTrack) -> SortedWords | None:
        is_its_own = intent.track == name and intent.who != CREW
        return spelled(speller.name(intent.who), intent.amount) if is_its_own else None

    return command


def crew_track(game: Game, name: str) -> PlayCommand:
    track = game.crew.track(name)
    assert track

    def change(context: AnyContext, amount: By) -> Intent:
        return ChangeTrack(CREW, name, amount)

    change.__doc__ = _described(f"Change the crew's {game.label(name)}.", track)
    command = play_command(f"{track.command or name} +1")(change)

    @command.spells(ChangeTrack)
    def spell(speller: AnySpeller, intent: ChangeTrack) -> SortedWords | None:
        return spelled(intent.amount) if (intent.track, intent.who) == (name, CREW) else None

    return command


def _described(summary: str, track: Track) -> str:
    return f"{summary}\n\n{ended(track.about)}" if track.about else summary
