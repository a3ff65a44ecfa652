"""What can be done about a consequence."""

from collections.abc import Iterator
from typing import Annotated

from recorder.campaign.parsed_line import Doubt, ParsedLine
from recorder.games.fitd.kinds import (
    Abilities,
    Armor,
    Assist,
    Bonus,
    FitdContext,
    FitdCursor,
    FitdSpeller,
    bonus_word,
    sheet_at,
)
from recorder.language.command import play_command
from recorder.language.kinds import (
    CHARACTER,
    ENTRY,
    Dice,
    Who,
    term,
)
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, named
from recorder.language.words import SortedWords
from rules import names
from rules.core.base import Id, Intent
from rules.fitd.character import FitdCharacter
from rules.fitd.harm import Heal, UseArmor
from rules.fitd.resistance import Aim, Protect, Resist, Soften
from rules.fitd.state import FitdState
from rules.fitd.terms import ATTRIBUTES


def _attributes(cursor: FitdCursor) -> Iterator[Suggestion]:
    sheet = sheet_at(cursor)
    for name, about in cursor.state.game.attributes.items():
        dice = f"{cursor.state.attributes(sheet)[name]}d" if sheet else ""
        yield Suggestion(name, " · ".join(filter(None, (dice, about))))


def _harm_of(sheet: FitdCharacter | None) -> list[str]:
    return [harm for slots in sheet.harm.values() for harm in slots] if sheet else []


def _read_harm(context: FitdContext, typed: str) -> str:
    carried = _harm_of(context.state.character(context.who))
    return names.choose(typed, carried, "harm", "`show` lists it.")


_ATTRIBUTE = term("ATTRIBUTE", ATTRIBUTES, _attributes)
_HARM = Kind("HARM", _read_harm, lambda at: map(named, _harm_of(sheet_at(at))), extent="text")


@play_command("resist dex prowess 2 2 1", "resist kira ins avoid on 31")
def resist(
    context: FitdContext,
    who: Who,
    attribute: Annotated[str, argument(_ATTRIBUTE)],
    bonus: Bonus = 0,
    dice: Dice = None,
    assist: Assist = None,
    abilities: Abilities = (),
    reduce: Annotated[bool, switch("--reduce", "Soften it a level (the default).")] = False,
    avoid: Annotated[bool, switch("--avoid", "Cancel it.")] = False,
    cost_only: Annotated[bool, switch("--cost-only", "Only take the stress.")] = False,
    on: Annotated[
        int | None, option("--on", ENTRY, "This entry, not their latest open one.")
    ] = None,
) -> Intent:
    """Resist their latest open consequence, else a complication, for 6 stress less the kept die."""
    if [reduce, avoid, cost_only].count(True) > 1:
        raise context.misread("Give one of --reduce, --avoid and --cost-only.")
    aim: Aim = "avoid" if avoid else "cost-only" if cost_only else "reduce"
    return Resist(who, attribute, aim, on, bonus, assist, abilities)


@resist.spells(Resist)
def _spell_resist(speller: FitdSpeller, intent: Resist) -> SortedWords:
    return spelled(
        *(speller.name(intent.who), intent.attribute, bonus_word(intent.bonus)),
        assist=speller.name(intent.helper),
        with_=intent.abilities,
        avoid=intent.aim == "avoid",
        cost_only=intent.aim == "cost-only",
        on=str(intent.on or ""),
    )


@play_command("protect dex kira", "protect dex kira --armor", bare_flags=True)
def protect(
    context: FitdContext,
    who: Who,
    ally: Annotated[Id, argument(CHARACTER.called("ALLY"))],
    armor: Armor = 0,
    on: Annotated[int | None, option("--on", ENTRY, "This one, not their latest.").since(2)] = None,
) -> Intent:
    """Take over an ally's latest open consequence."""
    return Protect(who, ally, armor, on)


@protect.spells(Protect)
def _spell_protect(speller: FitdSpeller, intent: Protect) -> SortedWords:
    people = speller.name(intent.who), speller.name(intent.ally)
    return spelled(*people, armor=intent.armor, on=str(intent.on or ""))


@play_command("armor kira --special", bare_flags=True)
def armor(
    context: FitdContext,
    who: Who,
    special: Annotated[bool, switch("--special", "Their special armor.")] = False,
    on: Annotated[
        int | None, option("--on", ENTRY, "Lower that entry's open harm.").since(2)
    ] = None,
) -> Intent:
    """Spend a use of armor on something other than harm. For harm just dealt: `also armor`."""
    return UseArmor(who, special) if on is None else Soften(who, on, special)


@armor.spells(Soften)
def _spell_soften(speller: FitdSpeller, intent: Soften) -> SortedWords:
    return spelled(speller.name(intent.who), special=intent.special, on=str(intent.on))


@armor.spells(UseArmor)
def _spell_armor(speller: FitdSpeller, intent: UseArmor) -> SortedWords:
    return spelled(speller.name(intent.who), special=intent.special)


@armor.doubts
def _doubt_armor(state: FitdState, intent: UseArmor, line: ParsedLine) -> Doubt | None:
    just_dealt = [c for c in state.open_consequences() if (c.kind, c.who) == ("harm", intent.who)]
    if not just_dealt:
        return None
    place, flag = just_dealt[-1].place, "special" if intent.special else "armor"
    reason = f"That used armor, and left the harm of #{place} as it is."
    return Doubt(reason, f"also --on {place} {flag}", is_play=False)


@play_command("heal dex shot")
def heal(context: FitdContext, who: Who, harm: Annotated[str, argument(_HARM)]) -> Intent:
    """Take one harm off a sheet, outside of downtime."""
    return Heal(who, harm)


@heal.spells(Heal)
def _spell_heal(speller: FitdSpeller, intent: Heal) -> SortedWords:
    return spelled(speller.name(intent.who), intent.text)
