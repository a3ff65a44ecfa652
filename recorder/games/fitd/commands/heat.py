"""Heat and the wanted level."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.kinds import FitdContext, FitdCursor, FitdScan, StarSystem
from recorder.language import numbers
from recorder.language.command import play_command
from recorder.language.controls import (
    STORY_INPUT,
    Control,
    Row,
    choice,
    decision,
    stepper,
)
from recorder.language.kinds import AMOUNT, By
from recorder.language.known import Known, Match, known
from recorder.language.names import listed
from recorder.language.parameters import argument
from recorder.language.suggestions import Suggestion
from rules.amounts import Amount
from rules.core.base import CREW, Id
from rules.fitd.heat import ChangeHeat, ChangeWanted
from rules.fitd.state import FitdState
from rules.wording import capital


def _levels(scan: FitdScan) -> Known:
    return known(tuple(listed(scan.state.house.job_heat)), True)


def _heat_at(scan: FitdScan, at: int) -> Match | None:
    """Match an amount, or a job's level of heat with any numbers that are added to it."""
    level = _levels(scan).match(scan.tokens, at)
    if level is None or level.rivals:
        return numbers.amount_at(scan, at)
    heat, end = scan.state.house.job_heat[level.value], level.end
    heat += scan.state.house.war_heat * (scan.state.at_war and scan.state.game.has("rep"))
    heat = max(0, heat + scan.state.house_for(CREW).extra_heat)
    end += scan.words.key(end) in ("job", scan.state.game.job)
    while extra := numbers.signed_at(scan, end):
        heat, end = heat + extra.value, extra.end
    return Match(end, Amount(heat), level.fit)


def _suggestions(cursor: FitdCursor) -> list[Suggestion]:
    return [Suggestion(name, f"{n} heat") for name, n in cursor.state.house.job_heat.items()]


_HEAT = replace(AMOUNT, match=_heat_at, suggest=_suggestions, known=_levels)


@play_command("heat +4: Loud, with witnesses", "heat loud +1", "heat -2 --system holt")
def heat(
    context: FitdContext,
    amount: Annotated[Amount, argument(_HEAT, "Or one of the game's levels, such as loud.")],
    system: StarSystem = "",
) -> ChangeHeat:
    """Change the heat. A full track raises the wanted level."""
    return ChangeHeat(amount, system)


@play_command("wanted -1", "wanted to 2 --system iota")
def wanted(context: FitdContext, amount: By, system: StarSystem = "") -> ChangeWanted:
    """Change the wanted level outright."""
    return ChangeWanted(amount, system)


@wanted.checks
def _check_is_a_change(scan: FitdScan) -> None:
    """Refuse `wanted level 2`, which could set the level or add to it."""
    for piece in () if scan.directions() else scan.filled.get("amount", ()):
        if (
            scan.reading
            and scan.words.key(piece.start - 1) == "level"
            and scan.words.key(piece.start).isdigit()
        ):
            setting = scan.reading.with_values(amount=Amount(piece.value.value, sets=True))
            scan.either(
                piece.start, "That could set the level, or add to it.", setting, scan.reading
            )


@heat.on_seats("job")
def _heat_control(state: FitdState, _: Id) -> Iterator[Row]:
    levels = ((f"{capital(level)} · {n}", level) for level, n in state.house.job_heat.items())
    more = [("None", ""), *((f"+{n}", f"+{n}") for n in range(1, 6))]
    inputs = [decision("How it went", levels), choice("And besides", more), STORY_INPUT]
    yield Row("", [Control("Heat", "heat", inputs=inputs)])


@wanted.on_seats("crew")
def _wanted_control(state: FitdState, _: Id) -> Iterator[Row]:
    yield stepper("Wanted", state.wanted, "wanted {}")
