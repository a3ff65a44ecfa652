"""A name that was given up in secret stays secret when its bearer is revealed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict, replace

from exports.secrecy.secrets import Secrets, visibilities_set_by
from rules.core.base import Event, Id, Visibility
from rules.core.clocks import ClockChanged
from rules.core.fields import SheetEvent
from rules.core.naming import TieRenamed, new_name_in
from rules.core.timeline import Beat

_Renames = dict[Id, tuple[int, str]]
"""For each thing, the index of the beat that renamed it, and the new name."""


def without_secret_names(timeline: Sequence[Beat], secrets: Secrets) -> Sequence[Beat]:
    """The timeline, with anything renamed while hidden given its new name from the start."""
    if not (renames := _renames_while_hidden(timeline, secrets)):
        return timeline
    beats: list[Beat] = []
    for index, beat in enumerate(timeline):
        events = []
        for event in _as_if_so_named(beat, index, renames):
            if isinstance(event, TieRenamed) and _is_given_up(event.person, index, renames):
                beats = [_with_tie_renamed(earlier, event) for earlier in beats]
            else:
                events.append(event)
        beats.append(replace(beat, events=tuple(events)))
    return beats


def _renames_while_hidden(timeline: Sequence[Beat], secrets: Secrets) -> _Renames:
    renames: _Renames = {}
    if not any(new_name_in(event) for beat in timeline for event in beat.events):
        return renames
    seen: dict[Id, Visibility] = {}
    for index, beat in enumerate(timeline):
        # A name given in a secret line is itself secret, so that rename does not count.
        if beat.line_id not in secrets.line_ids:
            for thing, name in filter(None, map(new_name_in, beat.events)):
                if seen.get(thing) == "secret" and thing not in secrets.hidden:
                    renames[thing] = index, name
        seen |= visibilities_set_by(beat.events)
    return renames


def _as_if_so_named(beat: Beat, index: int, renames: _Renames) -> Iterator[Event]:
    for event in beat.events:
        made, renamed = event.makes(), new_name_in(event)
        if made and made[0] in renames:
            field = "name" if hasattr(event, "name") else "text"
            yield replace(event, **{field: renames[made[0]][1]})
        elif not (renamed and _is_given_up(renamed[0], index, renames)):
            yield event
        elif isinstance(event, ClockChanged) and (event.size or event.visibility):
            yield ClockChanged(event.clock, size=event.size, visibility=event.visibility)


def _is_given_up(thing: Id, index: int, renames: _Renames) -> bool:
    """Whether the name that the thing had before this beat is kept from the players."""
    return thing in renames and index <= renames[thing][0]


def _with_tie_renamed(beat: Beat, tie: TieRenamed) -> Beat:
    """Rewrite an earlier beat with a tie's new name, since sheets list ties by name."""

    def renamed(value: object) -> object:
        if isinstance(value, tuple | list):
            return type(value)(map(renamed, value))
        return tie.name if value == tie.was else value

    events = (
        replace(event, **{field: renamed(value) for field, value in asdict(event).items()})
        if isinstance(event, SheetEvent) and event.who == tie.who
        else event
        for event in beat.events
    )
    return replace(beat, events=tuple(events))
