"""The action roll, and its bargains."""

from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import Who, entry_number, some_text
from recorder.cli.sv.reading import (
    Assist,
    ClockOption,
    Past,
    SvLine,
    With,
    abilities_named,
    sort_out,
    take_bonus,
)
from recorder.cli.sv.stakes import TERMS, Follow, Setup, SetupPosition, Trade, stakes_of
from rules import limits
from rules.amounts import is_number, read_number
from rules.core.base import Intent
from rules.sv.actions import RollAction
from rules.sv.bargains import PayBargain, Price
from rules.sv.effort import Effort
from rules.sv.terms import ACTIONS, EFFECTS, POSITIONS


@order(
    'roll kira hack desperate great 6 4 --clock vault -m "Splices the lock"',
    "ki ha desp push 6",
    "dex scrap assist kira bargain heat",
    vocabulary=lambda state: TERMS,
    leading=1,
    dice=True,
)
def roll(
    line: SvLine,
    who: Who,
    words: Annotated[
        list[str] | None, argument("[ACTION] [POSITION] [EFFECT] [+Nd] [DICE]")
    ] = None,
    push: Annotated[bool, option("--push", "+1d for 2 stress.")] = False,
    push_effect: Annotated[bool, option("--push-effect", "+1 effect for 2 stress.")] = False,
    push_act: Annotated[bool, option("--push-act", "Act while incapacitated, for 2.")] = False,
    gambit: Annotated[bool, option("--gambit", "+1d from the crew's pool.")] = False,
    assist: Assist = None,
    bargain: Annotated[
        str | None, option("--bargain", "+1d; heat, cred or tick:CLOCK is paid at once.", "TEXT")
    ] = None,
    abilities: With = None,
    trade: Trade = None,
    clock: ClockOption = None,
    setup: Setup = None,
    setup_position: SetupPosition = None,
    follow: Follow = False,
    hurt: Annotated[bool, option("--hurt", "Apply the penalties of harm.")] = False,
    withdraw: Annotated[bool, option("--withdraw", "Back out of a controlled roll.")] = False,
    past: Past = False,
) -> Intent:
    """Make an action roll. The word `roll` can be left out.

    Words come in any order and can be cut short, and flags can drop their dashes. It is risky and
    standard unless you say. Type every die, or only the one kept (`crit` for two sixes), or none
    for crewlog to roll.
    """
    roller = line.character(who)
    bonus, others = take_bonus(line.take_dice(words))
    found = sort_out(line, others, action=ACTIONS, position=POSITIONS, effect=EFFECTS)
    effort = Effort(
        who=roller,
        bonus=bonus,
        push=push,
        push_effect=push_effect,
        push_act=push_act,
        gambit=gambit,
        helper=line.maybe_character(assist),
        bargain=None if bargain is None else _price(line, bargain),
        hurt=hurt,
        abilities=abilities_named(line, abilities, roller),
    )
    stakes = stakes_of(line, found, trade, follow, clock, setup, setup_position)
    return RollAction(
        effort, stakes, found.get("action", ""), withdraw, past, line.are_secret([roller])
    )


@order("paid", "paid 31")
def paid(
    line: SvLine, number: Annotated[str | None, argument("[N]", "The roll that took it.")] = None
) -> Intent:
    """Settle a devil's bargain: the latest, or entry N's."""
    return PayBargain(None if number is None else entry_number(number))


def _price(line: SvLine, text: str) -> Price:
    kind, colon, rest = some_text(text, "bargain").partition(":")
    if kind.lower() == "tick" and colon:
        return Price("tick", clock=line.clock(rest.strip()))
    if kind.lower() in ("heat", "cred") and (not colon or is_number(rest)):
        amount = limits.within("The price", read_number(rest, "It"), 1, 99) if colon else 1
        return Price("heat" if kind.lower() == "heat" else "cred", amount=amount)
    return Price("later", text.strip())
