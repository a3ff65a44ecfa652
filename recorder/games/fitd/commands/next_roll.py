"""The stakes of the next roll, and offers of help."""

from typing import Annotated

from recorder.games.fitd.kinds import EFFECT, POSITION, ClockToTick, FitdContext, FitdSpeller
from recorder.language.command import play_command
from recorder.language.kinds import CHARACTER, Who
from recorder.language.parameters import argument, option
from recorder.language.speller import spelled
from recorder.language.words import SortedWords
from rules.core.base import Id, Intent
from rules.fitd.next_roll import OfferHelp, SetStakes
from rules.fitd.terms import Effect, Position


@play_command("stakes desperate great clock vault", "stakes controlled --for kira", "stakes")
def stakes(
    context: FitdContext,
    position: Annotated[Position | None, argument(POSITION)] = None,
    effect: Annotated[Effect | None, argument(EFFECT)] = None,
    who: Annotated[
        Id | None, option("--for", CHARACTER, "Else, whoever rolls.", implied=True)
    ] = None,
    clock: ClockToTick = None,
) -> Intent:
    """Set what the next action roll is, unless its line says. With nothing, take that back."""
    return SetStakes(who, position, effect, clock)


@stakes.spells(SetStakes)
def _spell_stakes(speller: FitdSpeller, intent: SetStakes) -> SortedWords:
    words = intent.position or "", intent.effect or ""
    return spelled(*words, for_=speller.name(intent.who), clock=speller.name(intent.clock))


@play_command("offer dex kira", "offer dex")
def offer(
    context: FitdContext,
    who: Who,
    ally: Annotated[
        Id | None, argument(CHARACTER.called("ALLY"), "With none, take it back.")
    ] = None,
) -> Intent:
    """Offer to assist an ally's next roll. It lets their seat spend the stress."""
    return OfferHelp(who, ally)


@offer.spells(OfferHelp)
def _spell_offer(speller: FitdSpeller, intent: OfferHelp) -> SortedWords:
    return spelled(speller.name(intent.who), speller.name(intent.ally))
