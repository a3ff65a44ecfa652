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
"""The fields whose words the rules look up, by a path such as `awards.*.track`.

Each path maps to the words allowed there, or to a function that gets them from the game.
"""


class Names(dict[Id, str]):
    """What to call each id. An id that the reader may not know of stays anonymous."""

    game = Game()
    """The game, which supplies the words for everything that has no id."""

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
    """The words that some fields may hold. Any other word there is from a newer crewlog."""

    def ids(self, *, nested: bool = False) -> Iterator[Id]:
        """The ids in this record's own fields, and if asked in the records inside it."""
        return _ids(self, nested)

    def unknown_word(self, game: Game) -> tuple[str, object] | None:
        """The field name and value of the first word that `closed_words` does not allow, if any."""
        return unknown_word(self, self.closed_words, game)

    def made_aside(self) -> Self:
        """This record marked as `aside`, for a line that the players do not see."""
        return structs.replace(self, aside=True) if "aside" in self.__struct_fields__ else self


class Intent(Stored, frozen=True):
    def decide(self, ruling: Any) -> None:
        """Emit this intent's events through the ruling, or refuse. Never changes the state."""
        raise NotImplementedError

    def answered(self, state: Any) -> int | None:
        """The line id of the waiting entry that this intent would answer in `state`, if any."""
        return None

    def parts(self) -> Sequence["Intent"]:
        """The separate intents that this intent is made of."""
        return (self,)

    def one_by_one(self) -> Sequence["Intent"]:
        """Split an intent that holds a list, such as XP for several people, into one per item."""
        return (self,)

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        """A copy of this intent that also hides `thing`, or whatever it makes if `thing` is None.

        An intent that already says who sees the thing stays as it is. Returns None if the intent is
        not about the thing.
        """
        return None


class Event(Stored, frozen=True):
    opens_session: ClassVar[bool] = False
    reaches_back: ClassVar[bool] = False
    is_an_edit: ClassVar[bool] = False
    """Whether the event writes one field of a sheet, the one at its `path`."""
    changes_any_sheet: ClassVar[bool] = False
    """Whether the event may change an NPC, a place or a thread that it does not name."""
    only_counts: ClassVar[bool] = False
    """Whether the event only changes one value, so an answer that shows the change can omit it."""

    copies: ClassVar[tuple[str, ...]] = ()
    """The fields whose text was picked from a sheet, and not typed in the line."""
    may_copy: ClassVar[tuple[str, ...]] = ()
    """The fields whose text is typed, but may name something on the sheet or in the house rules."""
    serves_its_clock: ClassVar[bool] = False
    """Whether a line with this headline is only the GM's way to tick a clock."""

    follows: ClassVar[Following] = ""
    cuts_the_scene: ClassVar[bool] = False
    """Whether the event stops later consequences from answering earlier rolls."""
    ends_the_scene: ClassVar[bool] = False
    """Whether the lines after the event fall outside the scene that the table named."""

    def apply(self, state: Any) -> None:
        """Change the state as far as it can be changed. Never refuses, and never rolls."""

    def settle_unseen(self, state: Any, line_id: int) -> None:
        """In the players' state, stop waiting for this event, since they will never see it."""

    def tell(self, names: Names) -> str:
        """What happened, in a few words. Empty when the changed numbers say it all."""
        return ""

    def makes(self) -> tuple[Id, str] | None:
        """The id and name of the thing that this event creates."""
        return None

    def renames(self) -> tuple[Id, str] | None:
        """The id and new name of a thing that can leave the state, and so must be remembered."""
        return None

    def touches(self) -> tuple[Id, ...]:
        """The sheets and clocks that the event may change. With no ids, that is the crew's."""
        return tuple(self.ids()) or (CREW,)

    def parties(self) -> set[Id]:
        """Everyone and everything that the event involves, including a helper or a target."""
        return set(self.ids(nested=True))

    def presumes(self, state: Any) -> str:
        """The name of something that the event assumes is on its sheet, if `state` lacks it."""
        return ""

    def following(self) -> Following:
        """How the line follows from a roll, if at all, when this event is its headline."""
        return self.follows

    def answers(self) -> int | None:
        """The line id of the earlier line that this event names."""
        return None

    def among(self, others: Sequence["Event"], unknown: Container[Id]) -> Self | None:
        """This headline, rewritten to sum up only `others`: the events that the players see."""
        return self


class StoryEvent(Event, frozen=True):
    """An event that changes no sheet and no clock."""

    def touches(self) -> tuple[Id, ...]:
        return ()


class ReachBack(Event, frozen=True):
    """An event that changes what an earlier line did. `on` is that line's id."""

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
