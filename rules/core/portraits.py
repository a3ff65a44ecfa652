"""Portraits. They stay in their events, since the state is copied often and must be small."""

from collections.abc import Iterable, Mapping

from rules.core.base import CREW, Event, Id, Intent, Names
from rules.core.ruling import AnyRuling
from rules.core.timeline import Beat
from rules.errors import Refusal

LARGEST_IMAGE = 60_000
_JPEG = b"\xff\xd8\xff"


class PortraitSet(Event, frozen=True, tag="portrait.set/1"):
    who: Id
    image: bytes = b""
    """A small JPEG. An empty one removes the portrait."""

    def tell(self, names: Names) -> str:
        owner = names.game.say("The {crew}") if self.who == CREW else names[self.who]
        return f"{owner} has {'a new' if self.image else 'no'} portrait"


class SetPortrait(Intent, frozen=True, tag="portrait/1"):
    who: Id
    image: bytes = b""

    def decide(self, ruling: AnyRuling) -> None:
        ruling.state.sheet(self.who)
        if self.image and (len(self.image) > LARGEST_IMAGE or not self.image.startswith(_JPEG)):
            raise Refusal(
                f"A stored portrait is a JPEG of {LARGEST_IMAGE:,} bytes at most.",
                "`portrait WHO FILE` makes one from any picture.",
            )
        ruling.emit(PortraitSet(self.who, self.image))


def portraits_in(timeline: Iterable[Beat], earlier: Mapping[Id, bytes] = {}) -> dict[Id, bytes]:
    """Each sheet's latest portrait."""
    events = (event for beat in timeline for event in beat.events)
    latest = {event.who: event.image for event in events if isinstance(event, PortraitSet)}
    return {who: image for who, image in {**earlier, **latest}.items() if image}


KINDS = (PortraitSet, SetPortrait)
