"""The steps of one import. Each is tried on a scratch state, so the entry is sure to fit."""

from copy import copy

from recorder.imports.report import Report, Work
from rules.core.base import Id, Intent
from rules.core.ruling import AnyRuling, Ruling
from rules.core.state import AnyState
from rules.dice import Cup
from rules.errors import Problem


class Trial:
    def __init__(self, state: AnyState, line_id: int) -> None:
        """`line_id` is the entry's own, so that what a step makes has the id that it will keep."""
        self.start = state
        self.steps: list[Intent] = []
        self.report = Report()
        self.conflicts: list[str] = []
        self._ruling: AnyRuling = Ruling(state, line_id, Cup({}))
        self._refused: list[tuple[str, Intent]] = []

    @property
    def state(self) -> AnyState:
        return self._ruling.state

    def take(self, where: str, intent: Intent) -> None:
        """Try a step. If the rules refuse it, keep it for `try_again`."""
        self.report.spend(Work.CHANGES)
        try:
            self._decide(intent)
        except Problem:
            self._refused.append((where, intent))

    def try_again(self) -> set[str]:
        """Retry the refused steps, and return the `where` of each that still fails.

        A later step may have made room for an earlier one, as a heavier load does for an item.
        """
        refused, self._refused = self._refused, []
        left_out = set()
        for where, intent in refused:
            try:
                self._decide(intent)
            except Problem as problem:
                self.report.leave_out(where, problem.message)
                left_out.add(where)
        return left_out

    def make(self, intent: Intent) -> Id:
        """Take a step that adds something, and return the new id. A refusal is raised."""
        self.report.spend(Work.CHANGES)
        self._decide(intent)
        made = next(filter(None, (event.makes() for event in self._ruling.events)))
        return made[0]

    def _decide(self, intent: Intent) -> None:
        ruling = copy(self._ruling)
        ruling.events = []
        ruling.decide_in_turn(intent.parts())
        self._ruling = ruling
        self.steps += intent.parts()
