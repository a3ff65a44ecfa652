"""The numbers that go up and down."""

from recorder.cli.command import Command, order
from recorder.cli.line import AmountWords, Who
from recorder.cli.squad.reading import SquadLine
from rules.amounts import Amount, read_amount
from rules.core.base import Intent
from rules.errors import NotUnderstood
from rules.squad.tracks import ChangeTrack, Track


def _command(track: Track, summary: str, *examples: str) -> Command:
    def change(line: SquadLine, who: Who, amount: AmountWords) -> Intent:
        return ChangeTrack(line.character(who), track, read_amount(amount))

    change.__doc__ = summary
    return order(*examples)(change)


wound = _command("wounds", "Deal wounds, or take them off.", "wound ghost +1", "wound ghost to 0")
forward = _command("forward", "Add to the next roll, or take from it.", "forward ghost +1")
bitcreds = _command("bitcreds", "Gain or spend BitCreds.", "bitcreds patch -25")
armour = _command("armour", "Change the armour value.", "armour anvil -1")
shield = _command("shield", "Change the shield value.", "shield anvil -2")
points = _command("points", "Change the points of the armour or shield.", "points anvil to 6")
grit = _command("grit", "Change grit.", "grit ghost -1")


@order("heal ghost 2")
def heal(line: SquadLine, who: Who, amount: AmountWords) -> Intent:
    """Heal so many wounds."""
    healed = read_amount(amount)
    if healed.sets or healed.value < 0:
        raise NotUnderstood("`heal` takes the number of wounds healed.", heal.hint)
    return ChangeTrack(line.character(who), "wounds", Amount(-healed.value))
