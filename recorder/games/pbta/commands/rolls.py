"""Rolling a move."""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.campaign.parsed_line import rehearse
from recorder.games.claims import Result, check_result, events_as_typed
from recorder.games.pbta.kinds import (
    CONTACT,
    MODIFIER,
    MOVE,
    STAT,
    PbtaContext,
    PbtaScan,
    WeaponInUse,
)
from recorder.games.pbta.move_text import move_text
from recorder.games.pbta.pick_words import pick_told_in
from recorder.games.rolling import check_is_a_roll, check_is_dice_or_a_total
from recorder.language import names, numbers
from recorder.language.command import play_command
from recorder.language.controls import (
    STORY_INPUT,
    SUMMED_DICE,
    Control,
    Row,
    choice,
    optional,
    others_than,
    question,
)
from recorder.language.kinds import CHARACTER, Who, as_is, dice
from recorder.language.known import Fit, Match
from recorder.language.names import written
from recorder.language.ownership import (
    own,
)
from recorder.language.parameters import Kind, argument, claim, option, switch
from recorder.language.words import in_quotes
from recorder.text.formatter import Formatter
from rules.core.base import Id
from rules.dice import MAIN_SLOT, Throw
from rules.errors import Refusal
from rules.pbta.bonuses import from_the_sheet, stat_for
from rules.pbta.moves import RESULTS, Move
from rules.pbta.rolling import MoveRolled, RollMove
from rules.pbta.scale import Edge
from rules.pbta.state import PbtaState
from rules.wording import capital, only_if

_HIGHEST_STAT = 3
_HIGHEST_BONUS = 8
_LATEST_MOVE = 16
_NOTATION = re.compile(r"([0-9]*d[0-9]+)((?:[+-][0-9]{1,3})*)")


def _stat_at(scan: PbtaScan, at: int) -> Match | None:
    """Match a stat. Beside a move, a word such as "moves" more likely starts the story."""
    assert STAT.match and MOVE.match
    found, words = STAT.match(scan, at), scan.words
    if found is None or (at and scan.tokens[at - 1].kind == "flag"):
        return found
    is_plain = found.fit == Fit.WHOLE and not (
        words.goes_on(found.end) and words.is_one_of(found.end, "small")
    )
    later = (MOVE.match(scan, n) for n in range(at, min(len(scan.tokens), _LATEST_MOVE)))
    has_a_move = not is_plain and (
        scan.value("move") or any(m and m.fit > Fit.INNER_WORD for m in later)
    )
    return None if has_a_move else found


def _uses_contacts(state: PbtaState, move: Id | None) -> bool:
    deeds = state.house.moves[move].deeds() if move in state.house.moves else ()
    return any(deed.startswith("contact-") for deed in deeds)


def _contact_at(scan: PbtaScan, at: int) -> Match | None:
    """Match a contact, except after a `contact` that is the move, as in `patch contact marl`."""
    assert CONTACT.match
    is_the_move = scan.value("move") is None and scan.words.key(at - 1) == "contact"
    return None if is_the_move else CONTACT.match(scan, at)


def _target_at(scan: PbtaScan, at: int) -> Match | None:
    """Match a target. For a move that calls on a contact, a contact with a card is not one."""
    assert CHARACTER.match
    if scan.who and (end := scan.words.end_of(at, "self")):
        return Match(end, scan.who)
    found = CHARACTER.match(scan, at)
    is_with = "with" in (scan.words.key(at - 1), scan.words.key(at - 2))
    if (
        found
        and is_with
        and not (found.value in scan.state.characters and scan.state.characters[found.value].npc)
    ):
        return None  # A player character named after "with" is a companion, not a target.
    is_flagged = at and scan.tokens[at - 1].kind == "flag"
    contact = (
        found
        and not is_flagged
        and _uses_contacts(scan.state, scan.value("move"))
        and _contact_at(scan, at)
    )
    return None if found and contact and contact.fit >= min(found.fit, Fit.INNER_WORD) else found


def _are_faces(scan: PbtaScan, digits: str) -> bool:
    """Whether the digits are too high to be a total: `34` is two dice, and `12` is a total."""
    return int(digits) > sum(scan.state.game.scale.dice) + _HIGHEST_BONUS


def _notation_at(scan: PbtaScan, at: int) -> Match | None:
    """Match a dice bot's notation, such as `2d6+2`. The value is the notation as text."""
    found = _NOTATION.fullmatch(scan.tokens[at].text.lower())
    if found is None or found[1] != str(scan.state.game.scale).partition("+")[0]:
        return None
    return Match(at + 1, found[0])


def _total_at(scan: PbtaScan, at: int) -> Match | None:
    start = at + 1 if scan.tokens[at].key == "=" else scan.words.end_of(at, "comes_to")
    is_flagged = at and scan.tokens[at - 1].kind == "flag"
    if not (is_flagged or (start and scan.filled.get("dice"))):
        return None
    return numbers.count_at(scan, start or at)


_ADVANTAGE = switch("--adv", "One more die, and the lowest is left out.", "--advantage")
_DISADVANTAGE = switch("--dis", "The same with the highest.", "--disadvantage")
_STAT = option(
    "--stat", replace(STAT, match=_stat_at), "Roll it in place of the move's.", implied=True
)
_TARGET = option(
    "--target", replace(CHARACTER, match=_target_at), "Whom it is aimed at.", implied=True
)
_CONTACT = option(
    "--contact", replace(CONTACT, match=_contact_at), "The contact called on.", implied=True
)


@play_command(
    "roll ghost stealth 4 2: Slips past the gate",
    "patch medic ghost 9",
    "patch contact --contact marl",
    "anvil tough -1",
    "ghost stealth adv 5 4 1",
    "ghost stealth --stat smarts",
    implied_by=("move", "stat"),
    may_lack_a_verb=True,
    unnamed="always",
    players={RollMove: own},
)
def roll(
    context: PbtaContext,
    who: Who,
    move: Annotated[Id | None, argument(MOVE.called("MOVE|STAT"))] = None,
    modifier: Annotated[int, argument(MODIFIER)] = 0,
    dice: Annotated[Throw | None, argument(dice(_are_faces))] = None,
    target: Annotated[Id | None, _TARGET] = None,
    contact: Annotated[Id | None, _CONTACT.only_with("contacts")] = None,
    weapon: WeaponInUse = "",
    advantage: Annotated[bool, _ADVANTAGE.adding_dice()] = False,
    disadvantage: Annotated[bool, _DISADVANTAGE.adding_dice()] = False,
    stat: Annotated[str, _STAT] = "",
    notation: Annotated[
        str, claim("--notation", Kind("2d6+N", "number", _notation_at, write=as_is))
    ] = "",
    total: Annotated[
        int | None, claim("--sum", Kind("N", "number", _total_at, write=as_is, noun="total"))
    ] = None,
    result: Result = "",
) -> RollMove:
    """Roll for a move or a bare stat. The word `roll` can be left out.

    Type the dice, or the final total, or nothing for crewlog to roll. A name after the move is
    its target. Advantage and disadvantage cancel out. `moves` lists the moves.
    """
    edge = _edge(advantage, disadvantage)
    intent = RollMove(who, move, stat, modifier, target, contact, weapon, edge)
    if notation or total is not None:
        intent = _as_summed(context, intent, notation, total)
    check_result(context, intent, result)
    return intent


def _edge(advantage: bool, disadvantage: bool) -> Edge:
    return "" if advantage == disadvantage else "adv" if advantage else "dis"


def _from_the_sheet(state: PbtaState, intent: RollMove) -> set[int]:
    """The numbers that a player may say they add: the stat, or all that the sheet gives."""
    rolled = rehearse(replace(intent, modifier=0), state, forced=True).events[0]
    assert isinstance(rolled, MoveRolled)
    values = [modifier.value for modifier in rolled.modifiers]
    return {sum(values), *values[:1]}


def _as_summed(
    context: PbtaContext, intent: RollMove, notation: str, total: int | None
) -> RollMove:
    """Check a claimed sum. In `2d6+2` and `4 3 +2 = 9`, the 2 is the stat that crewlog adds."""
    own = _from_the_sheet(context.state, intent)
    added = sum(map(int, re.findall(r"[+-][0-9]+", notation)))
    if added and added not in own:
        name = context.state.character(intent.who).name
        hint = "Leave that out, and give anything more as a modifier, such as +1."
        raise Refusal(f"{name} adds {max(own):+} here, and not {added:+}.", hint)
    if total is None:
        return intent
    edge = intent.edge_in(context.state)
    throw, due = context.dice.get(MAIN_SLOT), len(context.state.game.scale.sides(edge))
    if throw and len(throw.faces) == due + 1 and throw.faces[-1] in own:
        context.dice[MAIN_SLOT] = Throw(throw.faces[:-1], "typed")
    totals = []
    for reading in (intent, *([replace(intent, modifier=0)] if intent.modifier in own else [])):
        totals.append(getattr(events_as_typed(context, reading)[0], "total", None))
        if totals[-1] == total:
            return reading
    raise Refusal(
        f"Those dice total {totals[-1]} here, and not {total}.", "Give the dice or the total."
    )


@roll.checks
def _check_roll(scan: PbtaScan) -> None:
    state, reading = scan.state, scan.reading
    move = state.house.moves.get(scan.value("move"))
    check_is_a_roll(scan, is_aimed=bool(move and move.target != "optional"))
    edge = _edge(bool(scan.value("advantage")), bool(scan.value("disadvantage")))
    if scan.who in state.characters:
        key, stat = scan.value("move") if move else None, scan.value("stat") or ""
        edge = RollMove(Id(scan.who), key, stat, edge=edge).edge_in(state)
    check_is_dice_or_a_total(scan, state.game.scale_for(move).sides(edge))
    if not reading or (scan.is_long_form and not scan.told()):
        return
    for piece in scan.filled.get("dice", ()):
        if piece.value.source == "called" and scan.words.end_of(piece.end, "before_bonuses"):
            scan.refuse(piece.start, "A lone number is the final total.", "Give each die.")
    _check_not_a_new_stat(scan)
    for stat, named in zip(scan.filled.get("stat", ()), scan.filled.get("move", ()), strict=False):
        if stat.end == named.start and scan.words.end_of(named.start, "filler", "any roll"):
            message = f'"{scan.typed(named.start)}" could be the move, or only a word for a roll.'
            scan.either(named.start, message, reading.with_values(move=None), reading)
    _check_modifier(scan)
    choices = [one for outcome in RESULTS for one in move.choices_on(outcome)] if move else []
    for run in scan.told():
        if pick_told_in(scan, choices, run):
            message = "That is a pick, which `choose` records after the roll."
            scan.either(run.start, message, reading.with_values(message=None), reading)
    # A name in the story may be the target, which a Medic or a Help must not get wrong.
    for run in () if scan.value("target") or scan.value("contact") else scan.told():
        if not run.is_cued or (move and move.target != "optional"):
            for at in range(run.start, run.end):
                if (other := names.character_at(scan, at)) and other != scan.who:
                    if state.characters[other].npc and move and move.target == "optional":
                        scan.reading = reading.with_values(target=other)
                        return
                    message = f'"{scan.typed(at)}" could be the target, or a part of the story.'
                    scan.either(at, message, reading.with_values(target=other), reading)
        if move and _uses_contacts(state, scan.value("move")) and not run.yields:
            scan.either(run.start, f'There is no contact called "{scan.typed(run.start)}".')


def _check_not_a_new_stat(scan: PbtaScan) -> None:
    """Refuse `baz cool 1` and `baz bond moth +2`, which more likely set a number than roll."""
    reading, stat, target, throw = scan.reading, *map(scan.value, ("stat", "target", "dice"))
    if not (reading and stat and scan.who) or scan.value("move") or scan.old is not None:
        return
    is_a_bond = stat == scan.state.game.bond and target
    added = scan.filled.get("modifier")
    if added and throw is None and not is_a_bond and added[0].end == scan.filled["stat"][0].start:
        message = f"That could change {stat}, or be a roll."
        hint = f"`set WHO {stat}=N` changes it. For a roll, put the stat first."
        scan.refuse(added[0].start, message, hint)
    is_raised = added and added[0].value > 0 and not (throw or scan.verb or target)
    if added and is_raised and len(scan.pieces) == len(scan.filled):
        held = scan.state.characters[scan.who].stats.get(stat, 0)
        piece, value = added[0], held + added[0].value
    elif throw and len(throw.faces) == 1 and throw.faces[0] <= _HIGHEST_STAT:
        piece, value = scan.filled["dice"][0], throw.faces[0]
    elif is_a_bond and throw is None and scan.filled.get("modifier"):
        piece, value = scan.filled["modifier"][0], reading.values["modifier"]
    else:
        return
    field = (
        f"{stat}.{names.written(scan.state, target).strip(chr(34)).replace(' ', '-')}"
        if is_a_bond
        else stat
    )
    setting = f"set {names.written(scan.state, scan.who)} {field}={value}"
    scan.either(piece.start, f"That could set {stat}, or be a roll.", setting, reading)


def _check_modifier(scan: PbtaScan) -> None:
    """Refuse `4 2 +1` if the 1 may be the stat, which crewlog adds anyway."""
    reading, modifiers, thrown = scan.reading, scan.filled.get("modifier"), scan.filled.get("dice")
    if not (reading and modifiers and scan.who) or scan.value("total") is not None:
        return
    if scan.old is not None:
        return
    last, stats = modifiers[-1], scan.filled.get("stat")
    is_beside_the_stat = bool(
        stats and thrown and last.start in (stats[0].end, stats[0].start - 1) and scan.value("move")
    )
    if is_beside_the_stat or (thrown and last.start >= thrown[0].end):
        intent = RollMove(
            scan.who, scan.value("move"), scan.value("stat") or "", target=scan.value("target")
        )
        if last.value in _from_the_sheet(scan.state, intent):
            message = f'"{scan.typed(last.start)}" could be the stat, which crewlog adds, or more.'
            scan.either(last.start, message, reading.with_values(modifier=None), reading)


@roll.recalls(RollMove)
def _recall_edge(state: PbtaState, intent: RollMove) -> dict[str, bool]:
    return {"advantage": intent.edge == "adv", "disadvantage": intent.edge == "dis"}


_EDGE_INPUT = choice(
    "Edge", [("None", ""), ("Advantage", "--adv"), ("Disadvantage", "--dis")], is_rare=True
)


_MODIFIER_INPUT = choice(
    "Modifier",
    [("None", ""), *((f"{n:+}".replace("-", "−"), f"{n:+}") for n in (1, 2, -1, -2))],
    is_rare=True,
)


@roll.on_seats("rolls")
def _controls(state: PbtaState, who: Id) -> Iterator[Row]:
    sheet, game, name = state.character(who), state.game, written(state, who)
    moves = [
        _move_control(state, who, key, move)
        for key, move in state.house.moves.items()
        if sheet.may_roll(move)
    ]
    stats = [
        Control(
            game.stat_label(stat),
            f"roll {name} {stat}",
            _bonus_text(state, who, None, stat),
            [_MODIFIER_INPUT, _EDGE_INPUT, SUMMED_DICE, STORY_INPUT],
            submit="Roll",
            preview="odds",
            about=_as_it_stands(state, who),
        )
        for stat in game.stats
    ]
    yield from only_if(moves, Row("Moves", moves))
    yield Row("A bare stat", stats)


def _as_it_stands(state: PbtaState, who: Id) -> str:
    """A digest of the modifiers that others can change before this character's next roll."""
    sheet = state.character(who)
    return question(sheet.forward, sheet.ongoing, sheet.ongoing_for, sheet.conditions)


def _bonus_text(state: PbtaState, who: Id, move: Id | None, stat: str) -> str:
    total = sum(modifier.value for modifier in from_the_sheet(state, who, move, stat, None))
    edge = RollMove(who, move, stat).edge_in(state)
    return f"{total:+} {edge}".strip().replace("-", "−")


def _move_control(state: PbtaState, who: Id, key: Id, move: Move) -> Control:
    sheet, deeds, others = state.character(who), move.deeds(), others_than(state, who)
    if move.target == "another" and others:
        inputs = [choice("Whom", ((one, f"--target {in_quotes(one)}") for one in others))]
    else:
        inputs = optional("At", "--target", others, is_rare=move.target == "optional")
    if any(deed.startswith("contact") for deed in deeds):
        inputs += optional("Contact", "--contact", (one.name for one in sheet.contacts.values()))
    if deeds & {"jam", "empty", "must-reload"}:
        inputs += optional("Weapon", "--weapon", (weapon.name for weapon in sheet.weapons))
    stats = ((state.game.stat_label(stat), f"--stat {stat}") for stat in state.game.stats)
    inputs += [
        _MODIFIER_INPUT,
        _EDGE_INPUT,
        choice("Stat", [("Its own", ""), *stats], is_rare=True),
        SUMMED_DICE,
        STORY_INPUT,
    ]
    rules = Formatter().text_of(move_text(state.game, move)).splitlines()[1:]
    return Control(
        move.name,
        f"roll {written(state, who)} {in_quotes(move.short)}",
        _bonus_text(state, who, key, stat_for(state, who, move)),
        inputs,
        text=[*only_if(move.trigger, capital(move.trigger)), *map(str.strip, rules)],
        submit="Roll",
        preview="odds",
        about=_as_it_stands(state, who),
    )
