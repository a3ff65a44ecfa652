"""Progress clocks."""

from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import AnyLine
from rules.amounts import Amount, is_amount, is_number, read_amount, read_number
from rules.core.base import Intent, Visibility
from rules.core.clocks import ChangeClock, CloseClock, NewClock, Tick
from rules.errors import NotUnderstood

ClockName = Annotated[str, argument("CLOCK")]
NameOnly = Annotated[bool, option("--name-only", "The players see its name, not its ticks.")]


def name_and_size(words: list[str]) -> tuple[str, int]:
    if len(words) < 2 or not is_number(words[-1]):
        raise NotUnderstood("A clock needs a name, and then a size.", clock_new.hint)
    return " ".join(words[:-1]), read_number(words[-1], "The size")


def visibility_of(line: AnyLine, name_only: bool) -> Visibility:
    return "secret" if line.secret else "name-only" if name_only else "public"


@order('clock new "Vault door" 8', "clock new Betrayal 4 --secret", owns_secret=True)
def clock_new(
    line: AnyLine, words: Annotated[list[str], argument("NAME SIZE")], name_only: NameOnly = False
) -> Intent:
    """Make a clock."""
    return NewClock(*name_and_size(words), visibility_of(line, name_only))


@order("tick vault", "tick vault -2", "tick vault to 5")
def tick(line: AnyLine, words: Annotated[list[str], argument("CLOCK [AMOUNT]")]) -> Intent:
    """Tick a clock, by 1 unless you say."""
    start = len(words) - (len(words) > 1 and is_amount(words[-1]))
    if 1 < start < len(words) and words[start - 1].lower() in ("to", "=", "+", "-"):
        start -= 1
    amount = read_amount(words[start:]) if words[start:] else Amount(1)
    return Tick(line.clock(" ".join(words[:start])), amount)


@order("clock set vault --size 10", "clock set betrayal --name-only", owns_secret=True)
def clock_set(
    line: AnyLine,
    clock: ClockName,
    size: Annotated[str | None, option("--size", "Its new size.", "N")] = None,
    name_only: NameOnly = False,
    public: Annotated[bool, option("--public", "The players see all of it.")] = False,
) -> Intent:
    """Change a clock's size, or what the players see of it."""
    if line.secret + name_only + public > 1 or not (size or line.secret or name_only or public):
        raise NotUnderstood(
            "Give --size, or one of --secret, --name-only and --public.", clock_set.hint
        )
    seen = visibility_of(line, name_only) if line.secret or name_only or public else None
    return ChangeClock(
        line.clock(clock), None, read_number(size, "The size") if size else None, seen
    )


@order("clock close vault", prose_from=0)
def clock_close(line: AnyLine, clock: ClockName) -> Intent:
    """Take a clock off the table. The recap keeps it."""
    return CloseClock(line.clock(clock))
