"""Progress clocks."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec.structs import replace

from recorder.language import numbers
from recorder.language.command import Values, play_command
from recorder.language.context import AnyContext
from recorder.language.controls import (
    STORY_INPUT,
    Control,
    Input,
    Row,
    choice,
    decision,
    needed_text,
    optional,
    toggle,
)
from recorder.language.kinds import AMOUNT, CHARACTER, CLOCK, NAME, SHEET, best_of, number
from recorder.language.known import Fit, Match
from recorder.language.names import clocks, find_at, sheet_at, written
from recorder.language.parameters import argument, option, switch
from recorder.language.scan import AnyScan
from recorder.language.words import in_quotes
from rules.amounts import Amount
from rules.core.base import Id, Visibility
from rules.core.clocks import ChangeClock, CloseClock, GiveClock, NewClock, Tick
from rules.core.state import AnyState


def visibility_of(context: AnyContext, name_only: bool) -> Visibility:
    return "secret" if context.secret else "name-only" if name_only else "public"


def visibility_values(visibility: Visibility | None) -> Values:
    return {"secret": visibility == "secret", "name_only": visibility == "name-only"}


def _size_at(scan: AnyScan, at: int) -> Match | None:
    """Match a clock's size. In `3 guards arrive 6`, the first number is part of the name."""
    words = scan.words
    if words.key(at).startswith("0/") and words.key(at)[2:].isdigit():
        return Match(at + 1, int(words.key(at)[2:22]))
    found = numbers.count_at(scan, at)
    if found is None or scan.value("name") is not None or words.end_of(found.end, "after", "size"):
        return found
    rest = range(found.end, min(len(scan.tokens), found.end + 40))
    head = (n for n in rest if all(t.kind == "word" for t in scan.tokens[found.end : n + 1]))
    return None if any(words.key(n).isdigit() for n in head) else found


def _ticks_at(scan: AnyScan, at: int) -> Match | None:
    """Match `3/6`, `3 of 6` or `full`, which set the clock. The size must be the clock's."""
    clock = scan.value("clock")
    size = scan.state.clocks[clock].size if clock in scan.state.clocks else 0
    start = scan.words.end_of(at, "to") or at
    ticks, slash, of = scan.words.key(start).partition("/")
    is_spelled = not slash and scan.words.key(start + 1) == "of"
    if ticks.isdigit() and (scan.words.key(start + 2) if is_spelled else of) == str(size):
        return Match(start + 1 + 2 * is_spelled, Amount(int(ticks[:20]), sets=True))
    end = scan.words.end_of(at, "full")
    return Match(end, Amount(size, sets=True)) if end and size else None


def _owner_at(scan: AnyScan, at: int) -> Match | None:
    """Match an owner. `for` names one only after the size, and not in `Search for Kira 6`."""
    assert SHEET.match and CHARACTER.match
    if scan.verb and at < scan.verb.start:
        return CHARACTER.match(scan, at)  # As in "Kira starts a project".
    if at <= scan.at:
        return None  # No cue such as `owner` comes before the name.
    cues = map(scan.words.key, (at - 1, at - 2))
    follows_the_size = scan.last and scan.last.slot and scan.last.slot.name == "size"
    return None if "for" in cues and not follows_the_size else SHEET.match(scan, at)


def _owned_clock_at(scan: AnyScan, at: int) -> Match | None:
    """Match a clock after its owner's name, as in `wardens crackdown +2`."""
    owner = sheet_at(scan, at)
    found = owner and not owner.fit.is_weak and find_at(scan.words, clocks, owner.end)
    is_theirs = owner and found and found.value in scan.state.sheet(owner.value).clocks
    return found if found and is_theirs else None


def _filled_clock_at(scan: AnyScan, at: int) -> Match | None:
    """Match `fill the alarm`, which gives the clock and sets it to full."""
    start = scan.words.past(at + 1, "articles") if scan.words.key(at) == "fill" else 0
    found = find_at(scan.words, clocks, start) if start else None
    if found is None:
        return None
    return replace(found, also=(("amount", Amount(scan.state.clock(found.value).size, sets=True)),))


assert CLOCK.match
_TICKED = replace(CLOCK, match=best_of(CLOCK.match, _owned_clock_at, _filled_clock_at))
_NEW_OWNER = replace(SHEET, match=_owner_at)
SIZE = replace(number("The size"), label="SIZE", match=_size_at)
_TICKS = replace(AMOUNT, match=best_of(numbers.amount_at, _ticks_at))
_OWNER = "Whose it is: a character's, the crew's, a faction's or a place's."

NameOnly = Annotated[
    bool, switch("--name-only", "The players see its name, not its ticks.").rival_for("sight")
]


@play_command(
    "clock new Vault door 8",
    "clock new Betrayal 4 --secret",
    "clock new Revenge 6 --owner vex",
    owns_secret=True,
)
def clock_new(
    context: AnyContext,
    name: Annotated[str, argument(NAME)],
    size: Annotated[int, argument(SIZE)],
    name_only: NameOnly = False,
    owner: Annotated[Id | None, option("--owner", _NEW_OWNER, _OWNER, implied=True)] = None,
) -> NewClock:
    """Make a clock."""
    return NewClock(name, size, visibility_of(context, name_only), owner)


@clock_new.checks
def _check_whose(scan: AnyScan) -> None:
    """Refuse an owner with no cue, since whoever starts a clock need not own it."""
    for owner in scan.filled.get("owner", ()):
        if scan.reading and not owner.is_cued:
            readings = scan.reading, scan.reading.with_values(owner=None)
            scan.either(owner.start, "The clock could be theirs, or the table's.", *readings)


@clock_new.recalls(NewClock)
def _recall_new(state: AnyState, intent: NewClock) -> Values:
    return visibility_values(intent.visibility)


@play_command(
    "tick vault",
    "tick vault -2",
    "tick vault to 5",
    several=True,
    implied_by=("clock",),
    unnamed="always",
)
def tick(
    context: AnyContext,
    clock: Annotated[Id, argument(_TICKED)],
    amount: Annotated[Amount, argument(_TICKS, 'By 1, unless you say. "to 2" sets.')] = Amount(1),
) -> Tick:
    """Tick a clock, by 1 unless you say."""
    return Tick(clock, amount)


@tick.checks
def _check_not_a_size(scan: AnyScan) -> None:
    """Refuse `clock vault 8` for an existing clock of 8, since it may be meant to make one."""
    amounts, clock = scan.filled.get("amount"), scan.value("clock")
    for first, second in pairwise(scan.pieces) if not amounts else ():
        if first.role == second.role == "verb":
            scan.refuse(
                second.start, f'"{scan.typed(second.start)}" is said twice.', "Give a number."
            )
    if scan.verb or scan.old is not None or not amounts or not scan.reading:
        return
    is_bare = scan.words.key(amounts[0].start).isdigit() and not amounts[0].value.sets
    is_the_size = amounts[0].value.value == scan.state.clock(clock).size
    says_clock = any(piece.role == "filler" for piece in scan.pieces)
    if is_bare and is_the_size and says_clock and scan.filled["clock"][0].fit == Fit.WHOLE:
        message = f"That clock is there already, so {scan.typed(amounts[0].start)} would fill it."
        scan.either(
            amounts[0].start, message, f"tick {written(scan.state, clock)} {amounts[0].value}"
        )


@play_command("clock set vault --size 10", "clock set betrayal --name-only", owns_secret=True)
def clock_set(
    context: AnyContext,
    clock: Annotated[Id, argument(CLOCK)],
    size: Annotated[int | None, option("--size", number("The size"), "Its new size.")] = None,
    name_only: NameOnly = False,
    public: Annotated[
        bool, switch("--public", "The players see all of it.").rival_for("sight")
    ] = False,
) -> ChangeClock:
    """Change a clock's size, or what the players see of it."""
    is_shown_anew = context.secret or name_only or public
    if size is None and not is_shown_anew:
        raise context.misread("Give --size, or one of --secret, --name-only and --public.")
    return ChangeClock(
        clock, None, size, visibility_of(context, name_only) if is_shown_anew else None
    )


@clock_set.recalls(ChangeClock)
def _recall_set(state: AnyState, intent: ChangeClock) -> Values | None:
    values = visibility_values(intent.visibility) | {"public": intent.visibility == "public"}
    return values if intent.name is None else None


@play_command("clock owner revenge vex", "clock owner revenge")
def clock_owner(
    context: AnyContext,
    clock: Annotated[Id, argument(CLOCK)],
    owner: Annotated[Id | None, argument(SHEET, _OWNER)] = None,
) -> GiveClock:
    """Give a clock an owner, or with none, make it nobody's."""
    return GiveClock(clock, owner)


@play_command("clock close vault", several=True)
def clock_close(context: AnyContext, clock: Annotated[Id, argument(CLOCK)]) -> CloseClock:
    """Take a clock off the table. The recap keeps it."""
    return CloseClock(clock)


def size_input(words: str = "{}", held: int = 0) -> Input:
    """The usual sizes. If the clock has one already, that one adds no words."""
    sizes = sorted({4, 6, 8, 10, 12, held or 4})
    options = [(str(size), "" if size == held else words.format(size)) for size in sizes]
    return choice("Segments", options, chosen="" if held else words.format(6))


def new_clock_inputs() -> list[Input]:
    by_name = toggle("The players see only its name", "--name-only")
    return [needed_text("Name"), size_input(), by_name]


@clock_new.on_seats("story")
def _new_clock_control(state: AnyState, _: Id) -> Iterator[Row]:
    cast = (sheet.name for sheet in state.cast().values())
    inputs = [*new_clock_inputs(), *optional("Whose project it is", "--owner", cast, is_rare=True)]
    yield Row("", [Control("Clock", "clock new", inputs=inputs, title="New clock")])


@clock_set.on_seats("clock")
def _clock_controls(state: AnyState, key: Id) -> Iterator[Row]:
    clock = state.clock(key)
    name = in_quotes(clock.name)
    box = Input("text", "New name", "{}", value=clock.name, needed=True)
    sights = {"name-only": "Show only its name", "secret": "Hide"}
    controls = [
        Control("Close it", f"clock close {name}", inputs=[STORY_INPUT]),
        Control("Resize", f"clock set {name}", inputs=[size_input("--size {}", clock.size)]),
        Control("Rename", f"rename {name}", inputs=[box]),
    ]
    if owners := [(one.name, in_quotes(one.name)) for one in state.cast().values()]:
        whose = decision("Whose project it is", owners)
        controls += [Control("Make it a project", f"clock owner {name}", inputs=[whose])]
    for sight in (one for one in sights if one != clock.visibility):
        # Showing a secret clock's name cannot be taken back, so each of these asks first.
        label = sights[sight]
        controls += [Control(label, f"clock set {name} --{sight}", submit=label, is_play=False)]
    yield Row("", controls)
