"""The lines that every game has, as moments of a recap."""

from collections.abc import Iterator
from typing import Any

from exports.recap.model import Moment
from exports.recap.teller import Step, dice_of
from rules.core.base import Id
from rules.core.changes import clock_changes
from rules.core.clocks import ClockClosed, ClockMade, ClockTicked
from rules.core.factions import StatusChanged
from rules.core.fields import FieldSet
from rules.core.places import PlaceAdded
from rules.core.sessions import Noted
from rules.core.sheets import CharacterAdded
from rules.core.state import Clock
from rules.core.tables import TableRolled
from rules.core.threads import ThreadClosed, ThreadOpened
from rules.wording import ended


def shared_moment(step: Step[Any], *, between_jobs: bool) -> Moment | None:
    def event(key: str, **values: object) -> Moment:
        return Moment(kind="event", text=ended(step.voice.say(key, **values)))

    names, in_play, note = step.names, step.after.session_open, step.beat.note
    match step.beat.events[0]:
        case Noted(text=text):
            runs_on = note and ended(text) != text
            return Moment(kind="note", text=f"{text};" if runs_on else text)
        case CharacterAdded(who=who, npc=npc) if in_play or note:
            return step.tell("event", who, "person.enters" if npc else "person.joins")
        case TableRolled(table=table, result=result) as roll:
            told = event("notebook.table", table=table.replace("_", " "), result=result)
            told.dice = dice_of(roll, result)
            return told
        case PlaceAdded(place=place) if note:
            return event("notebook.place", place=names[place])
        case ThreadOpened(thread=thread) if in_play or note:
            return event("notebook.thread", thread=names[thread])
        case ThreadClosed(thread=thread) if in_play or note:
            return event("notebook.thread_closed", thread=names[thread])
        case ClockMade(clock=clock) if note or (in_play and not between_jobs):
            return event("clock.starts", clock=names[clock])
        case ClockClosed(clock=clock) if note:
            return event("clock.closed", clock=names[clock])
        case ClockTicked() if in_play:
            return Moment(kind="consequence")
        case StatusChanged(faction=faction, amount=amount) if not amount.sets and (
            moved := step.moved(lambda state: state.faction(faction).status)
        ):
            return event("faction.rises" if moved > 0 else "faction.falls", faction=names[faction])
        case FieldSet(who=who, path=("status",), value=str(status)) if _is_new(step, who, status):
            return step.tell("event", who, f"person.{status}")
        case FieldSet(who=who, path=("secret",), value=False) if in_play or note:
            if who in step.after.threads:
                return event("notebook.thread", thread=names[who])
            return step.tell("event", who, "person.revealed")
    return Moment(kind="event") if note else None


def clock_progress(step: Step[Any], said: str) -> Iterator[tuple[Id, str]]:
    """Each clock that the step moved, with a sentence about it, to follow what was `said`."""
    for change in clock_changes(step.before, step.after):
        old, new = change.before, change.after
        if old and new and old.ticks != new.ticks:
            name = step.names[change.clock]
            key = ("same_clock" if f"“{name}”" in said else "clock", _stage(old, new))
            if step.voice.look_up(key):
                yield change.clock, step.voice.say(key, clock=name)


def _stage(old: Clock, new: Clock) -> str:
    if new.ticks < old.ticks:
        return "back"
    if new.is_near_full:
        return "full" if new.full else "nearly"
    return "half" if 2 * new.ticks == new.size else "moves" if old.ticks else "begun"


def _is_new(step: Step[Any], who: Id, status: str) -> bool:
    sheet = step.before.characters.get(who)
    return sheet is not None and sheet.status != status
