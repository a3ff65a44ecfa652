"""What a line of play would record, in its events' own words. Nothing is recorded."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from recorder.campaign.parsed_line import rehearse
from recorder.language.intents import parsed_line
from recorder.language.reading import Reading
from recorder.language.signature import FORCE, SECRET, STORY
from recorder.text.blocks import Span, Style
from recorder.text.sheet_rows import dial, ticked
from rules.core.base import Event, Id, Names, ReachBack
from rules.core.changes import clock_changes, sheet_changes
from rules.core.rolls import Roll, Thrown
from rules.core.state import AnyState
from rules.core.tables import TableRolled
from rules.core.timeline import fold_events
from rules.wording import capital, only_if, shortened

_LONGEST_STORY = 30
_TONES: dict[str | None, Style] = {
    "critical": "good",
    "success": "good",
    "partial": "mixed",
    "failure": "bad",
}


class Foretold(Struct, frozen=True):
    parts: Sequence[Span]
    """The pieces of the read-back, with the most important first."""
    is_secret: bool = False
    pool: str = ""
    """For a roll: its dice and its stakes."""
    odds: Sequence[str] = ()
    sides: Sequence[int] = ()
    """The number of sides of each die that is to be rolled."""


def foretell(reading: Reading, state: AnyState) -> Foretold:
    """Describe what a line would record, or raise the Problem that it would be refused with."""
    parsed = parsed_line(reading, state)
    ruling = rehearse(parsed.intent, state, parsed.dice, forced=parsed.forced)
    events, names = ruling.events, state.names()
    names.update(filter(None, (event.makes() for event in events)))
    throws = [event for event in events if isinstance(event, Thrown)]
    makeup, odds = _makeup(throws, names), _odds(throws, state)
    # The story's start is enough to show which words were taken as story.
    story = Span(f'story "{shortened(parsed.note, _LONGEST_STORY)}"' if parsed.note else "")
    if any(throw.dice.source == "rolled" for throw in throws):
        # The rehearsal used placeholder dice, so show nothing that depends on them.
        parts = [Span(_title(reading, events[0], names), "strong"), Span(makeup)]
        parts.append(Span(" · ".join(odds), "quiet"))
        parts += _untold_flags(reading, state, names, " ".join(part.text for part in parts))
        parts.append(story)
    else:
        changes = list(changes_by(state, events, names))
        parts = list(_told([e for e in events if not (changes and e.only_counts)], names))
        if not parts:
            parts = [Span(changes.pop(0) if changes else "No change")]
        parts = [Span(parts[0].text, "strong"), *parts[1:], story, *map(Span, changes)]
    reached = dict.fromkeys(event.on for event in events if isinstance(event, ReachBack))
    parts += (Span(f"changes #{line_id}") for line_id in reached)
    parts += (Span(f"Forced: {text}", "mixed") for text in ruling.overruled)
    parts += (Span(f"{name} is secret", "notice") for name in _secrets_named(reading, state))
    pool = " · ".join(_pool(throws[0], makeup, names)) if throws else ""
    sides = throws[0].sides() if throws else ()
    return Foretold([part for part in parts if part.text], reading.is_secret, pool, odds, sides)


def _secrets_named(reading: Reading, state: AnyState) -> Iterator[str]:
    """The secret sheets and clocks that a public line names.

    Working out how much of the line the players see needs the whole log, so that is left to the
    answer after recording.
    """
    named = (value for row in reading.rows for value in row.values() if isinstance(value, str))
    sheets = state.named_sheets()
    for key in map(Id, dict.fromkeys(named)) if not reading.is_secret else ():
        if key in state.clocks and state.clocks[key].visibility == "secret":
            yield state.clocks[key].name
        elif key in sheets and sheets[key].secret:
            yield sheets[key].name


def _heading(throw: Thrown, names: Names) -> tuple[str, ...]:
    """A throw's heading, without the result that ends the heading of a roll on a table."""
    return throw.heading(names)[: 1 if isinstance(throw, TableRolled) else None]


def _makeup(throws: Sequence[Thrown], names: Names) -> str:
    if not throws:
        return ""
    if not isinstance(first := throws[0], Roll):
        return first.working(names)
    members = (f"{one.tell(names)} {getattr(one, 'size', one.dice_due())}d" for one in throws[1:])
    return first.makeup(names) or ", ".join(members)


def _pool(throw: Thrown, makeup: str, names: Names) -> list[str]:
    """The dice and stakes to show in a seat's form.

    The form's title already says who rolls, and `makeup` already names the action.
    """
    heading = _heading(throw, names)
    if not isinstance(throw, Roll):
        return list(heading)
    return [makeup, *(part for part in heading[1:] if part not in makeup)]


def _odds(throws: Sequence[Thrown], state: AnyState) -> list[str]:
    if not (throws and isinstance(roll := throws[0], Roll)):
        return []
    if figures := roll.forecast(state):  # A resistance has a cost, not a chance of success.
        return [f"{figure} {name}" for name, figure in figures.items()]
    chances, called = roll.chances(), state.game.called
    success = float(chances["success"]) + float(chances.get("critical", 0))
    return [
        f"{success:.0%} {called('success')}",
        f"{float(chances['partial']):.0%} {called('partial')}",
    ]


def _title(reading: Reading, headline: Event, names: Names) -> str:
    """The title of a line that rolls dice.

    If its first event is not the throw, that event depends on the dice, so the command's name is
    used instead.
    """
    if isinstance(headline, Thrown):
        return " · ".join(_heading(headline, names))
    who = reading.values.get("who")
    return f"{names[who]} · {reading.name}" if who else capital(reading.name)


def _untold_flags(reading: Reading, state: AnyState, names: Names, told: str) -> Iterator[Span]:
    """The line's flags that `told` does not mention yet.

    An example is a roll's clock, which has no event until the dice are rolled.
    """
    for slot in reading.command.signature.options:
        value, flag = reading.values.get(slot.name), slot.flag.lstrip("-").replace("-", " ")
        if not value or slot.is_hidden or slot.name in (STORY, SECRET, FORCE):
            continue
        if slot.kind is None:
            yield from only_if(not slot.adds_dice, Span(flag))
            continue
        for one in value if slot.repeats else [value]:
            text = names.get(Id(one)) if isinstance(one, str) else None
            text = text or slot.kind.write(state, one)
            yield from only_if(text.strip('"').lower() not in told.lower(), Span(f"{flag} {text}"))


def _told(events: Sequence[Event], names: Names) -> Iterator[Span]:
    for index, event in enumerate(events):
        if not (text := event.tell(names)):
            continue
        if not isinstance(event, Thrown):
            yield Span(text)
        elif index:
            yield Span(f"{text} {event.verdict()}")
        else:
            yield Span(text)
            yield Span(event.verdict().upper(), _TONES.get(event.tone(), "strong"))
            yield Span(event.working(names), "quiet")


def _without_bystanders(state: AnyState, events: Sequence[Event]) -> AnyState:
    """The state without the NPCs, places and threads that the events do not involve.

    Copying a long campaign's whole notebook would be the slowest part of a keystroke.
    """
    parties = set[Id]().union(*(event.parties() for event in events))
    everyone = state.characters.items()
    parties.update(who for who, one in everyone if not one.npc or getattr(one, "cohort", None))
    return replace(
        state,
        characters={who: sheet for who, sheet in everyone if who in parties},
        places={key: place for key, place in state.places.items() if key in parties},
        threads={key: thread for key, thread in state.threads.items() if key in parties},
    )


def changes_by(state: AnyState, events: Sequence[Event], names: Names) -> Iterator[str]:
    state = _without_bystanders(state, events)
    after = state.copy()
    fold_events(after, state.line_id + 1, events)
    owner = None
    for change in sheet_changes(state, after, names):
        yield f"{change.label} {change.difference()}" if change.who == owner else str(change)
        owner = change.who
    for clock in clock_changes(state, after):
        if clock.after:
            yield ticked(clock.before, clock.after)
        elif clock.before:
            yield f"{dial(clock.before)} is closed"
