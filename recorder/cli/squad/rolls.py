"""Moves, the picks that answer them, and damage."""

import re
from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import Who
from recorder.cli.squad.reading import (
    SquadLine,
    contact_named,
    owned_or_as_typed,
    rollable,
    rollable_matches,
    weapon_named,
)
from rules import limits, names
from rules.amounts import is_number, read_number
from rules.core.base import Id, Intent
from rules.core.state import by_name
from rules.errors import NotUnderstood, Refusal
from rules.squad.choosing import Choose, Pick, Rule
from rules.squad.damage import RollDamage
from rules.squad.expressions import is_expression, tidy
from rules.squad.moves import STATS
from rules.squad.rolling import RollMove
from rules.squad.state import SquadState

Target = Annotated[str | None, option("--target", "Whom it is aimed at.", "WHO")]
WeaponOption = Annotated[str | None, option("--weapon", "The weapon in use.", "NAME")]

_PICK = re.compile(r"([0-9]{1,9})(?:=(.+))?")
_LARGEST_MODIFIER = 100


def _move_words(state: SquadState) -> list[str]:
    return [*(name for name, _ in rollable(state)), *(m.name for m in state.house.moves.values())]


@order(
    'roll ghost stealth 4 2 -m "Slips past the gate"',
    "patch medic ghost 9",
    "patch contact --contact marl",
    "anvil tough -1",
    vocabulary=_move_words,
    leading=1,
    dice=True,
)
def roll(
    line: SquadLine,
    who: Who,
    words: Annotated[list[str] | None, argument("[MOVE|STAT] [+N|-N] [DICE]")] = None,
    target: Target = None,
    contact: Annotated[str | None, option("--contact", "The contact called on.", "NAME")] = None,
    weapon: WeaponOption = None,
) -> Intent:
    """Roll 2d6 for a move or a bare stat. The word `roll` can be left out.

    Type both dice, or the final total, or nothing for crewlog to roll. A name after the move is
    its target or contact. `moves` lists the moves.
    """
    roller, state = line.character(who), line.state
    character = state.character(roller)
    modifier, others = _take_modifier(line.take_dice(words))
    rolled, others = _take_move(state, others)
    for word in others:
        is_contact = names.matches(word, by_name(character.contacts))
        is_character = names.matches(word, by_name(state.characters))
        if is_contact and (_uses_contacts(state, rolled) or not is_character):
            contact = word
        elif is_character:
            target = word
        elif line.revising and rollable_matches(state, word):
            rolled = _take_move(state, [word])[0]
        elif not "contact".startswith(word.lower()):  # Its flag, without the dashes.
            if _uses_contacts(state, rolled):
                contact_named(line, roller, word)
            line.character(word)
    return RollMove(
        who=roller,
        move=None if rolled in (*STATS, "") else Id(rolled),
        stat=rolled if rolled in STATS else "",
        modifier=modifier,
        target=line.maybe_character(target),
        contact=None if contact is None else contact_named(line, roller, contact),
        weapon=owned_or_as_typed(weapon, [w.name for w in character.weapons], "weapon"),
    )


def _uses_contacts(state: SquadState, rolled: str) -> bool:
    move = state.house.moves.get(Id(rolled))
    return move is not None and any(deed.startswith("contact-") for deed in move.deeds())


def _take_modifier(words: list[str]) -> tuple[int, list[str]]:
    modifier = sum(read_number(word, "A modifier") for word in words if is_number(word))
    limits.within("The modifier", modifier, -_LARGEST_MODIFIER, _LARGEST_MODIFIER)
    return modifier, [word for word in words if not is_number(word)]


def _take_move(state: SquadState, words: list[str]) -> tuple[str, list[str]]:
    """A full name may be several words, so the longest run of them that names a move is it."""
    for length in range(min(len(words), 8), 0, -1):
        typed = " ".join(words[:length])
        if found := rollable_matches(state, typed):
            return names.find(typed, found, "move"), words[length:]
    if words:
        names.find(words[0], rollable(state), "move or stat", "A story goes in quotes after -m.")
    return "", words


@order(
    "choose 2 --target ghost",
    "choose anvil 2=ghost 4=sniper",
    "choose 2 --sessions 3",
    "choose none",
    "choose The ladder comes away in his hands",
)
def choose(
    line: SquadLine,
    words: Annotated[list[str], argument("[WHO] N[=WHO]... | none | TEXT")],
    target: Target = None,
    sessions: Annotated[str, option("--sessions", "How long a contact is away.", "N")] = "1",
    weapon: WeaponOption = None,
    item: Annotated[str | None, option("--item", "The gear that is lost.", "NAME")] = None,
) -> Intent:
    """Pick from the latest open list, or from WHO's; or record the MC's own ruling."""
    who, words = _chooser(line, words)
    picks = _picks(words)
    if picks is None:
        text = " ".join(words).strip()
        return Rule(who, "" if text.lower() == "none" else text)
    character = line.state.character(who)
    weapons = [weapon.name for weapon in character.weapons]
    return Choose(
        who=who,
        picks=tuple(Pick(int(pick[1]), line.maybe_character(pick[2])) for pick in picks),
        target=line.maybe_character(target),
        sessions=read_number(sessions, "The number of sessions"),
        weapon=owned_or_as_typed(weapon, weapons, "weapon"),
        item=owned_or_as_typed(item, [*character.gear, *weapons], "item"),
    )


def _picks(words: list[str]) -> list[re.Match[str]] | None:
    found = [_PICK.fullmatch(part) for word in words for part in word.split(",") if part]
    if found and found[0] and not all(found) and len(words) <= len(list(filter(None, found))) + 2:
        raise NotUnderstood(
            f'"{" ".join(words)}" is part picks and part text.',
            "Aim a pick with N=WHO or --target WHO; quote a ruling that starts with a number.",
        )
    return [pick for pick in found if pick] if found and all(found) else None


def _chooser(line: SquadLine, words: list[str]) -> tuple[Id, list[str]]:
    """Before free text, only a whole word counts as a name: "A rope snaps" is not Anvil's."""
    state, first, rest = line.state, words[0], words[1:]
    whole_word = any(first.lower() in c.name.lower().split() for c in state.characters.values())
    if whole_word and not rest:
        raise NotUnderstood("The picks are missing.", choose.hint)
    answers = bool(rest) and (rest[0].lower() == "none" or all(map(_PICK.match, rest)))
    if not _PICK.match(first) and answers:
        return line.character(first), rest
    if whole_word and (who := line.character(first)) in state.choosing:
        return who, rest
    if state.choosing:
        return state.choosing[-1], words
    if state.last_roll and state.last_roll.who:
        return state.last_roll.who, words
    raise Refusal("No list is open.", "A roll that gives picks opens one.")


@order(
    "damage ghost rifle 5 3 --target sniper",
    "damage anvil 2d8+1",
    vocabulary=lambda state: [w.name for c in state.characters.values() for w in c.weapons],
    leading=1,
    dice=True,
)
def damage(
    line: SquadLine,
    who: Who,
    words: Annotated[list[str] | None, argument("[WEAPON|EXPRESSION] [+N] [DICE]")] = None,
    target: Target = None,
) -> Intent:
    """Roll a weapon's damage, plus the damage bonus. It changes no sheet: use `wound`."""
    roller = line.character(who)
    modifier, others = _take_modifier(line.take_dice(words))
    typed, aimed = " ".join(others), line.maybe_character(target)
    if is_expression(typed):
        return RollDamage(roller, "", tidy(typed), modifier, aimed)
    weapons = line.state.character(roller).weapons
    if not typed and len(weapons) != 1:
        listed = names.choices_among([weapon.name for weapon in weapons], "")
        raise NotUnderstood("Name the weapon, or give dice such as 2d6+1.", listed or damage.hint)
    return RollDamage(
        roller, weapon_named(line, roller, typed or weapons[0].name), "", modifier, aimed
    )
