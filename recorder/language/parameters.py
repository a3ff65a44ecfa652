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
    """The kind's name in help."""
    shape: Shape
    match: Callable[[Any, int], Match | None] | None = None
    """Finds a value that starts at a token."""
    take: Callable[[Any, int, int], Any] = _as_typed
    """For free text: makes the value from the indexes of its first token and its end."""
    read: Callable[[Any, Any], Any] | None = None
    """Checks or converts a value, once it is sure to be this slot's."""
    write: Callable[[Any, Any], str] = _in_quotes
    """Writes a value, given the state, as words that parse to the same value."""
    suggest: Callable[[Any], Iterable[Suggestion]] = _nothing
    """Gives what Tab offers at a Cursor, with the likeliest first."""
    known: Callable[[Any], Known] | None = None
    """Gives the kind's names or terms, which a mistyped word is compared with."""
    noun: str = ""
    """What a refusal calls a value of this kind."""
    adding: str = ""
    """A hint on how to add a missing one, with {} for its name."""
    everyone: bool = False
    """Whether `all` can stand for the player characters who are present."""
    join: Callable[[Any, Any], Any] | None = None
    """Combines two values. If set, the slot can be given several times."""
    ends_a_name: bool = False
    """Whether a value of this kind ends a new name that comes before it."""
    with_throws: Callable[[Any, Any], Any] | None = None
    """For a kind that holds several people's dice: puts an entry's throws into a value."""
    identity: Callable[[Any], Hashable] | None = None
    """For a tuple of values: the key by which a correction's values replace the old ones."""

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
    """The flag's spellings, with the main one first."""
    repeats: bool = False
    """Whether it can be repeated. Its value is then a tuple, or a count if it has no kind."""
    implied: bool = False
    """Whether the flag's value is recognised without the flag before it."""
    needs: str = ""
    """A feature that a game must have for the slot to exist in it."""
    stands_for: str = ""
    """The engine's spelling, where a game has its own."""
    adds_dice: bool = False
    """Whether dice that a correction gives with this slot are added to the old ones."""
    rivals: str = ""
    """The name of a group of slots, of which a line may give only one."""
    is_wary: bool = False
    """Whether a value after an article may be story instead, as in "hacks the vault"."""
    if_bare: Any = None
    """The flag's value if none is typed after it."""
    is_hidden: bool = False
    """Whether help leaves the slot out, since it only repeats what the rules work out."""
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
        """The slot's name in the vocabulary."""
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
    """A slot for what a line claims about a roll, such as its result. It is checked, not stored."""
    return Slot(kind, "", (name,), implied=True, is_hidden=True)
