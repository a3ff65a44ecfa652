"""The job cycle, up to downtime."""

from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import some_text
from recorder.cli.sv.reading import SvLine, With, abilities_named, sort_out, take_bonus
from rules import limits, names
from rules.amounts import Amount, read_amount, read_number
from rules.core.base import Intent
from rules.dice import MAIN_SLOT, Throw
from rules.errors import NotUnderstood
from rules.sv.aftermath import (
    DamageSystem,
    Entangle,
    PayUpkeep,
    SkipUpkeep,
    TakePayoff,
    entanglement_slot,
)
from rules.sv.jobs import EndJob, Engage, Plan, StartJob
from rules.sv.terms import PLANS, SHIP_SYSTEMS

Dice = Annotated[list[str] | None, argument("[DICE]")]


@order('job start "Lift crate 9"', prose_from=0)
def job_start(line: SvLine, title: Annotated[str, argument("TITLE")]) -> Intent:
    """Start a job. It refills gambits and armor."""
    return StartJob(some_text(title, "title"))


@order("job end")
def job_end(line: SvLine) -> Intent:
    """End the job. Downtime begins."""
    return EndJob()


@order("plan infiltration The cargo lift", prose_from=1)
def plan(
    line: SvLine,
    kind: Annotated[str, argument("PLAN", f"{', '.join(PLANS)}.")],
    detail: Annotated[str, argument("[DETAIL]")] = "",
) -> Intent:
    """Record the job's plan and its detail."""
    return Plan(names.choose(kind, PLANS, "plan"), detail)


@order(
    "engagement +1d 5 2",
    'engagement --edge "Inside help" --drawback "Alert guards"',
    vocabulary=lambda state: (),
    dice=True,
)
def engagement(
    line: SvLine,
    words: Annotated[list[str] | None, argument("[+Nd] [DICE]")] = None,
    edge: Annotated[list[str] | None, option("--edge", "+1d, with its reason.", "TEXT")] = None,
    drawback: Annotated[list[str] | None, option("--drawback", "-1d.", "TEXT")] = None,
    abilities: With = None,
) -> Intent:
    """Roll for how the job opens. It sets the position of the first action."""
    bonus, others = take_bonus(line.take_dice(words))
    sort_out(line, others)
    helps = abilities_named(line, abilities, *line.state.cast())
    return Engage(bonus, tuple(edge or ()), tuple(drawback or ()), helps)


@order("payoff 6")
def payoff(line: SvLine, cred: Annotated[str, argument("CRED")]) -> Intent:
    """Pay the crew for the job."""
    return TakePayoff(limits.within("A payoff", read_number(cred, "A payoff"), 0, limits.NUMBER))


@order("upkeep")
def upkeep(line: SvLine) -> Intent:
    """Pay the ship's upkeep from the crew's cred."""
    return PayUpkeep()


@order("upkeep skip", "upkeep skip 4", vocabulary=lambda state: (), dice=True)
def upkeep_skip(line: SvLine, dice: Dice = None) -> Intent:
    """Skip upkeep, and roll a die for each skip in a row."""
    sort_out(line, line.take_dice(dice))
    return SkipUpkeep()


@order("damage engines", "damage hull -1")
def damage(
    line: SvLine,
    system: Annotated[str, argument("SYSTEM", f"{', '.join(SHIP_SYSTEMS)}.")],
    amount: Annotated[list[str] | None, argument("[AMOUNT]")] = None,
) -> Intent:
    """Damage one of the ship's systems, by 1 unless you say."""
    part = names.choose(system, SHIP_SYSTEMS, "ship's system")
    return DamageSystem(part, read_amount(amount) if amount else Amount(1))


@order(
    "entanglement",
    "entanglement 6 2",
    "entanglement --pick Pirates",
    vocabulary=lambda state: (),
    dice=True,
)
def entanglement(
    line: SvLine,
    dice: Annotated[list[str] | None, argument("[DICE]", "After a 6, the next die.")] = None,
    pick: Annotated[str, option("--pick", "The GM's own choice, with no roll.", "NAME")] = "",
) -> Intent:
    """Roll the entanglement, in the row for the wanted level here."""
    sort_out(line, line.take_dice(dice))
    if typed := line.dice.pop(MAIN_SLOT, None):
        if typed.source == "called" and len(typed.faces) > 1:
            raise NotUnderstood("An entanglement has no criticals.", entanglement.hint)
        for rerolls, face in enumerate(typed.faces):
            line.dice[entanglement_slot(rerolls)] = Throw((face,), "typed")
    return Entangle(pick.strip())
