"""A name that was given up in secret stays secret when its bearer is revealed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from exports.secrecy.secrets import Secrets, visibilities_set_by
from rules.core.base import Event, Id, Visibility
from rules.core.clocks import ClockChanged
from rules.core.naming import Renamed
from rules.core.story import Beat

_Renames = dict[Id, tuple[int, str]]
"""For each thing, the index of the beat that renamed it, and the new name."""


def without_secret_names(story: Sequence[Beat], secrets: Secrets) -> Sequence[Beat]:
    """What was renamed while it was hidden has the new name from its beginning."""
    if not (renames := _renames_while_hidden(story, secrets)):
        return story
    return [
        replace(beat, events=tuple(_as_if_so_named(beat, index, renames)))
        for index, beat in enumerate(story)
    ]


def _renames_while_hidden(story: Sequence[Beat], secrets: Secrets) -> _Renames:
    renames: _Renames = {}
    if not any(_new_name(event) for beat in story for event in beat.events):
        return renames
    seen: dict[Id, Visibility] = {}
    for index, beat in enumerate(story):
        # A secret line's name is not for the players either.
        if beat.place not in secrets.places:
            for thing, name in filter(None, map(_new_name, beat.events)):
                if seen.get(thing) == "secret" and thing not in secrets.hidden:
                    renames[thing] = index, name
        seen |= visibilities_set_by(beat.events)
    return renames


def _new_name(event: Event) -> tuple[Id, str] | None:
    return (event.who, event.name) if type(event) is Renamed else event.renames()


def _as_if_so_named(beat: Beat, index: int, renames: _Renames) -> Iterator[Event]:
    for event in beat.events:
        made, renamed = event.makes(), _new_name(event)
        if made and made[0] in renames:
            field = "name" if hasattr(event, "name") else "text"
            yield replace(event, **{field: renames[made[0]][1]})
        elif not (renamed and renamed[0] in renames and index <= renames[renamed[0]][0]):
            yield event
        elif isinstance(event, ClockChanged) and (event.size or event.visibility):
            yield ClockChanged(event.clock, size=event.size, visibility=event.visibility)
