"""What a line answers: the roll that a consequence comes of, and letting go of what waits."""

from typing import Annotated

from recorder.language.command import Values, play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import CHARACTER, ENTRY
from recorder.language.ownership import (
    deny,
)
from recorder.language.parameters import argument, option, switch
from rules.core.base import Id, Intent
from rules.core.state import AnyState
from rules.core.waiting import LetGo
from rules.errors import Refusal, TwoReadings

OnRoll = Annotated[
    int | None, option("--on", ENTRY, "The roll that it comes of.").rival_for("roll")
]
NoRoll = Annotated[bool, switch("--no-roll", "It comes of no roll.").rival_for("roll")]
Unasked = Annotated[bool, switch("--unasked", "It is no answer to the session's XP questions.")]


def roll_named(state: AnyState, implied: int | None, on: int | None, no_roll: bool) -> int | None:
    """The line id of the roll that a consequence comes of."""
    if on is not None and on not in (*state.recent_rolls, *state.waiting_entries()):
        hint = f"For an earlier one, `insert {on} LINE` puts the consequence there."
        raise Refusal(f"Entry {on} is no recent roll.", hint)
    return None if no_roll else on or implied


def roll_recalled(implied: int | None, roll: int | None) -> Values:
    """For `recalls`: the flags that name `roll`, unless the line would imply that roll anyway."""
    return {} if roll == implied else {"on": roll, "no_roll": roll is None}


def _own_letting_go(intent: LetGo, who: Id, known: AnyState) -> Intent:
    theirs = getattr(known, "consequences", ())
    if not any((one.line_id, one.who) == (intent.on, who) for one in theirs):
        deny("A seat can let go only of a consequence of its own.")
    return intent


@play_command("let go kira", "let go 31", answers="on", players={LetGo: _own_letting_go})
def let_go(
    context: AnyContext,
    who: Annotated[Id | None, argument(CHARACTER, "The latest that waits for them.")] = None,
    on: Annotated[int | None, option("--on", ENTRY, "This entry.", implied=True)] = None,
) -> LetGo:
    """Stop waiting: nobody answers that consequence, or you deal no more for that roll."""
    waiting = context.state.waiting_entries()
    found = sorted(n for n, whose in waiting.items() if on in (n, None) and who in (whose, None))
    if not found and who is None and on in context.state.recent_rolls:
        return LetGo(on)  # The GM's seat also lists rolls for which the rules keep nothing waiting.
    if not found:
        raise Refusal("Nothing of that kind waits.", "`next` lists what does.")
    if found[1:] and who is None:
        raise TwoReadings("Several things wait.", *(f"let go {line_id}" for line_id in found[::-1]))
    return LetGo(found[-1])
