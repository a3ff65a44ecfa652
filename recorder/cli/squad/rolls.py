"""Rolling a move."""

import re
from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import Who
from recorder.cli.squad.reading import (
    SquadLine,
    Target,
    WeaponOption,
    contact_named,
    owned_or_as_typed,
    rollable,
    rollable_matches,
    take_modifier,
)
from rules import names
from rules.core.base import Id, Intent
from rules.core.state import by_name
from rules.squad.moves import STATS
from rules.squad.rolling import RollMove
from rules.squad.state import SquadState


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
    modifier, others = take_modifier(line.take_dice(words))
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


def _take_move(state: SquadState, words: list[str]) -> tuple[str, list[str]]:
    """A full name may be several words, so the longest run of them that names a move is it."""
    for length in range(min(len(words), 8), 0, -1):
        typed = " ".join(words[:length])
        for spelling in (typed, re.sub(r"(?i)\s*&\s*| and ", " & ", typed)):
            if found := rollable_matches(state, spelling):
                return names.find(spelling, found, "move"), words[length:]
    if words:
        names.find(words[0], rollable(state), "move or stat", "A story goes in quotes after -m.")
    return "", words
