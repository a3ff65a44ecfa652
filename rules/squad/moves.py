"""What a move is. The built-in ones and a table's own are the same kind of data."""

from typing import Literal

from msgspec import Struct

from rules.dice import RollOutcome

STATS = ("chat", "cool", "move", "smarts", "tough", "bond")
STORED_STATS = (*STATS, "none")
BANDS: dict[RollOutcome, str] = {"success": "10+", "partial": "7–9", "failure": "6−"}

Whom = Literal["roller", "target", "ally", "enemy", "squad"]
Deed = Literal[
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
COUNTED: tuple[Deed, ...] = ("wounds", "forward", "bitcreds")
TURNS: dict[Deed, RollOutcome] = {"turn-success": "success", "turn-failure": "failure"}


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Effect(Data, frozen=True):
    do: Deed
    who: Whom = "roller"
    amount: int = 0


class Choice(Data, frozen=True):
    text: str
    effects: tuple[Effect, ...] = ()


class Result(Data, frozen=True):
    """With no text, the MC decides."""

    text: str = ""
    effects: tuple[Effect, ...] = ()
    picks: int = 0
    chooser: Literal["player", "mc"] = "player"
    optional: bool = False
    choices: tuple[Choice, ...] = ()
    """Its own list, in place of the move's."""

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

    def result(self, outcome: RollOutcome) -> Result:
        return {"partial": self.partial, "failure": self.failure}.get(outcome, self.success)

    def choices_on(self, outcome: RollOutcome) -> tuple[Choice, ...]:
        result = self.result(outcome)
        return (result.choices or self.choices) if result.picks else ()

    def deeds(self) -> set[Deed]:
        """Everything that the move can do, at any result."""
        effects = [effect for outcome in BANDS for effect in self.result(outcome).effects]
        effects += [e for outcome in BANDS for c in self.choices_on(outcome) for e in c.effects]
        return {effect.do for effect in effects}


def outcome_of(total: int) -> RollOutcome:
    if total >= 10:
        return "success"
    return "partial" if total >= 7 else "failure"
