"""Progress clocks."""

from typing import Annotated

from recorder.language.command import play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import CLOCK, SHEET, number
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.rewrite import Rewrite
from recorder.language.speller import AnySpeller, FlagValue, spelled
from recorder.language.words import SortedWords
from rules.amounts import Amount, is_amount, is_number, read_amount, read_number
from rules.core.base import Id, Intent, Visibility
from rules.core.clocks import ChangeClock, CloseClock, GiveClock, NewClock, Tick
from rules.errors import NotUnderstood


def read_name_and_size(context: AnyContext, words: list[str]) -> tuple[str, int]:
    if len(words) < 2 or not is_number(words[-1]):
        raise NotUnderstood("A clock needs a name, and then a size.", clock_new.hint)
    return " ".join(words[:-1]), read_number(words[-1], "The size")


def _read_ticks(context: AnyContext, words: list[str]) -> tuple[Id, Amount]:
    start = len(words) - 1 if len(words) > 1 and is_amount(words[-1]) else len(words)
    if 1 < start < len(words) and words[start - 1].lower() in ("to", "=", "+", "-"):
        start -= 1
    amount = read_amount(words[start:]) if words[start:] else Amount(1)
    return context.clock(" ".join(words[:start])), amount


def visibility_of(context: AnyContext, name_only: bool) -> Visibility:
    return "secret" if context.secret else "name-only" if name_only else "public"


def visibility_flags(visibility: Visibility | None) -> dict[str, FlagValue]:
    return {"secret": visibility == "secret", "name_only": visibility == "name-only"}


def _spell_out_size(rewrite: Rewrite) -> None:
    """The size may come first, and may be followed by its unit, or by `for` and an owner."""
    texts = rewrite.texts
    for at in range(2, len(texts) - 1):
        if texts[at] == "for" and is_number(texts[at - 1]) and not is_number(texts[-1]):
            rewrite.add_flag("--owner", " ".join(texts[at + 1 :]))
            texts = texts[:at]
            break
    if len(texts) > 2 and texts[-1].lower() in ("segments", "ticks") and is_number(texts[-2]):
        texts.pop()
    elif is_number(texts[0]) and not is_number(texts[-1]):
        texts.append(texts.pop(0))
    rewrite.put(texts)


_NAME_AND_SIZE = Kind("NAME SIZE", read_name_and_size, extent="words", spell_out=_spell_out_size)
_TICKS = Kind("CLOCK [AMOUNT]", _read_ticks, CLOCK.suggest, extent="words", known=CLOCK.known)

_OWNER = "Whose it is: a character's, the crew's, a faction's or a place's."

NameOnly = Annotated[bool, switch("--name-only", "The players see its name, not its ticks.")]


@play_command(
    'clock new "Vault door" 8',
    "clock new Betrayal 4 --secret",
    "clock new Revenge 6 --owner vex",
    owns_secret=True,
)
def clock_new(
    context: AnyContext,
    dial: Annotated[tuple[str, int], argument(_NAME_AND_SIZE)],
    name_only: NameOnly = False,
    owner: Annotated[Id | None, option("--owner", SHEET, _OWNER)] = None,
) -> Intent:
    """Make a clock."""
    return NewClock(*dial, visibility_of(context, name_only), owner)


@clock_new.spells(NewClock)
def _spell_new(speller: AnySpeller, intent: NewClock) -> SortedWords:
    flags = visibility_flags(intent.visibility)
    return spelled(intent.name, str(intent.size), owner=speller.name(intent.owner), **flags)


@play_command("tick vault", "tick vault -2", "tick vault to 5", several=True)
def tick(context: AnyContext, ticks: Annotated[tuple[Id, Amount], argument(_TICKS)]) -> Intent:
    """Tick a clock, by 1 unless you say."""
    return Tick(*ticks)


@tick.spells(Tick)
def _spell_tick(speller: AnySpeller, intent: Tick) -> SortedWords:
    return spelled(speller.name(intent.clock), intent.amount)


@play_command("clock set vault --size 10", "clock set betrayal --name-only", owns_secret=True)
def clock_set(
    context: AnyContext,
    clock: Annotated[Id, argument(CLOCK)],
    size: Annotated[
        int | None, option("--size", number("The size").or_empty(), "Its new size.")
    ] = None,
    name_only: NameOnly = False,
    public: Annotated[bool, switch("--public", "The players see all of it.")] = False,
) -> Intent:
    """Change a clock's size, or what the players see of it."""
    visibilities = [context.secret, name_only, public].count(True)
    if visibilities > 1 or (size is None and not visibilities):
        raise context.misread("Give --size, or one of --secret, --name-only and --public.")
    seen = visibility_of(context, name_only) if visibilities else None
    return ChangeClock(clock, None, size, seen)


@clock_set.spells(ChangeClock)
def _spell_set(speller: AnySpeller, intent: ChangeClock) -> SortedWords | None:
    if intent.name is not None:
        return None
    flags = visibility_flags(intent.visibility) | {"public": intent.visibility == "public"}
    return spelled(speller.name(intent.clock), size=str(intent.size or ""), **flags)


@play_command("clock owner revenge vex", "clock owner revenge")
def clock_owner(
    context: AnyContext,
    clock: Annotated[Id, argument(CLOCK)],
    owner: Annotated[Id | None, argument(SHEET.as_text(), _OWNER)] = None,
) -> Intent:
    """Give a clock an owner, or with none, make it nobody's."""
    return GiveClock(clock, owner)


@clock_owner.spells(GiveClock)
def _spell_give(speller: AnySpeller, intent: GiveClock) -> SortedWords:
    return spelled(speller.name(intent.clock), speller.name(intent.owner))


@play_command("clock close vault", several=True)
def clock_close(context: AnyContext, clock: Annotated[Id, argument(CLOCK.as_text())]) -> Intent:
    """Take a clock off the table. The recap keeps it."""
    return CloseClock(clock)


@clock_close.spells(CloseClock)
def _spell_close(speller: AnySpeller, intent: CloseClock) -> SortedWords:
    return spelled(speller.name(intent.clock))
