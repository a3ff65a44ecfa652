"""What a command uses to turn its intent back into words."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from recorder.language.words import SortedWords, Word
from rules.amounts import Amount
from rules.core.base import Id
from rules.core.dues import short_name
from rules.core.state import AnyState
from rules.dice import Throw
from rules.names import key_of

S_co = TypeVar("S_co", bound=AnyState, covariant=True)

FlagValue = bool | int | str | Iterable[str] | None
"""A switch, how often a counted flag is given, a value, or one for each time that it is given."""


class Speller(Generic[S_co]):
    """Turns ids into names, as a ParseContext turns names into ids."""

    def __init__(self, state: S_co, throws: Mapping[str, Throw]) -> None:
        self.state = state
        self.throws = throws
        self._names = state.names()

    def name(self, thing: Id | None) -> str:
        if thing in self.state.characters:
            return short_name(self.state, self.state.characters[thing])
        if thing in self.state.threads:
            return self._names[thing]
        return key_of(self._names[thing]) if thing else ""

    def names(self, things: Iterable[Id]) -> list[str]:
        return list(map(self.name, things))


AnySpeller = Speller[AnyState]


def spelled(*words: str | Amount | None, **flags: FlagValue) -> SortedWords:
    """Empty words and flags are left out. A flag's underscores stand for hyphens."""
    texts = (part for word in words if word for part in _parts(word))
    given: list[tuple[str, Word | None]] = []
    for flag, value in flags.items():
        spelling = f"--{flag.strip('_').replace('_', '-')}"
        if isinstance(value, int):
            given += [(spelling, None) for _ in range(value)]
        elif value:
            given += [
                (spelling, Word.of(v)) for v in ([value] if isinstance(value, str) else value)
            ]
    return SortedWords(given, list(map(Word.of, texts)))


def _parts(word: str | Amount) -> list[str]:
    return str(word).split() if isinstance(word, Amount) else [word]
