"""Consequences, and what can be done about them."""

from typing import Annotated, cast

from recorder.cli.command import argument, counted, option, order
from recorder.cli.line import Who, entry_number, some_text
from recorder.cli.sv.reading import (
    Assist,
    SvLine,
    With,
    abilities_named,
    needed,
    sort_out,
    take_bonus,
)
from rules import names
from rules.core.base import Intent
from rules.errors import NotUnderstood, Refusal
from rules.sv.consequences import Complicate, LoseOpportunity, ReduceEffect, WorsenPosition
from rules.sv.harm import Harm, Heal, UseArmor
from rules.sv.resistance import Aim, Protect, Resist
from rules.sv.terms import ATTRIBUTES, GRADES, HARM_LEVELS, Grade

Armor = Annotated[int, counted("--armor", "One level lower, for each use.", "--armour")]

_SETBACKS = ("reduced-effect", "worse-position", "lost-opportunity")
_LEVELS = [(name, n) for n, word in HARM_LEVELS.items() for name in (word, str(n))]


@order('harm dex 3 "Shot in the chest" --armor', "harm kira lesser Winded", prose_from=2)
def harm(
    line: SvLine,
    who: Who,
    level: Annotated[str, argument("LEVEL", "1 to 4, or lesser, moderate, severe or fatal.")],
    text: Annotated[str, argument("TEXT")],
    armor: Armor = 0,
    special: Annotated[int, counted("--special", "The same, with special armor.")] = 0,
) -> Intent:
    """Deal harm. A full level passes it up."""
    character = line.character(who)
    if not names.matches(level, _LEVELS):
        raise Refusal(f'Harm has no level "{level}".', "Give 1 to 4, or its name, before the text.")
    number = names.find(level, _LEVELS, "level")
    return Harm(character, number, some_text(text, "harm"), armor, special)


@order(
    "consequence kira worse-position",
    "consequence kira reduced-effect --now",
    vocabulary=lambda state: _SETBACKS,
    leading=1,
)
def consequence(
    line: SvLine,
    who: Who,
    kind: Annotated[list[str], argument("|".join(_SETBACKS))],
    now: Annotated[bool, option("--now", "Reduce the effect of their latest roll.")] = False,
) -> Intent:
    """Deal a setback. Reduced effect and worse position wait for their next action roll."""
    character = line.character(who)
    if kind[0].lower() in ("harm", "complication"):
        raise NotUnderstood(f"`{kind[0]}` is a command of its own.", "Start the line with it.")
    setback = sort_out(line, kind, consequence=_SETBACKS)["consequence"]
    if setback == "reduced-effect":
        return ReduceEffect(character, now)
    if now:
        raise NotUnderstood("--now is for reduced-effect only.", "Drop it.")
    return WorsenPosition(character) if setback == "worse-position" else LoseOpportunity(character)


@order(
    'complication serious --clock alarm -m "Every light turns red"',
    "complication minor heat",
    vocabulary=lambda state: GRADES,
)
def complication(
    line: SvLine,
    grade: Annotated[list[str], argument("|".join(GRADES))],
    clock: Annotated[str | None, option("--clock", "1, 2 or 3 ticks.", "CLOCK")] = None,
    heat: Annotated[bool, option("--heat", "1, 1 or 2 heat.")] = False,
) -> Intent:
    """Add a complication: in the story, on a clock, or as heat."""
    found = cast(Grade, sort_out(line, grade, grade=GRADES)["grade"])
    return Complicate(found, line.maybe_clock(clock), heat)


@order(
    "resist dex prowess 2 2 1",
    "resist kira ins avoid on 31",
    vocabulary=lambda state: ATTRIBUTES,
    leading=1,
    dice=True,
)
def resist(
    line: SvLine,
    who: Who,
    words: Annotated[list[str], argument("ATTRIBUTE [+Nd] [DICE]")],
    assist: Assist = None,
    abilities: With = None,
    reduce: Annotated[bool, option("--reduce", "Soften it a level (the default).")] = False,
    avoid: Annotated[bool, option("--avoid", "Cancel it.")] = False,
    cost_only: Annotated[bool, option("--cost-only", "Only take the stress.")] = False,
    on: Annotated[str | None, option("--on", "This entry, not their latest open one.", "N")] = None,
) -> Intent:
    """Resist their latest open consequence, else a complication, for 6 stress less the kept die."""
    roller = line.character(who)
    bonus, others = take_bonus(line.take_dice(words))
    found = sort_out(line, others, attribute=ATTRIBUTES)
    if reduce + avoid + cost_only > 1:
        raise NotUnderstood("Give one of --reduce, --avoid and --cost-only.", resist.hint)
    aim: Aim = "avoid" if avoid else "cost-only" if cost_only else "reduce"
    return Resist(
        who=roller,
        attribute=needed(found, "attribute", "Name insight, prowess or resolve."),
        aim=aim,
        on=None if on is None else entry_number(on),
        bonus=bonus,
        helper=line.maybe_character(assist),
        abilities=abilities_named(line, abilities, roller),
    )


@order("protect dex kira", "protect dex kira --armor", vocabulary=lambda state: (), leading=2)
def protect(
    line: SvLine, who: Who, ally: Annotated[str, argument("ALLY")], armor: Armor = 0
) -> Intent:
    """Take over an ally's latest open consequence."""
    return Protect(line.character(who), line.character(ally), armor)


@order("armor kira --special", vocabulary=lambda state: (), leading=1)
def armor(
    line: SvLine,
    who: Who,
    special: Annotated[bool, option("--special", "Their special armor.")] = False,
) -> Intent:
    """Spend a use of armor on something other than harm. For harm just dealt: `also armor`."""
    return UseArmor(line.character(who), special)


@order("heal dex shot", prose_from=1)
def heal(line: SvLine, who: Who, text: Annotated[str, argument("HARM")]) -> Intent:
    """Take one harm off a sheet, outside of downtime."""
    character = line.character(who)
    carried = [harm for slots in line.state.character(character).harm.values() for harm in slots]
    return Heal(character, names.choose(text, carried, "harm", "`show` lists it."))
