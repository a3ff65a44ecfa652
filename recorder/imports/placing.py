"""Taking as much of each sheet as the rules allow, and listing the rest."""

from collections import Counter
from collections.abc import Iterable
from copy import deepcopy

from recorder.imports.report import Report, Work
from rules.core.base import Id, Intent
from rules.core.base_sheets import Sheet
from rules.core.editing import field_named
from rules.core.fields import Contents, Draft, Edit, Field
from rules.core.ruling import AnyRuling, Ruling
from rules.core.sheets import AddCharacter, SetFields
from rules.core.state import AnyState
from rules.core.timeline import fold_events
from rules.dice import Cup
from rules.errors import Problem

MOST_IN_A_LIST = 500

_SHORT_LIST = 100
_SMALL_CAST = 250
_NOBODY_YET = Id("")


class Placer:
    """Tries each sheet on a scratch copy of the state, so that the stored intent is sure to fit."""

    def __init__(self, state: AnyState) -> None:
        self.state = state.copy()
        self.report = Report()
        self.changes: list[SetFields] = []
        self.characters: list[AddCharacter] = []
        self.later_changes: list[SetFields] = []
        self._rulings = 0

    def change(self, where: str, who: Id, edits: Iterable[Edit], *, later: bool = False) -> None:
        """A `later` change is made once the characters are in, so it can name them."""
        intent = SetFields(who, self.fitting(where, deepcopy(self.state.sheet(who)), edits, who))
        if intent.edits and self.place(where, intent):
            (self.later_changes if later else self.changes).append(intent)

    def add(self, where: str, name: str, edits: Iterable[Edit], *, npc: bool, secret: bool) -> bool:
        fitting = self.fitting(where, self.state.new_character(), edits)
        intent = AddCharacter(name, fitting, npc, secret)
        # Fold only the first event. Later sheets need only the name, and folding each field is
        # slow.
        if placed := self.place(where, intent, folded=1):
            self.characters.append(intent)
        return placed

    def fitting(
        self, where: str, sheet: Sheet, edits: Iterable[Edit], who: Id = _NOBODY_YET
    ) -> tuple[Edit, ...]:
        """The edits that the rules accept. Each is tried once, and is written on `sheet`."""
        draft = Draft(self._ruling(), who, sheet)
        listed: Counter[str] = Counter()
        kept = []
        for field, edit in self._in_order(where, sheet, edits):
            size = _size(field, edit)
            listed[field.name] += size
            if listed[field.name] > MOST_IN_A_LIST:
                self.report.leave_out(where, f"{field.name} holds {MOST_IN_A_LIST} items at most.")
                self.report.spend(Work.FIELDS)
                continue
            # The rules compare an item with those before it, and check every sheet after a number.
            extra = listed[field.name] // _SHORT_LIST + len(self.state.characters) // _SMALL_CAST
            self.report.spend(Work.FIELDS, size * (1 + extra))
            try:
                field.edit(draft, edit)
            except Problem as problem:
                self.report.leave_out(where, problem.message)
            else:
                kept.append(edit)
        return tuple(kept)

    def place(self, where: str, intent: Intent, *, folded: int | None = None) -> bool:
        """Whether the rules accept the intent. If so, its first `folded` events are applied."""
        self.report.spend(Work.SHEETS)
        ruling = self._ruling()
        try:
            intent.decide(ruling)
        except Problem as problem:
            self.report.leave_out(where, problem.message)
            return False
        fold_events(self.state, 0, ruling.events[:folded])
        return True

    def sheets(
        self,
    ) -> tuple[tuple[SetFields, ...], tuple[AddCharacter, ...], tuple[SetFields, ...]]:
        """What has been placed, as the fields of an ImportSheets."""
        return tuple(self.changes), tuple(self.characters), tuple(self.later_changes)

    def _in_order(
        self, where: str, sheet: Sheet, edits: Iterable[Edit]
    ) -> list[tuple[Field, Edit]]:
        pairs = []
        for edit in edits:
            try:
                pairs.append((field_named(sheet, edit.field, self.state), edit))
            except Problem as problem:
                self.report.leave_out(where, problem.message)
        return sorted(pairs, key=lambda pair: not pair[0].goes_first)

    def _ruling(self) -> AnyRuling:
        # No entry has a negative number, so these scratch ids clash with none.
        self._rulings += 1
        return Ruling(self.state, -self._rulings, Cup({}))


def _size(field: Field, edit: Edit) -> int:
    """An upper bound on the number of items that the edit would list."""
    if isinstance(field, Contents) and edit.sign == "=":
        return 1 + edit.text.count(";") + edit.text.count(",")
    return 1
