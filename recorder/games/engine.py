"""What an engine supplies to the application and the prompt."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from msgspec import Struct

from recorder.language.catalog import EngineCommands
from recorder.text.blocks import Block, Span
from rules.core.base import Event, Id, Intent

if TYPE_CHECKING:
    from recorder.games.making import Step
    from recorder.games.offers import Offer
    from recorder.imports.paper.widgets import Readers
    from recorder.imports.placing import Placer
    from recorder.imports.sheets import ActorPlacer
    from recorder.language.controls import Input, Panel, Row
    from rules.core.timeline import Beat

S = TypeVar("S")
S_contra = TypeVar("S_contra", contravariant=True)


class Prompting(Protocol[S_contra]):
    def gauges(self, state: S_contra) -> Iterable[Span]:
        """The numbers for the bar."""

    def offers(self, state: S_contra, newest: Sequence[Event]) -> Iterable["Offer"]:
        """The questions that are open, the most pressing first."""

    def line_adding(self, state: S_contra, kind: str, name: str, who: Id | None) -> str | None:
        """The line that adds a missing thing of the game's own, such as a contact of `who`."""


class Crib(Protocol[S_contra]):
    """What `?` says."""

    def lines(self, state: S_contra) -> Iterable[tuple[str, str]]:
        """Lines to type, each with a remark."""

    def topics(self, state: S_contra) -> Iterable[tuple[str, str]]:
        """Each name that `?` knows, with its topic."""

    def explain(self, state: S_contra, topic: str) -> Iterable[Block]: ...


class Seating(Protocol[S_contra]):
    """What a seat can tap. For a player's seat, these are given the players' state."""

    @property
    def DICE(self) -> "Input": ...  # noqa: N802 - A module has it.

    def questions(self, state: S_contra, who: Id) -> Iterable["Row"]:
        """What waits for that player, the most pressing first."""

    def panels(self, state: S_contra, who: Id) -> Iterable["Panel"]:
        """A character's panels, with their vitals first."""

    def is_downtime(self, state: S_contra) -> bool:
        """Whether the GM has more to do with what is due than with rolls."""

    def steps_due(self, state: S_contra, recent: Sequence["Beat"]) -> Iterable["Row"]:
        """What the GM has yet to do, which only the latest lines show, and not the state."""

    def gm_questions(self, state: S_contra, recent: Sequence["Beat"]) -> Iterable["Row"]: ...

    def gm_panels(self, state: S_contra) -> Iterable["Panel"]: ...


class Engine(Struct, Generic[S], frozen=True):
    """An engine's parts. Each function imports its part, so a line loads only what it uses."""

    commands: EngineCommands
    prompting: Callable[[], Prompting[S]]
    crib: Callable[[], Crib[S]]
    seating: Callable[[], Seating[S]]
    actor_placer: Callable[["Placer"], "ActorPlacer"]
    """Makes the reader of Foundry VTT's actors."""
    form_readers: Callable[[Any], "Readers"]
    """Gives the readers for filled-in sheets."""
    making: Callable[[S, Id], Iterable["Step"]]
    """Gives the steps of making a character, or the crew."""
    system_loader: Callable[[str, S], Intent] | None = None
    """Reads the folder or the zip of a Foundry system, if the engine has any."""


AnyEngine = Engine[Any]
