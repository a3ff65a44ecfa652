"""A box that points at a place or a faction, and so follows its renames.

It holds the id. If nothing had that name when it was set, it holds the text as it was typed.
"""

import re
from typing import Any

from rules import names
from rules.core.base import Id, Names
from rules.core.fields import Draft, Field, Reading

_ID = re.compile(r"[lf][0-9]+\.[0-9]+")


class Link(Field, frozen=True):
    among: str = ""
    """The state's attribute that holds what it can point at."""

    def value_of(self, text: str, draft: Draft) -> str:
        others = [(s.name, key) for key, s in self._targets(draft.ruling.state) if key != draft.who]
        found = names.matches(text, others)
        return found[0][1] if len(found) == 1 else text

    def reading(self, sheet: Any, names: Names) -> Reading:
        value = Id(str(self.read(sheet)))
        return names.get(value, "") if _ID.fullmatch(value) else value

    def target(self, sheet: Any, state: Any) -> Id | None:
        """The id that the box points at. Plain text points at whatever has or had that name."""
        if not (value := str(self.read(sheet))):
            return None
        wanted = names.unaccented(value)
        for key, other in self._targets(state):
            if key == value or wanted in map(names.unaccented, (other.name, *other.former_names)):
                return key
        return None

    def choices(self, state: Any) -> list[str]:
        return [other.name for _, other in self._targets(state)]

    def _targets(self, state: Any) -> list[tuple[Id, Any]]:
        return list(getattr(state, self.among).items())


WHERE = Link("where", among="places", aliases=("location",))
FACTION = Link("faction", among="factions")
