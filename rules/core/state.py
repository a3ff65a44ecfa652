"""The state that events fold into. It holds the present only, so it stays small."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct

from rules.core.base import CREW, HOUSE, ClosedWords, Id, Names, Visibility
from rules.core.fields import Field, Reading
from rules.dice import RollOutcome
from rules.errors import Missing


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

    name: str = ""
    former_names: list[str] = []
    secret: bool = False

    def blank(self) -> Self:
        """This sheet as it was when it entered the story."""
        return type(self)(name=self.name, secret=self.secret)

    def nicknames(self) -> list[str]:
        """What else it is called at the table. A real name always wins over these."""
        return []

    def owned(self) -> Iterable[Id]:
        """The things that were made for it, and that a line can name without naming it."""
        return ()

    def special_field(self, name: str, state: Any) -> Field | None:
        """A field whose name is made from the state, such as `heat.holt`."""
        return None

    def readings(self, names: Names) -> dict[str, Reading]:
        """Everything that can be read off the sheet, by its label."""
        return {field.label: field.read(self) for field in self.FIELDS}


class Character(Sheet, kw_only=True):
    npc: bool = False
    status: str = "present"
    player: str = ""
    look: str = ""
    notes: str = ""

    def blank(self) -> Self:
        return type(self)(name=self.name, secret=self.secret, npc=self.npc)

    def nicknames(self) -> list[str]:
        """The words of the name that are in quotes or brackets, as in Sol "Doc" Marr."""
        bare = ((word, word.strip("\"'“”‘’«»()")) for word in self.name.split())
        return [inner for word, inner in bare if inner and inner != word]

    @property
    def in_cast(self) -> bool:
        return not self.npc and self.status == "present"


class Clock(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    size: int
    ticks: int = 0
    visibility: Visibility = "public"
    former_names: list[str] = []

    def nicknames(self) -> list[str]:
        return []

    @property
    def full(self) -> bool:
        return self.ticks >= self.size


class LastRoll(Struct, kw_only=True, forbid_unknown_fields=True):
    entry: int
    who: Id | None
    dice: tuple[int, ...]
    outcome: RollOutcome
    pool: int | None = None
    total: int | None = None
    position: str | None = None
    effect: str | None = None


class Due(Struct, frozen=True):
    """Something the table still owes, and the line that settles it."""

    text: str
    line: str
    urgent: bool = False


C = TypeVar("C", bound=Character)
W = TypeVar("W", bound=Sheet)
H = TypeVar("H", bound=Sheet)
T = TypeVar("T")


class State(Struct, Generic[C, W, H], kw_only=True, forbid_unknown_fields=True):
    GAME: ClassVar[str]
    OTHER_SHEETS: ClassVar[tuple[type[Sheet], ...]] = ()
    """The kinds of sheet that it holds besides characters, the crew and the house rules."""

    crew: W
    house: H
    name: str = ""
    place: int = 0
    """The entry being folded, or the last one folded."""
    session: int = 0
    session_open: bool = False
    session_title: str = ""
    characters: dict[Id, C] = {}
    clocks: dict[Id, Clock] = {}
    last_roll: LastRoll | None = None
    touched_in_secret: list[Id] = []
    """What secret lines have made or changed. A line on anything else can give nothing away."""

    def new_character(self) -> C:
        raise NotImplementedError

    def character(self, who: Id) -> C:
        return self.characters.get(who) or lookup(self.characters, who, "character")

    def clock(self, clock: Id) -> Clock:
        return lookup(self.clocks, clock, "clock")

    def cast(self) -> dict[Id, C]:
        return {who: sheet for who, sheet in self.characters.items() if sheet.in_cast}

    def sheets(self) -> dict[Id, Sheet]:
        return {**self.characters, CREW: self.crew, HOUSE: self.house}

    def named_sheets(self) -> dict[Id, Sheet]:
        """Those that a line made, whose names must all differ."""
        return {who: sheet for who, sheet in self.sheets().items() if who not in (CREW, HOUSE)}

    def sheet(self, who: Id) -> Sheet:
        if who == CREW:
            return self.crew
        return self.characters.get(who) or lookup(self.sheets(), who, "character")

    def names(self) -> Names:
        names = Names({who: sheet.name for who, sheet in self.sheets().items()})
        names.update({CREW: "crew", HOUSE: "house"})
        names.update({clock: dial.name for clock, dial in self.clocks.items()})
        return names

    def open_session(self, title: str = "") -> None:
        if self.session_open:
            self.close_session()
        self.session += 1
        self.session_open = True
        self.session_title = title

    def close_session(self) -> None:
        self.session_open = False

    def start_scene(self) -> None:
        """Let go of whatever lasts for one scene."""

    def settle(self, changed: Id) -> None:
        """Bring the tracks back within their ranges, after a number on one sheet has been set."""

    def characters_under(self, changed: Id) -> Iterable[C]:
        """Those whose tracks a change to this sheet can put out of range."""
        if changed == HOUSE:
            return self.characters.values()
        return [self.characters[changed]] if changed in self.characters else []

    def readings(self, sheet: Sheet, names: Names) -> dict[str, Reading]:
        """The sheet's own readings, and any that take the rest of the state to work out."""
        return sheet.readings(names)

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        """What `show --json` adds to a sheet's stored fields."""
        return {}

    def extras(self) -> dict[str, Any]:
        """What `show --json` adds for this game, by the key that it goes under."""
        return {}

    def known_values(self, field: str) -> Iterable[str]:
        """What a text field usually holds, such as the playbooks. Tab offers them."""
        return ()

    def standing(self) -> Iterator[str]:
        """Where things stand, in a line for each character and one for the crew."""
        raise NotImplementedError

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)

    @classmethod
    def from_json(cls, text: bytes | str) -> Self:
        state: Self = _decoder(cls).decode(text)
        return state

    def copy(self) -> Self:
        return self.from_json(self.to_json())


AnyState = State[Any, Any, Any]


def lookup(things: Mapping[Id, T], wanted: Id, kind: str) -> T:
    try:
        return things[wanted]
    except KeyError:
        raise Missing(kind) from None


def by_name(things: Mapping[Id, Any]) -> Iterator[tuple[str, Id]]:
    return ((thing.name, key) for key, thing in things.items())


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
