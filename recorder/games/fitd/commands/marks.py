"""`mark`, for the game's own tracks and the engine's."""

from collections.abc import Iterator
from typing import Annotated

from recorder.games.fitd.kinds import FitdContext, FitdSpeller
from recorder.language.command import play_command
from recorder.language.kinds import WhoOrCrew
from recorder.language.lines.tracks import Marked, markable, own_mark, spell_mark
from recorder.language.parameters import argument
from recorder.language.speller import spelled
from recorder.language.words import SortedWords
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.tracks import ChangeTrack
from rules.fitd.experience import Award, MarkXp
from rules.fitd.money import ChangePurse
from rules.fitd.state import FitdState
from rules.fitd.stress import ChangeStress


def _of_the_engine(state: FitdState, who: Id) -> Iterator[tuple[str, str]]:
    words = ("xp", state.game.money, *(() if who == CREW else ("stress", "stash")))
    return ((word, word) for word in words)


@play_command("mark kira stress 2", "mark crew xp")
def mark(
    context: FitdContext,
    who: WhoOrCrew,
    track: Annotated[str, argument(markable(_of_the_engine))],
    amount: Marked = Amount(1),
) -> Intent:
    """Change any track of the game's file; or stress, XP, cred or stash."""
    if own := own_mark(context.state, who, track, amount):
        return own
    if track == "stress":
        return ChangeStress(who, amount)
    if track == "xp":
        return MarkXp((Award(who, CREW if who == CREW else "playbook", amount),))
    return ChangePurse(who, "stash" if track == "stash" else "cred", amount)


mark.spells(ChangeTrack)(spell_mark)


@mark.spells(ChangePurse)
def _spell_money(speller: FitdSpeller, intent: ChangePurse) -> SortedWords | None:
    """For a game whose money has the name of a command."""
    if intent.purse != "cred" or intent.payer:
        return None
    return spelled(speller.name(intent.who), speller.state.game.money, intent.amount)
