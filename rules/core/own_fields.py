"""The fields that a game's file adds to a sheet."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from rules import names
from rules.core.fields import Choice, Draft, Field, Items, Number, Switch, Text
from rules.core.game import Box, OwnFields, Track


class Ticks(Items, frozen=True):
    """A list whose usual items the game knows, so that they can be abbreviated."""

    options: tuple[str, ...] = ()
    boxes: dict[str, int] = {}
    """How many times an option can be marked, if that is more than once."""

    def add(self, draft: Draft, text: str) -> None:
        found = names.matches(text, ((option, option) for option in self.options))
        item = names.choose(text, self.options, f"entry for {self.label}") if found else text
        if not found or draft.sheet.own[self.name].count(item) < self.boxes.get(item, 1):
            super().add(draft, item)


class OptionalChoice(Choice, frozen=True):
    def value_of(self, text: str, draft: Draft) -> str:
        return text and super().value_of(text, draft)


def own_fields(own: OwnFields) -> Iterator[Field]:
    yield from map(_box_field, own.boxes)
    yield from map(_track_field, own.tracks)


def relabelled(fields: Iterable[Field], own: OwnFields) -> Iterator[Field]:
    """The fields, with the game's own words for those of the engine."""
    for field in fields:
        if words := own.relabelled.get(field.name):
            aliases = (*field.aliases, *words.aliases)
            field = replace(field, shown_as=words.label, about=words.about, aliases=aliases)
        yield field


def _box_field(box: Box) -> Field:
    named = (box.name, (box.name,), box.label, box.aliases, False, box.about, box.printed)
    if box.kind == "list":
        boxes = {text: option.boxes for text, option in box.details.items()}
        return Ticks(*named, prose=box.prose, joined=box.joined, options=box.options, boxes=boxes)
    if box.kind == "number":
        return Number(*named)
    if box.kind == "switch":
        return Switch(*named)
    if box.kind == "choice":
        return OptionalChoice(*named, options=box.options)
    return Text(*named, is_long=box.kind == "paragraph")


def _track_field(track: Track) -> Field:
    return Number(
        *(track.name, (track.name,), track.label, track.aliases),
        about=track.about,
        low=track.low,
        high=partial(_top, track),
        firm=True,
    )


def _top(track: Track, draft: Draft) -> int | None:
    top: int | None = draft.ruling.state.top_of(track, draft.sheet)
    return top
