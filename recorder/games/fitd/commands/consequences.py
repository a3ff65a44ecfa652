"""Harm, setbacks and complications."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.inputs import (
    HARM_TEXT,
    complication_inputs,
)
from recorder.games.fitd.kinds import Armor, FitdContext, FitdScan
from recorder.language import numbers
from recorder.language.command import Button, Values, play_command
from recorder.language.controls import (
    Control,
    Row,
    choice,
    toggle,
)
from recorder.language.kinds import CLOCK, Receiving, Who, as_is, best_of, term, terms_of, text
from recorder.language.known import Match, Thing
from recorder.language.lines.answers import NoRoll, OnRoll, roll_named, roll_recalled
from recorder.language.names import character_at, written
from recorder.language.ownership import (
    own,
)
from recorder.language.parameters import Kind, argument, claim, counted, option, switch
from recorder.language.scan import Piece
from recorder.language.suggestions import plain
from rules.core.base import Id, Intent
from rules.errors import NotUnderstood, Refusal
from rules.fitd.consequences import Complicate, LoseOpportunity, ReduceEffect, WorsenPosition
from rules.fitd.glossary import glossary
from rules.fitd.harm import Harm
from rules.fitd.state import FitdState
from rules.fitd.terms import (
    COHORT_HARM,
    COMPLICATION_HEAT,
    COMPLICATION_TICKS,
    GRADES,
    HARM_LEVELS,
    Grade,
)
from rules.wording import only_if

_LONGEST_HARM = 24
_SETBACKS: dict[type[Intent], str] = {
    ReduceEffect: "reduced-effect",
    WorsenPosition: "worse-position",
    LoseOpportunity: "lost-opportunity",
}


def _levels(state: FitdState) -> Iterator[Thing]:
    return ((level, (word,)) for level, word in HARM_LEVELS.items())


def _level_at(scan: FitdScan, at: int) -> Match | None:
    """Match a level of harm. A word such as "broken" is a level only for a cohort."""
    key = scan.words.key(at)
    level = next((n for n, word in COHORT_HARM.items() if word == key), None)
    if level and scan.who and scan.state.characters[scan.who].cohort:
        return Match(at + 1, level)
    return numbers.count_at(scan, at)


def _checked_level(scan: FitdScan, level: int) -> int:
    if level not in HARM_LEVELS:
        raise Refusal(f'Harm has no level "{level}".', "Give 1 to 4, or its name.")
    return level


_NAMED_LEVEL = terms_of("LEVEL", "level", _levels)
assert _NAMED_LEVEL.match
_LEVEL = replace(
    _NAMED_LEVEL,
    match=best_of(_level_at, _NAMED_LEVEL.match),
    read=_checked_level,
    write=as_is,
    suggest=lambda at: plain(HARM_LEVELS.values(), glossary(at.state.game)["harm"]),
)
_COUNT = Kind("N", "number", numbers.number_at, write=as_is, noun="number")


@play_command(
    "harm dex 3 Shot in the chest --armor",
    "kira takes lesser harm, winded",
    implied_by=("level",),
    is_dealt=True,
    answers="on",
    unnamed="has_cohorts",
    players={Harm: own},
)
def harm(
    context: FitdContext,
    who: Receiving,
    level: Annotated[int, argument(_LEVEL, "1 to 4, or lesser, moderate, severe or fatal.")],
    text: Annotated[str, argument(text("TEXT", "harm"), "A cohort needs none.")] = "",
    armor: Armor = 0,
    special_armor: Annotated[int, counted("--special", "The same, with special armor.")] = 0,
    on: OnRoll = None,
    no_roll: NoRoll = False,
) -> Harm:
    """Deal harm. A full level passes it up."""
    is_a_gang = context.state.character(who).cohort == "gang"
    text = text or ("Losses" if is_a_gang else "Wounds")
    roll = roll_named(context.state, context.state.roll_behind(who), on, no_roll)
    return Harm(who, level, text, armor, special_armor, roll)


@harm.recalls(Harm)
def _recall_harms_roll(state: FitdState, intent: Harm) -> Values:
    return roll_recalled(state.roll_behind(intent.who), intent.roll)


@harm.checks
def _check_harm(scan: FitdScan) -> None:
    """Check a harm line. Only a cohort's word, such as "weakened", can replace the verb."""
    for piece in scan.implying("level"):
        if scan.words.key(piece.start) not in COHORT_HARM.values():
            scan.refuse(piece.start, f'"{scan.typed(piece.start)}" means nothing here.')
    for piece in scan.filled.get("text", ()):
        _check_is_only_harm(scan, piece)
    _check_is_suffered(scan)
    if not (scan.value("text") or scan.state.character(scan.value("who")).cohort):
        scan.refuse(len(scan.tokens), "The line does not say what the harm is.")


def _check_is_suffered(scan: FitdScan) -> None:
    """Refuse "dex deals level 2 harm" and "dex harm 2 healed". Neither gives Dex a harm."""
    words = scan.words
    for who in scan.filled.get("who", ()):
        is_the_doer = words.end_of(who.end, "deals") or words.key(who.end) in ("harms", "wounds")
        if is_the_doer and words.goes_on(who.end) and words.key(who.end + 1).isalpha():
            scan.refuse(who.end, "The line does not say who takes the harm.")
    for name in scan.filled.get("text", ()):
        if words.end_of(name.start, "mended") >= name.end:
            message = f'"{scan.typed(name.start)}" is unlikely as the name of a harm.'
            scan.refuse(name.start, message, "`heal` takes a harm off, and `amend` changes one.")


def _check_is_only_harm(scan: FitdScan, text: Piece) -> None:
    """Refuse a harm's text that goes on into another line, as in "Cut, resists with prowess"."""
    words, tokens, verb = scan.words, scan.tokens, scan.verb
    is_early = verb is not None and text.start < verb.start
    for at in range(text.start, min(text.end, text.start + _LONGEST_HARM)):
        if tokens[at].kind == "colon" and not words.is_one_of(text.start, "aiming"):
            return  # The rest is the line's story.
        is_counted = tokens[at].is_number and (
            is_early or words.key(at)[0] in "+-" or words.end_of(at + 1, "play")
        )
        other = character_at(scan, at)
        starts_a_clause = at > text.start and (not words.goes_on(at) or words.key(at - 1) == "and")
        is_their_turn = other and not scan.state.characters[other].npc and starts_a_clause
        is_aimed = other and at == text.start + 1 and words.key(text.start) == "to"
        is_a_command = starts_a_clause and words.end_of(at, "answers")
        if is_counted or is_their_turn or is_aimed or is_a_command or tokens[at].kind == "colon":
            message = f'"{scan.typed(at)}" is unlikely in the name of a harm.'
            scan.refuse(at, message, "Give it a line of its own, or put the harm in quotes.")


@play_command(
    "consequence kira worse-position",
    "consequence kira reduced-effect --now",
    implied_by=("setback",),
    is_dealt=True,
    answers="on",
    unnamed="always",
    button=Button("card", "Setback"),
)
def consequence(
    context: FitdContext,
    who: Who,
    setback: Annotated[str, argument(term("", "consequence", tuple(_SETBACKS.values())))],
    now: Annotated[bool, switch("--now", "Reduce the effect of their latest roll.")] = False,
    on: OnRoll = None,
    no_roll: NoRoll = False,
) -> Intent:
    """Deal a setback. Reduced effect and worse position wait for their next action roll."""
    roll = roll_named(context.state, _roll_for(context.state, who, setback), on, no_roll)
    if setback == "reduced-effect":
        if (
            now
            and on
            and on not in (a.line_id for w, a in context.state.own_actions.items() if w == who)
        ):
            raise Refusal(f"Entry {on} is not their latest roll.", "Leave out --now, or --on.")
        return ReduceEffect(who, now, None if now else roll)
    if now:
        raise NotUnderstood("--now is for reduced-effect only.", "Drop it.")
    return (WorsenPosition if setback == "worse-position" else LoseOpportunity)(who, roll)


@consequence.checks
def _check_is_named_whole(scan: FitdScan) -> None:
    """Without the verb, require the setback's full name: `kira lost` is not enough."""
    for piece in scan.implying("setback"):
        if piece.end == piece.start + 1:
            scan.refuse(piece.start, f'"{scan.typed(piece.start)}" means nothing here.')


@consequence.recalls(*_SETBACKS)
def _recall_setback(
    state: FitdState, intent: ReduceEffect | WorsenPosition | LoseOpportunity
) -> Values:
    is_now = isinstance(intent, ReduceEffect) and intent.now
    setback = _SETBACKS[type(intent)]
    roll = {} if is_now else roll_recalled(_roll_for(state, intent.who, setback), intent.roll)
    return {"setback": setback} | roll


def _roll_for(state: FitdState, who: Id, setback: str) -> int | None:
    """The line id of the roll that a setback follows.

    A worse position is a step below the roll just made, whoever made it.
    """
    if setback != "worse-position":
        return state.roll_behind(who)
    made = state.roll_just_made(who)
    return made.line_id if made and made.line_id in state.waiting_entries() else None


@play_command(
    "complication serious clock alarm: Every light turns red",
    "complication minor heat",
    answers="on",
)
def complication(
    context: FitdContext,
    grade: Annotated[Grade | None, argument(term("", "grade", GRADES))] = None,
    clock: Annotated[Id | None, option("--clock", CLOCK, "1, 2 or 3 ticks.", implied=True)] = None,
    heat: Annotated[bool, switch("--heat", "1, 1 or 2 heat.")] = False,
    count: Annotated[int | None, claim("--count", _COUNT)] = None,
    on: OnRoll = None,
    no_roll: NoRoll = False,
) -> Complicate:
    """Add a complication: in the story, on a clock, or as heat. It is standard unless you say."""
    grades = [grade] if grade else ["standard", *GRADES]
    if count is not None:
        if not (clock or heat):
            raise context.misread(f"Say what the {count} is for: a clock, or heat.")
        worth = COMPLICATION_TICKS if clock else COMPLICATION_HEAT
        if not (grades := [one for one in grades if worth[one] == count]):
            message = f"No {grade or 'such'} complication is worth {count}."
            raise Refusal(
                message, "A minor, standard or serious one is 1, 2 or 3 ticks; or 1, 1 or 2 heat."
            )
    roll = roll_named(context.state, context.state.roll_behind(None), on, no_roll)
    return Complicate(grades[0], clock, heat, roll)


@complication.recalls(Complicate)
def _recall_complications_roll(state: FitdState, intent: Complicate) -> Values:
    return roll_recalled(state.roll_behind(None), intent.roll)


@harm.on_seats("vitals")
def _harm_control(state: FitdState, who: Id) -> Iterator[Row]:
    level = choice("Level", ((f"{n} · {what}", str(n)) for n, what in HARM_LEVELS.items()))
    line, title = f"harm {written(state, who)}", f"Take harm · {state.character(who).name}"
    armor = only_if(state.character(who).armor_left, toggle("Armor softens it", "--armor"))
    yield Row("", [Control("Take harm", line, inputs=[level, HARM_TEXT, *armor], title=title)])


@complication.on_seats("next roll")
def _complication_control(state: FitdState, _: Id) -> Iterator[Row]:
    grade = choice("How bad", ((one.title(), one) for one in (GRADES[1], *GRADES[::2])))
    inputs = [grade, *complication_inputs(state)]
    yield Row("", [Control("Complication", "complication", inputs=inputs)])
