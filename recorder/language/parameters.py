"""Declaring a command's slots. Parsing, printing, completion and help all follow from these."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from recorder.language.known import Known, Match
from recorder.language.suggestions import Suggestion
from recorder.language.words import in_quotes

Shape = Literal["term", "thing", "number", "word", "name", "prose", "line"]
"""What a kind's words are, which decides how they are told from the rest of a line.

    term    a word of the game, such as an action
    thing   something that the campaign has named, such as a clock
    number  dice, an amount, or anything else that is known by its form
    word    any one word, such as a file's name
    name    free text, which ends at a comma or where another slot's words start
    prose   free text, which keeps its commas and colons
    line    all that is left, unread
"""

REQUIRED: Any = object()


def _as_typed(scan: Any, start: int, end: int) -> str:
    text: str = scan.line.cut(start, end)
    return text


def _in_quotes(state: Any, value: Any) -> str:
    return in_quotes(str(value))


def _nothing(cursor: object) -> tuple[()]:
    return ()


class Kind(Struct, frozen=True, eq=False):
    """What a slot holds: a character, a clock, an amount. Its functions are given a Scan."""

    label: str
    """Its name in help."""
    shape: Shape
    match: Callable[[Any, int], Match | None] | None = None
    """Finds a value that starts at a token."""
    take: Callable[[Any, int, int], Any] = _as_typed
    """For free text: its value, from its first token and its end."""
    read: Callable[[Any, Any], Any] | None = None
    """Checks or converts a value, once it is sure to be this slot's."""
    write: Callable[[Any, Any], str] = _in_quotes
    """From a state and a value to words that give that value again."""
    suggest: Callable[[Any], Iterable[Suggestion]] = _nothing
    """From a Cursor to what Tab offers, the likeliest first."""
    known: Callable[[Any], Known] | None = None
    """Its names or terms, which a mistyped word is compared with."""
    noun: str = ""
    """What a refusal calls it."""
    adding: str = ""
    """The line that adds one, with {} for its name."""
    everyone: bool = False
    """`all` stands for the player characters who are present."""
    join: Callable[[Any, Any], Any] | None = None
    """It can be given several times, and this makes one value of two."""
    ends_a_name: bool = False
    """A new name that stands before it ends where it starts."""
    with_throws: Callable[[Any, Any], Any] | None = None
    """For one that holds several people's dice: its value with the throws of an entry."""
    identity: Callable[[Any], Hashable] | None = None
    """For a tuple of values: a correction replaces those that are the same by this."""

    @property
    def is_text(self) -> bool:
        return self.shape in ("name", "prose")

    def called(self, label: str) -> Self:
        return replace(self, label=label)

    def suggesting(self, suggest: Callable[[Any], Iterable[Suggestion]]) -> Self:
        return replace(self, suggest=suggest)


class Slot(Struct, frozen=True, eq=False):
    """An argument; or, with spellings, a flag."""

    kind: Kind | None
    """None for a flag that takes no value."""
    help: str = ""
    spellings: tuple[str, ...] = ()
    """The first is the one that stands for them all."""
    repeats: bool = False
    """Its value is a tuple; or, with no kind, how often it is given."""
    implied: bool = False
    """A flag whose value needs no word before it."""
    needs: str = ""
    """It is only in the games that have this."""
    stands_for: str = ""
    """The engine's spelling, where a game has its own."""
    adds_dice: bool = False
    """Dice that a correction gives with it join the old ones."""
    rivals: str = ""
    """Of the flags that have the same word here, a line takes one."""
    is_wary: bool = False
    """Its name after an article may as well be story, as in "hacks the vault"."""
    if_bare: Any = None
    """A flag's value, where none is typed."""
    is_hidden: bool = False
    """It only repeats what the rules work out, so help leaves it out."""
    name: str = ""
    default: Any = REQUIRED

    def only_with(self, part: str) -> Self:
        return replace(self, needs=part)

    def adding_dice(self) -> Self:
        return replace(self, adds_dice=True)

    def rival_for(self, what: str) -> Self:
        return replace(self, rivals=what)

    @property
    def key(self) -> str:
        """What the vocabulary calls it."""
        return (self.stands_for or self.flag).lstrip("-") or self.name

    @property
    def flag(self) -> str:
        return self.spellings[0] if self.spellings else ""

    @property
    def noun(self) -> str:
        return (self.kind and self.kind.noun) or self.name.replace("_", " ")

    @property
    def is_required(self) -> bool:
        return self.default is REQUIRED

    @property
    def needs_no_cue(self) -> bool:
        return self.implied or not self.spellings

    @property
    def takes_many(self) -> bool:
        return self.repeats or bool(self.kind and self.kind.join)

    def joined(self, old: Any, new: Any) -> Any:
        return self.kind.join(old, new) if self.kind and self.kind.join else old + new


def argument(kind: Kind, help: str = "") -> Slot:
    return Slot(kind, help)


def option(name: str, kind: Kind, help: str, *other_names: str, implied: bool = False) -> Slot:
    return Slot(kind, help, (name, *other_names), implied=implied)


def repeated(name: str, kind: Kind, help: str) -> Slot:
    return Slot(kind, help, (name,), repeats=True)


def switch(name: str, help: str, *other_names: str) -> Slot:
    return Slot(None, help, (name, *other_names))


def counted(name: str, help: str, *other_names: str) -> Slot:
    return Slot(None, help, (name, *other_names), repeats=True)


def claim(name: str, kind: Kind) -> Slot:
    """For what a table says aloud with a roll, such as its result. It is checked, and not kept."""
    return Slot(kind, "", (name,), implied=True, is_hidden=True)
