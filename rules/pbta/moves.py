"""What a move is. The built-in ones and a table's own are the same kind of data."""

from operator import attrgetter
from typing import Literal

from rules.core.game import Data
from rules.dice import RollOutcome

RESULTS: tuple[RollOutcome, ...] = ("critical", "success", "partial", "failure")
NO_STAT = "none"
STORED_STATS = attrgetter("stored_stats")
"""Gets a game's stats, for `closed_words`."""

Whom = Literal["roller", "target", "ally", "enemy", "squad"]
Deed = Literal[
    "mark",
    "hold",
    "ongoing",
    "condition",
    "clear",
    "wounds",
    "forward",
    "bitcreds",
    "jam",
    "empty",
    "must-reload",
    "lose-gear",
    "contact-owed",
    "contact-away",
    "contact-lost",
    "turn-success",
    "turn-failure",
]
NAMED_TRACKS: tuple[Deed, ...] = ("wounds", "forward", "bitcreds")
"""Each of these deeds is short for marking the track of the same name."""
COUNTED: tuple[Deed, ...] = ("mark", "hold", "ongoing", *NAMED_TRACKS)
TURNS: dict[Deed, RollOutcome] = {"turn-success": "success", "turn-failure": "failure"}


class Effect(Data, frozen=True):
    do: Deed
    who: Whom = "roller"
    amount: int = 0
    track: str = ""
    condition: str = ""

    @property
    def marks(self) -> str:
        """The track that the effect changes, if any."""
        return self.do if self.do in NAMED_TRACKS else self.track


class Choice(Data, frozen=True):
    text: str
    effects: tuple[Effect, ...] = ()


class Result(Data, frozen=True):
    """What one outcome of a move does. With no text, the MC decides."""

    text: str = ""
    effects: tuple[Effect, ...] = ()
    picks: int = 0
    chooser: Literal["player", "mc"] = "player"
    optional: bool = False
    choices: tuple[Choice, ...] = ()
    """This result's own list of choices, used instead of the move's."""
    hold: int = 0

    def meaning(self) -> str:
        return f"{self.text} Hold {self.hold}.".lstrip() if self.hold else self.text

    def picking(self) -> str:
        """What the chooser does: "picks 2", or "may pick 1"."""
        return f"{'may pick' if self.optional else 'picks'} {self.picks}"


class Move(Data, frozen=True):
    name: str
    stat: str
    short: str = ""
    trigger: str = ""
    kind: Literal["basic", "combat"] = "basic"
    reminder: str = ""
    target: Literal["optional", "roller by default", "another"] = "optional"
    success: Result = Result()
    partial: Result = Result()
    failure: Result = Result()
    choices: tuple[Choice, ...] = ()
    critical: Result | None = None
    playbook: str = ""
    """The move's playbook. If set, only characters with the move on their sheet may roll it."""
    on_failure: bool = True
    """Whether failing this move also triggers the game's `on_failure` effects."""

    def result(self, outcome: RollOutcome) -> Result:
        if outcome == "critical" and self.critical:
            return self.critical
        return {"partial": self.partial, "failure": self.failure}.get(outcome, self.success)

    def choices_on(self, outcome: RollOutcome) -> tuple[Choice, ...]:
        result = self.result(outcome)
        return (result.choices or self.choices) if result.picks else ()

    def effects(self) -> list[Effect]:
        """Everything that the move can do, at any result."""
        effects = [effect for outcome in RESULTS for effect in self.result(outcome).effects]
        picked = (choice for outcome in RESULTS for choice in self.choices_on(outcome))
        return effects + [effect for choice in picked for effect in choice.effects]

    def deeds(self) -> set[Deed]:
        return {effect.do for effect in self.effects()}
