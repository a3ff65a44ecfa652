"""The numbers on a sheet that go up and down in play."""

from typing import Literal

from rules.amounts import Amount, clamp
from rules.core.base import Event, Following, Id, Intent, Names
from rules.squad.state import SquadRuling, SquadState

Track = Literal["wounds", "forward", "bitcreds", "armour", "shield", "points", "grit"]


def _top(state: SquadState, track: Track) -> int | None:
    return state.house.wounds_max or None if track == "wounds" else None


class TrackChanged(Event, frozen=True, tag="track.changed/1"):
    only_counts = True
    follows = "effect"

    who: Id
    track: Track
    amount: Amount

    def apply(self, state: SquadState) -> None:
        character = state.character(self.who)
        value = self.amount.onto(getattr(character, self.track))
        if self.track != "forward":
            value = clamp(value, 0, _top(state, self.track))
        setattr(character, self.track, value)
        if state.wounds_spared and not character.npc and self.following() == "setback":
            state.wounds_spared = 0

    def following(self) -> Following:
        """Wounds that are dealt are a setback. Wounds that are healed are not."""
        return "setback" if self.track == "wounds" and self.amount.value > 0 else self.follows

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} · {self.track.replace('bitcreds', 'BitCreds')} {self.amount}"


class ChangeTrack(Intent, frozen=True, tag="track/1"):
    who: Id
    track: Track
    amount: Amount

    def decide(self, ruling: SquadRuling) -> None:
        character = ruling.state.character(self.who)
        held = getattr(character, self.track)
        value = self.amount.onto(held)
        if self.track == "bitcreds" and value < 0:
            ruling.forbid(
                f"{character.name} has {held} BitCreds, and this takes {held - value}.",
                "If more have come in, record them first.",
            )
        elif self.track != "forward":
            what = f"The count of {character.name}'s {self.track}"
            ruling.remark_on_range(what, value, _top(ruling.state, self.track))
        ruling.emit(TrackChanged(self.who, self.track, self.amount))


KINDS = (TrackChanged, ChangeTrack)
