"""What can be done about a consequence."""

from collections.abc import Iterator
from typing import Annotated

from recorder.games.fitd.kinds import (
    Abilities,
    Armor,
    Assist,
    Bonus,
    FitdContext,
    FitdCursor,
    FitdScan,
    Pool,
    sheet_at,
    sized,
)
from recorder.games.fitd.said_changes import SaidChanges, check_changes
from recorder.language.command import Values, play_command
from recorder.language.kinds import CHARACTER, ENTRY, Dice, Who, term
from recorder.language.known import Known, known
from recorder.language.names import listed
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.suggestions import Suggestion, named
from rules.core.base import Id
from rules.fitd.character import FitdCharacter
from rules.fitd.harm import Heal, UseArmor
from rules.fitd.resistance import Aim, Protect, Resist, Soften
from rules.fitd.state import FitdState
from rules.fitd.terms import ATTRIBUTES


def _attributes(cursor: FitdCursor) -> Iterator[Suggestion]:
    """Those that the character is best at come first."""
    sheet, every = sheet_at(cursor), cursor.state.game.attributes
    ratings = cursor.state.attributes(sheet) if sheet else {}
    for name in sorted(every, key=lambda name: -ratings.get(name, 0)):
        dice = f"{ratings[name]}d" if sheet else ""
        yield Suggestion(name, " · ".join(filter(None, (dice, every[name]))))


def _harm_of(sheet: FitdCharacter | None) -> list[str]:
    return [harm for slots in sheet.harm.values() for harm in slots] if sheet else []


def _carried(scan: FitdScan) -> Known:
    return known(
        tuple(listed(_harm_of(scan.state.characters[scan.who] if scan.who else None))), False
    )


_ATTRIBUTE = term("ATTRIBUTE", "attribute", ATTRIBUTES, suggest=_attributes)
_HARM = Kind(
    "HARM",
    "thing",
    lambda scan, at: _carried(scan).match(scan.tokens, at),
    suggest=lambda at: map(named, _harm_of(sheet_at(at))),
    known=_carried,
    noun="harm",
    adding="`show` lists it.",
)


def _aim(name: str, help: str) -> object:
    return switch(name, help).rival_for("aim")


@play_command("resist dex prowess 2 2 1", "resist kira ins avoid on 31", answers="on")
def resist(
    context: FitdContext,
    who: Who,
    attribute: Annotated[str, argument(_ATTRIBUTE)],
    bonus: Bonus = 0,
    dice: Dice = None,
    helper: Assist = None,
    abilities: Abilities = (),
    reduce: Annotated[bool, _aim("--reduce", "Soften it a level (the default).")] = False,
    avoid: Annotated[bool, _aim("--avoid", "Cancel it.")] = False,
    cost_only: Annotated[bool, _aim("--cost-only", "Only take the stress.")] = False,
    on: Annotated[
        int | None, option("--on", ENTRY, "This entry, not their latest open one.")
    ] = None,
    size: Pool = None,
    said: SaidChanges = (),
) -> Resist:
    """Resist their latest open consequence, else a complication, for 6 stress less the kept die."""
    aim: Aim = "avoid" if avoid else "cost-only" if cost_only else "reduce"
    intent = sized(
        context, lambda n: Resist(who, attribute, aim, on, n, helper, abilities), bonus, size
    )
    check_changes(context, intent, who, said)
    return intent


@resist.checks
def _check_which(scan: FitdScan) -> None:
    """Their own consequence comes first, so a line that says "complication" must name its entry."""
    at = next((p.start for p in scan.pieces if scan.words.key(p.start) == "complication"), None)
    theirs = [c for c in scan.state.open_consequences() if c.who in (scan.who, None)]
    places = [one.place for one in theirs if one.who is None]
    if (
        at is not None
        and scan.reading
        and places
        and len(theirs) > len(places)
        and not scan.value("on")
    ):
        scan.either(at, "Another consequence is open too.", scan.reading.with_values(on=places[-1]))


@resist.recalls(Resist)
def _recall_aim(state: FitdState, intent: Resist) -> Values:
    return {"avoid": intent.aim == "avoid", "cost_only": intent.aim == "cost-only"}


@play_command("protect dex kira", "protect dex kira --armor", answers="on")
def protect(
    context: FitdContext,
    who: Who,
    ally: Annotated[Id, argument(CHARACTER.called("ALLY"))],
    armor: Armor = 0,
    on: Annotated[int | None, option("--on", ENTRY, "This one, not their latest.")] = None,
) -> Protect:
    """Take over an ally's latest open consequence."""
    return Protect(who, ally, armor, on)


@play_command("armor kira", "armor kira --special", answers="on")
def armor(
    context: FitdContext,
    who: Who,
    special: Annotated[bool, switch("--special", "Their special armor.")] = False,
    on: Annotated[int | None, option("--on", ENTRY, "That entry's harm, not their latest.")] = None,
) -> UseArmor | Soften:
    """Spend armor on their latest harm, also after a resistance. With none, only spend it."""
    lowerable = context.state.harm_for_armor(who)
    on = on or (lowerable[-1].place if lowerable else None)
    return UseArmor(who, special) if on is None else Soften(who, on, special)


@play_command("heal dex shot")
def heal(context: FitdContext, who: Who, text: Annotated[str, argument(_HARM)]) -> Heal:
    """Take one harm off a sheet, outside of downtime."""
    return Heal(who, text)
