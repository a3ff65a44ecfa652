"""Deciding one intent."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from rules.core.base import REVISION, Event, Id, Intent
from rules.core.state import AnyState
from rules.core.timeline import fold_events
from rules.dice import Cup
from rules.errors import AgainstTheRules, Refusal

S_co = TypeVar("S_co", bound=AnyState, covariant=True)


class Ruling(Generic[S_co]):
    """Collects the events that an intent leads to, and what is worth saying about them."""

    def __init__(
        self, state: S_co, line_id: int, cup: Cup, *, forced: bool = False, revision: int = REVISION
    ) -> None:
        self.state = state
        self.line_id = line_id
        self.cup = cup
        self.forced = forced
        self.revision = revision
        """The rules' revision. For a stored entry that is decided again, it is the entry's own."""
        self.events: list[Event] = []
        self.remarks: list[str] = []
        self.overruled: list[str] = []
        self._made = 0

    def emit(self, *events: Event) -> None:
        """The first event emitted is the entry's headline."""
        self.events.extend(events)

    def decide(self, intent: Intent) -> None:
        """Decide an intent. A stored one is refused if it names, say, an action the game lacks."""
        if unknown := intent.unknown_word(self.state.game):
            raise Refusal(f'The game has no {unknown[0]} "{unknown[1]}" at that point.')
        intent.decide(self)

    def decide_in_turn(self, intents: Iterable[Intent]) -> None:
        """Decide each intent on a copy of the state that includes the earlier ones' events."""
        self.state, decided = self.state.copy(), self.events
        for intent in intents:
            # A rule may count `self.events`, so drop those that are already in the state.
            self.events = []
            self.decide(intent)
            fold_events(self.state, self.line_id, self.events)
            decided += self.events
        self.events = decided

    def remark(self, text: str) -> None:
        """Say something in the answer. It is not stored."""
        self.remarks.append(text)

    def forbid(self, message: str, hint: str = "", *, fits_with: tuple[str, ...] = ()) -> None:
        """Refuse, unless the GM forces it; the caller then carries on as best it can."""
        if not self.forced:
            raise AgainstTheRules(message, hint, fits_with)
        self.overruled.append(message)

    def new_id(self, letter: str) -> Id:
        self._made += 1
        return Id(f"{letter}{self.line_id}.{self._made - 1}")

    def remark_on_range(self, what: str, value: int, high: int | None, low: int = 0) -> None:
        if value < low:
            self.remark(f"{what} stops at {low}.")
        elif high is not None and value > high:
            self.remark(f"{what} stops at {high}.")

    def check_can_act(self, who: Id) -> None:
        character = self.state.character(who)
        if character.status == "dead":
            self.forbid(f"{character.name} is dead.", "If not, set their status=present.")


AnyRuling = Ruling[AnyState]
