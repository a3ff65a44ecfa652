"""Folding the timeline: the lines that stand, in order, once corrections are resolved."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from rules.core.base import HOUSE, REVISION, Event, Id, Names, ReachBack
from rules.core.rolls import Thrown
from rules.core.secret_values import write_in_public, write_in_secret
from rules.core.state import AnyState
from rules.errors import Missing

FOLD_VERSION = 9
"""Raise this when the same events would fold to another state: cached states are then dropped."""
_RECENT_ROLLS = 20


class Beat(Struct, kw_only=True, gc=False):
    """One line of the timeline."""

    line_id: int
    events: Sequence[Event]
    note: str = ""
    secret: bool = False
    time: str = ""
    number: int = 0
    """The entry that supplied these events. It differs from the line id after an amendment."""
    revision: int = REVISION
    between: bool = False
    """Whether the line was played between sessions, and so does not open one."""

    @property
    def opens_session(self) -> bool:
        """Whether this line opens a session when none is open."""
        return not self.between and any(event.opens_session for event in self.events)

    def is_meant_as_typed(self) -> bool:
        """Whether the line was forced or is a player's. If so, it may name a secret in public."""
        return False

    def players_words(self) -> str:
        """The line, if a player sent it from their seat."""
        return ""

    def reaches(self) -> list[int]:
        return [event.on for event in self.events if isinstance(event, ReachBack)]


S = TypeVar("S", bound=AnyState)
B = TypeVar("B", bound=Beat)


def fold_events(state: AnyState, line_id: int, events: Sequence[Event]) -> None:
    """Fold the events as a public line under the current revision of the rules."""
    fold_beat(state, Beat(line_id=line_id, events=events), events)


def fold_beat(state: AnyState, beat: Beat, events: Iterable[Any]) -> None:
    """Fold one beat into the state. `events` are its own, as later lines have revised them."""
    state.line_id, state.revision = beat.line_id, beat.revision
    unsettled: tuple[Id, ...] = ()
    for event in events:
        if event.opens_session and not (state.session_open or beat.between):
            state.open_session()
        who = getattr(event, "who", None)
        if who not in state.characters and who and who[0] == "p" and not event.makes():
            continue  # Skip a character struck in a merge, so that nothing waits for them.
        try:
            if not event.is_an_edit:
                event.apply(state)
            elif beat.secret:
                write_in_secret(state, event, event.path)
            elif beat.revision > 3 and event.who in state.touched_in_secret:
                write_in_public(state, event, event.path)
            else:
                event.apply(state)
        except Missing:
            continue  # The fold never fails: an event with nothing to act on does nothing.
        if event.is_an_edit and event.path[0] in state.MOVING_LIMITS and who not in unsettled:
            unsettled = (*unsettled, event.who)
    for who in unsettled:  # Only now, since a list that is set anew is first emptied.
        state.settle(who)
    if beat.events and isinstance(beat.events[0], Thrown):
        state.recent_rolls = [*state.recent_rolls[1 - _RECENT_ROLLS :], beat.line_id]
        if beat.secret:
            state.secret_rolls = [*state.secret_rolls[1 - _RECENT_ROLLS :], beat.line_id]
    if beat.secret:
        touched = (thing for event in beat.events for thing in event.touches())
        state.touched_in_secret = sorted({*state.touched_in_secret, *touched})


def revised(timeline: Sequence[Beat]) -> list[Sequence[Event]]:
    """Each beat's events, as changed by the beats that reach back to it.

    It works from the end, since a reach-back may itself have been revised:

        7 roll  <-  8 reduced effect  <-  9 resistance
        9 cancels 8's reach-back, so 7 is left as it was rolled.
    """
    waiting: dict[int, list[ReachBack]] = {}
    result: list[Sequence[Event]] = []
    for beat in reversed(timeline):
        events = beat.events
        if beat.line_id in waiting:
            for reach in reversed(waiting.pop(beat.line_id)):
                events = reach.revise(events)
        for event in events:
            # The flag spares most events an isinstance, which is slow on a struct.
            if event.reaches_back and isinstance(event, ReachBack):
                waiting.setdefault(event.on, []).append(event)
        result.append(events)
    result.reverse()
    return result


def fold(state: S, timeline: Sequence[Beat]) -> S:
    """Fold the timeline into `state`, and return it."""
    for beat, events in zip(timeline, revised(timeline), strict=True):
        fold_beat(state, beat, events)
    return state


def copy_for(state: S, beats: Sequence[Beat]) -> S:
    """A copy into which these beats can be folded. It shares the sheets that they cannot change.

    A long campaign has hundreds of NPCs, places and threads, and most lines change none.
    """
    named = _named_in(beats)
    may_change_any = HOUSE in named or any(
        (beat.opens_session and not state.session_open)
        or any(event.changes_any_sheet for event in beat.events)
        for beat in beats
    )
    return state.copy() if may_change_any else state.copy_beside(state, named)


def walk(state: S, timeline: Sequence[B]) -> Iterator[tuple[B | None, S]]:
    """Yield each beat with the state that the table saw before it, then None and the end state.

    The state is mutated from step to step: copy what must be kept. A beat that reaches back has no
    effect until it is met, and then the timeline is folded again from the beat that it changes.
    """
    starts = _refold_starts(timeline)
    ends = {start: index for index, start in sorted(starts.items())}
    start, checkpoint = 0, state
    for index, beat in enumerate(timeline):
        if index in ends:
            start, checkpoint = index, copy_for(state, timeline[index : ends[index] + 1])
        yield beat, state
        if index in starts:
            state = fold(
                copy_for(checkpoint, timeline[start : ends[start] + 1]), timeline[start : index + 1]
            )
        else:
            fold_beat(state, beat, beat.events)
    yield None, state


def steps(state: S, timeline: Sequence[B]) -> Iterator[tuple[B, S, S]]:
    """Each beat with the states before and after it, to be kept and not changed.

    In these, an NPC, a place or a thread is up to date only if a beat on either side names it.
    """
    previous: tuple[B, S] | None = None
    starts = _refold_starts(timeline)
    for index, (beat, seen) in enumerate(walk(state, timeline)):
        if previous is None:
            now = seen.copy()
        else:
            # A beat that reaches back may have changed whatever was folded again for it.
            near = timeline[starts.get(index - 1, index - 1) : index + 1]
            now = seen.copy_beside(previous[1], _named_in(near))
        if previous:
            yield *previous, now
        previous = (beat, now) if beat else None


def made_in(timeline: Iterable[Beat]) -> set[Id]:
    return {made[0] for beat in timeline for event in beat.events if (made := event.makes())}


def names_in(timeline: Iterable[Beat], end: AnyState, earlier: Names | None = None) -> Names:
    """The latest name of everything in the timeline, closed clocks included."""
    names = Names(earlier or ())
    for beat in timeline:
        names.update(named for event in beat.events if (named := event.makes() or event.renames()))
    names.update(end.names())
    return names


def _named_in(beats: Iterable[Beat]) -> set[Id]:
    return {one for beat in beats for event in beat.events for one in event.ids(nested=True)}


def _refold_starts(timeline: Sequence[Beat]) -> dict[int, int]:
    """For each beat that reaches back, the index to fold again from.

    Reaches that overlap all start from the earliest of them.
    """
    index_of = {beat.line_id: index for index, beat in enumerate(timeline)}
    starts: dict[int, int] = {}
    runs: list[tuple[int, list[int]]] = []
    for index, beat in enumerate(timeline):
        start = min((index_of.get(line_id, index) for line_id in beat.reaches()), default=index)
        if start >= index:
            continue
        members = [index]
        while runs and runs[-1][1][-1] >= start:
            earlier, their_members = runs.pop()
            start, members = min(start, earlier), their_members + members
        runs.append((start, members))
    for start, members in runs:
        starts.update(dict.fromkeys(members, start))
    return starts
