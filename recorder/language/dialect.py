"""Fitting a command to a game: the flags that it has there, and the words of its help.

An example names an action or a stat. Where a game lacks that one, one of its own stands in.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from recorder.language.parameters import Kind, Slot
from recorder.language.signature import Signature
from rules.core.game import Game


class Dialect(Struct, frozen=True):
    game: Game
    terms: Mapping[str, str] = {}
    """The game's own word for each word of the examples. An empty one leaves the word out."""
    lacking: Collection[str] = ()
    """An example with any of these words is of no use in this game."""
    flags: Mapping[str, str] = {}
    """The game's own spelling of a flag."""
    omitted: Collection[str] = ()
    """The phrases of help that are about what this game lacks."""

    def slots(self, declared: Iterable[Slot]) -> Iterator[Slot]:
        had = (slot for slot in declared if not slot.needs or self.game.has(slot.needs))
        return map(self._worded, had)

    def examples(self, written: Iterable[str], signature: Signature) -> tuple[str, ...]:
        fitted = [self._fitted(example) for example in written]
        usable = [example for example in fitted if self._is_usable(example, signature)]
        return tuple(usable or fitted[:1])

    def _worded(self, slot: Slot) -> Slot:
        worded = replace(
            slot, kind=slot.kind and self._labelled(slot.kind), help=self._said(slot.help)
        )
        own = self.flags.get(slot.flag)
        return replace(worded, spellings=(own,), stands_for=slot.flag) if own else worded

    def _said(self, text: str) -> str:
        for phrase in self.omitted:
            text = text.replace(phrase, "")
        return self.game.say(text)

    def _labelled(self, kind: Kind) -> Kind:
        """The kind with the game's label. An unchanged kind is the same object, so `is` works."""
        return kind if (label := self._said(kind.label)) == kind.label else kind.called(label)

    def _fitted(self, example: str) -> str:
        example = self.game.say(example)
        if self.terms or self.flags:
            words = {**self.terms, **self.flags}
            example = re.sub(r"[\w-]+", lambda word: words.get(word[0], word[0]), example)
        return " ".join(example.split())

    def _is_usable(self, example: str, signature: Signature) -> bool:
        words = example.replace("=", " ").replace(".", " ").split()
        flags = [word[2:] for word in words if word.startswith("--")]
        has_its_flags = bool(signature.inner_line) or all(f in signature.flags for f in flags)
        return has_its_flags and not any(word in self.lacking for word in words)
