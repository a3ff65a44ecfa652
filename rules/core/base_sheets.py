"""What every sheet has, and what every game's character has."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, ClassVar, Self

from msgspec import Struct

from rules.core.base import ClosedWords, Id, Names
from rules.core.fields import Choice, Field, Reading, Switch, Text
from rules.core.links import FACTION, WHERE
from rules.core.naming import Name
from rules.core.prose import GM_NOTES, NOTES

STATUSES = ("present", "away", "dead")

WANTS = Text("wants", release=2)
CHARACTER_FIELDS: tuple[Field, ...] = (
    Name("name"),
    Choice("status", options=STATUSES),
    Switch("npc"),
    Switch("secret"),
    Text("player"),
    Text("look"),
    NOTES,
    GM_NOTES,
    Text("role", aliases=("who",), release=2),
    WHERE,
    FACTION,
    WANTS,
)


class Sheet(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything with fields that a line can set: a character, the crew, the house rules."""

    FIELDS: ClassVar[tuple[Field, ...]] = ()
    SPECIAL_FIELDS: ClassVar[tuple[str, ...]] = ()
    """The forms that `special_field` knows, for help."""
    PICKED: ClassVar[tuple[str, ...]] = ()
    """The attributes whose value or key is picked from a list in the house rules."""
    CLOSED_WORDS: ClassVar[ClosedWords] = {}
    """As `Stored.closed_words`, for the house rules in a campaign's first entry."""
    ROW_KEYS: ClassVar[Mapping[str, Collection[str]]] = {}
    """For each table whose rows the players name: the keys that a row may have."""
    TIES: ClassVar[Mapping[str, str]] = {}
    """Its lists of people's names, by what those people are to it."""

    name: str = ""
    former_names: list[str] = []
    secret: bool = False
    gm_notes: str = ""
    clocks: list[Id] = []
    """Those that belong to it. Some may have been closed since."""

    def blank(self) -> Self:
        """This sheet as it was when it entered the story."""
        return type(self)(name=self.name, secret=self.secret)

    def nicknames(self) -> list[str]:
        """What else it is called at the table. A real name always wins over these."""
        return []

    def ties(self) -> Iterator[tuple[str, str]]:
        """Each person that it lists by name, after what they are to it, such as "friend"."""
        for relation, attribute in self.TIES.items():
            yield from ((relation, name) for name in getattr(self, attribute))

    def rename_tie(self, was: str, name: str) -> None:
        for attribute in self.TIES.values():
            setattr(
                self, attribute, [name if one == was else one for one in getattr(self, attribute)]
            )

    def special_field(self, name: str, state: Any) -> Field | None:
        """A field whose name is made from the state, such as `heat.holt`."""
        return None

    def readings(self, names: Names) -> dict[str, Reading]:
        """Everything that can be read off the sheet, by its label."""
        return {field.label: field.reading(self, names) for field in self.FIELDS}


class Character(Sheet, kw_only=True):
    npc: bool = False
    status: str = "present"
    player: str = ""
    look: str = ""
    notes: str = ""
    role: str = ""
    where: str = ""
    faction: str = ""
    wants: str = ""
    new_until: int = 0
    """Their first session. They count as newly made until it ends."""

    def blank(self) -> Self:
        return type(self)(name=self.name, secret=self.secret, npc=self.npc)

    def nicknames(self) -> list[str]:
        """The words of the name that are in quotes or brackets, as in Sol "Doc" Marr."""
        bare = ((word, word.strip("\"'“”‘’«»()")) for word in self.name.split())
        return [inner for word, inner in bare if inner and inner != word]

    @property
    def in_cast(self) -> bool:
        return not self.npc and self.status == "present"
