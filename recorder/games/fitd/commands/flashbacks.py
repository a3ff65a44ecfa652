"""Flashbacks."""

from collections.abc import Iterator
from typing import Annotated, Literal

from recorder.games.fitd.kinds import FitdContext, FitdScan, Payer, payer_of
from recorder.language import numbers
from recorder.language.command import Values, play_command
from recorder.language.controls import (
    Control,
    Row,
    choice,
    needed_text,
)
from recorder.language.kinds import Who, as_is, text
from recorder.language.known import Match
from recorder.language.names import written
from recorder.language.ownership import (
    own,
)
from recorder.language.parameters import Kind, argument
from recorder.language.suggestions import plain
from rules import limits
from rules.core.base import CREW, Id
from rules.fitd.flashbacks import Flashback
from rules.fitd.state import FitdState
from rules.fitd.terms import (
    FLASHBACK_COSTS,
)

Cost = int | Literal["downtime"]


def _cost_at(scan: FitdScan, at: int) -> Match | None:
    key = scan.words.key(at)
    if end := scan.words.end_of(at, "free"):
        return Match(end, 0)
    if len(key) > 4 and "downtime".startswith(key):
        return Match(at + 1, "downtime")
    found = numbers.number_at(scan, at)
    is_money = found and scan.words.key(found.end) == scan.state.game.money
    return Match(found.end + 1, "downtime") if found and is_money and found.value == 1 else found


_COST = Kind(
    "0|1|2|downtime",
    "number",
    _cost_at,
    read=lambda _, cost: cost if cost == "downtime" else limits.within("The cost", cost, 0, 99),
    write=as_is,
    suggest=lambda _: plain([*map(str, FLASHBACK_COSTS), "downtime"]),
    noun="cost",
)


@play_command(
    "flashback oré 1 Asked a guard about the shifts",
    "flashback oré downtime Bought a key --from crew",
    players={Flashback: own},
)
def flashback(
    context: FitdContext,
    who: Who,
    cost: Annotated[Cost, argument(_COST, "Stress; or a {money} for a downtime activity.")],
    text: Annotated[str, argument(text("TEXT", "flashback's text"))],
    payer: Payer = "",
) -> Flashback:
    """Tell what was done earlier. Their roll is part of it, if that comes next."""
    if cost == "downtime":
        return Flashback(who, text, downtime=True, crew_pays=payer == CREW, rep_pays=payer == "rep")
    if payer:
        raise context.misread(context.state.game.say("--from pays {money}, and this costs stress."))
    return Flashback(who, text, cost)


@flashback.recalls(Flashback)
def _recall_cost(state: FitdState, intent: Flashback) -> Values:
    cost = "downtime" if intent.downtime else intent.stress
    return {"cost": cost, "payer": payer_of(intent.crew_pays, intent.rep_pays)}


@flashback.on_seats("rolls")
def _control(state: FitdState, who: Id) -> Iterator[Row]:
    costs = ((f"{n} · {what}", str(n)) for n, what in FLASHBACK_COSTS.items())
    inputs = [choice("Stress, as the GM says", costs), needed_text("What you did")]
    yield Row("", [Control("Flashback", f"flashback {written(state, who)}", inputs=inputs)])
