"""A game, as its file defines it. Each engine adds its own keys.

A campaign stores this, so a key's default is part of the stored format.
"""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Literal, Self, TypeVar

import msgspec
from msgspec import Struct

from rules.dice import RollOutcome
from rules.wording import in_words

T = TypeVar("T")
G = TypeVar("G", bound="Game")

_RULES_FOLDER = os.path.dirname(os.path.dirname(__file__))  # noqa: PTH120 - Path is slow for this.
OwnValue = bool | int | str | list[str]
TrackKind = Literal["plain", "harm", "xp", "money"]
BoxKind = Literal["text", "paragraph", "number", "switch", "choice", "list", "nickname", "role"]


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
    """What it means when it is at its top."""
    command: str = ""
    """In place of its name."""


class Box(Data, frozen=True):
    """Any other field that the game puts on a sheet."""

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
    """Its label on paper."""
    needed: bool = False
    """`next` asks for it while a character is new."""

    def blank(self) -> OwnValue:
        if self.kind == "list":
            return []
        if self.kind == "switch":
            return bool(self.start)
        return int(self.start or 0) if self.kind == "number" else str(self.start)


class OwnFields(Data, frozen=True):
    """What the game adds to the engine's sheet."""

    boxes: tuple[Box, ...] = ()
    tracks: tuple[Track, ...] = ()

    def blank(self) -> dict[str, OwnValue]:
        boxes = {box.name: box.blank() for box in self.boxes}
        return boxes | {track.name: track.start for track in self.tracks}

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
    """With no key, it stands in until the campaign's first entry is folded."""

    key: str = ""
    title: str = ""
    credit: str = ""
    layout: str = ""
    """The folder of templates that were drawn for it, if any."""
    character: OwnFields = OwnFields()
    crew: OwnFields = OwnFields()
    tables: dict[str, tuple[str, ...]] = {}
    synonyms: dict[str, tuple[str, ...]] = {}
    """The table's other words for a command or a term."""
    rules: dict[str, Any] = {}
    """The house rules as the file has them, before any `house` line."""

    @classmethod
    def first(cls) -> Self:
        """What a campaign with no stored game plays. That file must never change."""
        game: Self = _first_game(cls)
        return game

    @property
    def engine(self) -> str:
        return str(self.__struct_config__.tag)

    @cached_property
    def words(self) -> Mapping[str, str]:
        """The game's word for each of the engine's, where they differ."""
        return {word: own for word, own in self.own_words().items() if word != own}

    @cached_property
    def labels(self) -> Mapping[str, str]:
        sheets = (self.crew, self.character)
        boxes = {box.name: box.label for own in sheets for box in own.boxes if box.label}
        return boxes | {one.name: one.label for own in sheets for one in own.tracks if one.label}

    def own_words(self) -> dict[str, str]:
        return {}

    def say(self, text: str) -> str:
        """One of the engine's sentences, in this game's words. Never give it a user's text."""
        return in_words(text, self.words)

    def label(self, name: str) -> str:
        return self.labels.get(name) or name.replace("_", " ")

    def called(self, outcome: RollOutcome) -> str:
        """Its own word for how a roll came out."""
        return outcome

    def has(self, part: str) -> bool:
        """Whether it uses a subsystem, or has anything else that a command or a flag needs."""
        return part == "tables" and bool(self.tables)

    def track_names(self) -> Iterable[str]:
        return [track.name for own in (self.character, self.crew) for track in own.tracks]

    def books(self) -> Mapping[str, Any]:
        """Its playbooks, and whatever else lists `abilities`."""
        return {}

    def abilities(self) -> Iterator[tuple[tuple[str, str], Any]]:
        """Each that is listed, after its book and its name."""
        for key, book in self.books().items():
            yield from (((key, ability.name), ability) for ability in book.abilities)

    def ability_names(self) -> list[str]:
        return [name for (_, name), _ in self.abilities()]

    def is_sound(self) -> bool:
        """Whether the rules can work with it. Any game that was read from a file is."""
        return bool(self.key) and all(self.tables.values())

    def stored(self) -> dict[str, Any] | None:
        """Without its rules, which are stored beside it. None for the engine's first game."""
        bare = msgspec.structs.replace(self, rules={})
        if bare == msgspec.structs.replace(self.first(), rules={}):
            return None
        definition: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(bare))
        return definition

    def remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        """For what is worked out from the game alone."""
        known = self.__dict__
        if (name := f"remembered {key}") not in known:
            known[name] = make()
        value: T = known[name]
        return value


def game_from(kind: type[G], definition: dict[str, Any] | None, rules: dict[str, Any]) -> G:
    """From what an entry stores. The same entry gives the same object, and all it remembers."""
    game: G = _game_from(kind, msgspec.json.encode((definition, rules)))
    return game


@lru_cache(maxsize=16)
def _game_from(kind: Any, stored: bytes) -> Any:
    definition, rules = msgspec.json.decode(stored)
    game = kind.first() if definition is None else msgspec.convert(definition, kind)
    return game if rules == game.rules else msgspec.structs.replace(game, rules=rules)


@lru_cache
def _first_game(kind: Any) -> Any:
    path = f"{_RULES_FOLDER}/{kind.__struct_config__.tag}/first_game.json"
    with open(path, "rb") as file:  # noqa: PTH123
        return msgspec.json.decode(file.read(), type=kind)
