"""A line's words while its short forms are being spelled out."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from recorder.language.suggestions import AnyCursor, Cursor
from recorder.language.words import SortedWords, Word
from rules.core.base import Event
from rules.core.state import AnyState


class Rewrite(Struct):
    """What a kind's `spell_out` is given. It changes the words in place."""

    state: AnyState
    words: SortedWords
    start: int
    """Where the kind's own words begin."""
    rehearse: Callable[[SortedWords], Sequence[Event]]
    """What the command would make of these words. Raises Problem."""
    splits_digits: bool = False
    """`642` stands for three dice, since the line cannot be recorded with it as one number."""

    @property
    def own(self) -> list[Word]:
        return self.words.positional[self.start :]

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.own]

    @property
    def cursor(self) -> AnyCursor:
        return Cursor("", self.state, [word.text for word in self.words.positional[: self.start]])

    def put(self, texts: Sequence[str]) -> None:
        """Replace the kind's own words."""
        kept = {word.text: word for word in self.own}
        self.words.positional[self.start :] = [kept.get(t) or Word.of(t) for t in texts]

    def add_flag(self, name: str, value: str | None = None) -> None:
        self.words.flags.append((name, None if value is None else Word.of(value)))

    def extend_name(self, more: Sequence[str]) -> None:
        """These words belong to the new name that stands just before the kind's own."""
        if more:
            name = self.words.positional[self.start - 1]
            self.words.positional[self.start - 1] = Word.of(" ".join([name.text, *more]))
