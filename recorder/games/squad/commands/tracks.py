"""The numbers that go up and down."""

from typing import Annotated

from recorder.games.squad.kinds import (
    SquadContext,
    SquadSpeller,
)
from recorder.language.command import PlayCommand, play_command
from recorder.language.kinds import CHARACTER, By, Who, handed_over
from recorder.language.parameters import option
from recorder.language.speller import spelled
from recorder.language.words import SortedWords
from rules.amounts import Amount
from rules.core.base import Id, Intent
from rules.core.together import together
from rules.squad.tracks import ChangeTrack, Track


def _command(track: Track, summary: str, *examples: str) -> PlayCommand:
    def change(context: SquadContext, who: Who, amount: By) -> Intent:
        return ChangeTrack(who, track, amount)

    change.__doc__ = summary
    command = play_command(*examples, several=True, bare_story=track == "wounds")(change)

    @command.spells(ChangeTrack)
    def spell(speller: SquadSpeller, intent: ChangeTrack) -> SortedWords | None:
        if intent.track != track or _heals(intent):
            return None
        return spelled(speller.name(intent.who), intent.amount)

    return command


def _heals(intent: ChangeTrack) -> bool:
    return intent.track == "wounds" and not intent.amount.sets and intent.amount.value < 0


wound = _command("wounds", "Deal wounds, or take them off.", "wound ghost +1", "wound ghost to 0")
forward = _command("forward", "Add to the next roll, or take from it.", "forward ghost +1")
armour = _command("armour", "Change the armour value.", "armour anvil -1")
shield = _command("shield", "Change the shield value.", "shield anvil -2")
points = _command("points", "Change the points of the armour or shield.", "points anvil to 6")
grit = _command("grit", "Change grit.", "grit ghost -1")


@play_command("bitcreds patch -25", "bitcreds patch 20 to ghost", several=True)
def bitcreds(
    context: SquadContext,
    who: Who,
    amount: By,
    payer: Annotated[Id | None, option("--from", CHARACTER, "Move it from theirs.")] = None,
    receiver: Annotated[Id | None, option("--to", CHARACTER, "Hand it over to them.")] = None,
) -> Intent:
    """Gain, spend or hand over BitCreds."""
    if receiver:
        who, payer, amount = receiver, who, handed_over(amount, payer)
    if payer is None:
        return ChangeTrack(who, "bitcreds", amount)
    if amount.sets:
        raise context.misread("--from moves an amount, and cannot set one.")
    paid = ChangeTrack(payer, "bitcreds", Amount(-amount.value))
    return together([paid, ChangeTrack(who, "bitcreds", amount)])


@bitcreds.spells(ChangeTrack)
def _spell_bitcreds(speller: SquadSpeller, intent: ChangeTrack) -> SortedWords | None:
    return spelled(speller.name(intent.who), intent.amount) if intent.track == "bitcreds" else None


@play_command("heal ghost 2", several=True)
def heal(context: SquadContext, who: Who, healed: By) -> Intent:
    """Heal so many wounds."""
    if healed.sets or healed.value < 0:
        raise context.misread("`heal` takes the number of wounds healed.")
    return ChangeTrack(who, "wounds", Amount(-healed.value))


@heal.spells(ChangeTrack)
def _spell_heal(speller: SquadSpeller, intent: ChangeTrack) -> SortedWords | None:
    return spelled(speller.name(intent.who), str(-intent.amount.value)) if _heals(intent) else None
