"""The numbers that go up and down. Each track of the game's file also has a command of its own."""

from typing import Annotated

from recorder.games.pbta.kinds import PbtaContext, PbtaScan
from recorder.language.command import Values, play_command
from recorder.language.kinds import By, Receiving, WhoOrCrew
from recorder.language.lines.answers import NoRoll, OnRoll, Unasked
from recorder.language.lines.tracks import (
    OneUnlessSaid,
    check_names_no_patient,
    markable,
    own_mark,
    track_recalled,
)
from recorder.language.ownership import (
    own_track,
)
from recorder.language.parameters import argument
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.tracks import ChangeTrack
from rules.pbta.game import FORWARD
from rules.pbta.modifiers import ChangeCondition, ChangeHold, ChangeOngoing
from rules.pbta.state import PbtaState

_MOST_HEALED = 3


@play_command("forward ghost +1", several=True, players={ChangeTrack: own_track})
def forward(context: PbtaContext, who: Receiving, amount: By) -> ChangeTrack:
    """Add to the next roll, or take from it."""
    return ChangeTrack(who, FORWARD, amount)


@forward.recalls(ChangeTrack)
def _recall_forward(state: PbtaState, intent: ChangeTrack) -> Values | None:
    return {} if intent.track == FORWARD else None


@play_command("heal ghost 2", several=True, needs="harm", players={ChangeTrack: own_track})
def heal(context: PbtaContext, who: Receiving, amount: By) -> Intent:
    """Take so much off the track of harm."""
    harm = context.state.game.harm
    assert harm
    return ChangeTrack(who, harm.name, amount if amount.sets else Amount(-abs(amount.value)))


heal.checks(check_names_no_patient)


@heal.checks
def _check_is_no_total(scan: PbtaScan) -> None:
    """Refuse `doc heals rook 10`, where the number is more likely the healer's roll."""
    has_a_healer = any(piece.match and piece.match.also for piece in scan.filled.get("who", ()))
    for piece in scan.filled.get("amount", ()) if has_a_healer else ():
        if piece.value.value > _MOST_HEALED:
            message = f'"{scan.typed(piece.start)}" could be a roll, or how much is healed.'
            scan.refuse(piece.start, message, "For a roll, name its move. Or start with `heal`.")


def _of_the_engine(state: PbtaState, who: Id) -> tuple[str, ...]:
    return () if who == CREW else (FORWARD, "ongoing", "hold", *state.game.conditions)


@play_command("mark ghost grit 2", "mark ghost grit to 0", players={ChangeTrack: own_track})
def mark(
    context: PbtaContext,
    who: WhoOrCrew,
    track: Annotated[str, argument(markable(_of_the_engine))],
    amount: OneUnlessSaid = Amount(1),
    on: OnRoll = None,
    no_roll: NoRoll = False,
    extra: Unasked = False,
) -> Intent:
    """Change any track of the game's file, or mark a condition."""
    if own := own_mark(context.state, who, track, amount, on, no_roll, extra):
        return own
    if track == FORWARD:
        return ChangeTrack(who, track, amount)
    if track in context.state.game.conditions:
        return ChangeCondition(who, track, amount.value > 0)
    return ChangeHold(who, amount) if track == "hold" else ChangeOngoing(who, amount)


@mark.recalls(ChangeTrack)
def _recall_any_track(state: PbtaState, intent: ChangeTrack) -> Values:
    return track_recalled(state, intent)
