"""Gambits, cred, stash and debt."""

from collections.abc import Callable, Iterator
from typing import Annotated

from recorder.games.fitd.kinds import FitdContext, FitdScan
from recorder.language.command import Values, play_command
from recorder.language.controls import STORY_INPUT, Control, Row, decision, number_input
from recorder.language.kinds import CHARACTER, CHARACTER_OR_CREW, By, Who, WhoOrCrew, handed_over
from recorder.language.lines.tracks import leave_out_npcs
from recorder.language.names import written
from recorder.language.ownership import (
    check_may_spend,
    check_own,
    own_number,
)
from recorder.language.parameters import claim, option, switch
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.fitd.money import ChangePurse
from rules.fitd.state import FitdState

_PAYER = CHARACTER_OR_CREW.called("WHO")


def of_the_purse(purse: str) -> Callable[[FitdState, ChangePurse], Values | None]:
    """Make the `recalls` function for the command that changes this purse."""

    def recall(state: FitdState, intent: ChangePurse) -> Values | None:
        is_moved = purse != "cred" and intent.payer is not None
        return ({"moved": True} if is_moved else {}) if intent.purse == purse else None

    return recall


@play_command("gambit +1", "gambit -1", counts="holding", needs="gambits")
def gambit(
    context: FitdContext,
    amount: By,
    spender: Annotated[Id | None, claim("--by", CHARACTER)] = None,
) -> ChangePurse:
    """Add to the crew's gambits, or spend them."""
    return ChangePurse(CREW, "gambits", amount)


@gambit.checks
def _check_is_not_for_a_roll(scan: FitdScan) -> None:
    """Refuse `juno spends a gambit` just after her roll, since it may add a die to that roll."""
    if scan.old is not None:
        return
    state, reading, spender = scan.state, scan.reading, scan.value("spender")
    latest = state.own_actions.get(spender) if spender else None
    if (
        reading
        and latest
        and latest.line_id == state.line_id
        and reading.values["amount"].value < 0
    ):
        message = "That could be for the roll just made, or only come off the pool."
        alone = reading.with_values(spender=None)
        scan.either(scan.filled["spender"][0].start, message, "also gambit", alone)


def _own_purse(intent: ChangePurse, who: Id, known: FitdState) -> Intent:
    """Check a player's change to a purse. A house rule lets players spend or take crew money."""
    amount, is_money = intent.amount, intent.purse == "cred" and not intent.amount.sets
    is_paid_out = (intent.who, intent.payer) == (CREW, None) and amount.value < 0
    is_drawn = (intent.who, intent.payer) == (who, CREW) and amount.value > 0
    if is_money and (is_paid_out or is_drawn):
        check_may_spend(known)
        return intent
    check_own(who, intent.who, intent.payer)
    return own_number(intent, who, known)


@play_command(
    "{money} crew +4",
    "kira spends 1 {money}",
    "{money} all 2 from crew",
    "{money} kira 1 to dex",
    several=True,
    counts="holding",
    name="{money}",
    gives_way=True,
    players={ChangePurse: _own_purse},
)
def cred(
    context: FitdContext,
    who: WhoOrCrew = CREW,
    amount: By = Amount(0),
    payer: Annotated[Id | None, option("--from", _PAYER, "Move it from their {money}.")] = None,
    receiver: Annotated[Id | None, option("--to", _PAYER, "Hand it over to them.")] = None,
) -> ChangePurse:
    """Gain, spend or hand over {money}. It is the crew's, unless you name someone."""
    if receiver:
        return ChangePurse(receiver, "cred", handed_over(amount, payer), who)
    return ChangePurse(who, "cred", amount, payer)


@cred.on_seats("card")
def _handing_over_control(state: FitdState, who: Id) -> Iterator[Row]:
    money, others = state.game.money, [CREW, *(one for one in state.cast() if one != who)]
    ways = [
        (
            f"{way.title()} {state.sheet(other).name or 'the crew'}",
            f"--{way} {written(state, other)}",
        )
        for way in ("to", "from")
        for other in others
    ]
    inputs = [number_input("How much", 1), decision("Which way", ways), STORY_INPUT]
    yield Row("", [Control(f"Hand over {money}", f"{money} {written(state, who)}", inputs=inputs)])


@cred.checks
def _check_whose(scan: FitdScan) -> None:
    reading, verb = scan.reading, scan.verb
    assert reading
    if scan.old is not None or not verb:
        return
    if not all("amount" in row for row in reading.rows):
        scan.refuse(len(scan.tokens), "The amount is missing.")
    if scan.value("payer") and scan.value("receiver") and not scan.value("who"):
        scan.reading = reading = reading.with_values(who=scan.value("payer"), payer=None)
    elif scan.value("payer") and not scan.value("who"):
        scan.refuse(scan.filled["payer"][0].start, "The line does not say who gets it.")
    amount, is_the_crews = reading.values["amount"], reading.values.get("who", CREW) == CREW
    is_paid = [p.start for p in scan.directions() if scan.words.key(p.end - 1) == "paid"]
    if is_paid and is_the_crews and amount.value > 0:
        message = "That could be a job's payoff, or other money."
        scan.either(is_paid[0], message, f"payoff {amount.value}", reading)
    for piece in () if scan.directions() or scan.value("payer") else scan.filled.get("who", ()):
        if scan.words.key(piece.start) == "each" and amount.value > 0:
            shared = reading.with_values(payer=CREW)
            scan.either(piece.start, "That may come from the crew's, or not.", shared, reading)
    leave_out_npcs(scan)


@play_command(
    "stash kira +2",
    "stash kira +2 --cred",
    several=True,
    counts="holding",
    players={ChangePurse: _own_purse},
)
def stash(
    context: FitdContext,
    who: Who,
    amount: By,
    moved: Annotated[bool, switch("--cred", "Move it from their {money}, or back to it.")] = False,
) -> ChangePurse:
    """Add to a stash, or take from it. In a game with rep, it comes out at one for two."""
    return ChangePurse(who, "stash", amount, who if moved else None)


@play_command("debt +2", "debt -2 --cred", counts="holding", needs="debt")
def debt(
    context: FitdContext,
    amount: By,
    moved: Annotated[bool, switch("--cred", "Borrow crew {money}, or pay it from that.")] = False,
) -> ChangePurse:
    """Change the crew's debt."""
    return ChangePurse(CREW, "debt", amount, CREW if moved else None)


def _check_says_whence(scan: FitdScan) -> None:
    """Refuse `kira stashes 2` and `pay off 1 debt`, which may or may not come out of cred."""
    reading = scan.reading
    if not reading or scan.is_long_form or scan.old is not None or scan.value("moved"):
        return
    for piece in scan.pieces:
        is_drawn = scan.words.end_of(piece.start, "draws") and reading.values["amount"].value < 0
        if piece.role in ("verb", "direction") and (
            is_drawn or scan.words.end_of(piece.start, "moves_cred")
        ):
            message = scan.state.game.say("That may change the {money} too, or not.")
            scan.either(piece.start, message, reading.with_values(moved=True), reading)


stash.checks(_check_says_whence)
debt.checks(_check_says_whence)

for _command, _purse in ((gambit, "gambits"), (cred, "cred"), (stash, "stash"), (debt, "debt")):
    _command.recalls(ChangePurse)(of_the_purse(_purse))
