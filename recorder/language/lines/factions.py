"""Factions."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.language import names, numbers
from recorder.language.command import Values, play_command
from recorder.language.context import AnyContext
from recorder.language.controls import (
    Control,
    Row,
    needed_text,
    stepper,
)
from recorder.language.edits import edits_of
from recorder.language.field_controls import named_inputs
from recorder.language.kinds import AMOUNT, CLOCK, FACTION, NAME, best_of
from recorder.language.known import Fit, Match
from recorder.language.lines.clocks import (
    SIZE,
    NameOnly,
    new_clock_inputs,
    visibility_of,
    visibility_values,
)
from recorder.language.parameters import argument
from recorder.language.scan import AnyScan
from recorder.language.words import in_quotes
from rules.amounts import Amount
from rules.core.base import Id
from rules.core.factions import AddFaction, AssignClock, ChangeStatus, NewFactionClock
from rules.core.fields import Edit
from rules.core.notebook_sheets import Faction
from rules.core.state import AnyState


def _known_clock_at(scan: AnyScan, at: int) -> Match | None:
    """Match an existing clock. With a size after it, the name is a new clock's."""
    found = names.find_at(scan.words, names.clocks, at) if scan.value("faction") else None
    is_last = (
        found and not scan.words.goes_on(found.end) and not scan.words.key(found.end).isdigit()
    )
    return found if is_last and scan.value("size") is None else None


def _war_at(scan: AnyScan, at: int) -> Match | None:
    end = scan.words.end_of(at, "war")
    return Match(end, Amount(_AT_WAR, sets=True)) if end else None


_AT_WAR = -3
_FIELDS = edits_of("[FIELD=VALUE]...", lambda *_: Faction(), is_new=True)
_KNOWN_CLOCK = replace(CLOCK, match=_known_clock_at)

_STATUS = replace(AMOUNT, match=best_of(numbers.amount_at, _war_at))
_Status = Annotated[Amount, argument(_STATUS, '+2 or 2 adds, -2 takes away, "to 2" sets.')]

KnownFaction = Annotated[Id, argument(FACTION)]


@play_command("faction new Tollgate Combine tier 3 status -1", owns_secret=True)
def faction_new(
    context: AnyContext,
    name: Annotated[str, argument(NAME)],
    edits: Annotated[tuple[Edit, ...], argument(_FIELDS, "See `fields`.")] = (),
) -> AddFaction:
    """Add a faction. `set` and `show` take its name too."""
    return AddFaction(name, edits, context.secret)


@play_command(
    "faction status tollgate -1",
    "tollgate +2",
    several=True,
    implied_by=("faction",),
    unnamed="always",
)
def faction_status(context: AnyContext, faction: KnownFaction, amount: _Status) -> ChangeStatus:
    """Change a faction's status with the crew, from -3 (war) to +3."""
    return ChangeStatus(faction, amount)


@faction_status.checks
def _check_has_a_sign(scan: AnyScan) -> None:
    """Refuse `tollgate 2`, which could be the faction's status or its tier."""
    is_directed = bool(scan.directions())
    for piece in () if is_directed else scan.implying("amount"):
        if scan.words.key(piece.start)[:1].isdigit():
            name, value = names.written(scan.state, scan.value("faction")), piece.value.value
            lines = f"faction status {name} +{value}", f"set {name} tier={value}"
            scan.either(piece.start, f'"{value}" could be its status or its tier.', *lines)


@play_command(
    "faction clock tollgate Close the lanes 8 --name-only",
    "faction clock tollgate alarm",
    owns_secret=True,
)
def faction_clock(
    context: AnyContext,
    faction: KnownFaction,
    clock: Annotated[Id | None, argument(_KNOWN_CLOCK)] = None,
    name: Annotated[str, argument(NAME)] = "",
    size: Annotated[int | None, argument(SIZE)] = None,
    name_only: NameOnly = False,
) -> NewFactionClock | AssignClock:
    """Give a faction a clock that exists, or a new one with its name and size."""
    if name and size is not None and not clock:
        return NewFactionClock(faction, name, size, visibility_of(context, name_only))
    if not clock or name or size is not None or context.secret or name_only:
        raise context.misread("Name a clock that exists; or give a new one's name and size.")
    return AssignClock(faction, clock)


@faction_clock.checks
def _check_is_named_first(scan: AnyScan) -> None:
    """Refuse `clock Legion closes in 8`, where the faction is only part of a clock's name."""
    verb, faction = scan.verb, scan.filled.get("faction")
    if verb and faction and verb.fit == Fit.INNER_WORD and verb.start < faction[0].start:
        scan.refuse(verb.start, "Name the faction first.")


@faction_clock.recalls(NewFactionClock, AssignClock)
def _recall_clock(state: AnyState, intent: NewFactionClock | AssignClock) -> Values:
    return visibility_values(getattr(intent, "visibility", None))


@faction_new.on_seats("people")
def _new_faction_control(state: AnyState, _: Id) -> Iterator[Row]:
    inputs = [needed_text("Name"), *named_inputs(state, Faction(), ("tier", "status", "wants"))]
    yield Row("", [Control("Faction", "faction new", inputs=inputs, submit="Add")])


@faction_status.on_seats("faction")
def _faction_controls(state: AnyState, key: Id) -> Iterator[Row]:
    faction = state.faction(key)
    name = in_quotes(faction.name)
    yield stepper("Status", faction.status, f"faction status {name} {{}}")
    yield Row("", [Control("Give it a clock", f"faction clock {name}", inputs=new_clock_inputs())])
