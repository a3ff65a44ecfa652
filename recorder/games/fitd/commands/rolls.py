"""The action roll, and its bargains."""

import re
from typing import Annotated

from msgspec.structs import replace

from recorder.campaign.parsed_line import Doubt, ParsedLine
from recorder.games.fitd.kinds import (
    ACTION,
    EFFECT,
    POSITION,
    Abilities,
    Assist,
    Bonus,
    ClockToTick,
    FitdContext,
    FitdCursor,
    FitdSpeller,
    InFlashback,
    bonus_word,
)
from recorder.games.fitd.stakes import Follow, Setup, SetupPosition, Trade, stakes_flags
from recorder.language.command import play_command
from recorder.language.kinds import (
    ENTRY,
    Dice,
    Who,
    required_text,
)
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.rewrite import Rewrite
from recorder.language.speller import FlagValue, spelled
from recorder.language.suggestions import Suggestion, clocks, plain
from recorder.language.words import SortedWords
from rules import limits, names
from rules.amounts import is_number, read_number
from rules.core.base import Intent
from rules.core.state import by_name
from rules.fitd.actions import RollAction
from rules.fitd.bargains import PayBargain, Price
from rules.fitd.effort import Effort
from rules.fitd.information import GatherInformation
from rules.fitd.stakes import Stakes
from rules.fitd.state import FitdState
from rules.fitd.terms import Effect, Position


def _read_price(context: FitdContext, typed: str) -> Price:
    text = required_text("TEXT", "bargain").read(context, typed)
    kind, colon, rest = text.partition(":")
    if kind.lower() == "tick" and colon:
        return Price("tick", clock=context.clock(rest.strip()))
    if kind.lower() in ("heat", context.state.game.money) and (not colon or is_number(rest)):
        amount = limits.within("The price", read_number(rest, "It"), 1, 99) if colon else 1
        return Price("heat" if kind.lower() == "heat" else "cred", amount=amount)
    return Price("later", text)


def _prices(cursor: FitdCursor) -> list[Suggestion]:
    ticks = (replace(one, text=f"tick:{one.text}") for one in clocks(cursor.state))
    return [*plain(("heat", cursor.state.game.money)), *ticks]


def _price_word(speller: FitdSpeller, price: Price) -> str:
    if price.clock:
        return f"tick:{speller.name(price.clock)}"
    kind = speller.state.game.say(price.kind)
    return price.text or (kind if price.amount == 1 else f"{kind}:{price.amount}")


def _spell_out_price(rewrite: Rewrite) -> None:
    """`+2 heat` as `heat:2`, and `tick alarm` as `tick:alarm`."""
    (text,) = rewrite.texts
    kinds = f"heat|{rewrite.state.game.say('cred')}"
    if counted := re.fullmatch(
        rf"\+?([0-9]{{1,2}}) ({kinds})|({kinds}) \+?([0-9]{{1,2}})", text.lower()
    ):
        kind, amount = counted[2] or counted[3], int(counted[1] or counted[4])
        rewrite.put([kind if amount == 1 else f"{kind}:{amount}"])
    elif text.lower().startswith("tick ") and names.matches(
        text[5:], by_name(rewrite.state.clocks)
    ):
        rewrite.put([f"tick:{text[5:]}"])


_PRICE = Kind("TEXT", _read_price, _prices, is_prose=True, spell_out=_spell_out_price)

_WAY_TO_GATHER = replace(
    ACTION,
    spell_out=lambda r: r.put([t for t in r.texts if t.lower() not in ("info", "information")]),
)

Push = Annotated[bool, switch("--push", "+1d for 2 stress.")]
Gambit = Annotated[bool, switch("--gambit", "+1d from the crew's pool.").only_with("gambits")]
Bargain = Annotated[
    Price | None, option("--bargain", _PRICE, "+1d; heat, cred or tick:CLOCK is paid at once.")
]
Hurt = Annotated[bool, switch("--hurt", "Apply the penalties of harm.")]


@play_command(
    "roll kira hack desperate great 6 4 clock vault: Splices the lock",
    "ki ha desp push 6",
    "dex scrap assist kira bargain heat",
)
def roll(
    context: FitdContext,
    who: Who,
    action: Annotated[str, argument(ACTION)] = "",
    position: Annotated[Position | None, argument(POSITION)] = None,
    effect: Annotated[Effect | None, argument(EFFECT)] = None,
    bonus: Bonus = 0,
    dice: Dice = None,
    push: Push = False,
    push_effect: Annotated[bool, switch("--push-effect", "+1 effect for 2 stress.")] = False,
    push_act: Annotated[bool, switch("--push-act", "Act while incapacitated, for 2.")] = False,
    gambit: Gambit = False,
    assist: Assist = None,
    bargain: Bargain = None,
    abilities: Abilities = (),
    trade: Trade = None,
    clock: ClockToTick = None,
    setup: Setup = (),
    setup_position: SetupPosition = (),
    follow: Follow = False,
    hurt: Hurt = False,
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
def _spell_roll(speller: FitdSpeller, intent: RollAction) -> SortedWords:
    effort, stakes = intent.effort, intent.stakes
    return spelled(
        speller.name(effort.who),
        *(intent.action, stakes.position, stakes.effect, bonus_word(effort.bonus)),
        **_effort_flags(speller, effort),
        **stakes_flags(speller, stakes),
        hurt=effort.hurt,
        withdraw=intent.withdraw,
        past=intent.past,
    )


@play_command("gather kira study 5 3: Who owns the vault?", "dex gathers consort push")
def gather(
    context: FitdContext,
    who: Who,
    action: Annotated[str, argument(_WAY_TO_GATHER)],
    bonus: Bonus = 0,
    dice: Dice = None,
    push: Push = False,
    gambit: Gambit = False,
    assist: Assist = None,
    bargain: Bargain = None,
    abilities: Abilities = (),
    hurt: Hurt = False,
    past: InFlashback = False,
) -> Intent:
    """Gather information: a fortune roll of an action, with no position or consequence."""
    effort = Effort(
        who=who,
        bonus=bonus,
        push=push,
        gambit=gambit,
        helper=assist,
        bargain=bargain,
        hurt=hurt,
        abilities=abilities,
    )
    return GatherInformation(effort, action, past)


@gather.spells(GatherInformation)
def _spell_gather(speller: FitdSpeller, intent: GatherInformation) -> SortedWords:
    effort = intent.effort
    return spelled(
        *(speller.name(effort.who), intent.action, bonus_word(effort.bonus)),
        **_effort_flags(speller, effort),
        hurt=effort.hurt,
        past=intent.past,
    )


@roll.doubts
@gather.doubts
def _doubt_price(
    state: FitdState, intent: RollAction | GatherInformation, line: ParsedLine
) -> Doubt | None:
    """`bargain 6 3` has left out the price, and a die has taken its place."""
    price = intent.effort.bargain
    if not (price and price.text.isdigit()):
        return None
    meant = re.sub(rf"(?i)(\bba[a-z]*)[ =]+(?={price.text}\b)", r"\1 unnamed ", line.said, count=1)
    reason = f'"{price.text}" was taken for the price of the bargain, and not for dice.'
    return Doubt(reason, meant) if meant != line.said else None


def _effort_flags(speller: FitdSpeller, effort: Effort) -> dict[str, FlagValue]:
    return {
        "push": effort.push,
        "push_effect": effort.push_effect,
        "push_act": effort.push_act,
        "gambit": effort.gambit,
        "assist": speller.name(effort.helper),
        "bargain": _price_word(speller, effort.bargain) if effort.bargain else "",
        "with_": effort.abilities,
    }


@play_command("paid", "paid 31")
def paid(
    context: FitdContext,
    entry: Annotated[int | None, argument(ENTRY, "The roll that took it.")] = None,
) -> Intent:
    """Settle a devil's bargain: the latest, or entry N's."""
    return PayBargain(entry)


@paid.spells(PayBargain)
def _spell_paid(speller: FitdSpeller, intent: PayBargain) -> SortedWords:
    return spelled(str(intent.struck_in or ""))
