"""Contacts and weapons."""

from collections.abc import Mapping
from typing import Annotated, get_args

from recorder.games.pbta.kinds import (
    CONTACT,
    WEAPON,
    PbtaContext,
    PbtaSpeller,
    contact_named,
    owned_or_as_typed,
    weapon_named,
)
from recorder.language.command import play_command
from recorder.language.edits import read_edits
from recorder.language.kinds import Who, one_of
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.rewrite import Rewrite
from recorder.language.speller import spelled
from recorder.language.suggestions import plain
from recorder.language.words import SortedWords
from rules import names
from rules.amounts import read_number
from rules.core.base import Intent
from rules.pbta.contacts import AddContact, ChangeContact, Standing
from rules.pbta.expressions import is_expression
from rules.pbta.kit import FailWeapon, Reload
from rules.pbta.weapons import Arm

_DETAILS = ("type", "range", "damage")
_OTHER_NAMES = {"dmg": "damage"}
_TYPES = ("melee", "ranged")


def _read_details(context: PbtaContext, words: list[str]) -> Mapping[str, str]:
    edits = read_edits(words)
    if any(edit.sign != "=" for edit in edits):
        raise context.misread("A weapon's details are set with =.")
    return {names.choose(edit.field, _DETAILS, "detail of a weapon"): edit.text for edit in edits}


def _read_held_weapon(context: PbtaContext, typed: str) -> str:
    return weapon_named(context, context.who, typed) if typed else ""


def _spell_out_details(rewrite: Rewrite) -> None:
    """`damage 2d6`, `dmg=2d6`, and a bare `2d6` or `ranged`. Words before those are its name."""
    name: list[str] = []
    details: list[str] = []
    for text in rewrite.texts:
        key, equals, value = text.partition("=")
        key = _OTHER_NAMES.get(key.lower(), key.lower())
        if details and details[-1].endswith("=") and not equals:
            details[-1] += text
        elif equals or key in _DETAILS:
            details.append(f"{key}={value}")
        elif key in _TYPES or (is_expression(text) and "d" in key):
            details.append(f"type={text}" if key in _TYPES else f"damage={text}")
        elif details:
            details.append(text)
        else:
            name.append(text)
    rewrite.extend_name(name)
    rewrite.put(details)


_STANDING = one_of("status", get_args(Standing), "WORD").or_empty()
_WEAPON_DETAILS = Kind(
    "[type=TEXT] [range=TEXT] [damage=DICE]",
    _read_details,
    lambda _: plain(f"{detail}=" for detail in _DETAILS),
    extent="words",
    spell_out=_spell_out_details,
)

HeldWeapon = Annotated[
    str, argument(Kind("WEAPON", _read_held_weapon, WEAPON.suggest, "text", known=WEAPON.known))
]


@play_command(
    "contact patch Marl",
    "contact patch marl --repaid",
    "contact patch marl --status away --sessions 2",
)
def contact(
    context: PbtaContext,
    who: Who,
    name: Annotated[str, argument(CONTACT.as_text())],
    status: Annotated[
        Standing | None, option("--status", _STANDING, "available, away or lost.")
    ] = None,
    sessions: Annotated[str, option("--sessions", Kind("N"), "Away for so many more.")] = "",
    owed: Annotated[bool, switch("--owed", "They are owed a favour.")] = False,
    repaid: Annotated[bool, switch("--repaid", "A favour is paid back.")] = False,
) -> Intent:
    """Add a contact; or with a flag, change how one stands."""
    status = status or ("away" if sessions else None)
    if not (status or owed or repaid):
        return AddContact(who, name)
    away_for = read_number(sessions or "1", "The number of sessions") if status == "away" else 0
    favours = int(owed) - int(repaid)
    return ChangeContact(who, contact_named(context, who, name), status, away_for, favours)


@contact.spells(AddContact)
def _spell_new_contact(speller: PbtaSpeller, intent: AddContact) -> SortedWords:
    return spelled(speller.name(intent.who), intent.name)


@contact.spells(ChangeContact)
def _spell_contact(speller: PbtaSpeller, intent: ChangeContact) -> SortedWords:
    return spelled(
        *(speller.name(intent.who), speller.name(intent.contact)),
        status=intent.status,
        sessions=str(intent.sessions) if intent.status == "away" else "",
        owed=intent.favours > 0,
        repaid=intent.favours < 0,
    )


@play_command(
    "weapon ghost Needle rifle ranged range far damage 2d6+1",
    "weapon ghost needle damage=3d6",
)
def weapon(
    context: PbtaContext,
    who: Who,
    name: Annotated[str, argument(WEAPON)],
    details: Annotated[Mapping[str, str] | None, argument(_WEAPON_DETAILS)] = None,
) -> Intent:
    """Add a weapon, or change one. `set WHO weapons-=NAME` takes one away."""
    given = details or {}
    # A name that is cut short is typed in lower case; "Rifle" beside "Rifle grenade" is a new one.
    held = [w.name for w in context.state.character(who).weapons if given and name.islower()]
    return Arm(who, owned_or_as_typed(name, held, "weapon"), *map(given.get, _DETAILS))


@weapon.spells(Arm)
def _spell_weapon(speller: PbtaSpeller, intent: Arm) -> SortedWords:
    details = zip(_DETAILS, (intent.type, intent.range, intent.damage), strict=True)
    given = (f"{key}={value}" for key, value in details if value is not None)
    return spelled(speller.name(intent.who), intent.name, *given)


@play_command("jam ghost rifle", "jam ghost --empty")
def jam(
    context: PbtaContext,
    who: Who,
    weapon: HeldWeapon = "",
    empty: Annotated[bool, switch("--empty", "Out of ammo instead.")] = False,
) -> Intent:
    """Mark a weapon as jammed or empty. It is a reminder, and stops no roll."""
    return FailWeapon(who, "out of ammo" if empty else "jammed", weapon)


@jam.spells(FailWeapon)
def _spell_jam(speller: PbtaSpeller, intent: FailWeapon) -> SortedWords:
    return spelled(speller.name(intent.who), intent.weapon, empty=intent.trouble == "out of ammo")


@play_command("reload ghost", "reload ghost rifle", several=True)
def reload(context: PbtaContext, who: Who, weapon: HeldWeapon = "") -> Intent:
    """Reload or unjam a weapon, or all of them."""
    return Reload(who, weapon)


@reload.spells(Reload)
def _spell_reload(speller: PbtaSpeller, intent: Reload) -> SortedWords:
    return spelled(speller.name(intent.who), intent.weapon)
