"""Reading back the cohorts on a crew's form, each written as "Rats: gang · Thugs · edges Loyal"."""

import re
from collections.abc import Iterable, Sequence

from recorder.imports.paper.filling import Filling, tidied
from recorder.imports.paper.lists import PaperList, Row
from rules.core.base import Id, Intent
from rules.core.fields import Edit
from rules.core.sheets import AddCharacter, SetFields
from rules.errors import Refusal
from rules.fitd.character import COHORTS, FitdCharacter, types_in
from rules.fitd.game import FitdGame
from rules.fitd.state import FitdState
from rules.fitd.terms import COHORT_HARM
from rules.names import comparable

_FIELDS = ("cohort", "role", "edges", "flaws")
_WORKED_OUT = re.compile(rf"(?:quality|scale) \S+|{'|'.join(COHORT_HARM.values())}", re.IGNORECASE)
_LABELLED = re.compile(r"(edge|flaw)s?:? +(.*)", re.IGNORECASE)

Cohort = tuple[Id, FitdCharacter]


class Cohorts(PaperList[FitdState]):
    """A row is a cohort's name, its kind, its types, its edges and its flaws."""

    def __init__(self, who: Id, game: FitdGame) -> None:
        super().__init__("Cohorts", who, "cohorts")
        traits = ((field, game.choices.get(field, ())) for field in ("edges", "flaws"))
        self._field_of = {comparable(name): field for field, some in traits for name in some}
        self._field_of |= dict.fromkeys(COHORTS, "cohort")

    def rows_at(self, sheet: Filling, label: str) -> Sequence[Row]:
        return [self._row(text) for (text,) in super().rows_at(sheet, label)]

    def _row(self, written: str) -> Row:
        name, _, rest = written.partition(":")
        held: dict[str, list[str]] = {field: [] for field in _FIELDS}
        for part in map(str.strip, re.split("[·•;]", rest)):
            labelled = _LABELLED.fullmatch(part)
            for word in types_in(labelled[2] if labelled else part):
                usual = self._field_of.get(comparable(word), "role")
                field = f"{labelled[1].lower()}s" if labelled else usual
                held[field] += [] if _WORKED_OUT.fullmatch(word) else [word]
        kind, *others = map(", ".join, held.values())
        return name.strip(), kind.lower(), *others

    def things(self, state: FitdState) -> Sequence[Cohort]:
        return list(state.cohorts().items())

    def row_of(self, thing: Cohort) -> Row:
        sheet = thing[1]
        lists = (", ".join(held) for held in (sheet.types, sheet.edges, sheet.flaws))
        return tuple(map(tidied, (sheet.name, sheet.cohort, *lists)))

    def added(self, row: Row) -> Iterable[Intent]:
        if row[1] not in COHORTS:
            raise Refusal('write it as "Name: gang · Type", or with "expert".')
        edits = (Edit(field, text) for field, text in zip(_FIELDS, row[1:], strict=True) if text)
        return [AddCharacter(row[0], tuple(edits), npc=True)]

    def removed(self, thing: Cohort) -> Intent:
        raise Refusal("a form cannot remove a cohort; `set` its status, or `undo` its entry.")

    def changed(self, thing: Cohort, row: Row) -> Iterable[Intent]:
        values = zip(("name", *_FIELDS), self.row_of(thing), row, strict=True)
        edits = (Edit(field, now) for field, was, now in values if now != was)
        return [SetFields(thing[0], tuple(edits))]
