"""The lines that an engine offers to be typed next."""

from collections.abc import Sequence

from msgspec import Struct

from rules.core.base_sheets import Sheet
from rules.core.state import AnyState
from rules.names import given_name


class OfferedLine(Struct, frozen=True):
    """An option whose number key types a line, with the cursor between `line` and `rest`."""

    label: str
    line: str
    rest: str = ""


class Offer(Struct, frozen=True):
    key: object
    """Identifies the question, and stays the same until the question changes."""
    title: str
    options: Sequence[OfferedLine]
    questions: Sequence[str] = ()
    """Questions to ask the table first. An offer that has any stays open through other lines."""
    first_key: int = 1
    line_id: int = 0
    """The line id of the entry that the offer answers, if any."""


def first_name(state: AnyState, sheet: Sheet) -> str:
    """The first word of a name, after any title, unless another character has it too."""
    first = given_name(sheet.name)
    alike = sum(given_name(other.name) == first for other in state.characters.values())
    return first if first and alike == 1 else sheet.name
