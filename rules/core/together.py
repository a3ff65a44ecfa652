"""Several things done in one line, as one entry."""

from collections.abc import Sequence
from typing import Generic, Self, TypeVar

from msgspec.structs import replace

from rules.core.base import Id, Intent, Visibility
from rules.core.ruling import AnyRuling

Step = TypeVar("Step", bound=Intent)


class Together(Intent, Generic[Step], frozen=True, tag="together/1"):
    """Several intents as one.

    No step may roll dice or be resistible, since rolls and consequences are found by their line id
    alone.
    """

    steps: tuple[Step, ...]

    def decide(self, ruling: AnyRuling) -> None:
        ruling.decide_in_turn(self.steps)

    def parts(self) -> Sequence[Intent]:
        return self.steps

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        hidden = [step.hiding(thing, visibility) for step in self.steps]
        if all(step is None for step in hidden):
            return None
        pairs = zip(hidden, self.steps, strict=True)
        return replace(self, steps=tuple(step if new is None else new for new, step in pairs))


def together(intents: Sequence[Intent]) -> Intent:
    steps = tuple(part for intent in intents for part in intent.parts())
    return steps[0] if len(steps) == 1 else Together(steps)


KINDS = (Together,)
