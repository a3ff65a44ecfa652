"""A game, as its file defines it. Each engine adds its own keys.

A campaign stores this, so a key's default is part of the stored format.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from rules.dice import RollOutcome
from rules.migrations.definitions import present_definition
from rules.wording import capital, filled, plural, with_article

T = TypeVar("T")
G = TypeVar("G", bound="Game")

LONGEST_TRACK = 1000

OwnValue = bool | int | str | list[str]
TrackKind = Literal["plain", "harm", "xp", "money"]
BoxKind = Literal[
    "text", "paragraph", "number", "switch", "choice", "list", "nickname", "role", "dice"
]


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Track(Data, frozen=True):
    """A number that goes up and down in play."""

    name: str
    label: str = ""
    about: str = ""
    aliases: tuple[str, ...] = ()
    kind: TrackKind = "plain"
    start: int = 0
    low: int = 0
    high: int | None = None
    full: str = ""
    """What it means when the track is full."""
    command: str = ""
    """The command that changes the track, if it differs from the track's name."""


class Option(Data, frozen=True):
    """What there is to say of one option, besides its text."""

    about: str = ""
    boxes: int = 1
    """How many times it can be marked."""
    heading: str = ""
    """The heading that is printed above it."""


class Box(Data, frozen=True):
    """A field, other than a track, that the game puts on a sheet."""

    name: str
    label: str = ""
    about: str = ""
    aliases: tuple[str, ...] = ()
    kind: BoxKind = "text"
    start: int | str = ""
    options: tuple[str, ...] = ()
    prose: bool = False
    """A list's items may hold commas."""
    joined: bool = False
    """A list is printed as one text."""
    printed: str = ""
    """The box's label on paper."""
    needed: bool = False
    """Whether `next` asks for this box while a character is new."""
    details: dict[str, Option] = {}
    """Those of `options` that are more than a text."""

    def option(self, text: str) -> Option:
        return self.details.get(text) or Option()

    def blank(self) -> OwnValue:
        if self.kind == "list":
            return []
        if self.kind == "switch":
            return bool(self.start)
        return int(self.start or 0) if self.kind == "number" else str(self.start)


class SectionLayout(Data, frozen=True):
    """Where some of a sheet's fields stand. `exports.sheets.model.Section` explains the keys."""

    fields: tuple[str, ...]
    title: str = ""
    about: str = ""
    column: int = 0
    beside: tuple[str, ...] = ()
    rating: str = ""
    room: dict[str, int] = {}
    portrait: bool = False
    printed: bool = True
    is_last: bool = False


class SheetLayout(Data, frozen=True):
    called: str = ""
    sections: tuple[SectionLayout, ...] = ()
    reminders: dict[str, str] = {}
    """Rules for the foot of the page, by their titles."""


class Relabelling(Data, frozen=True):
    """The game's words for one of the engine's fields."""

    label: str = ""
    about: str = ""
    aliases: tuple[str, ...] = ()


class OwnFields(Data, frozen=True):
    """What the game adds to the engine's sheet."""

    boxes: tuple[Box, ...] = ()
    tracks: tuple[Track, ...] = ()
    sheet: SheetLayout = SheetLayout()
    relabelled: dict[str, Relabelling] = {}
    making: tuple[str, ...] = ()
    """The steps of the guide, if they are not the engine's usual ones."""

    def blank(self) -> dict[str, OwnValue]:
        boxes = {box.name: box.blank() for box in self.boxes}
        return boxes | {track.name: track.start for track in self.tracks}

    def box(self, name: str) -> Box | None:
        return next((box for box in self.boxes if box.name == name), None)

    def track(self, name: str) -> Track | None:
        return next((track for track in self.tracks if track.name == name), None)

    def track_for(self, kind: TrackKind) -> Track | None:
        return next((track for track in self.tracks if track.kind == kind), None)


class Game(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    dict=True,
    tag_field="engine",
):
    """A game's definition. With no key, it is a stand-in until the first entry is folded."""

    key: str = ""
    title: str = ""
    credit: str = ""
    wording: str = ""
    """The name of an extra file of sentences for the game's recaps, such as "squad"."""
    character: OwnFields = OwnFields()
    crew: OwnFields = OwnFields()
    tables: dict[str, tuple[str, ...]] = {}
    synonyms: dict[str, tuple[str, ...]] = {}
    """The table's other words for a command or a term."""
    rules: dict[str, Any] = {}
    """The house rules as the file has them, before any `house` line."""

    @property
    def engine(self) -> str:
        return str(self.__struct_config__.tag)

    @cached_property
    def terms(self) -> Mapping[str, str]:
        """What fills each blank in the engine's sentences: {job}, {Job}, {jobs} and {a_job}."""
        forms = {}
        for blank, word in ({"crew": "crew", "gm": "GM"} | self.own_terms()).items():
            plain = {blank: word, f"{blank}s": plural(word), f"a_{blank}": with_article(word)}
            forms[blank.upper()] = word.upper()
            forms |= plain | {capital(key): capital(form) for key, form in plain.items()}
        return forms

    @cached_property
    def labels(self) -> Mapping[str, str]:
        sheets = (self.crew, self.character)
        boxes = {box.name: box.label for own in sheets for box in own.boxes if box.label}
        return boxes | {one.name: one.label for own in sheets for one in own.tracks if one.label}

    def own_terms(self) -> dict[str, str]:
        return {}

    def say(self, text: str) -> str:
        """Fill one of the engine's sentences with this game's terms. Never pass a user's text."""
        return filled(text, self.terms)

    def label(self, name: str) -> str:
        return self.labels.get(name) or name.replace("_", " ")

    def called(self, outcome: RollOutcome) -> str:
        """The game's own word for a roll's outcome."""
        return outcome

    def has(self, part: str) -> bool:
        """Whether the game has a subsystem, or some other part that a command or a flag needs."""
        return part == "tables" and bool(self.tables)

    def track_names(self) -> Iterable[str]:
        return [track.name for own in (self.character, self.crew) for track in own.tracks]

    def books(self) -> Mapping[str, Any]:
        """The game's playbooks, and whatever else lists `abilities`."""
        return {}

    def abilities(self) -> Iterator[tuple[tuple[str, str], Any]]:
        """Each ability that the game lists, paired with its book's key and its name."""
        for key, book in self.books().items():
            yield from (((key, ability.name), ability) for ability in book.abilities)

    def ability_names(self) -> list[str]:
        return [name for (_, name), _ in self.abilities()]

    def is_sound(self) -> bool:
        """Whether the rules can work with this game. That is true of any game read from a file."""
        return bool(self.key) and all(self.tables.values())

    def definition(self) -> dict[str, Any]:
        """The game as an entry stores it: without the house rules, which are stored beside it."""
        bare = msgspec.structs.replace(self, rules={})
        definition: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(bare))
        return definition

    def remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        """Cache a value that depends on the game alone."""
        known = self.__dict__
        if (name := f"remembered {key}") not in known:
            known[name] = make()
        value: T = known[name]
        return value


def game_from(kind: type[G], definition: dict[str, Any] | None, rules: dict[str, Any]) -> G:
    """Build the game that an entry stores. Equal entries share one object, and so its cache."""
    game: G = _game_from(kind, msgspec.json.encode((definition, rules)))
    return game


@lru_cache(maxsize=16)
def _game_from(kind: Any, stored: bytes) -> Any:
    definition, rules = msgspec.json.decode(stored)
    game = msgspec.convert(present_definition(kind.__struct_config__.tag, definition), kind)
    return msgspec.structs.replace(game, rules=rules)
