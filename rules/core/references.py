"""A box that points at a character, such as the squad's leader.

It holds their id. If nobody had that name when it was set, it holds the name, and points at
whoever comes to bear it, through any later rename.
"""

import re

from rules import names
from rules.core.base import Id
from rules.core.fields import Draft, Field
from rules.core.state import AnyState, by_name

_ID = re.compile(r"p[0-9]+\.[0-9]+")


def referred_to(state: AnyState, reference: str) -> Id | None:
    if _ID.fullmatch(reference):
        return Id(reference) if reference in state.characters else None
    former = ((name, who) for who, c in state.characters.items() for name in c.former_names)
    found = names.matches(reference, by_name(state.characters)) or names.matches(reference, former)
    return found[0][1] if len(found) == 1 else None


def name_behind(state: AnyState, reference: str) -> str:
    """The name that a reference stands for. Empty for an id that is not in this state."""
    if who := referred_to(state, reference):
        name: str = state.characters[who].name
        return name
    return "" if _ID.fullmatch(reference) else reference


class Reference(Field, frozen=True):
    def value_of(self, text: str, draft: Draft) -> str:
        return referred_to(draft.ruling.state, text) or text
