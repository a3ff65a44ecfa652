"""What waits for an answer in a pool game. Another character's roll ends none of it."""

from typing import Literal

from msgspec import Struct

from rules.core.base import Id
from rules.dice import RollOutcome
from rules.fitd.terms import Effect, Grade, Position


class Consequence(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """It waits to be resisted. A complication is nobody's own."""

    line_id: int
    who: Id | None
    kind: Literal["harm", "complication", "reduced effect", "worse position", "lost opportunity"]
    harm: str = ""
    level: int = 0
    """Of harm: after armor, and before a full level passes it up."""
    grade: Grade | None = None
    as_heat: bool = False
    resisted: bool = False
    roller: Id | None = None
    """Whose roll it came of."""
    passed_by: list[Id] = []
    """Of a complication: those who have acted since, and so no longer resist it."""
    dealt_at: int = 0
    """The table's `public_turns` then. Once that rises, an answer must name its entry."""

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
    """Of a group action."""
    dealt: list[Id | None] = []
    """Whom each of its consequences has fallen on. A complication is nobody's."""


class NextStakes(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Those that the GM has set. With no `who`, they are for any player character."""

    who: Id | None = None
    position: Position | None = None
    effect: Effect | None = None
    clock: Id | None = None
