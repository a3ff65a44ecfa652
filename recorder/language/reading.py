"""What a line was understood as, and the long form that says just that."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from recorder.language.command import Command, PlayCommand, Values
from recorder.language.parameters import Slot
from recorder.language.signature import DICE, FORCE, SECRET, STORY
from rules.core.state import AnyState


class Reading(Struct, frozen=True):
    name: str
    command: Command
    rows: Sequence[Values]
    """A row for each name that the line is about. Slots that were not given are left out."""

    @property
    def is_play(self) -> bool:
        return isinstance(self.command, PlayCommand)

    @property
    def values(self) -> Values:
        return self.rows[0]

    @property
    def is_secret(self) -> bool:
        return bool(self.values.get(SECRET))

    def with_values(self, **values: Any) -> "Reading":
        """A copy with these values in every row. A value of None empties its slot."""
        changed = ((row | values).items() for row in self.rows)
        rows = [{name: value for name, value in row if value is not None} for row in changed]
        return Reading(self.name, self.command, rows)

    def written(self, state: AnyState) -> str:
        """The long form: a line that parses to this same reading."""
        signature, values = self.command.signature, self.values
        last = [
            signature.slots[name]
            for name in (DICE, STORY, SECRET, FORCE)
            if name in signature.slots
        ]
        arguments = [slot for slot in signature.arguments if slot not in last]
        claims = [slot for slot in signature.options if slot.is_hidden]
        flags = [slot for slot in signature.options if slot not in (*last, *claims)]
        words = [word for row in self.rows for word in words_for(state, arguments, row)]
        # A flag with a number goes after the dice, which could otherwise be taken for more of it.
        ending = words_for(state, [*flags, *last[:1], *claims, *last[1:]], values)
        return " ".join([*self.command.spelled(self.name, words), *ending])


def words_for(state: AnyState, slots: Sequence[Slot], values: Mapping[str, Any]) -> Iterator[str]:
    for slot in (slot for slot in slots if slot.name in values):
        value, flag = values[slot.name], "-m" if slot.name == STORY else slot.flag
        if slot.kind is None:
            yield from [flag] * int(value)
        elif value != "" or slot.name != STORY:
            for one in value if slot.repeats else (value,):
                if words := slot.kind.write(state, one):
                    yield f"{flag} {words}".lstrip()
