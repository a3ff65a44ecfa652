"""A command's slots, read from its function's annotations."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from msgspec.structs import replace

from recorder.language.parameters import REQUIRED, Slot
from recorder.language.tokens import keys_of

DICE, AMOUNT, STORY, SECRET, FORCE = "dice", "amount", "message", "secret", "force"
"""The names of the slots that the parser itself knows of."""


class Signature:
    def __init__(self, slots: Iterable[Slot]) -> None:
        self.slots = {slot.name: slot for slot in slots}
        every = self.slots.values()
        self.arguments = [slot for slot in every if not slot.spellings]
        self.options = [slot for slot in every if slot.spellings]
        self.flags = {name.lstrip("-"): slot for slot in every for name in slot.spellings}
        """The flags by each spelling, without its dashes."""
        self.uncued = [s for s in every if s.needs_no_cue and s.kind and s.kind.match]
        self.texts = [
            slot for slot in every if slot.needs_no_cue and slot.kind and slot.kind.is_text
        ]
        self.takes_dice = DICE in self.slots and not self.slots[DICE].spellings
        first = self.arguments[0] if self.arguments else None
        self.subject = first if first and first.kind and first.kind.shape == "thing" else None
        """Whom or what the line is about."""
        lines = (slot for slot in self.arguments if slot.kind and slot.kind.shape == "line")
        self.inner_line = next(lines, None)

    @cached_property
    def flags_by_word(self) -> dict[str, list[tuple[tuple[str, ...], Slot]]]:
        """Each flag's spelling as it is typed without dashes, split into keys, by its first key."""
        found: dict[str, list[tuple[tuple[str, ...], Slot]]] = {}
        for name, slot in self.flags.items():
            if len(name) > 1 and slot.name not in (STORY, SECRET):
                found.setdefault(keys_of(name)[0], []).append((keys_of(name), slot))
        return found

    def labels(self) -> list[str]:
        """Each argument as help shows it. An optional one is in brackets."""
        labels = ((slot.kind.label, slot.is_required) for slot in self.arguments if slot.kind)
        return [text if needed or text[0] == "[" else f"[{text}]" for text, needed in labels]


def slots_of(function: Callable[..., object]) -> Iterator[Slot]:
    """A slot for each parameter after the context. `inspect.signature` would be far slower."""
    names = function.__code__.co_varnames[1 : function.__code__.co_argcount]
    defaults = dict(zip(reversed(names), reversed(function.__defaults__ or ()), strict=False))
    for name in names:
        (slot,) = function.__annotations__[name].__metadata__
        yield replace(slot, name=name, default=defaults.get(name, REQUIRED))
