"""From a stored intent back to a line that means it.

The line that was typed is never read again: its short names and commands may mean something
else by now. An intent has ids, and those are spelled afresh against the state at its place.
"""

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from typing import Generic, TypeVar

from msgspec import Struct

from recorder.cli import catalog
from recorder.cli.flags import Sorted
from recorder.cli.words import Word, as_line
from recorder.store.entries import Entry
from rules.amounts import Amount
from rules.core.base import HOUSE, Id, Intent, Visibility
from rules.core.campaign import RenameCampaign
from rules.core.clocks import ChangeClock, CloseClock, NewClock, Tick
from rules.core.dues import short_name
from rules.core.fields import Edit
from rules.core.rolls import throws_in
from rules.core.sessions import EndSession, Note, StartScene, StartSession, SummariseSession
from rules.core.sheets import AddCharacter, SetFields
from rules.core.state import AnyState
from rules.dice import Throw
from rules.names import key_of

S_co = TypeVar("S_co", bound=AnyState, covariant=True)

FlagValue = bool | int | str | Iterable[str] | None
"""A switch, how often a counted flag is given, a value, or one for each time that it is given."""


class Spelled(Struct, frozen=True):
    """A command and its sorted words, without the dice, the story, --secret and --force."""

    name: str
    words: Sorted


def spelled(name: str, *words: str | Amount | None, **flags: FlagValue) -> Spelled:
    """Empty words and flags are left out. A flag's underscores stand for hyphens."""
    texts = (part for word in words if word for part in _parts(word))
    given: list[tuple[str, Word | None]] = []
    for flag, value in flags.items():
        spelling = f"--{flag.strip('_').replace('_', '-')}"
        if isinstance(value, int):
            given += [(spelling, None) for _ in range(value)]
        elif value:
            given += [(spelling, _word(v)) for v in ([value] if isinstance(value, str) else value)]
    return Spelled(name, Sorted(given, list(map(_word, texts))))


class Speller(Generic[S_co]):
    """What a game's `spelling.spell` names things with. The counterpart of a `Line`."""

    def __init__(self, state: S_co, throws: Mapping[str, Throw]) -> None:
        self.state = state
        self.throws = throws
        self._names = state.names()

    def name(self, thing: Id | None) -> str:
        if thing in self.state.characters:
            return short_name(self.state, self.state.characters[thing])
        return key_of(self._names[thing]) if thing else ""

    def names(self, things: Iterable[Id]) -> list[str]:
        return list(map(self.name, things))

    def spell(self, intent: Intent) -> Spelled | None:
        """None for a line that read a file, which cannot be typed again."""
        game = import_module(f"recorder.cli.{self.state.GAME}.spelling")
        own: Spelled | None = game.spell(self, intent)
        return own or self._shared(intent)

    def _shared(self, intent: Intent) -> Spelled | None:
        match intent:
            case AddCharacter(name, edits, npc, secret):
                return spelled("add", name, *edit_words(edits), npc=npc, secret=secret)
            case SetFields(who, edits) if who == HOUSE:
                return spelled("house", *edit_words(edits))
            case SetFields(who, (Edit("name", name, "="),)):
                return spelled("rename", self.name(who), name)
            case SetFields(who, edits):
                return spelled("set", self.name(who), *edit_words(edits))
            case RenameCampaign(name):
                return spelled("rename", "campaign", name)
            case StartSession(title, date):
                return spelled("session start", title, date=date)
            case EndSession():
                return spelled("session end")
            case SummariseSession(text):
                return spelled("session summary", text)
            case StartScene(title):
                return spelled("scene", title)
            case Note(text):
                return spelled("note", text)
            case NewClock(name, size, visibility):
                return spelled("clock new", name, str(size), **visibility_flags(visibility))
            case Tick(clock, amount):
                return spelled("tick", self.name(clock), amount)
            case ChangeClock(clock, str(name)):
                return spelled("rename", self.name(clock), name)
            case ChangeClock(clock, None, size, seen):
                flags = visibility_flags(seen) | {"public": seen == "public"}
                return spelled("clock set", self.name(clock), size=size and str(size), **flags)
            case CloseClock(clock):
                return spelled("clock close", self.name(clock))
        return None


def edit_words(edits: Iterable[Edit]) -> list[str]:
    return [f"{edit.field}{edit.sign}{edit.text}" for edit in edits]


def visibility_flags(visibility: Visibility | None) -> dict[str, FlagValue]:
    return {"secret": visibility == "secret", "name_only": visibility == "name-only"}


def dice_words(throws: Iterable[Throw]) -> list[str]:
    """Dice that crewlog rolled were never part of the line."""
    typed = [throw for throw in throws if throw.source != "rolled"]
    if [(throw.source, len(throw.faces)) for throw in typed] == [("called", 2)]:
        return ["crit"]
    return [str(face) for throw in typed for face in throw.faces]


def entry_flags(entry: Entry, *, owns_secret: bool) -> list[tuple[str, Word | None]]:
    """The flags that every line of play takes, as this entry has them."""
    secret = entry.secret and not owns_secret
    return spelled("", message=entry.note, secret=secret, force=entry.forced).words.flags


def line_of(entry: Entry, intent: Intent, state: AnyState) -> str | None:
    """The whole line for an entry, as `log` shows it. `state` is that at its place."""
    throws = throws_in(entry.events)
    if (line := Speller(state, throws).spell(intent)) is None:
        return None
    command, words = catalog.load(state.GAME, line.name), line.words.positional
    needs_name = line.name != "roll" or words[0].text in catalog.first_words(state.GAME)
    flags = [*entry_flags(entry, owns_secret=command.owns_secret), *line.words.flags]
    dice = dice_words(throws.values()) if command.dice else ()
    start = line.name.split() if needs_name else ()
    return as_line([*map(Word, start), *words, *flag_words(flags), *map(Word, dice)])


def flag_words(flags: Iterable[tuple[str, Word | None]]) -> Iterator[Word]:
    for name, value in flags:
        yield Word("-m" if name == "--message" else name)
        if value:
            yield value


def _parts(word: str | Amount) -> list[str]:
    return str(word).split() if isinstance(word, Amount) else [word]


def _word(text: str) -> Word:
    return Word(text, quoted=len(text.split()) != 1 or Word(text).flag is not None)
