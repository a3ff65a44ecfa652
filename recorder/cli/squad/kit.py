"""Contacts and weapons."""

from typing import Annotated, get_args

from recorder.cli.command import argument, option, order
from recorder.cli.line import Who, read_edits
from recorder.cli.squad.reading import SquadLine, contact_named, owned_or_as_typed, weapon_named
from rules import names
from rules.amounts import read_number
from rules.core.base import Intent
from rules.errors import NotUnderstood
from rules.squad.contacts import AddContact, ChangeContact, Standing
from rules.squad.kit import FailWeapon, Reload
from rules.squad.weapons import Arm

Name = Annotated[str, argument("NAME")]
MaybeWeapon = Annotated[str, argument("[WEAPON]")]

_DETAILS = ("type", "range", "damage")


@order(
    "contact patch Marl",
    "contact patch marl --repaid",
    "contact patch marl --status away --sessions 2",
    prose_from=1,
)
def contact(
    line: SquadLine,
    who: Who,
    name: Name,
    status: Annotated[str | None, option("--status", "available, away or lost.", "WORD")] = None,
    sessions: Annotated[str | None, option("--sessions", "Away for so many more.", "N")] = None,
    owed: Annotated[bool, option("--owed", "They are owed a favour.")] = False,
    repaid: Annotated[bool, option("--repaid", "A favour is paid back.")] = False,
) -> Intent:
    """Add a contact; or with a flag, change how one stands."""
    owner = line.character(who)
    status = status or ("away" if sessions else None)
    if not (status or owed or repaid):
        return AddContact(owner, name)
    standing = (
        names.find(status, ((s, s) for s in get_args(Standing)), "status") if status else None
    )
    away_for = read_number(sessions or "1", "The number of sessions") if standing == "away" else 0
    return ChangeContact(owner, contact_named(line, owner, name), standing, away_for, owed - repaid)


@order(
    'weapon ghost "Needle rifle" type=ranged range=far damage=2d6+1',
    "weapon ghost needle damage=3d6",
)
def weapon(
    line: SquadLine,
    who: Who,
    name: Name,
    details: Annotated[list[str] | None, argument("[type=TEXT] [range=TEXT] [damage=DICE]")] = None,
) -> Intent:
    """Add a weapon, or change one. `set WHO weapons-=NAME` takes one away."""
    owner = line.character(who)
    edits = read_edits(details)
    if any(edit.sign != "=" for edit in edits):
        raise NotUnderstood("A weapon's details are set with =.", weapon.hint)
    given = {names.choose(edit.field, _DETAILS, "detail of a weapon"): edit.text for edit in edits}
    # A name that is cut short is typed in lower case; "Rifle" beside "Rifle grenade" is a new one.
    held = [w.name for w in line.state.character(owner).weapons if given and name.islower()]
    return Arm(owner, owned_or_as_typed(name, held, "weapon"), *map(given.get, _DETAILS))


@order("jam ghost rifle", "jam ghost --empty", prose_from=1)
def jam(
    line: SquadLine,
    who: Who,
    name: MaybeWeapon = "",
    empty: Annotated[bool, option("--empty", "Out of ammo instead.")] = False,
) -> Intent:
    """Mark a weapon as jammed or empty. It is a reminder, and stops no roll."""
    owner = line.character(who)
    weapon = weapon_named(line, owner, name) if name else ""
    return FailWeapon(owner, "out of ammo" if empty else "jammed", weapon)


@order("reload ghost", "reload ghost rifle", prose_from=1)
def reload(line: SquadLine, who: Who, name: MaybeWeapon = "") -> Intent:
    """Reload or unjam a weapon, or all of them."""
    owner = line.character(who)
    return Reload(owner, weapon_named(line, owner, name) if name else "")
