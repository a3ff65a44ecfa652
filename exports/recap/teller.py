"""What an engine must supply for its sessions to be recapped."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from exports.recap.model import Dice, Highlight, Kind, Moment
from exports.recap.voice import Key, Sentence, Voice
from rules.core.base import Event, Id, Names
from rules.core.changes import Change
from rules.core.rolls import Thrown
from rules.core.state import AnyState, C, State
from rules.core.timeline import Beat
from rules.dice import OUTCOMES, RollOutcome
from rules.errors import Missing
from rules.wording import capital, ended

S = TypeVar("S", bound=AnyState)
E = TypeVar("E", bound=Event)


class Step(Struct, Generic[S]):
    """One beat, between the states that the table saw before and after it."""

    beat: Beat
    final: Sequence[Event]
    """The beat's events, as revised by later beats that reach back."""
    before: S
    after: S
    names: Names
    voice: Voice

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.beat.events if isinstance(event, kind)]

    def is_npc(self, who: Id) -> bool:
        return who in self.before.characters and self.before.characters[who].npc

    def tell(self, kind: Kind, who: Id, key: Key, **values: object) -> Moment:
        """A moment that a sentence about this character tells."""
        return self.moment(kind, who, self.voice.about(key, **values))

    def moment(self, kind: Kind, who: Id, sentence: Sentence) -> Moment:
        lead, text = sentence
        return Moment(kind=kind, lead=lead, who=self.names[who], about=who, text=ended(text))

    def moved(self, number: Callable[[S], int]) -> int:
        """How far a number really moved. What was typed may be more, since tracks have ends."""
        try:
            return number(self.after) - number(self.before)
        except Missing:
            return 0


class Teller(Generic[S]):
    WORDING: ClassVar[str]
    """The package that has the engine's wording.toml, and any KEY.wording.toml for one game."""

    def own_wording(self, state: S) -> dict[str, Any]:
        """The tables of sentences that the game's file gives."""
        return {}

    def outcomes(self, state: S) -> tuple[RollOutcome, ...]:
        return OUTCOMES

    def strain_name(self, state: S) -> str:
        """What is charted for each character."""
        raise NotImplementedError

    def strain(self, state: S, character: Any) -> int:
        raise NotImplementedError

    def moment(self, step: Step[S]) -> Moment | None:
        """The moment for one of the engine's own lines. None leaves it to the shared code."""
        raise NotImplementedError

    def progress(self, step: Step[S]) -> Iterable[str]:
        """Sentences about the step's changed numbers, other than clocks, that prose must keep."""
        return ()

    def rounds_off(self, beat: Beat) -> bool:
        """Whether this line is about the session that has just ended, as its XP is."""
        return False

    def is_news(self, state: S, change: Change) -> bool:
        """Whether a changed number belongs in a moment's small print."""
        raise NotImplementedError

    def highlights(self, step: Step[S]) -> Iterable[Highlight]:
        """The highlights that come from the step's dice."""
        raise NotImplementedError

    def turning_points(self, before: S, after: S, names: Names) -> Iterable[Highlight]:
        """The highlights that show as a change of state. A resistance can take one back."""
        raise NotImplementedError

    def role(self, state: S, character: Any) -> str:
        raise NotImplementedError

    def condition(self, state: S, character: Any) -> str:
        """How a character is doing, in a few words."""
        raise NotImplementedError

    def situation(self, state: S) -> str:
        """How the crew is doing."""
        raise NotImplementedError

    def ledger(self, state: S, character: Any) -> dict[str, str]:
        """The values to compare before and after. The first is shown even if it is unchanged."""
        raise NotImplementedError

    def crew_ledger(self, state: S) -> dict[str, str]:
        raise NotImplementedError

    def strain_top(self, state: S) -> int:
        """The top of the chart, unless someone goes higher."""
        raise NotImplementedError

    def loose_ends(self, state: S, names: Names) -> Iterable[tuple[str, str]]:
        """What is left for next time, each with a word for its kind. The caller adds clocks."""
        raise NotImplementedError

    def debts(self, state: S, names: Names) -> Iterable[str]:
        """Whatever the crew owes to anyone."""
        raise NotImplementedError


def dice_of(event: Thrown, verdict: str = "", who: str = "") -> Dice:
    verdict = verdict or event.verdict()
    return Dice(
        faces=event.dice.faces,
        verdict=capital(verdict),
        kept=event.kept(),
        outcome=event.tone() or "",
        plain=set(event.sides()) != {6},
        who=who,
    )


def verdict_of(step: Step[Any], outcome: str) -> str:
    """The outcome's sentence for a roll with a story. A success needs none: the story tells it."""
    return step.voice.say(f"verdict.{outcome}") if step.beat.note and outcome != "success" else ""


def changed_characters(before: State[C, Any, Any], after: State[C, Any, Any]) -> list[tuple[Id, C]]:
    """The characters who may have changed. Successive states share most NPCs' sheets."""
    was = before.characters
    return [(who, now) for who, now in after.characters.items() if was.get(who) is not now]
