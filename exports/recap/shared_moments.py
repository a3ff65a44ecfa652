"""The lines that every game has, as moments of a recap."""

from collections.abc import Iterator
from typing import Any

from exports.recap.fragments import as_a_thread
from exports.recap.model import Moment, Standing
from exports.recap.naming import clock_as_a_goal, clock_as_an_event
from exports.recap.teller import Step, dice_of
from rules.core.base import Id
from rules.core.clocks import ClockChanged, ClockClosed, ClockMade, ClockTicked
from rules.core.factions import StatusChanged
from rules.core.fields import FieldSet
from rules.core.renumbering import line_id_of
from rules.core.sessions import Noted
from rules.core.sheets import CharacterAdded
from rules.core.tables import TableRolled
from rules.core.threads import ThreadClosed, ThreadOpened
from rules.names import comparable
from rules.wording import capital, ended, only_if

_OF_A_TURN = 6
"""The weight of a reveal, or of a thread's end."""


def shared_moment(step: Step[Any], *, between_jobs: bool) -> Moment | None:
    names, in_play, note = step.names, step.after.session_open, step.beat.note

    def event(key: str, standing: Standing = "news", **values: object) -> Moment:
        moment = step.say("event", key, standing, **values)
        moment.words = str(next(iter(values.values())))
        return moment

    match step.beat.events[0]:
        case Noted(text=text):
            runs_on = note and ended(text) != text
            return Moment(kind="note", text=f"{text};" if runs_on else text)
        case CharacterAdded(who=who, npc=False) if in_play or note:
            is_late = step.before.last_roll is not None
            return step.tell("event", who, "person.joins", "news" if is_late else "bookkeeping")
        case CharacterAdded(who=who) if note:
            return step.tell("event", who, "person.enters", "routine")
        case TableRolled(table=table, result=result) as roll:
            told = event("notebook.table", result=result, table=table.replace("_", " "))
            told.dice = dice_of(roll, result)
            return told
        case ThreadOpened(thread=thread) if in_play or note:
            # The recap ends with the open threads, so prose need not tell of this one twice.
            return event(
                "notebook.thread", "news" if note else "bookkeeping", thread=_thread(step, thread)
            )
        case ThreadClosed(thread=thread) if in_play or note:
            since = step.since(line_id_of(thread))
            asked = _thread(step, thread)
            key = "answered" if note and asked.endswith("?") else "closed"
            told = event(f"notebook.thread_{key}", thread=asked, since=since)
            told.weight, told.outcome = _OF_A_TURN, "closed"
            return told
        case ClockMade(clock=clock) if note or (in_play and not between_jobs):
            return event("clock.starts", "bookkeeping", clock=names[clock])
        case ClockClosed(clock=clock) if note:
            return event("clock.closed", "bookkeeping", clock=names[clock])
        case ClockChanged(clock=clock, visibility="public") if in_play or note:
            is_full = step.after.clock(clock).full
            fact = clock_as_an_event(names[clock], step.telling.people)
            key = "revealed" if not is_full else "revealed_true" if fact else "revealed_full"
            told = event(f"clock.{key}", clock=names[clock], event=fact)
            return _revealing(told, clock)
        case ClockTicked(clock=clock) if in_play:
            moved = step.moved(lambda state: state.clock(clock).ticks)
            key = "clock.advances" if moved > 0 else "clock.back"
            told = step.say("consequence", key, "bookkeeping", clock=names[clock])
            told.is_only_its_words = True
            return told if note and moved else Moment(kind="consequence", standing="bookkeeping")
        case StatusChanged(faction=faction, amount=amount) if not amount.sets and (
            moved := step.moved(lambda state: state.faction(faction).status)
        ):
            told = event("faction.rises" if moved > 0 else "faction.falls", faction=names[faction])
            told.is_housekeeping, told.words = True, f"{names[faction]} {moved:+}"
            return told
        case FieldSet(who=who, path=("status",), value=str(status)) if _is_new(step, who, status):
            told = step.tell("event", who, f"person.{status}")
            if status == "dead":
                told.outcome, told.wants_words = "dead", not step.is_npc(who)
            return told
        case FieldSet(who=who, path=("secret",), value=False):
            if who in step.after.threads:
                return _revealing(event("notebook.thread_revealed", thread=_thread(step, who)), who)
            role = getattr(step.after.sheet_if_any(who), "role", "")
            return _revealing(event("person.revealed", who=names[who], role=role), who)
    if not note:
        return None
    return step.untold("event")


def _thread(step: Step[Any], thread: Id) -> str:
    return as_a_thread(step.telling.people.with_capitals(step.names[thread]))


def _revealing(moment: Moment, what: Id) -> Moment:
    moment.weight, moment.reveals = _OF_A_TURN, what
    return moment


def filled_clocks(step: Step[Any], moment: Moment) -> Iterator[tuple[Id, str]]:
    """Each clock that the step filled, with a sentence unless the moment has told enough."""
    for clock in filter(step.filled, step.after.clocks):
        name, since = step.names[clock], step.since(line_id_of(clock))
        event = clock_as_an_event(name, step.telling.people)
        if moment.fills == clock or (moment.note and not (since or event)):
            yield clock, ""
            continue
        event = event or step.voice.say(("clock_named", comparable(name).removeprefix("the ")))
        # A bare tick may stand under a roll that did not cause it.
        key = "clock.fills" if isinstance(step.beat.events[0], ClockTicked) else "clock.full"
        is_a_goal = "goal" in clock_as_a_goal(name, step.telling.people) and not since
        keys = (*only_if(event, "clock.comes_true"), *only_if(is_a_goal, "clock.done"), key)
        yield clock, capital(step.voice.say(*keys, clock=name, since=since, event=event))


def _is_new(step: Step[Any], who: Id, status: str) -> bool:
    sheet = step.before.characters.get(who)
    return sheet is not None and sheet.status != status
