"""Gambits, cred, stash and debt."""

from typing import Annotated

from recorder.games.fitd.kinds import (
    FitdContext,
    FitdSpeller,
)
from recorder.language.command import play_command
from recorder.language.kinds import (
    CHARACTER_OR_CREW,
    By,
    Who,
    WhoOrCrew,
    handed_over,
)
from recorder.language.parameters import option, switch
from recorder.language.speller import spelled
from recorder.language.words import SortedWords
from rules.core.base import CREW, Id, Intent
from rules.fitd.money import ChangePurse

_PAYER = CHARACTER_OR_CREW.called("WHO")


@play_command("gambit +1", "gambit -1")
def gambit(context: FitdContext, amount: By) -> Intent:
    """Add to the crew's gambits, or spend them."""
    return ChangePurse(CREW, "gambits", amount)


@gambit.spells(ChangePurse)
def _spell_gambit(speller: FitdSpeller, intent: ChangePurse) -> SortedWords | None:
    return spelled(intent.amount) if intent.purse == "gambits" else None


@play_command(
    "cred crew +4", "cred kira -1", "cred all 2 from crew", "cred kira 1 to dex", several=True
)
def cred(
    context: FitdContext,
    who: WhoOrCrew,
    amount: By,
    payer: Annotated[Id | None, option("--from", _PAYER, "Move it from their cred.")] = None,
    receiver: Annotated[Id | None, option("--to", _PAYER, "Hand it over to them.")] = None,
) -> Intent:
    """Gain, spend or hand over cred."""
    if receiver:
        return ChangePurse(receiver, "cred", handed_over(amount, payer), who)
    return ChangePurse(who, "cred", amount, payer)


@cred.spells(ChangePurse)
def _spell_cred(speller: FitdSpeller, intent: ChangePurse) -> SortedWords | None:
    if intent.purse != "cred":
        return None
    return spelled(speller.name(intent.who), intent.amount, from_=speller.name(intent.payer))


@play_command("stash kira +2", "stash kira +2 --cred", several=True)
def stash(
    context: FitdContext,
    who: Who,
    amount: By,
    moved: Annotated[bool, switch("--cred", "Move it from their cred, or back to it.")] = False,
) -> Intent:
    """Add to a stash, or take from it."""
    return ChangePurse(who, "stash", amount, who if moved else None)


@stash.spells(ChangePurse)
def _spell_stash(speller: FitdSpeller, intent: ChangePurse) -> SortedWords | None:
    if intent.purse != "stash":
        return None
    return spelled(speller.name(intent.who), intent.amount, cred=intent.payer is not None)


@play_command("debt +2", "debt -2 --cred")
def debt(
    context: FitdContext,
    amount: By,
    moved: Annotated[bool, switch("--cred", "Borrow crew cred, or pay it from that.")] = False,
) -> Intent:
    """Change the crew's debt."""
    return ChangePurse(CREW, "debt", amount, CREW if moved else None)


@debt.spells(ChangePurse)
def _spell_debt(speller: FitdSpeller, intent: ChangePurse) -> SortedWords | None:
    return spelled(intent.amount, cred=intent.payer is not None) if intent.purse == "debt" else None
