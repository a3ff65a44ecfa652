"""Finding names of several words in a line that has no quotes."""

from collections.abc import Iterable, Sequence

from recorder.language.parameters import Kind
from recorder.language.words import Word
from rules import names
from rules.core.state import AnyState

_LONGEST_NAME = 8
_SHORTEST_START = 2


class KnownNames:
    def __init__(self, kinds: Iterable[Kind | None], state: AnyState) -> None:
        listings = {kind.known: None for kind in kinds if kind and kind.known}
        things = [spellings for known in listings for spellings in known(state)]
        self._real = [(thing[0], thing[0]) for thing in things]
        self._other = [(spelling, thing[0]) for thing in things for spelling in thing[1:]]
        parted = ((_parts(spelling), name) for spelling, name in (*self._real, *self._other))
        self._long = [(parts, name) for parts, name in parted if len(parts) > 1]

    def matching(self, typed: str) -> list[str]:
        found = names.matches(typed, self._real) or names.matches(typed, self._other)
        return [name for _, name in found]

    def run_at(self, words: Sequence[Word], at: int) -> tuple[str, int] | None:
        """The name that the most words from here spell, and how many those are.

        They are its own words, in order, and only the first may be cut short. So `kira hack` is
        never taken for Kira Hackett.
        """
        if not self._long or words[at].quoted or words[at].flag:
            return None
        first, *typed = (_bare(word.text) for word in words[at : at + _LONGEST_NAME])
        lengths: dict[str, int] = {}
        for parts, name in self._long:
            lengths[name] = max(_length_of_run(parts, first, typed), lengths.get(name, 0))
        longest = max(lengths.values())
        best = [name for name, length in lengths.items() if length == longest]
        whole = [name for name in best if _parts(name) == [first, *typed[: longest - 1]]]
        if longest < 2 or len(whole or best) > 1:
            return None
        return (whole or best)[0], longest

    def word_at(self, words: Sequence[Word], at: int) -> tuple[Word, int]:
        """The word here, or the whole name that starts here; and where the next word is."""
        if run := self.run_at(words, at):
            return Word.of(run[0]), at + run[1]
        owner = self._owner_of_contested(words[at].text)
        return Word.of(owner) if owner else words[at], at + 1

    def _owner_of_contested(self, typed: str) -> str:
        """Whose nickname this is, if the long form takes it for the mere start of another name."""
        bare = _bare(typed)
        owners = {name for spelling, name in self._other if _bare(spelling) == bare}
        if len(owners) != 1:
            return ""
        rivals = {name for _, name in names.matches(typed, self._real)} - owners
        return owners.pop() if rivals and not any(bare in _parts(name) for name in rivals) else ""


def _length_of_run(parts: list[str], first: str, rest: list[str]) -> int:
    cut_short = len(first) >= _SHORTEST_START
    stem = first.removesuffix("s") if len(first) > _SHORTEST_START + 2 else first
    starts = (
        n for n, part in enumerate(parts) if part == first or (cut_short and part.startswith(stem))
    )
    if (start := next(starts, None)) is None:
        return 0
    left, length = iter(parts[start + 1 :]), 1
    for word in rest:
        if word not in left:  # This also moves past the part that it finds.
            break
        length += 1
    return length


def _parts(name: str) -> list[str]:
    return [part for part in map(_bare, name.split()) if part]


def _bare(word: str) -> str:
    return "and" if word == "&" else names.unaccented(word).strip("\"'“”‘’«»(),:")
