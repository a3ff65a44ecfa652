"""A command's parameters, read from its function's annotations."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

from msgspec import Struct

from recorder.language.dice_words import is_dice
from recorder.language.parameters import Argument, Extent, Option
from rules.core.state import AnyState

D = TypeVar("D", Argument, Option)

REQUIRED = object()


class Parameter(Struct, Generic[D], frozen=True):
    name: str
    declared: D
    default: Any = REQUIRED


class Signature:
    def __init__(self, parameters: Iterable[Parameter[Any]]) -> None:
        every = list(parameters)
        self.arguments: list[Parameter[Argument]] = [
            parameter for parameter in every if isinstance(parameter.declared, Argument)
        ]
        self.options: list[Parameter[Option]] = [
            parameter for parameter in every if isinstance(parameter.declared, Option)
        ]
        self.flags = {
            spelling.lstrip("-"): option.declared
            for option in self.options
            for spelling in option.declared.spellings
        }
        """By each spelling, without its dashes."""
        self.kinds = [argument.declared.kind for argument in self.arguments]
        self.leading = sum(kind.extent == "word" for kind in self.kinds)
        """How many arguments come first, and take one word each."""
        self.takes_dice = any(kind.recognises is is_dice for kind in self.kinds)
        self.text_from = self._position_of("text")
        self.line_from = self._position_of("line")

    def terms(self, state: AnyState | None) -> list[str]:
        known = (kind.terms(state) for kind in self.kinds if kind.terms and state)
        return [term for terms in known for term in terms]

    def flags_starting(self, typed: str) -> list[str]:
        """The spellings that a word may be short for."""
        early = (name for name, option in self.flags.items() if option.release == 1)
        return [name for name in early if name.startswith(typed) and len(name) > 1]

    def labels(self) -> list[str]:
        """Each argument as help shows it. An optional one is in brackets."""
        labels = []
        for argument in self.arguments:
            label = argument.declared.kind.label
            as_it_is = argument.default is REQUIRED or label.startswith("[")
            labels.append(label if as_it_is else f"[{label}]")
        return labels

    def _position_of(self, extent: Extent) -> int | None:
        return next((n for n, kind in enumerate(self.kinds) if kind.extent == extent), None)


def parameters_of(function: Callable[..., object]) -> Iterator[Parameter[Any]]:
    """All but the first, which is the context. `inspect.signature` would be far slower."""
    names = function.__code__.co_varnames[1 : function.__code__.co_argcount]
    defaults = dict(zip(reversed(names), reversed(function.__defaults__ or ()), strict=False))
    for name in names:
        (declared,) = function.__annotations__[name].__metadata__
        yield Parameter(name, declared, defaults.get(name, REQUIRED))
