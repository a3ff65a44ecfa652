"""The action roll, and its bargains."""

from typing import Annotated

from msgspec.structs import replace

from recorder.games.sv.kinds import (
    ACTION,
    EFFECT,
    POSITION,
    Abilities,
    Assist,
    Bonus,
    ClockToTick,
    InFlashback,
    SvContext,
    SvCursor,
    SvSpeller,
    bonus_word,
)
from recorder.games.sv.stakes import Follow, Setup, SetupPosition, Trade, stakes_flags
from recorder.language.command import play_command
from recorder.language.kinds import ENTRY, Dice, Who, required_text
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, clocks, plain
from recorder.language.words import SortedWords
from rules import limits
from rules.amounts import is_number, read_number
from rules.core.base import Intent
from rules.sv.actions import RollAction
from rules.sv.bargains import PayBargain, Price
from rules.sv.effort import Effort
from rules.sv.stakes import Stakes
from rules.sv.terms import Effect, Position


def _read_price(context: SvContext, typed: str) -> Price:
    text = required_text("TEXT", "bargain").read(context, typed)
    kind, colon, rest = text.partition(":")
    if kind.lower() == "tick" and colon:
        return Price("tick", clock=context.clock(rest.strip()))
    if kind.lower() in ("heat", "cred") and (not colon or is_number(rest)):
        amount = limits.within("The price", read_number(rest, "It"), 1, 99) if colon else 1
        return Price("heat" if kind.lower() == "heat" else "cred", amount=amount)
    return Price("later", text)


def _prices(cursor: SvCursor) -> list[Suggestion]:
    ticks = (replace(one, text=f"tick:{one.text}") for one in clocks(cursor.state))
    return [*plain(("heat", "cred")), *ticks]


def _price_word(speller: SvSpeller, price: Price) -> str:
    if price.clock:
        return f"tick:{speller.name(price.clock)}"
    return price.text or (price.kind if price.amount == 1 else f"{price.kind}:{price.amount}")


_PRICE = Kind("TEXT", _read_price, _prices)


@play_command(
    'roll kira hack desperate great 6 4 --clock vault -m "Splices the lock"',
    "ki ha desp push 6",
    "dex scrap assist kira bargain heat",
)
def roll(
    context: SvContext,
    who: Who,
    action: Annotated[str, argument(ACTION)] = "",
    position: Annotated[Position | None, argument(POSITION)] = None,
    effect: Annotated[Effect | None, argument(EFFECT)] = None,
    bonus: Bonus = 0,
    dice: Dice = None,
    push: Annotated[bool, switch("--push", "+1d for 2 stress.")] = False,
    push_effect: Annotated[bool, switch("--push-effect", "+1 effect for 2 stress.")] = False,
    push_act: Annotated[bool, switch("--push-act", "Act while incapacitated, for 2.")] = False,
    gambit: Annotated[bool, switch("--gambit", "+1d from the crew's pool.")] = False,
    assist: Assist = None,
    bargain: Annotated[
        Price | None, option("--bargain", _PRICE, "+1d; heat, cred or tick:CLOCK is paid at once.")
    ] = None,
    abilities: Abilities = (),
    trade: Trade = None,
    clock: ClockToTick = None,
    setup: Setup = (),
    setup_position: SetupPosition = (),
    follow: Follow = False,
    hurt: Annotated[bool, switch("--hurt", "Apply the penalties of harm.")] = False,
    withdraw: Annotated[bool, switch("--withdraw", "Back out of a controlled roll.")] = False,
    past: InFlashback = False,
) -> Intent:
    """Make an action roll. The word `roll` can be left out.

    Words come in any order and can be cut short, and flags can drop their dashes. It is risky and
    standard unless you say. Type every die, or only the one kept (`crit` for two sixes), or none
    for crewlog to roll.
    """
    effort = Effort(
        who=who,
        bonus=bonus,
        push=push,
        push_effect=push_effect,
        push_act=push_act,
        gambit=gambit,
        helper=assist,
        bargain=bargain,
        hurt=hurt,
        abilities=abilities,
    )
    stakes = Stakes(
        position=position,
        effect=effect,
        trade=trade,
        follows=follow,
        clock=clock,
        sets_up_effect=setup,
        sets_up_position=setup_position,
    )
    return RollAction(effort, stakes, action, withdraw, past, context.are_secret([who]))


@roll.spells(RollAction)
def _spell_roll(speller: SvSpeller, intent: RollAction) -> SortedWords:
    effort, stakes = intent.effort, intent.stakes
    return spelled(
        speller.name(effort.who),
        *(intent.action, stakes.position, stakes.effect, bonus_word(effort.bonus)),
        push=effort.push,
        push_effect=effort.push_effect,
        push_act=effort.push_act,
        gambit=effort.gambit,
        assist=speller.name(effort.helper),
        bargain=_price_word(speller, effort.bargain) if effort.bargain else "",
        with_=effort.abilities,
        **stakes_flags(speller, stakes),
        hurt=effort.hurt,
        withdraw=intent.withdraw,
        past=intent.past,
    )


@play_command("paid", "paid 31")
def paid(
    context: SvContext,
    entry: Annotated[int | None, argument(ENTRY, "The roll that took it.")] = None,
) -> Intent:
    """Settle a devil's bargain: the latest, or entry N's."""
    return PayBargain(entry)


@paid.spells(PayBargain)
def _spell_paid(speller: SvSpeller, intent: PayBargain) -> SortedWords:
    return spelled(str(intent.struck_in or ""))
