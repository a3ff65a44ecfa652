"""What waits for an answer in a pool game. Another character's roll ends none of it."""

from typing import Literal

from msgspec import Struct

from rules.core.base import Id
from rules.dice import RollOutcome
from rules.fitd.terms import Effect, Grade, Position


class Consequence(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A consequence that waits to be resisted. For a complication, `who` is None."""

    line_id: int
    who: Id | None
    kind: Literal["harm", "complication", "reduced effect", "worse position", "lost opportunity"]
    harm: str = ""
    level: int = 0
    """The harm's level after armor, and before a full level moves it up."""
    grade: Grade | None = None
    as_heat: bool = False
    resisted: bool = False
    roller: Id | None = None
    """The character whose roll caused the consequence."""
    passed_by: list[Id] = []
    """For a complication: the characters who have acted since, and so no longer resist it."""
    dealt_at: int = 0
    """`public_turns` when this was dealt. Once that rises, an answer must name this line."""

    @property
    def label(self) -> str:
        if self.kind == "harm":
            return f"harm ({self.harm})"
        return f"{self.grade} {self.kind}" if self.grade else self.kind

    def waits_for(self, who: Id) -> bool:
        return self.who in (who, None) and who not in self.passed_by


class WaitingRoll(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """An action that went badly. The GM may deal it several consequences."""

    line_id: int
    who: Id
    """The roller, or a group's leader."""
    position: Position
    outcome: RollOutcome
    turn: int
    is_aside: bool = False
    members: list[Id] = []
    """The members, if this is a group action."""
    dealt: list[Id | None] = []
    """The character that each of the roll's consequences fell on, or None for a complication."""


class NextStakes(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Stakes that the GM has set. With no `who`, they are for any player character."""

    who: Id | None = None
    position: Position | None = None
    effect: Effect | None = None
    clock: Id | None = None
