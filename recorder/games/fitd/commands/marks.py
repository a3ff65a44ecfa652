"""`mark`, for the game's own tracks and the engine's."""

from typing import Annotated

from recorder.games.fitd.kinds import FitdContext
from recorder.language.command import Values, play_command
from recorder.language.kinds import WhoOrCrew
from recorder.language.lines.answers import NoRoll, OnRoll, Unasked
from recorder.language.lines.tracks import OneUnlessSaid, markable, own_mark, track_recalled
from recorder.language.ownership import (
    own_track,
)
from recorder.language.parameters import argument
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.tracks import ChangeTrack
from rules.fitd.experience import Award, MarkXp
from rules.fitd.money import ChangePurse
from rules.fitd.state import FitdState
from rules.fitd.stress import ChangeStress


def _of_the_engine(state: FitdState, who: Id) -> tuple[str, ...]:
    return "xp", state.game.money, *(() if who == CREW else ("stress", "stash"))


@play_command("mark kira stress 2", "mark crew xp", players={ChangeTrack: own_track})
def mark(
    context: FitdContext,
    who: WhoOrCrew,
    track: Annotated[str, argument(markable(_of_the_engine))],
    amount: OneUnlessSaid = Amount(1),
    on: OnRoll = None,
    no_roll: NoRoll = False,
    extra: Unasked = False,
) -> Intent:
    """Change any track of the game's file; or stress, XP, {money} or stash."""
    if own := own_mark(context.state, who, track, amount, on, no_roll, extra):
        return own
    if track == "stress":
        return ChangeStress(who, amount)
    if track == "xp":
        return MarkXp((Award(who, CREW if who == CREW else "playbook", amount),), extra)
    return ChangePurse(who, "stash" if track == "stash" else "cred", amount)


@mark.recalls(ChangeTrack, ChangePurse)
def _recall_track(state: FitdState, intent: ChangeTrack | ChangePurse) -> Values | None:
    """Recall the track. `mark` recalls money too, in case another command has the money's name."""
    if isinstance(intent, ChangeTrack):
        return track_recalled(state, intent)
    return {"track": state.game.money} if intent.purse == "cred" else None
