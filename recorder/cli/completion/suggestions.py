"""What Tab can put in a line, and the place in the line that it is wanted for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from recorder.cli.terminal import harmless
from rules import names
from rules.core.base import Id
from rules.core.dues import handle
from rules.core.state import AnyState, by_name

S_co = TypeVar("S_co", bound=AnyState, covariant=True)


class Suggestion(NamedTuple):
    text: str
    """One word, not yet quoted."""
    about: str = ""
    name: str = ""
    """The whole name, any word of which finds it too."""

    @property
    def goes_on(self) -> bool:
        """More of the same word follows, so no space does."""
        return self.text.endswith(("=", "/"))


class Spot(Struct, Generic[S_co], frozen=True):
    """Where the cursor is."""

    state: S_co
    command: str
    before: Sequence[str]
    """The line's earlier words, without its command and its flags."""
    within: Sequence[str] = ()
    """Those of them that belong to the same argument."""

    @property
    def who(self) -> Id | None:
        """The character that the line starts with."""
        found = names.matches(self.before[0], by_name(self.state.characters)) if self.before else []
        return found[0][1] if len(found) == 1 else None

    def once(self, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
        """These, unless the argument has one of them already."""
        listed = list(suggestions)
        named = [(text, one) for one in listed for text in (one.text, one.name) if text]
        return [] if any(names.matches(word, named) for word in self.within) else listed


def plain(words: Iterable[str], about: Mapping[str, str] | None = None) -> Iterator[Suggestion]:
    return (Suggestion(word, (about or {}).get(word, "")) for word in words)


def named(name: str, about: str = "") -> Suggestion:
    key = names.key_of(name)
    return Suggestion(key, about or (name if key != name.lower() else ""), name)


def short_name(state: AnyState, sheet: Any) -> str:
    """As `handle`, without the quotes."""
    word = handle(state, sheet)
    return word[1:-1] if word[0] in "\"'" else word


def characters(state: AnyState) -> Iterator[Suggestion]:
    for sheet in sorted(state.characters.values(), key=lambda sheet: not sheet.in_cast):
        yield Suggestion(short_name(state, sheet), sheet.name, sheet.name)


def clocks(state: AnyState) -> Iterator[Suggestion]:
    return (named(c.name, f"{c.name} {c.ticks}/{c.size}") for c in state.clocks.values())


def fitting(typed: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Those that start as typed; failing that, those that the parser would take it for."""
    safe: dict[str, Suggestion] = {}
    for one in suggestions:
        if harmless(one.text) == one.text:
            safe.setdefault(one.text, one)
    start = names.comparable(typed)
    if starting := [one for one in safe.values() if names.comparable(one.text).startswith(start)]:
        return starting
    spellings = [(text, one) for one in safe.values() for text in (one.text, one.name) if text]
    return [one for _, one in names.matches(typed, spellings)]
