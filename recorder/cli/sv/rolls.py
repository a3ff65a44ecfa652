"""Action, group and fortune rolls, and flashbacks."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, cast

from recorder.cli.command import argument, option, order
from recorder.cli.line import Who, find_in, is_dice, some_text
from recorder.cli.sv.reading import (
    Assist,
    ClockOption,
    From,
    Past,
    SvLine,
    With,
    abilities_named,
    bonus_in,
    crew_pays,
    needed,
    sort_out,
    take_bonus,
)
from rules import limits, names
from rules.amounts import is_number, read_number
from rules.core.base import Id, Intent
from rules.core.state import by_name
from rules.errors import NotUnderstood
from rules.sv.actions import RollAction
from rules.sv.bargains import PayBargain, Price
from rules.sv.effort import Effort
from rules.sv.flashbacks import Flashback
from rules.sv.fortune import RollFortune
from rules.sv.groups import RollGroup
from rules.sv.stakes import Stakes
from rules.sv.terms import ACTIONS, EFFECTS, POSITIONS, SHIP_SYSTEMS, Effect, Gain, Position

Trade = Annotated[
    str | None, option("--trade", "Gain a step of it for one of the other.", "effect|position")
]
Setup = Annotated[list[str] | None, option("--setup", "Give them +1 effect next.", "WHO")]
SetupPosition = Annotated[list[str] | None, option("--setup-position", "Or +1 position.", "WHO")]
Follow = Annotated[bool, option("--follow", "Claim the latest setup too.")]

_TERMS = (*ACTIONS, *POSITIONS, *EFFECTS)
_TRAITS = (*SHIP_SYSTEMS, "quality")
_GAINS: list[tuple[str, Gain]] = [("effect", "effect"), ("position", "position")]


@order(
    'roll kira hack desperate great 6 4 --clock vault -m "Splices the lock"',
    "ki ha desp push 6",
    "dex scrap assist kira bargain heat",
    vocabulary=lambda state: _TERMS,
    leading=1,
    dice=True,
)
def roll(
    line: SvLine,
    who: Who,
    words: Annotated[
        list[str] | None, argument("[ACTION] [POSITION] [EFFECT] [+Nd] [DICE]")
    ] = None,
    push: Annotated[bool, option("--push", "+1d for 2 stress.")] = False,
    push_effect: Annotated[bool, option("--push-effect", "+1 effect for 2 stress.")] = False,
    push_act: Annotated[bool, option("--push-act", "Act while incapacitated, for 2.")] = False,
    gambit: Annotated[bool, option("--gambit", "+1d from the crew's pool.")] = False,
    assist: Assist = None,
    bargain: Annotated[
        str | None, option("--bargain", "+1d; heat, cred or tick:CLOCK is paid at once.", "TEXT")
    ] = None,
    abilities: With = None,
    trade: Trade = None,
    clock: ClockOption = None,
    setup: Setup = None,
    setup_position: SetupPosition = None,
    follow: Follow = False,
    hurt: Annotated[bool, option("--hurt", "Apply the penalties of harm.")] = False,
    withdraw: Annotated[bool, option("--withdraw", "Back out of a controlled roll.")] = False,
    past: Past = False,
) -> Intent:
    """Make an action roll. The word `roll` can be left out.

    Words come in any order and can be cut short, and flags can drop their dashes. It is risky and
    standard unless you say. Type every die, or only the one kept (`crit` for two sixes), or none
    for crewlog to roll.
    """
    roller = line.character(who)
    bonus, others = take_bonus(line.take_dice(words))
    found = sort_out(line, others, action=ACTIONS, position=POSITIONS, effect=EFFECTS)
    effort = Effort(
        who=roller,
        bonus=bonus,
        push=push,
        push_effect=push_effect,
        push_act=push_act,
        gambit=gambit,
        helper=line.maybe_character(assist),
        bargain=None if bargain is None else _price(line, bargain),
        hurt=hurt,
        abilities=abilities_named(line, abilities, roller),
    )
    stakes = _stakes(line, found, trade, follow, clock, setup, setup_position)
    return RollAction(effort, stakes, found.get("action", ""), withdraw, past)


@order(
    "group kira skulk kira=6,2 dex=3",
    "group dex scramble desperate dex kira=5,5,1 +1d push kira",
    vocabulary=lambda state: (*_TERMS, *(c.name for c in state.characters.values())),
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
    stakes = _stakes(line, found, trade, follow, clock, setup, setup_position)
    return RollGroup(line.character(leader), action, members, stakes, past)


@order(
    'fortune 2d 4 1 -m "Is the cargo intact?"',
    "fortune engines --clock escape",
    vocabulary=lambda state: (*_TRAITS, *(faction.name for faction in state.factions.values())),
    dice=True,
)
def fortune(
    line: SvLine,
    words: Annotated[list[str], argument("Nd|SYSTEM|quality|FACTION [+Nd] [DICE]")],
    clock: ClockOption = None,
    abilities: With = None,
    past: Past = False,
) -> Intent:
    """Make a fortune roll: so many dice, a ship's system, crew quality or a faction's tier."""
    bonus, others = take_bonus(line.take_dice(words))
    if len(others) != 1 and (others or not bonus):
        raise NotUnderstood("Say how many dice it has, such as 2d, or what to roll.", fortune.hint)
    dice, trait, faction = None, "", None
    if others and (size := re.fullmatch(r"([0-9]{1,9})d6?", others[0], re.IGNORECASE)):
        dice = limits.within("A pool", int(size[1]), 0, limits.POOL_DICE)
    elif others:
        named = [*((t, Id(t)) for t in _TRAITS), *by_name(line.state.factions)]
        subject = names.find(others[0], named, "ship's system or faction", "Or give dice: 2d.")
        trait, faction = (subject, None) if subject in _TRAITS else ("", subject)
    helps = abilities_named(line, abilities)
    return RollFortune(dice, trait, faction, bonus, helps, line.maybe_clock(clock), past)


@order(
    'flashback oré 1 "Asked a guard about the shifts"',
    "flashback oré downtime Bought a key --from crew",
    prose_from=2,
)
def flashback(
    line: SvLine,
    who: Who,
    cost: Annotated[str, argument("0|1|2|downtime", "Stress; or a cred for a downtime activity.")],
    text: Annotated[str, argument("TEXT")],
    payer: From = None,
) -> Intent:
    """Tell what was done earlier. Their roll is part of it, if that comes next."""
    character, text = line.character(who), some_text(text, "flashback")
    if is_number(cost):
        if payer:
            raise NotUnderstood("--from pays cred, and this costs stress.", flashback.hint)
        return Flashback(character, text, limits.within("The cost", read_number(cost, "It"), 0, 99))
    if not "downtime".startswith(cost.lower() or "?"):
        raise NotUnderstood("Its cost comes first: 0, 1, 2 or downtime.", flashback.hint)
    return Flashback(character, text, downtime=True, crew_pays=crew_pays(payer))


@order("paid", "paid 31")
def paid(
    line: SvLine, number: Annotated[str | None, argument("[N]", "The roll that took it.")] = None
) -> Intent:
    """Settle a devil's bargain: the latest, or entry N's."""
    return PayBargain(None if number is None else read_number(number.lstrip("#"), "The entry"))


def _stakes(
    line: SvLine,
    found: Mapping[str, str],
    trade: str | None,
    follow: bool,
    clock: str | None,
    setup: Iterable[str] | None,
    setup_position: Iterable[str] | None,
) -> Stakes:
    return Stakes(
        position=cast(Position | None, found.get("position")),
        effect=cast(Effect | None, found.get("effect")),
        trade=None if trade is None else names.find(trade, _GAINS, "thing to trade for"),
        follows=follow,
        clock=line.maybe_clock(clock),
        sets_up_effect=line.characters(setup),
        sets_up_position=line.characters(setup_position),
    )


def _price(line: SvLine, text: str) -> Price:
    kind, colon, rest = some_text(text, "bargain").partition(":")
    if kind.lower() == "tick" and colon:
        return Price("tick", clock=line.clock(rest.strip()))
    if kind.lower() in ("heat", "cred") and (not colon or is_number(rest)):
        amount = limits.within("The price", read_number(rest, "It"), 1, 99) if colon else 1
        return Price("heat" if kind.lower() == "heat" else "cred", amount=amount)
    return Price("later", text.strip())


def _rollers(line: SvLine, words: list[str]) -> tuple[list[str], dict[Id, int]]:
    """The words that are terms of the roll, and each roller's bonus. Dice go to their seats."""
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
        line.take_dice(typed, seat=who)
    return terms, bonuses


def _is_term(line: SvLine, word: str, *, first: bool) -> bool:
    """The first bare word is the action. After it, a name wins over a term that is cut short."""
    if word.lower() in _TERMS:
        return True
    is_term = bool(names.matches(word, ((term, term) for term in _TERMS)))
    return is_term and (first or not names.matches(word, by_name(line.state.characters)))
