"""The group action."""

import re
from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import find_in, is_dice
from recorder.cli.sv.reading import (
    ClockOption,
    Past,
    SvLine,
    bonus_in,
    needed,
    sort_out,
    take_bonus,
)
from recorder.cli.sv.stakes import TERMS, Follow, Setup, SetupPosition, Trade, stakes_of
from rules import names
from rules.core.base import Id, Intent
from rules.core.state import by_name
from rules.errors import NotUnderstood
from rules.sv.effort import Effort
from rules.sv.groups import RollGroup
from rules.sv.terms import ACTIONS, EFFECTS, POSITIONS


@order(
    "group kira skulk kira=6,2 dex=3",
    "group dex scramble desperate dex kira=5,5,1 +1d push kira",
    vocabulary=lambda state: (*TERMS, *(c.name for c in state.characters.values())),
    leading=1,
)
def group(
    line: SvLine,
    leader: Annotated[str, argument("LEADER")],
    words: Annotated[list[str], argument("ACTION [POSITION] [EFFECT] WHO[=DICE] [+Nd]...")],
    push: Annotated[list[str] | None, option("--push", "+1d for their 2 stress.", "WHO")] = None,
    gambit: Annotated[list[str] | None, option("--gambit", "+1d from the pool.", "WHO")] = None,
    hurt: Annotated[list[str] | None, option("--hurt", "Apply their harm.", "WHO")] = None,
    trade: Trade = None,
    clock: ClockOption = None,
    setup: Setup = None,
    setup_position: SetupPosition = None,
    follow: Follow = False,
    past: Past = False,
) -> Intent:
    """Make a group action: the best roll counts, and each failure stresses the leader.

    List everyone who rolls. A +Nd belongs to the roller before it.
    """
    terms, bonuses = _rollers(line, words)
    found = sort_out(line, terms, action=ACTIONS, position=POSITIONS, effect=EFFECTS)
    action = needed(found, "action", group.hint)
    pushing, spending, hurting = map(line.characters, (push, gambit, hurt))
    if not bonuses or not {*pushing, *spending, *hurting} <= bonuses.keys():
        raise NotUnderstood("List everyone who rolls, as WHO or WHO=DICE.", group.hint)
    members = tuple(
        Effort(who, bonus, push=who in pushing, gambit=who in spending, hurt=who in hurting)
        for who, bonus in bonuses.items()
    )
    stakes = stakes_of(line, found, trade, follow, clock, setup, setup_position)
    return RollGroup(
        line.character(leader), action, members, stakes, past, line.are_secret(bonuses)
    )


def _rollers(line: SvLine, words: list[str]) -> tuple[list[str], dict[Id, int]]:
    """The words that are terms of the roll, and each roller's bonus. Dice go to their slots."""
    terms: list[str] = []
    bonuses: dict[Id, int] = {}
    dice: dict[Id, list[str]] = {}
    roller = None
    for word in words:
        name, equals, given = word.partition("=")
        parts = [part for part in re.split(r",|(?<=.)(?=[+-])", given) if part] if equals else []
        if not equals and (is_dice(word) or bonus_in(word) is not None):
            parts = [word]
        elif not equals and _is_term(line, word, first=not terms):
            terms.append(word)
            continue
        else:
            roller = find_in(line.state.characters, name, "character", group.hint)
            if roller in bonuses and not line.revising:
                raise NotUnderstood(f"{name} is listed twice.", "List each roller once.")
            bonuses.setdefault(roller, 0)
            dice[roller] = []
        if roller is None or not all(is_dice(p) or bonus_in(p) is not None for p in parts):
            raise NotUnderstood(f'"{word}" is not a roller with their dice.', group.hint)
        bonuses[roller] += take_bonus(parts)[0]
        dice[roller] += parts
    for who, typed in dice.items():
        line.take_dice(typed, slot=who)
    return terms, bonuses


def _is_term(line: SvLine, word: str, *, first: bool) -> bool:
    """The first bare word is the action. After it, a name wins over a term that is cut short."""
    if word.lower() in TERMS:
        return True
    is_term = bool(names.matches(word, ((term, term) for term in TERMS)))
    return is_term and (first or not names.matches(word, by_name(line.state.characters)))
