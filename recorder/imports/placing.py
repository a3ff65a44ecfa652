"""Taking as much of each sheet as the rules allow, and listing the rest."""

from typing import TypeVar

from msgspec.structs import replace

from rules.core.base import Intent
from rules.core.importing import ImportSheets
from rules.core.ruling import Ruling
from rules.core.sheets import AddCharacter, SetFields
from rules.core.state import AnyState
from rules.core.story import fold_events
from rules.dice import Cup
from rules.errors import Problem, Refusal

MOST_SHEETS = 500
MOST_FIELDS = 500

WithEdits = TypeVar("WithEdits", bound=Intent)


class Placer:
    """Tries each sheet on a scratch copy of the state, so that the stored intent is sure to fit."""

    def __init__(self, state: AnyState) -> None:
        self.state = state.copy()
        self.changes: list[SetFields] = []
        self.characters: list[AddCharacter] = []
        self.unplaced: list[str] = []
        self._placed = 0

    def leave_out(self, where: str, why: str) -> None:
        if (text := f"{where}: {why}") not in self.unplaced:
            self.unplaced.append(text)

    def change(self, where: str, intent: SetFields) -> None:
        if (placed := self.fitted(where, intent)) and placed.edits:
            self.changes.append(placed)

    def add(self, where: str, intent: AddCharacter) -> None:
        if placed := self.fitted(where, intent):
            self.characters.append(placed)

    def fitted(self, where: str, intent: WithEdits) -> WithEdits | None:
        """The intent without the edits that are refused, or None if it is refused itself."""
        offered = getattr(intent, "edits", ())
        if self._placed >= MOST_SHEETS or len(offered) > MOST_FIELDS:
            raise Refusal(
                f"One import takes {MOST_SHEETS} sheets of {MOST_FIELDS} fields and items at most.",
                "Check that it is the right file, or split it.",
            )
        if self._refusal(intent):
            intent = replace(intent, edits=())
            if refusal := self._refusal(intent):
                self.leave_out(where, refusal)
                return None
            for edit in offered:
                longer = replace(intent, edits=(*getattr(intent, "edits", ()), edit))
                if refusal := self._refusal(longer):
                    self.leave_out(where, refusal)
                else:
                    intent = longer
        fold_events(self.state, 0, self._decided(intent).events)
        self._placed += 1
        return intent

    def intent(self) -> ImportSheets:
        return ImportSheets(tuple(self.changes), tuple(self.characters))

    def _refusal(self, intent: Intent) -> str:
        try:
            self._decided(intent)
        except Problem as problem:
            return problem.message
        return ""

    def _decided(self, intent: Intent) -> Ruling[AnyState]:
        # No entry has a negative number, so these scratch ids clash with none.
        ruling = Ruling(self.state, -1 - self._placed, Cup({}))
        intent.decide(ruling)
        return ruling
