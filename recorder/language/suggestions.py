"""What Tab can put in a line, and the cursor at which it is wanted."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct

from recorder.files.fence import is_fenced
from recorder.files.locating import NoCampaign
from recorder.text.escaping import harmless
from rules import names
from rules.core.base import CREW, Id
from rules.core.dues import short_names
from rules.core.state import AnyState

S_co = TypeVar("S_co", bound=AnyState, covariant=True)


class Suggestion(Struct, frozen=True, order=True):
    text: str
    """One word, not yet quoted."""
    about: str = ""
    name: str = ""
    """The whole name, any word of which finds it too."""

    @property
    def goes_on(self) -> bool:
        """Whether more of the same word follows, so that no space is added."""
        return self.text.endswith(("=", "/", os.path.sep))


class Cursor(Struct, Generic[S_co], frozen=True):
    """The word being typed, and what the line has said before it."""

    typed: str
    known_state: S_co | None
    values: Mapping[str, Any] = {}
    """The latest value of each slot, by the slot's name."""

    @property
    def state(self) -> S_co:
        if self.known_state is None:
            raise NoCampaign
        return self.known_state

    @property
    def who(self) -> Id | None:
        """The character that the line is about."""
        who = self.values.get("who")
        return Id(who) if isinstance(who, str) and who in self.state.characters else None


AnyCursor = Cursor[AnyState]


def plain(words: Iterable[str], about: Mapping[str, str] | None = None) -> Iterator[Suggestion]:
    return (Suggestion(word, (about or {}).get(word, "")) for word in words)


def named(name: str, about: str = "") -> Suggestion:
    key = names.key_of(name)
    return Suggestion(key, about or (name if key != name.lower() else ""), name)


def characters(state: AnyState) -> Iterator[Suggestion]:
    """Suggest characters: whoever rolled last, then the other player characters, then the rest."""
    roller = state.last_roll and state.last_roll.who
    ranked = sorted(state.characters.items(), key=lambda p: (p[0] != roller, not p[1].in_cast))
    for (_, sheet), short in zip(ranked, short_names(sheet for _, sheet in ranked), strict=True):
        yield Suggestion(short, sheet.name, " ".join([sheet.name, *sheet.nicknames()]))


def clocks(state: AnyState) -> Iterator[Suggestion]:
    ranked = sorted(state.clocks.values(), key=lambda clock: clock.full)
    return (named(c.name, f"{c.name} {c.ticks}/{c.size}") for c in ranked)


def factions(cursor: AnyCursor) -> Iterator[Suggestion]:
    return (named(faction.name) for faction in cursor.state.factions.values())


def sheets(state: AnyState) -> Iterator[Suggestion]:
    yield from characters(state)
    yield Suggestion(CREW)
    others = (sheet for who, sheet in state.named_sheets().items() if who not in state.characters)
    yield from (named(sheet.name) for sheet in others)


def paths(typed: str) -> list[Suggestion]:
    if is_fenced():
        return []
    start = os.path.basename(typed)  # noqa: PTH119 - Path drops a last slash.
    folder = typed.removesuffix(start)
    slash = os.path.sep if folder.endswith(os.path.sep) else "/"
    # A Mac lists its accents decomposed, and neither it nor Windows minds the case.
    wanted = names.comparable(start)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as listing:  # noqa: PTH111
            return sorted(
                Suggestion(folder + entry.name + (slash if entry.is_dir() else ""))
                for entry in listing
                if names.comparable(entry.name).startswith(wanted)
                and (start or not entry.name.startswith("."))
            )
    except (OSError, ValueError):
        return []


def fitting(typed: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """The suggestions that start as typed, or else those that the parser would match to it."""
    safe: dict[str, Suggestion] = {}
    for one in suggestions:
        if harmless(one.text) == one.text:
            safe.setdefault(one.text, one)
    start = names.comparable(typed)
    if starting := [one for one in safe.values() if names.comparable(one.text).startswith(start)]:
        return starting
    spellings = [(text, one) for one in safe.values() for text in (one.text, one.name) if text]
    return [one for _, one in names.matches(typed, spellings)]
