"""Declaring a command's parameters. Parsing, completion and help all follow from these."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from recorder.language.rewrite import Rewrite
from recorder.language.suggestions import Suggestion

Extent = Literal["word", "text", "line", "recognised", "term", "words"]
"""Which of a line's words an argument takes. An option always takes one.

    word        the next one
    text        all that are left, as free text
    line        all that are left, unparsed, flags and all
    recognised  those left that have its form, wherever they stand, as dice do
    term        the one left that is among its terms, or starts one, wherever it stands
    words       a list of those left that nothing else has recognised
"""


def _as_typed(context: object, typed: object) -> object:
    return typed


def _nothing(place: object) -> tuple[()]:
    return ()


class Kind(Struct, frozen=True):
    """What a parameter holds: a character, a clock, an amount."""

    label: str
    """Its name in help."""
    read: Callable[[Any, Any], Any] = _as_typed
    """From a ParseContext and what was typed to the value that the command is given."""
    suggest: Callable[[Any], Iterable[Suggestion]] = _nothing
    """From a Cursor to what Tab offers."""
    extent: Extent = "word"
    terms: Callable[[Any], Iterable[str]] | None = None
    """From a state to the words that it knows. These are never taken for flags without dashes."""
    recognises: Callable[[str], bool] | None = None
    """For the extent "recognised"."""
    known: Callable[[Any], Iterable[Sequence[str]]] | None = None
    """From a state to each thing that it can name: its name, and then any others that it has."""
    everyone: Callable[[Any], Iterable[str]] | None = None
    """From a state to the names that `all` stands for."""
    is_prose: bool = False
    """It is the user's own text, so it may have spaces and colons in it."""
    spell_out: Callable[[Rewrite], None] | None = None
    """Turns its short forms into what `read` takes."""

    def called(self, label: str) -> Self:
        return replace(self, label=label)

    def as_text(self) -> Self:
        """It runs to the end of the line, and so needs no quotes."""
        return replace(self, extent="text")

    def unread(self) -> Self:
        """For a command that reads the word itself, because that depends on the rest."""
        return replace(self, read=_as_typed)

    def or_empty(self) -> Self:
        """An empty value counts as none."""
        return replace(self, read=lambda context, text: self.read(context, text) if text else None)


class Argument(Struct, frozen=True):
    kind: Kind
    help: str = ""
    optional_with: str = ""
    """Its default counts only in the games that have this."""


class Option(Struct, frozen=True):
    spellings: tuple[str, ...]
    """The first is the one that stands for them all."""
    help: str
    kind: Kind | None = None
    """None for a flag that takes no value."""
    repeats: bool = False
    """Its value is a tuple; or, with no kind, how often it is given."""
    implied: bool = False
    """A bare name of its kind stands for the flag with that value."""
    needs: str = ""
    """It is only in the games that have this."""
    release: int = 1
    """The release that it came in. A later one is never cut short, and gives way to a name."""
    stands_for: str = ""
    """The engine's spelling, where a game has its own."""

    def only_with(self, part: str) -> Self:
        return replace(self, needs=part)

    def since(self, release: int) -> Self:
        return replace(self, release=release)

    @property
    def name(self) -> str:
        return self.spellings[0]


def argument(kind: Kind, help: str = "", *, optional_with: str = "") -> Argument:
    return Argument(kind, help, optional_with)


def option(name: str, kind: Kind, help: str, *other_names: str, implied: bool = False) -> Option:
    return Option((name, *other_names), help, kind, implied=implied)


def repeated(name: str, kind: Kind, help: str) -> Option:
    return Option((name,), help, kind, repeats=True)


def switch(name: str, help: str, *other_names: str) -> Option:
    return Option((name, *other_names), help)


def counted(name: str, help: str, *other_names: str) -> Option:
    return Option((name, *other_names), help, repeats=True)
