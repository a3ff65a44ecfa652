"""The numbers that go up and down. Each track of the game's file also has a command of its own."""

from collections.abc import Iterator
from typing import Annotated

from recorder.games.pbta.kinds import PbtaContext, PbtaSpeller
from recorder.language.command import play_command
from recorder.language.kinds import By, Who, WhoOrCrew
from recorder.language.lines.tracks import Marked, markable, own_mark, spell_mark
from recorder.language.parameters import argument
from recorder.language.speller import spelled
from recorder.language.words import SortedWords
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.tracks import ChangeTrack
from rules.pbta.game import FORWARD
from rules.pbta.modifiers import ChangeCondition, ChangeHold, ChangeOngoing
from rules.pbta.state import PbtaState


def _of_the_engine(state: PbtaState, who: Id) -> Iterator[tuple[str, str]]:
    words = () if who == CREW else (FORWARD, "ongoing", "hold", *state.game.conditions)
    return ((word, word) for word in words)


@play_command("mark ghost grit 2", "mark ghost grit to 0")
def mark(
    context: PbtaContext,
    who: WhoOrCrew,
    track: Annotated[str, argument(markable(_of_the_engine))],
    amount: Marked = Amount(1),
) -> Intent:
    """Change any track of the game's file, or mark a condition."""
    if own := own_mark(context.state, who, track, amount):
        return own
    if track == FORWARD:
        return ChangeTrack(who, track, amount)
    if track in context.state.game.conditions:
        return ChangeCondition(who, track, amount.value > 0)
    return ChangeHold(who, amount) if track == "hold" else ChangeOngoing(who, amount)


mark.spells(ChangeTrack)(spell_mark)


@play_command("forward ghost +1", several=True)
def forward(context: PbtaContext, who: Who, amount: By) -> Intent:
    """Add to the next roll, or take from it."""
    return ChangeTrack(who, FORWARD, amount)


@forward.spells(ChangeTrack)
def _spell_forward(speller: PbtaSpeller, intent: ChangeTrack) -> SortedWords | None:
    return spelled(speller.name(intent.who), intent.amount) if intent.track == FORWARD else None


@play_command("heal ghost 2", several=True)
def heal(context: PbtaContext, who: Who, healed: By) -> Intent:
    """Take so much off the track of harm."""
    harm = context.state.game.harm
    assert harm
    if healed.sets or healed.value < 0:
        label = context.state.game.label(harm.name)
        raise context.misread(f"`heal` takes the number of {label} healed.")
    return ChangeTrack(who, harm.name, Amount(-healed.value))


@heal.spells(ChangeTrack)
def _spell_heal(speller: PbtaSpeller, intent: ChangeTrack) -> SortedWords | None:
    harm, amount = speller.state.game.harm, intent.amount
    heals = harm and intent.track == harm.name and not amount.sets and amount.value < 0
    return spelled(speller.name(intent.who), str(-amount.value)) if heals else None
