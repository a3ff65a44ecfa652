"""What one entry did, and a quick look at whether it can have touched a secret."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from exports.secrecy.amending import marked_secret
from exports.secrecy.free_text import SecretNames
from exports.secrecy.secrets import visibilities_set_by
from exports.secrecy.texts import text_of
from exports.secrecy.words import copied_texts
from rules.core.base import CREW, HOUSE, Event, Id
from rules.core.fields import FieldSet
from rules.core.naming import new_name_in
from rules.core.rolls import Thrown
from rules.core.state import AnyState
from rules.core.timeline import Beat, made_in


class Happening(Struct, frozen=True):
    """What one entry did to the timeline."""

    before: AnyState
    after: AnyState
    line: Beat | None
    """The line of play that the entry holds, if any."""
    displaced: Sequence[Beat]
    """The other lines that the entry took out of the timeline, or brought back."""
    follows_from: Callable[[AnyState], bool] | None
    """For a line at the timeline's end: whether the rules give its events from a given state."""
    returned: Sequence[Beat] = ()
    """The displaced lines that the entry brought back."""


def may_touch_a_secret(happening: Happening) -> bool:
    """False only if the entry surely needs no notice, so the whole log need not be read."""
    line, beats = happening.line, list(happening.displaced)
    if line and visibilities_set_by(line.events).keys() - made_in([line]):
        return True
    if (
        line
        and line.secret
        and (notes_replaced(line, happening.before) or any(map(new_name_in, line.events)))
    ):
        return True
    marked = marked_secret(happening.after)
    if line and marked and SecretNames(happening.after).in_text(text_of(line)):
        return True
    if line and not line.secret:
        beats.append(line)
    elif line and beats:
        return True
    suspects: set[Id] = set()
    before, after = happening.before, happening.after
    for state, things in ((before, marked_secret(before)), (after, marked)):
        suspects.update(state.touched_in_secret, things)
        suspects.update(
            t for sheet in map(state.sheet_if_any, things) if sheet for t in sheet.clocks
        )
    sheets = set(filter(after.sheet_if_any, suspects))
    return any(
        beat.secret or any(_involves(e, suspects, sheets, happening.after) for e in beat.events)
        for beat in beats
    )


def notes_replaced(line: Beat, state: AnyState) -> list[Id]:
    """The sheets whose notes the line sets, and which already have notes in this state."""
    edits = (e for e in line.events if isinstance(e, FieldSet) and e.path == ("notes",))
    return [edit.who for edit in edits if getattr(state.sheet_if_any(edit.who), "notes", "")]


def _involves(event: Event, suspects: set[Id], sheets: set[Id], state: AnyState) -> bool:
    if (visibilities_set_by([event]).get(next(event.ids(), CREW), "public")) != "public":
        return True
    if not suspects:
        return False
    if event.answers() is not None or not suspects.isdisjoint((*event.parties(), *event.touches())):
        return True
    if isinstance(event, FieldSet) and not suspects.isdisjoint((*event.path, event.value)):
        return True
    if HOUSE in sheets:
        return bool(event.touches())
    shared = CREW in sheets
    if isinstance(event, Thrown):
        return shared or (event.who is None and bool(sheets))
    surely, maybe = copied_texts(event, state)
    return bool((surely and any(event.ids()) and sheets) or ((surely or maybe) and shared))
