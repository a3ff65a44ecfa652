"""What a new character still lacks, or has too much of."""

from collections.abc import Iterator

from rules.core.dues import handle, lacking, needed_boxes
from rules.core.state import Due
from rules.fitd.character import FitdCharacter
from rules.fitd.state import FitdState
from rules.wording import count, only_if, series

_TEXTS = {
    "heritage": ("a heritage", "heritage=TEXT"),
    "background": ("a background", "background=TEXT"),
    "vice": ("a vice", "vice=TEXT"),
    "abilities": ("an ability", "abilities+=NAME"),
    "friends": ("a friend", "friends+=NAME"),
    "rivals": ("a rival", "rivals+=NAME"),
}


def creation_dues(state: FitdState, character: FitdCharacter) -> Iterator[Due]:
    house, dots = state.house, sum(character.actions.values())
    left = house.creation_dots - dots
    lacks = [
        *only_if(house.playbooks and not character.playbook, ("a playbook", "playbook=NAME")),
        *only_if(left > 0, (count(left, "action dot"), "ACTION=N")),
        *(lack for field, lack in _TEXTS.items() if not getattr(character, field)),
        *needed_boxes(state, character),
    ]
    yield from lacking(state, character, lacks)
    line = f"set {handle(state, character)} ACTION=N"
    if left < 0:
        text = f"has {dots} action dots, and a new character has {house.creation_dots}"
        yield Due(f"{character.name} {text}", line)
    if high := [f"{a.title()} {n}" for a, n in character.actions.items() if n > house.creation_max]:
        text = f"has {series(high)}, and a new character has no more than {house.creation_max}"
        yield Due(f"{character.name} {text} dots in an action", line)
