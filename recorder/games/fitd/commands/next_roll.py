"""The stakes of the next roll, and help with a roll."""

from collections.abc import Iterator
from typing import Annotated

from recorder.games.fitd.inputs import (
    allies,
    stakes_inputs,
)
from recorder.games.fitd.kinds import FitdContext, FitdScan
from recorder.games.fitd.stakes import AtPosition, ForEffect
from recorder.language.command import play_command, short_for
from recorder.language.controls import (
    Control,
    Row,
    choice,
)
from recorder.language.kinds import CHARACTER, CLOCK, Dice, Who
from recorder.language.known import Fit
from recorder.language.names import written
from recorder.language.numbers import written_dice
from recorder.language.ownership import (
    own,
)
from recorder.language.parameters import argument, option, switch
from recorder.language.sticking import refuse_word
from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.errors import Refusal
from rules.fitd.next_roll import OfferHelp, SetStakes
from rules.fitd.state import FitdState
from rules.fitd.terms import (
    ASSIST_STRESS,
)
from rules.fitd.waiting import NextStakes

_ALLY = CHARACTER.called("ALLY")


@play_command("stakes desperate great clock vault", "stakes controlled --for kira", "stakes")
def stakes(
    context: FitdContext,
    position: AtPosition = None,
    effect: ForEffect = None,
    who: Annotated[
        Id | None, option("--for", CHARACTER, "Else, whoever rolls.", implied=True)
    ] = None,
    clock: Annotated[
        Id | None, option("--clock", CLOCK, "Tick this clock by the result.", implied=True)
    ] = None,
    for_anyone: Annotated[
        bool, switch("--anyone", "Take back only those for whoever rolls.")
    ] = False,
) -> SetStakes:
    """Set what the next action roll is, unless its line says. With nothing, take all back."""
    return SetStakes(who, position, effect, clock, for_anyone)


@stakes.checks
def _check_has_stakes(scan: FitdScan) -> None:
    """Refuse unknown words with no stakes, since the line would silently clear the stakes."""
    if (told := scan.told()) and not any(map(scan.value, ("position", "effect", "clock"))):
        scan.refuse(told[0].start, f'"{scan.typed(told[0].start)}" is no position or effect.')


@play_command("offer dex kira", "offer dex", players={OfferHelp: own})
def offer(
    context: FitdContext,
    who: Who,
    ally: Annotated[Id | None, argument(_ALLY, "With none, take it back.")] = None,
) -> OfferHelp:
    """Offer to assist an ally's next roll. It lets their seat spend the stress."""
    return OfferHelp(who, ally)


@offer.checks
def _check_is_before_the_roll(scan: FitdScan) -> None:
    """Refuse `dex helps kira` just after her roll, since it could be for that roll or the next."""
    verb, state, ally = scan.verb, scan.state, scan.value("ally")
    if not verb or not scan.reading or scan.words.key(verb.start).startswith("offer"):
        return
    if ally is None or scan.told():
        scan.refuse(verb.start, "Name who helps, and then whom.")
    latest = state.own_actions.get(ally)
    if latest and latest.line_id == state.line_id and verb.fit < Fit.WHOLE:
        late = f"also --on {latest.line_id} assist {written(state, scan.value('who'))}"
        message = "That could be for the roll just made, with its die; or for the next."
        scan.either(verb.start, message, late, scan.reading)


@short_for("assist dex 6", "dex assists kira 6")
def assist(
    context: FitdContext,
    who: Who,
    ally: Annotated[Id | None, argument(_ALLY, "Else, whoever rolled last.")] = None,
    dice: Dice = None,
) -> str:
    """Add help to a roll that is recorded, with its die. It is short for `also assist`."""
    state = context.state
    if ally and ally not in state.own_actions:
        raise Refusal(
            f"{state.character(ally).name} has made no roll to assist.", "`offer` is for the next."
        )
    on = f"--on {state.own_actions[ally].line_id} " if ally else ""
    return f"also {on}assist {written(state, who)} {written_dice(state, dice) if dice else ''}"


@assist.checks
def _check_has_its_die(scan: FitdScan) -> None:
    if told := scan.told():
        refuse_word(scan, told[0].start)
    if scan.value("ally") and not scan.value("dice"):
        scan.refuse(len(scan.tokens), "The die is missing.")


@offer.on_seats("team")
def _offering_controls(state: FitdState, who: Id) -> Iterator[Row]:
    name = written(state, who)
    offers = [
        Control(ally, f"offer {name} {in_quotes(ally)}", title=f"Offer to assist {ally}")
        for ally in allies(state, who)
    ]
    label = f"Offer to assist: +1d to their roll, for {ASSIST_STRESS} of your stress"
    yield Row(label if offers else "Nobody else is here.", offers)


@stakes.on_seats("next roll")
def _stakes_control(state: FitdState, _: Id) -> Iterator[Row]:
    latest = state.stakes[-1] if state.stakes else NextStakes()
    cast = [(sheet.name, f"--for {in_quotes(sheet.name)}") for sheet in state.cast().values()]
    whose = f"--for {in_quotes(state.character(latest.who).name)}" if latest.who else ""
    inputs = [
        *stakes_inputs(state, latest),
        choice("For", [("Whoever rolls", ""), *cast], chosen=whose),
    ]
    title = "The stakes of the next roll"
    yield Row("", [Control("Stakes", "stakes", inputs=inputs, title=title)])
