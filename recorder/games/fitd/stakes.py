"""The flags that set the stakes of an action, for one roller or a group."""

from typing import Annotated

from recorder.games.fitd.kinds import (
    FitdSpeller,
)
from recorder.language.kinds import CHARACTER, one_of
from recorder.language.parameters import option, repeated, switch
from recorder.language.speller import FlagValue
from rules.core.base import Id
from rules.fitd.stakes import Stakes
from rules.fitd.terms import Gain

_GAIN = one_of("thing to trade for", ("effect", "position"))

Trade = Annotated[Gain | None, option("--trade", _GAIN, "Gain a step of it for one of the other.")]
Setup = Annotated[tuple[Id, ...], repeated("--setup", CHARACTER, "Give them +1 effect next.")]
SetupPosition = Annotated[
    tuple[Id, ...], repeated("--setup-position", CHARACTER, "Or +1 position.")
]
Follow = Annotated[bool, switch("--follow", "Claim the latest setup too.")]


def stakes_flags(speller: FitdSpeller, stakes: Stakes) -> dict[str, FlagValue]:
    return {
        "trade": stakes.trade,
        "clock": speller.name(stakes.clock),
        "setup": speller.names(stakes.sets_up_effect),
        "setup_position": speller.names(stakes.sets_up_position),
        "follow": stakes.follows,
    }
