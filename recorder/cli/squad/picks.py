"""The picks that answer a roll."""

import re
from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.squad.reading import (
    SquadLine,
    Target,
    WeaponOption,
    owned_or_as_typed,
)
from rules.amounts import read_number
from rules.core.base import Id, Intent
from rules.errors import NotUnderstood, Refusal
from rules.squad.choosing import Choose, Pick, Rule

_PICK = re.compile(r"([0-9]{1,9})(?:=(.+))?")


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
