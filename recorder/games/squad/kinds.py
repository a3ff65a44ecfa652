"""The kinds of parameter that the squad game's commands share."""

from collections.abc import Iterator
from typing import Annotated

from recorder.language.context import ParseContext
from recorder.language.dice_words import is_dice
from recorder.language.kinds import CHARACTER
from recorder.language.parameters import Kind, option
from recorder.language.speller import Speller
from recorder.language.suggestions import Cursor, Suggestion, named
from rules import limits, names
from rules.amounts import is_number, read_number
from rules.core.base import Id
from rules.core.state import by_name
from rules.squad.character import SquadCharacter
from rules.squad.moves import STATS
from rules.squad.state import SquadState
from rules.wording import quoted

SquadContext = ParseContext[SquadState]
SquadCursor = Cursor[SquadState]
SquadSpeller = Speller[SquadState]

_LARGEST_MODIFIER = 100


def _read_modifier(context: SquadContext, words: list[str]) -> int:
    modifier = sum(read_number(word, "A modifier") for word in words)
    return limits.within("The modifier", modifier, -_LARGEST_MODIFIER, _LARGEST_MODIFIER)


def modifier_word(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def rollable(state: SquadState) -> Iterator[tuple[str, str]]:
    """Each stat, and each move by its short name, with the stat or the move's id."""
    yield from ((stat, stat) for stat in STATS)
    yield from ((move.short, key) for key, move in state.house.moves.items())


def rollable_matches(state: SquadState, typed: str) -> list[tuple[str, str]]:
    """A short name or its prefix wins over a word of a full name."""
    short = [
        pair
        for pair in rollable(state)
        if names.comparable(pair[0]).startswith(names.comparable(typed))
    ]
    full = [(move.name, str(key)) for key, move in state.house.moves.items()]
    exact = [pair for pair in full if names.comparable(pair[0]) == names.comparable(typed)]
    return exact or names.matches(typed, short or [*rollable(state), *full])


def contact_named(context: SquadContext, who: Id, typed: str) -> Id:
    character = context.state.character(who)
    hint = f"`contact {quoted(names.key_of(character.name))} {quoted(typed)}` adds one."
    return names.find(typed, by_name(character.contacts), "contact", hint)


def weapon_named(context: SquadContext, who: Id, typed: str) -> str:
    held = [weapon.name for weapon in context.state.character(who).weapons]
    return names.choose(typed, held, "weapon", "`weapon` adds one.")


def owned_or_as_typed(typed: str | None, held: list[str], kind: str) -> str:
    """A pick about a weapon or an item is accepted whether or not it is on the sheet."""
    if typed and names.matches(typed, ((name, name) for name in held)):
        return names.choose(typed, held, kind)
    return (typed or "").strip()


def sheet_at(cursor: SquadCursor) -> SquadCharacter | None:
    return cursor.state.characters[cursor.who] if cursor.who else None


def owners_at(cursor: SquadCursor) -> list[SquadCharacter]:
    """The character that the line starts with; or everyone, if it names nobody."""
    sheet = sheet_at(cursor)
    return [sheet] if sheet else list(cursor.state.characters.values())


def move_suggestions(state: SquadState, sheet: SquadCharacter | None) -> Iterator[Suggestion]:
    for move in state.house.moves.values():
        stat = f"{move.stat.title()} {sheet.stats[move.stat]:+}" if sheet else move.stat.title()
        yield Suggestion(move.short, f"{stat} · {move.name}", move.name)


def _contacts(cursor: SquadCursor) -> Iterator[Suggestion]:
    known = (contact for owner in owners_at(cursor) for contact in owner.contacts.values())
    return (named(contact.name, contact.standing()) for contact in known)


def _weapons(cursor: SquadCursor) -> list[Suggestion]:
    return cursor.once(
        named(weapon.name) for owner in owners_at(cursor) for weapon in owner.weapons
    )


def _contact_names(state: SquadState) -> Iterator[list[str]]:
    return ([c.name] for sheet in state.characters.values() for c in sheet.contacts.values())


def _weapon_names(state: SquadState) -> Iterator[list[str]]:
    return ([weapon.name] for sheet in state.characters.values() for weapon in sheet.weapons)


MODIFIER = Kind(
    "+N|-N",
    _read_modifier,
    extent="recognised",
    recognises=lambda word: is_number(word) and not is_dice(word),
)
# These two stay as typed: whose they are, and whether they may be new, is the command's to say.
CONTACT = Kind("NAME", suggest=_contacts, known=_contact_names)
WEAPON = Kind("NAME", suggest=_weapons, known=_weapon_names)

Target = Annotated[
    str | None, option("--target", CHARACTER.unread(), "Whom it is aimed at.", implied=True)
]
WeaponInUse = Annotated[str | None, option("--weapon", WEAPON, "The weapon in use.", implied=True)]
