"""From a reading to its intent, and from a stored intent back to a reading.

The line that was typed is never read again: its short names may mean something else by now. An
intent has ids, and a command's slots are named for its fields, so the way back needs no grammar.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs

from recorder.campaign.parsed_line import ParsedLine
from recorder.language.catalog import Table
from recorder.language.command import PlayCommand, Values
from recorder.language.context import Context
from recorder.language.reading import Reading
from recorder.language.signature import DICE, FORCE, SECRET, STORY
from recorder.language.words import in_quotes
from recorder.store.entries import Entry
from rules.core.base import Intent
from rules.core.rolls import throws_in
from rules.core.state import AnyState
from rules.core.together import together
from rules.dice import MAIN_SLOT, Throw
from rules.errors import Problem


def parsed_line(reading: Reading, state: AnyState, said: str = "") -> ParsedLine:
    command, intents, dice = reading.command, list[Intent](), dict[str, Throw]()
    for row in reading.rows:
        context = Context(lambda: state, row, command.hint)
        context.dice = dice
        if isinstance(throw := row.get(DICE), Throw):
            dice[MAIN_SLOT] = throw
        values = command.with_defaults(row)
        story, _, forced = (values.pop(name) for name in (STORY, SECRET, FORCE))
        intents.append(command.function(context, **values))
    intent = together(intents)
    is_secret = reading.is_secret and not command.manner.owns_secret and not context.hides_a_thing
    return ParsedLine(
        intent=intent.made_aside() if is_secret else intent,
        said=said,
        dice=dice,
        note=story.strip(),
        secret=is_secret,
        forced=forced,
    )


def line_instead(reading: Reading, state: AnyState) -> str:
    """The full line that a shorthand command stands for."""
    command, values = reading.command, reading.command.with_defaults(reading.values)
    story, secret, forced = (values.pop(name) for name in (STORY, SECRET, FORCE))
    line: str = command.function(Context(lambda: state, values, command.hint), **values)
    told = f" -m {in_quotes(story)}" if story else ""
    return line + told + " --secret" * bool(secret) + " --force" * bool(forced)


class Recalled(Struct, frozen=True):
    reading: Reading
    """The entry as a reading. It has no dice, since those stay with the entry."""
    is_exact: bool
    """Whether the reading gives the same intent again.

    It may not if something named has changed.
    """


def recalled(table: Table, entry: Entry, intent: Intent, state: AnyState) -> Recalled | None:
    """Turn a stored intent back into a reading. None for a line that read a file."""
    nearest = None
    for name, command in table.play_commands():
        rows = list(_rows(command, intent, state))
        if not rows or (rows[1:] and not command.manner.several):
            continue
        shared = {STORY: entry.note, FORCE: entry.forced}
        shared[SECRET] = entry.secret and not command.manner.owns_secret
        given = {slot: value for slot, value in shared.items() if value}
        reading = Reading(name, command, [row | given for row in rows])
        with suppress(Problem):
            if _gives(reading, state) == [part.made_aside() for part in _parts(intent)]:
                return Recalled(reading, True)
        nearest = nearest or Recalled(reading, False)
    return nearest


def _parts(intent: Intent) -> list[Intent]:
    return [one for part in intent.parts() for one in part.one_by_one()]


def _gives(reading: Reading, state: AnyState) -> list[Intent]:
    return [part.made_aside() for part in _parts(parsed_line(reading, state).intent)]


def _rows(command: PlayCommand, intent: Intent, state: AnyState) -> Iterator[Values]:
    """The rows of values that give this intent, or none if the command does not make it."""
    slots = command.signature.slots
    has_steps = len(intent.parts()) > 1 and command.can_make(intent)
    is_whole = has_steps and command.recall and command.recall(state, intent) is not None
    parts = [intent] if is_whole else _parts(intent)
    rows = []
    for part in parts:
        own = command.can_make(part) and (command.recall(state, part) if command.recall else {})
        if own is None or own is False:
            return
        values = {name: value for name, value in _fields(part) if name in slots and name != DICE}
        values |= own
        given = (
            (name, value) for name, value in values.items() if name in slots and value is not None
        )
        rows.append({name: value for name, value in given if value != slots[name].default})
    if all(slot.name in row or not slot.is_required for row in rows for slot in slots.values()):
        yield from rows


def _fields(record: Struct) -> Iterator[tuple[str, Any]]:
    """A record's fields, after those of the records inside it, such as a roll's stakes."""
    own = structs.asdict(record)
    for name, value in own.items():
        if isinstance(value, Struct) and name != "amount":
            yield from _fields(value)
    yield from own.items()


def line_of(table: Table, entry: Entry, intent: Intent, state: AnyState) -> str | None:
    """The whole line for an entry, as `log` shows it. `state` is the state just before it."""
    if (found := recalled(table, entry, intent, state)) is None:
        return None
    throws = {slot: one for slot, one in throws_in(entry.events).items() if one.source != "rolled"}
    return with_dice(found.reading, throws).written(state)


def with_dice(reading: Reading, throws: Mapping[str, Throw]) -> Reading:
    """The reading with these dice. Pass only typed ones, since rolled dice were not in the line."""
    slot = reading.command.signature.slots.get(DICE)
    if slot and slot.kind and slot.kind.with_throws:
        return reading.with_values(dice=slot.kind.with_throws(reading.values[DICE], throws))
    faces = tuple(face for throw in throws.values() for face in throw.faces)
    if not (faces and reading.command.signature.takes_dice):
        return reading
    is_called = len(faces) == 1 or [throw.source for throw in throws.values()] == ["called"]
    return reading.with_values(dice=Throw(faces, "called" if is_called else "typed"))
