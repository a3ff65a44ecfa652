"""Hold, ongoing modifiers and conditions."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.pbta.kinds import MOVE, MOVE_OR_STAT, PbtaContext, PbtaScan
from recorder.language.command import Values, play_command
from recorder.language.controls import (
    Control,
    Row,
)
from recorder.language.kinds import By, Who, best_of, number, terms_of
from recorder.language.known import Fit, Match, Thing
from recorder.language.names import written
from recorder.language.ownership import (
    own,
)
from recorder.language.parameters import argument, option, switch
from recorder.language.suggestions import Suggestion
from rules.amounts import Amount
from rules.core.base import Id, Intent
from rules.core.together import together
from rules.pbta.modifiers import ChangeCondition, ChangeHold, ChangeOngoing
from rules.pbta.moves import RESULTS
from rules.pbta.state import PbtaState
from rules.wording import only_if

_ALL = "all"


def _conditions(state: PbtaState) -> Iterator[Thing]:
    for name, condition in state.game.conditions.items():
        yield from ((name, (word,)) for word in (name, condition.label))


def _all_at(scan: PbtaScan, at: int) -> Match | None:
    return Match(at + 1, _ALL) if scan.words.key(at) == _ALL and scan.value("who") else None


_NAMED_CONDITION = terms_of(
    "CONDITION...",
    "condition",
    _conditions,
    suggest=lambda at: (Suggestion(name, c.about) for name, c in at.state.game.conditions.items()),
)
assert _NAMED_CONDITION.match
_CONDITION = replace(_NAMED_CONDITION, match=best_of(_NAMED_CONDITION.match, _all_at))
FromMove = Annotated[Id | None, option("--for", MOVE, "That move's.")]


@play_command(
    "ongoing ghost -1",
    "ongoing ghost +1 --for stealth",
    "ongoing ghost to 0",
    several=True,
    players={ChangeOngoing: own},
)
def ongoing(
    context: PbtaContext,
    who: Who,
    amount: By,
    rolled: Annotated[str, option("--for", MOVE_OR_STAT, "Only for these rolls.")] = "",
) -> ChangeOngoing:
    """Add to every roll, or take from it, until it is changed again."""
    if rolled in context.state.house.moves:
        return ChangeOngoing(who, amount, Id(rolled))
    return ChangeOngoing(who, amount, stat=rolled)


@ongoing.recalls(ChangeOngoing)
def _recall_rolled(state: PbtaState, intent: ChangeOngoing) -> Values:
    return {"rolled": intent.move or intent.stat}


@play_command("hold ghost 2", "hold ghost to 0", several=True, players={ChangeHold: own})
def hold(context: PbtaContext, who: Who, amount: By, move: FromMove = None) -> ChangeHold:
    """Give hold, or take it away. A move with hold gives its own."""
    return ChangeHold(who, amount, move)


@play_command("spend ghost", "spend ghost 2: Asks who is in charge", players={ChangeHold: own})
def spend(
    context: PbtaContext,
    who: Who,
    count: Annotated[int, argument(number("The hold spent", 1, 1000))] = 1,
    move: FromMove = None,
) -> Intent:
    """Spend hold: 1, unless you say. It comes off the latest first."""
    return ChangeHold(who, Amount(-count), move)


@spend.checks
def _check_is_of_hold(scan: PbtaScan) -> None:
    """Refuse `ghost spends 20` in a game where no move gives hold, since it is about money."""
    moves = scan.state.house.moves.values()
    has_hold = any(move.result(outcome).hold for move in moves for outcome in RESULTS)
    is_named = any(scan.words.key(piece.start) == "hold" for piece in scan.pieces)
    has_money = scan.state.game.character.track_for("money")
    if scan.verb and has_money and not (has_hold or is_named or scan.is_long_form):
        scan.refuse(scan.verb.start, "The line does not say what is spent.")


@play_command(
    "condition ghost angry",
    "condition ghost angry --clear",
    several=True,
    implied_by=("condition",),
    needs="conditions",
    unnamed="always",
    players={ChangeCondition: own},
)
def condition(
    context: PbtaContext,
    who: Who,
    condition: Annotated[str, argument(_CONDITION)],
    clear: Annotated[bool, switch("--clear", "Take it off.")] = False,
) -> Intent:
    """Mark the game's conditions, or clear them. `all` is those that are marked."""
    named = context.state.character(who).conditions if condition == _ALL else [condition]
    if not named or (condition == _ALL and not clear):
        raise context.misread("`all` clears the conditions that are marked.")
    return together([ChangeCondition(who, name, not clear) for name in named])


@condition.checks
def _check_is_named_whole(scan: PbtaScan) -> None:
    for piece in () if scan.value("clear") else scan.implying("condition"):
        if piece.fit < Fit.WHOLE:
            scan.refuse(piece.start, f'"{scan.typed(piece.start)}" means nothing here.')


@condition.recalls(ChangeCondition)
def _recall_clear(state: PbtaState, intent: ChangeCondition) -> Values:
    return {"clear": not intent.marked}


@condition.on_seats("vitals")
def _condition_controls(state: PbtaState, who: Id) -> Iterator[Row]:
    sheet, name = state.character(who), written(state, who)
    conditions = []
    for key, one in state.game.conditions.items():
        marks, line = sheet.conditions.count(key), f"condition {name} {key}"
        clear = Control(f"{'✓' * marks} {one.label}", f"{line} --clear", title=f"Clear {one.label}")
        conditions += only_if(marks, clear)
        mark = Control(f"{one.label}{' again' * bool(marks)}", line, title=f"Mark {one.label}")
        conditions += only_if(marks < one.boxes, mark)
    yield from only_if(conditions, Row("Conditions", conditions))
