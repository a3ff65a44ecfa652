"""Letting go of something that waits for an answer, such as a harm that nobody resists."""

from rules.core.base import Intent, Names, StoryEvent
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState


class WaitEnded(StoryEvent, frozen=True, tag="wait.ended/1"):
    on: int

    def apply(self, state: AnyState) -> None:
        state.let_go(self.on)

    def settle_unseen(self, state: AnyState, line_id: int) -> None:
        state.let_go(self.on)

    def tell(self, names: Names) -> str:
        return f"Entry {self.on} waits no longer"

    def answers(self) -> int:
        return self.on


class LetGo(Intent, frozen=True, tag="let-go/1"):
    """Stop waiting on a line. This never refuses, so striking that line causes no finding."""

    on: int

    def answered(self, state: AnyState) -> int:
        return self.on

    def decide(self, ruling: AnyRuling) -> None:
        ruling.emit(WaitEnded(self.on))


KINDS = (WaitEnded, LetGo)
