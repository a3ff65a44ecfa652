"""The kinds of parameter that the commands of 2d6 games share."""

from collections.abc import Iterator
from typing import Annotated

from recorder.language.context import ParseContext
from recorder.language.dice_words import is_dice
from recorder.language.kinds import CHARACTER
from recorder.language.parameters import Kind, option
from recorder.language.speller import Speller
from recorder.language.suggestions import Cursor, Suggestion, named, plain
from rules import limits, names
from rules.amounts import is_number, read_number
from rules.core.base import Id
from rules.core.state import by_name
from rules.pbta.abilities import name_of
from rules.pbta.character import PbtaCharacter
from rules.pbta.state import PbtaState
from rules.wording import quoted

PbtaContext = ParseContext[PbtaState]
PbtaCursor = Cursor[PbtaState]
PbtaSpeller = Speller[PbtaState]

_LARGEST_MODIFIER = 100


def _read_modifier(context: PbtaContext, words: list[str]) -> int:
    modifier = sum(read_number(word, "A modifier") for word in words)
    return limits.within("The modifier", modifier, -_LARGEST_MODIFIER, _LARGEST_MODIFIER)


def modifier_word(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def rollable(state: PbtaState) -> Iterator[tuple[str, str]]:
    """Each stat, and each move by its short name, with the stat or the move's id."""
    yield from ((stat, stat) for stat in state.game.stats)
    yield from ((move.short, key) for key, move in state.house.moves.items())


def rollable_matches(state: PbtaState, typed: str) -> list[tuple[str, str]]:
    """A short name or its prefix wins over a word of a full name."""
    short = [
        pair
        for pair in rollable(state)
        if names.comparable(pair[0]).startswith(names.comparable(typed))
    ]
    full = [(move.name, str(key)) for key, move in state.house.moves.items()]
    stats = state.game.stats.items()
    full += [(word, name) for name, stat in stats for word in (stat.label, *stat.aliases) if word]
    exact = [pair for pair in full if names.comparable(pair[0]) == names.comparable(typed)]
    return exact or names.matches(typed, short or [*rollable(state), *full])


def contact_named(context: PbtaContext, who: Id, typed: str) -> Id:
    character = context.state.character(who)
    hint = f"`contact {quoted(names.key_of(character.name))} {quoted(typed)}` adds one."
    return names.find(typed, by_name(character.contacts), "contact", hint)


def weapon_named(context: PbtaContext, who: Id, typed: str) -> str:
    held = [weapon.name for weapon in context.state.character(who).weapons]
    return names.choose(typed, held, "weapon", "`weapon` adds one.")


def owned_or_as_typed(typed: str | None, held: list[str], kind: str) -> str:
    """A pick about a weapon or an item is accepted whether or not it is on the sheet."""
    if typed and names.matches(typed, ((name, name) for name in held)):
        return names.choose(typed, held, kind)
    return (typed or "").strip()


def sheet_at(cursor: PbtaCursor) -> PbtaCharacter | None:
    return cursor.state.characters[cursor.who] if cursor.who else None


def owners_at(cursor: PbtaCursor) -> list[PbtaCharacter]:
    """The character that the line starts with; or everyone, if it names nobody."""
    sheet = sheet_at(cursor)
    return [sheet] if sheet else list(cursor.state.characters.values())


def move_suggestions(state: PbtaState, sheet: PbtaCharacter | None) -> Iterator[Suggestion]:
    for move in state.house.moves.values():
        if move.playbook and sheet and move.name not in map(name_of, sheet.moves):
            continue
        stat = state.game.label(move.stat).title()
        stat += f" {sheet.stats[move.stat]:+}" if sheet and move.stat in sheet.stats else ""
        yield Suggestion(move.short, f"{stat} · {move.name}", move.name)


def stat_named(state: PbtaState, typed: str) -> str:
    stats = state.game.stats.items()
    words = [(word, name) for name, stat in stats for word in (name, stat.label, *stat.aliases)]
    return names.find(typed, [pair for pair in words if pair[0]], "stat")


def _read_roll(context: PbtaContext, typed: str) -> str:
    found = rollable_matches(context.state, typed)
    return names.find(typed, found or rollable(context.state), "move or stat")


def _contacts(cursor: PbtaCursor) -> Iterator[Suggestion]:
    known = (contact for owner in owners_at(cursor) for contact in owner.contacts.values())
    return (named(contact.name, contact.standing()) for contact in known)


def _weapons(cursor: PbtaCursor) -> list[Suggestion]:
    return cursor.once(
        named(weapon.name) for owner in owners_at(cursor) for weapon in owner.weapons
    )


def _contact_names(state: PbtaState) -> Iterator[list[str]]:
    return ([c.name] for sheet in state.characters.values() for c in sheet.contacts.values())


def _weapon_names(state: PbtaState) -> Iterator[list[str]]:
    return ([weapon.name] for sheet in state.characters.values() for weapon in sheet.weapons)


MODIFIER = Kind(
    "+N|-N",
    _read_modifier,
    extent="recognised",
    recognises=lambda word: is_number(word) and not is_dice(word),
)
STAT = Kind(
    "STAT",
    lambda context, typed: stat_named(context.state, typed),
    lambda at: plain(at.state.game.stats),
)
MOVE_OR_STAT = Kind(
    "MOVE|STAT",
    _read_roll,
    lambda at: [*move_suggestions(at.state, None), *plain(at.state.game.stats)],
    known=lambda state: ([move.name, move.short] for move in state.house.moves.values()),
)
"""It reads as a move's id, or a stat."""
# These two stay as typed: whose they are, and whether they may be new, is the command's to say.
CONTACT = Kind("NAME", suggest=_contacts, known=_contact_names)
WEAPON = Kind("NAME", suggest=_weapons, known=_weapon_names)

Target = Annotated[
    str | None, option("--target", CHARACTER.unread(), "Whom it is aimed at.", implied=True)
]
WeaponInUse = Annotated[
    str | None, option("--weapon", WEAPON, "The weapon in use.", implied=True).only_with("weapons")
]
