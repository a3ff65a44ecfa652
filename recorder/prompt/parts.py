"""What a game hands to the prompt, from its own `prompting` and `crib` modules."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from recorder.cli.terminal import Span, Terminal
from rules.core.base import Event, Id
from rules.core.state import AnyState, Sheet


class Option(NamedTuple):
    """Its number puts a line at the prompt, with the cursor between `line` and `rest`."""

    label: str
    line: str
    rest: str = ""


class Offer(NamedTuple):
    key: object
    """The same for as long as it is the same question."""
    title: str
    options: Sequence[Option]


class Prompting(Protocol):
    def gauges(self, state: Any) -> Iterable[Span]:
        """The numbers for the bar."""

    def offers(self, state: Any, newest: Sequence[Event]) -> Iterable[Offer]:
        """The questions that are open, the most pressing first."""

    def line_adding(self, state: Any, kind: str, name: str, who: Id | None) -> str | None:
        """The line that adds a thing of the game's own, which `who`'s line named."""


class Crib(Protocol):
    LINES: Sequence[tuple[str, str]]

    def topics(self, state: Any) -> Iterable[tuple[str, str]]:
        """Each name that `?` knows, with its topic."""

    def explain(self, out: Terminal, state: Any, topic: str) -> None: ...


def prompting_of(state: AnyState) -> Prompting:
    return cast(Prompting, import_module(f"recorder.cli.{state.GAME}.prompting"))


def crib_of(state: AnyState) -> Crib:
    return cast(Crib, import_module(f"recorder.cli.{state.GAME}.crib"))


def first_name(state: AnyState, sheet: Sheet) -> str:
    """The first word of a name, unless another character starts with it too."""
    first = sheet.name.split()[0]
    alike = sum(other.name.split()[0] == first for other in state.characters.values())
    return first if alike == 1 else sheet.name
