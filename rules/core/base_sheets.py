"""What every sheet has, and what every game's character has."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar

from msgspec import Struct

from rules.core.base import ClosedWords, Id
from rules.core.fields import Choice, Field, Reading, Switch, Text
from rules.core.game import OwnFields, OwnValue
from rules.core.links import FACTION, WHERE
from rules.core.naming import Name
from rules.core.own_rules import on_a_sheet
from rules.core.prose import GM_NOTES, NOTES
from rules.errors import Missing

STATUSES = ("present", "away", "dead")

WANTS, PRONOUNS = Text("wants"), Text("pronouns")
CHARACTER_FIELDS: tuple[Field, ...] = (
    Name("name"),
    Choice("status", options=STATUSES),
    Switch("npc"),
    Switch("secret"),
    Text("player"),
    PRONOUNS,
    Text("look"),
    NOTES,
    GM_NOTES,
    Text("role", aliases=("who",)),
    WHERE,
    FACTION,
    WANTS,
)
NOT_ON_A_SHEET = frozenset(
    {"name", "status", "npc", "secret", "gm_notes", "role", "where", "faction", "wants"}
)
"""Fields that belong in a sheet's heading, on its notebook card, or to the GM alone."""


def character_fields(own: OwnFields) -> tuple[Field, ...]:
    """A game may have a box of its own for pronouns, such as a choice among a few."""
    has_its_own = any(box.name == PRONOUNS.name for box in own.boxes)
    return tuple(field for field in CHARACTER_FIELDS if field is not PRONOUNS or not has_its_own)


class Sheet(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything with fields that a line can set: a character, the crew, the house rules."""

    FIELDS: ClassVar[tuple[Field, ...]] = ()
    """The fields that the sheet has in every game. `State.fields_of` adds the game's own."""
    FROM_THE_GAME: ClassVar[tuple[str, ...]] = ()
    """The attributes that are tables whose keys the game gives, such as its actions."""
    SET_BY_EVENTS: ClassVar[tuple[str, ...]] = ()
    """The house rules that a changed game file alters by events of their own."""
    PICKED: ClassVar[tuple[str, ...]] = ()
    """The attributes whose value or key is picked from a list in the house rules."""
    CLOSED_WORDS: ClassVar[ClosedWords] = {}
    """The words allowed in the house rules of a campaign's first entry. See `Stored`."""
    TIES: ClassVar[Mapping[str, str]] = {}
    """The attributes that list people's names, keyed by the relation, such as "friend"."""

    name: str = ""
    former_names: list[str] = []
    secret: bool = False
    gm_notes: str = ""
    clocks: list[Id] = []
    """The clocks that belong to this sheet. Some may have been closed since."""
    own: dict[str, OwnValue] = {}
    """The values of the fields and tracks that the game adds."""
    secret_values: dict[str, list[str]] = {}
    """What secret lines have written, keyed by each field's path. See `secret_values.py`."""

    @classmethod
    def fields_in(cls, game: Any) -> tuple[Field, ...]:
        return cls.FIELDS

    @classmethod
    def personal_fields_in(cls, game: Any) -> tuple[Field, ...]:
        """For the house rules: those that are about one character, and can be set on a sheet."""
        return ()

    @classmethod
    def special_fields_in(cls, game: Any) -> tuple[str, ...]:
        """The patterns of field names that `special_field` accepts, for help."""
        return ()

    @classmethod
    def other_parts_in(cls, game: Any) -> tuple[str, ...]:
        """What a game's layout can put on this sheet, besides its fields."""
        return ()

    @classmethod
    def row_keys_in(cls, game: Any) -> Mapping[str, Collection[str]]:
        """For each table whose rows the players name: the keys that a row may have."""
        return {}

    def fit(self, game: Any) -> None:
        """Gain the fields that the game has, and lose those that it lacks."""

    def listed_abilities(self) -> list[Any]:
        """The sheet's own list, which a changed game file may rewrite."""
        return []

    def fit_own(self, fields: OwnFields) -> None:
        self.own = {
            name: self.own[name] if type(self.own.get(name)) is type(blank) else blank
            for name, blank in fields.blank().items()
        }

    def number(self, name: str) -> int:
        """The value of one of the game's own tracks or numbers."""
        if not isinstance(value := self.own.get(name), int):
            raise Missing("track")
        return value

    def nicknames(self) -> list[str]:
        """Other names for this sheet at the table. A real name always wins over a nickname."""
        return []

    def ties(self) -> Iterator[tuple[str, str]]:
        """Each person that the sheet lists, as a relation such as "friend" and a name."""
        for relation, attribute in self.TIES.items():
            yield from ((relation, name) for name in getattr(self, attribute))

    def rename_tie(self, was: str, name: str) -> None:
        for attribute in self.TIES.values():
            setattr(
                self, attribute, [name if one == was else one for one in getattr(self, attribute)]
            )
            if was in (secrets := self.secret_values.get(attribute, [])):
                secrets[secrets.index(was)] = name

    def special_field(self, name: str, state: Any) -> Field | None:
        """A field whose name is made from the state, such as `heat.holt`."""
        return None

    def readings(self, game: Any) -> dict[str, Reading]:
        """What can be read off the sheet besides its fields, by its label."""
        return {}


class Character(Sheet, kw_only=True):
    npc: bool = False
    status: str = "present"
    player: str = ""
    pronouns: str = ""
    look: str = ""
    notes: str = ""
    role: str = ""
    where: str = ""
    faction: str = ""
    wants: str = ""
    new_until: int = 0
    """The character's first session. They count as newly made until it ends."""
    own_rules: dict[str, bool | int | str] = {}
    """The house rules that are set for them alone. An empty text is one that has been unset."""

    def special_field(self, name: str, state: Any) -> Field | None:
        rule = state.personal_rules().get(name.lower())
        return rule and on_a_sheet(rule)

    def nicknames(self) -> list[str]:
        """The words of the name that are in quotes or brackets, as in Sol "Doc" Marr."""
        return list(_quoted_in(self.name))

    @property
    def said_pronouns(self) -> str:
        return str(self.own.get(PRONOUNS.name, self.pronouns))

    @property
    def has_left(self) -> bool:
        """Whether they are out of the story for good."""
        return self.status == "dead"

    @property
    def is_an_outsider(self) -> bool:
        """An NPC who is no part of the crew."""
        return self.npc

    @property
    def in_cast(self) -> bool:
        return not self.npc and self.status == "present"


@lru_cache(maxsize=4096)
def _quoted_in(name: str) -> tuple[str, ...]:
    bare = ((word, word.strip("\"'“”‘’«»()")) for word in name.split())
    return tuple(inner for word, inner in bare if inner and inner != word)
