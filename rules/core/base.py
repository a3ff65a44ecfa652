"""Intents are what a line asks for; events are what the rules made of them, in the past tense.

Both are stored, under a tag of a fixed kind and a version: `stress.changed/1`. A field that is
left at its default is not stored, so a default is part of the stored format too.
"""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Literal, NewType, Self, get_args

from msgspec import Struct, structs

from rules.core.game import Game

Id = NewType("Id", str)
"""A letter for the kind of thing, the entry that made it and an index: `p2.0`."""

CREW = Id("crew")
HOUSE = Id("house")

Visibility = Literal["public", "name-only", "secret"]

Following = Literal["", "setback", "effect", "own roll"]
"""How a line follows from a roll: see `rules.core.answering`."""


REVISION = 4
"""Raise this when the same intent would be decided into other events.

An entry of an earlier revision that would now differ does not fail `audit`.
"""

ClosedWords = Mapping[str, Collection[object] | Callable[[Any], Iterable[object]]]
"""Each place of a word that the rules look up, such as `awards.*.track`, and what it may be.

Where that depends on the game, it is a function of the game.
"""


class Names(dict[Id, str]):
    """What to call each id. One that the reader may not know of stays anonymous."""

    game = Game()
    """It has the words for everything else."""

    def update(self, *others: Any, **named: Any) -> None:
        super().update(*others, **named)
        for other in others:
            if isinstance(other, Names) and other.game.key:
                self.game = other.game

    def __missing__(self, key: Id) -> str:
        return "a clock" if key.startswith("c") else "someone"


class Stored(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind", gc=False
):
    closed_words: ClassVar[ClosedWords] = {}
    """A record with any other word there is from a newer crewlog."""

    def ids(self, *, nested: bool = False) -> Iterator[Id]:
        """The ids in this record's own fields, and if asked in the records inside it."""
        return _ids(self, nested)

    def unknown_word(self, game: Game) -> tuple[str, object] | None:
        """The kind and the text of a closed word that is none of this release's or this game's."""
        return unknown_word(self, self.closed_words, game)

    def made_aside(self) -> Self:
        """This record as it is in a line that the players do not see."""
        return structs.replace(self, aside=True) if "aside" in self.__struct_fields__ else self


class Intent(Stored, frozen=True):
    def decide(self, ruling: Any) -> None:
        """Emit this intent's events through the ruling, or refuse. Never changes the state."""
        raise NotImplementedError

    def answered(self, state: Any) -> int | None:
        """The place of the entry that waits in that state, and that it would answer."""
        return None

    def parts(self) -> Sequence["Intent"]:
        """What it asks for, one thing at a time."""
        return (self,)

    def one_by_one(self) -> Sequence["Intent"]:
        """For one that holds a list, such as XP for several people: an intent for each item."""
        return (self,)

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        """This intent, also hiding a thing; or with None, whatever it makes.

        An intent that already says who sees the thing stays as it is. None if it is not about it.
        """
        return None


class Event(Stored, frozen=True):
    opens_session: ClassVar[bool] = False
    reaches_back: ClassVar[bool] = False
    is_an_edit: ClassVar[bool] = False
    """It writes one field of a sheet, the one at its `path`."""
    only_counts: ClassVar[bool] = False
    """It changes one reading, so an answer that shows the change need not tell it too."""

    copies: ClassVar[tuple[str, ...]] = ()
    """The fields whose text was picked from a sheet, and not typed in the line."""
    may_copy: ClassVar[tuple[str, ...]] = ()
    """The fields whose text is typed, and may name what its own sheet or the house's has."""
    serves_its_clock: ClassVar[bool] = False
    """As a headline: the line is the GM's way to tick a clock, and nobody's own deed."""

    follows: ClassVar[Following] = ""
    cuts_the_scene: ClassVar[bool] = False
    """No later consequence answers an earlier roll."""
    ends_the_scene: ClassVar[bool] = False
    """The lines after it are no longer in the scene that the table named."""

    def apply(self, state: Any) -> None:
        """Change the state as far as it can be changed. Never refuses, and never rolls."""

    def settle_unseen(self, state: Any, line_id: int) -> None:
        """The players did not see it. In their state, end whatever would wait for it for ever."""

    def tell(self, names: Names) -> str:
        """What happened, in a few words. Empty when the changed numbers say it all."""
        return ""

    def makes(self) -> tuple[Id, str] | None:
        """The id and name of the thing that this event brings into the story."""
        return None

    def renames(self) -> tuple[Id, str] | None:
        """The id and new name of a thing that can leave the state, and so must be remembered."""
        return None

    def touches(self) -> tuple[Id, ...]:
        """The sheets and clocks that it may change. One that names none changes the crew's."""
        return tuple(self.ids()) or (CREW,)

    def parties(self) -> set[Id]:
        """Everyone and everything that it involves, a helper or a target included."""
        return set(self.ids(nested=True))

    def presumes(self, state: Any) -> str:
        """The name of something that it takes to be on its sheet, if `state` lacks that."""
        return ""

    def following(self) -> Following:
        """As a headline: how its line follows from a roll, if it does."""
        return self.follows

    def answers(self) -> int | None:
        """The place of the earlier line that it names."""
        return None

    def among(self, others: Sequence["Event"], unknown: Container[Id]) -> Self | None:
        """As a headline that sums up its line: this event, with only `others` left under it."""
        return self


class StoryEvent(Event, frozen=True):
    """An event that changes no sheet and no clock."""

    def touches(self) -> tuple[Id, ...]:
        return ()


class ReachBack(Event, frozen=True):
    """An event that changes what the entry at an earlier place did."""

    reaches_back = True

    on: int

    def answers(self) -> int:
        return self.on

    def revise(self, events: Sequence[Event]) -> Sequence[Event]:
        raise NotImplementedError


def unknown_word(record: object, words: ClosedWords, game: Game) -> tuple[str, object] | None:
    for where, known in words.items():
        steps = where.split(".")
        for word in _values_at(record, steps):
            if word and word not in (known(game) if callable(known) else known):
                return steps[-1], word
    return None


def _values_at(record: object, steps: Sequence[str]) -> list[Any]:
    values: list[Any] = [record]
    for step in steps:
        if step == "*":
            values = [
                v for many in values for v in (many.values() if isinstance(many, dict) else many)
            ]
        else:
            found = (v.get(step) if isinstance(v, dict) else getattr(v, step, None) for v in values)
            values = [value for value in found if value is not None]
    return values


def _ids(record: Struct, nested: bool) -> Iterator[Id]:
    for name in id_fields(type(record)):
        value = getattr(record, name)
        if value is not None:
            yield from value if isinstance(value, tuple) else (value,)
    if nested:
        for value in structs.astuple(record):
            for inner in value if isinstance(value, tuple) else (value,):
                if isinstance(inner, Struct):
                    yield from _ids(inner, nested)


@cache
def id_fields(kind: type[Struct]) -> tuple[str, ...]:
    return tuple(
        field.name for field in structs.fields(kind) if Id in (field.type, *get_args(field.type))
    )
