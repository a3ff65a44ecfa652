"""The lines that an engine offers to be typed next."""

from collections.abc import Sequence

from msgspec import Struct

from rules.core.base_sheets import Sheet
from rules.core.state import AnyState
from rules.names import given_name


class OfferedLine(Struct, frozen=True):
    """Its number puts a line at the prompt, with the cursor between `line` and `rest`."""

    label: str
    line: str
    rest: str = ""


class Offer(Struct, frozen=True):
    key: object
    """The same for as long as it is the same question."""
    title: str
    options: Sequence[OfferedLine]
    questions: Sequence[str] = ()
    """To put to the table first. An offer that has any waits through other lines for its answer."""
    first_key: int = 1
    line_id: int = 0
    """That of the entry which it answers, if it answers one."""


def first_name(state: AnyState, sheet: Sheet) -> str:
    """The first word of a name, after any title, unless another character has it too."""
    first = given_name(sheet.name)
    alike = sum(given_name(other.name) == first for other in state.characters.values())
    return first if first and alike == 1 else sheet.name
