"""From a stored intent back to a line that means it.

The line that was typed is never read again: its short names and commands may mean something
else by now. An intent has ids, and those are spelled afresh against the state at its place.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from recorder.language.catalog import Catalog
from recorder.language.command import PlayCommand
from recorder.language.dice_words import dice_words
from recorder.language.speller import Speller, spelled
from recorder.language.words import SortedWords, Word, as_line
from recorder.store.entries import Entry
from rules.core.base import Intent
from rules.core.rolls import throws_in
from rules.core.state import AnyState

Flags = list[tuple[str, Word | None]]


class Spelled(Struct, frozen=True):
    name: str
    command: PlayCommand
    words: SortedWords
    """Without the dice, the story, --secret and --force."""

    def entry_flags(self, entry: Entry) -> Flags:
        """The flags that every line of play takes, as this entry has them."""
        secret = entry.secret and not self.command.owns_secret
        return spelled(message=entry.note, secret=secret, force=entry.forced).flags


def spell(catalog: Catalog, entry: Entry, intent: Intent, state: AnyState) -> Spelled | None:
    """None for a line that read a file, which cannot be typed again."""
    speller = Speller(state, throws_in(entry.events))
    for name, command in catalog.play_commands(state.game):
        spelling = command.spellings.get(type(intent))
        if spelling and (words := spelling(speller, intent)) is not None:
            own = {option.stands_for: option.name for option in command.signature.flags.values()}
            flags = [(own.get(flag, flag), value) for flag, value in words.flags]
            return Spelled(name, command, SortedWords(flags, words.positional))
    return None


def line_of(catalog: Catalog, entry: Entry, intent: Intent, state: AnyState) -> str | None:
    """The whole line for an entry, as `log` shows it. `state` is that at its place."""
    if (line := spell(catalog, entry, intent, state)) is None:
        return None
    words = line.words.positional
    needs_name = line.name != "roll" or words[0].text in catalog.first_words(state.game)
    flags = [*line.entry_flags(entry), *line.words.flags]
    takes_dice = line.command.signature.takes_dice
    dice = dice_words(throws_in(entry.events).values()) if takes_dice else ()
    start = line.name.split() if needs_name else ()
    return as_line([*map(Word, start), *words, *flag_words(flags), *map(Word, dice)])


def flag_words(flags: Iterable[tuple[str, Word | None]]) -> Iterator[Word]:
    for name, value in flags:
        yield Word("-m" if name == "--message" else name)
        if value:
            yield value
