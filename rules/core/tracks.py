"""The game's own tracks: numbers on a sheet that go up and down in play."""

from typing import Any

from msgspec.structs import replace

from rules.amounts import Amount
from rules.core.base import CREW, Event, Following, Id, Intent, Names
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState

_FIRST_HARM = "wounds"
"""The first release's only harm track. Its events do not set `hurts`."""


def _tracks(game: Any) -> Any:
    return game.track_names()


class TrackChanged(Event, frozen=True, tag="track.changed/1"):
    closed_words = {"track": _tracks}
    only_counts = True
    follows = "effect"
    who: Id
    track: str
    amount: Amount
    hurts: bool = False
    roll: int | None = None
    """The line id of the roll that this change is a consequence of."""
    extra: bool = False
    """Whether this XP is extra, and so does not answer the session's questions."""

    @property
    def is_harm(self) -> bool:
        return self.hurts or self.track == _FIRST_HARM

    def apply(self, state: AnyState) -> None:
        state.change_track(self.who, self.track, self.amount)
        track = state.own_fields(self.who).track(self.track)
        if track and track.kind == "harm" and self.amount.value > 0:
            state.note_harm(self.who, self.roll)
        elif track and track.kind == "xp" and not self.extra:
            state.note_xp(self.who)

    def answers(self) -> int | None:
        return self.roll

    def following(self) -> Following:
        """Harm that is dealt is a setback. Harm that is healed is not."""
        return "setback" if self.is_harm and self.amount.value > 0 else self.follows

    def tell(self, names: Names) -> str:
        owner = names.game.say("{Crew}") if self.who == CREW else names[self.who]
        return f"{owner} · {names.game.label(self.track)} {self.amount}"


def track_changed(state: AnyState, who: Id, name: str, amount: Amount) -> TrackChanged:
    track = state.own_fields(who).track(name)
    hurts = track is not None and track.kind == "harm" and name != _FIRST_HARM
    return TrackChanged(who, name, amount, hurts)


class ChangeTrack(Intent, frozen=True, tag="track/1"):
    closed_words = {"track": _tracks}
    who: Id
    track: str
    amount: Amount
    roll: int | None = None
    extra: bool = False

    def decide(self, ruling: AnyRuling) -> None:
        state = ruling.state
        sheet = state.sheet(self.who)
        if track := state.own_fields(self.who).track(self.track):
            owner = state.game.say("The {crew}") if self.who == CREW else sheet.name
            held, label = sheet.number(self.track), state.game.label(self.track)
            value = self.amount.onto(held)
            if track.kind == "money" and value < track.low:
                ruling.forbid(
                    f"{owner} has {held} {label}, and this takes {held - value}.",
                    "If more have come in, record them first.",
                )
            else:
                what = f"The count of {owner.lower() if self.who == CREW else owner}'s {label}"
                ruling.remark_on_range(what, value, state.top_of(track, sheet), track.low)
        changed = track_changed(state, self.who, self.track, self.amount)
        ruling.emit(replace(changed, roll=self.roll, extra=self.extra))


KINDS = (TrackChanged, ChangeTrack)
