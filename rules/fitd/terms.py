"""The engine's fixed words and numbers. Those that a table can change are in its game's file.

Old entries are read by these, so all but the prose are part of the stored format.
"""

from operator import attrgetter
from typing import Literal, TypeVar

from rules.amounts import clamp
from rules.dice import RollOutcome

T = TypeVar("T")

# For `closed_words`: each gives the game's own list.
ACTIONS = attrgetter("actions")
ATTRIBUTES = attrgetter("attributes")
STORED_TRACKS = attrgetter("stored_tracks")
SHIP_SYSTEMS = attrgetter("ship_systems")
FORTUNE_TRAITS = attrgetter("fortune_traits")
PLANS = attrgetter("plans")

Position = Literal["desperate", "risky", "controlled"]
POSITIONS: tuple[Position, ...] = ("desperate", "risky", "controlled")

Effect = Literal["zero", "limited", "standard", "great", "extreme"]
EFFECTS: tuple[Effect, ...] = ("zero", "limited", "standard", "great", "extreme")
EFFECT_TICKS: dict[Effect, int] = {effect: ticks for ticks, effect in enumerate(EFFECTS)}

Gain = Literal["effect", "position"]

Grade = Literal["minor", "standard", "serious"]
GRADES: tuple[Grade, ...] = ("minor", "standard", "serious")
COMPLICATION_TICKS: dict[Grade, int] = {"minor": 1, "standard": 2, "serious": 3}
COMPLICATION_HEAT: dict[Grade, int] = {"minor": 1, "standard": 1, "serious": 2}

HARM_LEVELS = {1: "lesser", 2: "moderate", 3: "severe", 4: "fatal"}
FATAL = 4
COHORT_HARM = {1: "weakened", 2: "impaired", 3: "broken", 4: "dead"}

MOST_COHORT_TYPES = 2
RECRUITING_ACTIVITIES, RECRUITING_COST = 2, 2
"""What replaces a dead cohort. The crew also pays its tier."""
STASH_FOR_A_LIFESTYLE = 10
FIRST_UPGRADES = 2
"""What a new crew chooses, besides those of its type."""

PUSH_STRESS = 2
ASSIST_STRESS = 1
FLASHBACK_COSTS = {0: "ordinary", 1: "unlikely", 2: "elaborate"}

FORTUNES: dict[RollOutcome, str] = {
    "critical": "exceptional",
    "success": "good",
    "partial": "mixed",
    "failure": "bad",
}

GM_CHOICES: dict[tuple[Position, RollOutcome], str] = {
    ("controlled", "partial"): (
        "withdraw and try another way; or do it with a minor complication, reduced effect,"
        " lesser harm or a risky position"
    ),
    ("controlled", "failure"): "press on from a risky position, or withdraw",
    ("risky", "partial"): "done, with harm, a complication, reduced effect or a desperate position",
    ("risky", "failure"): "harm, a complication, a desperate position or a lost opportunity",
    ("desperate", "partial"): "done, with severe harm or a serious complication",
    ("desperate", "failure"): "severe harm, a complication, a lost opportunity",
}


def stepped(ladder: tuple[T, ...], start: T, steps: int) -> T:
    """Move `steps` up a ladder that runs from worst to best, stopping at its ends."""
    return ladder[clamp(ladder.index(start) + steps, 0, len(ladder) - 1)]
