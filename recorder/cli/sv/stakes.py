"""The words that set the stakes of an action, for one roller or a group."""

from collections.abc import Iterable, Mapping
from typing import Annotated, cast

from recorder.cli.command import option
from recorder.cli.sv.reading import (
    SvLine,
)
from rules import names
from rules.sv.stakes import Stakes
from rules.sv.terms import ACTIONS, EFFECTS, POSITIONS, Effect, Gain, Position

Trade = Annotated[
    str | None, option("--trade", "Gain a step of it for one of the other.", "effect|position")
]
Setup = Annotated[list[str] | None, option("--setup", "Give them +1 effect next.", "WHO")]
SetupPosition = Annotated[list[str] | None, option("--setup-position", "Or +1 position.", "WHO")]
Follow = Annotated[bool, option("--follow", "Claim the latest setup too.")]

TERMS = (*ACTIONS, *POSITIONS, *EFFECTS)
_GAINS: list[tuple[str, Gain]] = [("effect", "effect"), ("position", "position")]


def stakes_of(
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
