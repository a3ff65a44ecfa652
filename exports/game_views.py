"""What an engine supplies to the documents and the players' page."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from msgspec import Struct

from exports.sheets.model import SheetView, Table
from exports.views import View
from rules.core.base_sheets import Sheet


class Pending(Struct, frozen=True):
    label: str
    items: list[str]
    line_ids: Sequence[int] = ()
    """The ids of the lines that the items are about. Empty if the items are choices to pick."""
    roll: int = 0
    """For choices: the line id of the roll that gave them."""


class Now(Struct, frozen=True, kw_only=True):
    """What the players' page shows of the present moment, besides the sheets."""

    heading: str
    """The heading above the cast."""
    phase: Sequence[str] = ()
    """What is under way, such as a job, and then its details."""
    pending: Sequence[Pending] = ()
    results: dict[int, str] = {}
    """What each character's latest roll means, keyed by its line id."""
    outsiders: Sequence[View] = ()


class CrewView(Protocol):
    def __call__(self, state: Any, *, is_blank: bool) -> SheetView: ...


class GameViews(Struct, frozen=True):
    """Each function takes the engine's own state first."""

    character: Callable[[Any, Any, str], SheetView]
    crew: CrewView
    blanks: Callable[[Any], Iterable[tuple[str, Sheet]]]
    now: Callable[[Any], Now]
    beside_the_clocks: Callable[[Any], Table] | None = None
