"""Fitting a command to a game: the flags that it has there, and the words of its help.

Examples are written with the terms of an engine's first game, and another game's take their place.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from recorder.language.parameters import Argument, Kind, Option
from recorder.language.signature import REQUIRED, Parameter, Signature
from rules.core.game import Game


class Dialect(Struct, frozen=True):
    game: Game
    terms: Mapping[str, str] = {}
    """For examples: the game's own in place of each word. An empty one leaves the word out."""
    lacking: Collection[str] = ()
    """An example with any of these words is of no use in this game."""
    flags: Mapping[str, str] = {}
    """The game's own spelling of a flag."""
    omitted: Collection[str] = ()
    """The phrases of help that are about what this game lacks."""

    def parameters(self, declared: Iterable[Parameter[Any]]) -> Iterator[Parameter[Any]]:
        for parameter in declared:
            was: Argument | Option = parameter.declared
            if isinstance(was, Option) and was.needs and not self.game.has(was.needs):
                continue
            fitted = (
                replace(parameter, declared=self._worded(was))
                if self.game.words or self.omitted
                else parameter
            )
            part = was.optional_with if isinstance(was, Argument) else ""
            yield replace(fitted, default=REQUIRED) if part and not self.game.has(part) else fitted

    def examples(self, written: Iterable[str], signature: Signature) -> tuple[str, ...]:
        fitted = [self._fitted(example) for example in written]
        usable = [example for example in fitted if self._is_usable(example, signature)]
        return tuple(usable or fitted[:1])

    def _worded(self, declared: Argument | Option) -> Argument | Option:
        kind, help = declared.kind and self._labelled(declared.kind), self._said(declared.help)
        if isinstance(declared, Option) and (own := self.flags.get(declared.name)):
            return replace(
                declared, kind=kind, help=help, spellings=(own,), stands_for=declared.name
            )
        return replace(declared, kind=kind, help=help)

    def _said(self, text: str) -> str:
        for phrase in self.omitted:
            text = text.replace(phrase, "")
        return self.game.say(text)

    def _labelled(self, kind: Kind) -> Kind:
        """A kind that is left as it was can still be told by `is`."""
        return kind if (label := self._said(kind.label)) == kind.label else kind.called(label)

    def _fitted(self, example: str) -> str:
        if self.terms or self.flags:
            words = {**self.terms, **self.flags}
            example = re.sub(r"[\w-]+", lambda word: words.get(word[0], word[0]), example)
        return " ".join(self.game.say(example).split())

    def _is_usable(self, example: str, signature: Signature) -> bool:
        words = example.replace("=", " ").replace(".", " ").split()
        flags = [word[2:] for word in words if word.startswith("--")]
        has_its_flags = signature.line_from is not None or all(f in signature.flags for f in flags)
        return has_its_flags and not any(word in self.lacking for word in words)
