"""What can be done about a consequence."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.inputs import check_help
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
from recorder.language.command import Button, Values, play_command
from recorder.language.controls import (
    Control,
    Row,
)
from recorder.language.kinds import CHARACTER, ENTRY, Dice, Who, term
from recorder.language.known import Known, known
from recorder.language.names import listed, written
from recorder.language.ownership import (
    check_own,
    deny,
    own,
)
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.suggestions import Suggestion, named
from rules.core.base import Id, Intent
from rules.fitd.character import FitdCharacter
from rules.fitd.harm import Heal, UseArmor
from rules.fitd.resistance import Aim, Protect, Resist, Soften, first_to_resist
from rules.fitd.state import FitdState
from rules.fitd.terms import (
    ATTRIBUTES,
)


def _attributes(cursor: FitdCursor) -> Iterator[Suggestion]:
    """Suggest the attributes, with the character's best first."""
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


def _check_still_waits(line_id: int | None, known: FitdState) -> None:
    """Deny a consequence that has lapsed. Only the GM can reopen it."""
    if any(one.line_id == line_id and one.dealt_at != known.public_turns for one in known.lapsed):
        deny(f"#{line_id} waits no longer.")


def _own_resistance(intent: Resist, who: Id, known: FitdState) -> Intent:
    check_own(who, intent.who)
    check_help(intent.helper, who, known)
    if intent.aim == "avoid":
        deny("Whether a consequence is avoided outright is the GM's call.")
    theirs = known.resistible_by(who)
    if intent.on is not None:
        _check_still_waits(intent.on, known)
        return intent
    first = first_to_resist([c for c in theirs if who in (c.who, c.roller)] or theirs)
    return replace(intent, on=first.line_id) if first else replace(intent, on=0)


@play_command(
    "resist dex prowess 2 2 1",
    "resist kira ins avoid on 31",
    answers="on",
    players={Resist: _own_resistance},
)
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
    """Refuse a line that says "complication" while another consequence is open too.

    Without --on, the character's own consequence would be resisted first.
    """
    at = next((p.start for p in scan.pieces if scan.words.key(p.start) == "complication"), None)
    theirs = [c for c in scan.state.open_consequences() if c.who in (scan.who, None)]
    line_ids = [one.line_id for one in theirs if one.who is None]
    if (
        at is not None
        and scan.reading
        and line_ids
        and len(theirs) > len(line_ids)
        and not scan.value("on")
    ):
        scan.either(
            at, "Another consequence is open too.", scan.reading.with_values(on=line_ids[-1])
        )


@resist.recalls(Resist)
def _recall_aim(state: FitdState, intent: Resist) -> Values:
    return {"avoid": intent.aim == "avoid", "cost_only": intent.aim == "cost-only"}


def _own_protection(intent: Protect, who: Id, known: FitdState) -> Intent:
    check_own(who, intent.who)
    _check_still_waits(intent.on, known)
    theirs = [one.line_id for one in known.resistible_by(intent.ally) if one.who]
    return replace(intent, on=theirs[-1]) if theirs and intent.on is None else intent


@play_command(
    "protect dex kira", "protect dex kira --armor", answers="on", players={Protect: _own_protection}
)
def protect(
    context: FitdContext,
    who: Who,
    ally: Annotated[Id, argument(CHARACTER.called("ALLY"))],
    armor: Armor = 0,
    on: Annotated[int | None, option("--on", ENTRY, "This one, not their latest.")] = None,
) -> Protect:
    """Take over an ally's latest open consequence."""
    return Protect(who, ally, armor, on)


def _own_armor(intent: Soften, who: Id, known: FitdState) -> Intent:
    check_own(who, intent.who)
    _check_still_waits(intent.on, known)
    return intent


@play_command(
    "armor kira", "armor kira --special", answers="on", players={Soften: _own_armor, UseArmor: own}
)
def armor(
    context: FitdContext,
    who: Who,
    special: Annotated[bool, switch("--special", "Their special armor.")] = False,
    on: Annotated[int | None, option("--on", ENTRY, "That entry's harm or complication.")] = None,
) -> UseArmor | Soften:
    """Spend armor on their latest harm, also after a resistance. With none, only spend it."""
    lowerable = context.state.harm_for_armor(who)
    on = on or (lowerable[-1].line_id if lowerable else None)
    return UseArmor(who, special) if on is None else Soften(who, on, special)


@play_command("heal dex shot", players={}, button=Button("card", "Heal", {"text": "Which harm"}))
def heal(context: FitdContext, who: Who, text: Annotated[str, argument(_HARM)]) -> Heal:
    """Take one harm off a sheet, outside of downtime."""
    return Heal(who, text)


@armor.on_seats("load")
def _special_armor_control(state: FitdState, who: Id) -> Iterator[Row]:
    if left := state.character(who).special_left:
        line = f"armor {written(state, who)} --special"
        yield Row("", [Control("Use special armor", line, str(left))])
