"""What a command's function is given besides its values."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules.core.state import AnyState
from rules.dice import Throw
from rules.errors import NotUnderstood

S_co = TypeVar("S_co", bound=AnyState, covariant=True)


class Context(Generic[S_co]):
    def __init__(self, state_of: Callable[[], S_co], values: Mapping[str, Any], hint: str) -> None:
        self._state_of = state_of
        self.secret = bool(values.get("secret"))
        self.hides_a_thing = False
        """Whether the intent itself hides something, so that its entry need not be secret."""
        self.hint = hint
        """The command's example, for a refusal."""
        self.dice: dict[str, Throw] = {}
        """The typed dice. They are kept apart from the intent, so an amendment can keep them."""

    @cached_property
    def state(self) -> S_co:
        return self._state_of()

    def misread(self, message: str) -> NotUnderstood:
        return NotUnderstood(message, self.hint)


AnyContext = Context[AnyState]
