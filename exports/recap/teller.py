"""What an engine must supply for its sessions to be recapped."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from exports.recap.model import Dice, Highlight, Kind, LooseEnd, Moment, Standing
from exports.recap.people import People
from exports.recap.prose import forms_of
from exports.recap.voice import Key, Voice
from exports.text.direction import isolated_value
from rules.core.base import CREW, Event, Id, Names
from rules.core.changes import Change
from rules.core.rolls import Roll, Thrown
from rules.core.state import AnyState, C, State
from rules.core.timeline import Beat
from rules.dice import OUTCOMES, RollOutcome
from rules.errors import Missing
from rules.wording import capital, ended, with_article

S = TypeVar("S", bound=AnyState)
E = TypeVar("E", bound=Event)


class Telling(Struct):
    """What all the steps of one session's recap share."""

    voice: Voice
    people: People
    session: int
    sessions: Mapping[int, int]
    """The session of each line, by its id."""
    turning_points: set[int] = set()
    """The ids of the lines whose turning point no later line took back."""


class Step(Struct, Generic[S]):
    """One beat, between the states that the table saw before and after it."""

    beat: Beat
    final: Sequence[Event]
    """The beat's events, as revised by later beats that reach back."""
    before: S
    after: S
    telling: Telling

    @property
    def names(self) -> Names:
        return self.telling.people.called

    @property
    def voice(self) -> Voice:
        return self.telling.voice

    def since(self, line_id: int) -> int | str:
        """The session of an earlier line, or "" if it is this one."""
        session = self.telling.sessions.get(line_id, self.telling.session)
        return session if session < self.telling.session else ""

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.beat.events if isinstance(event, kind)]

    def is_npc(self, who: Id) -> bool:
        return who in self.before.characters and self.before.characters[who].npc

    def tell(
        self, kind: Kind, who: Id, key: Key, standing: Standing = "news", **values: object
    ) -> Moment:
        """A moment that a sentence about this character tells."""
        lead, text = self.voice.about(key, their=self.telling.people[who].possessive, **values)
        name = self.names.game.say("The {crew}") if who == CREW else self.names[who]
        return Moment(
            kind=kind, lead=lead, who=name, about=who, text=ended(text), standing=standing
        )

    def say(self, kind: Kind, key: Key, standing: Standing = "news", **values: object) -> Moment:
        """A moment whose sentence is about nobody."""
        return Moment(kind=kind, text=ended(self.voice.say(key, **values)), standing=standing)

    def untold(self, kind: Kind) -> Moment:
        """A moment with no sentence of ours. If it has a story, that is about its character."""
        people = (who for who in self.beat.events[0].ids() if who in self.after.characters)
        who = next(people, None) if self.beat.note else None
        name = self.names[who] if who else ""
        return Moment(kind=kind, who=name, about=who or "", standing="bookkeeping")

    def roll(self, roll: Roll, outcome: str, name: str, *deeds: Key, **values: object) -> Moment:
        """A roll's moment, with the first of `deeds` that fits. `name` is as in "Scrap roll"."""
        who = roll.who or CREW
        note = self.telling.people.fragment(self.beat.note, who, is_their_deed=True)
        # With a target, a thing is more likely the means: "both barrels".
        fits = note.kind in ("phrase", "question")
        fits |= note.kind == "thing" and not values.get("target")
        words = {str(note.kind): note.text} if fits else {"topic": note.topic}
        deed = self.voice.say(*deeds, **values, **words)
        if deed:
            moment = self.tell("roll", who, ("roll", outcome), "news", **forms_of(deed))
        else:
            moment = self.tell("roll", who, ("bare_roll", outcome), roll=with_article(name))
        moment.deed, moment.outcome = deed, outcome
        moment.has_the_note = any(one and isolated_value(one) in deed for one in words.values())
        moment.says_more = bool(values.get("target")) and str(values["target"]) in moment.text
        return moment

    def filled(self, clock: Id) -> bool:
        """Whether this line filled the clock, and no later line took that back."""
        was, now = (state.clocks.get(clock) for state in (self.before, self.after))
        stands = self.beat.line_id in self.telling.turning_points
        return bool(stands and was and now and now.full and not was.full)

    def moved(self, number: Callable[[S], int]) -> int:
        """How far a number really moved. What was typed may be more, since tracks have ends."""
        try:
            return number(self.after) - number(self.before)
        except Missing:
            return 0


class Teller(Generic[S]):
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

    def stakes(self, roll: Roll) -> float:
        """How much rode on a roll, where 1 is usual. It is 0 if the roll is no part of an arc."""
        raise NotImplementedError

    def is_known_whole(self, roll: Roll) -> bool:
        """Whether the dice agree with what the reader knows of the roll, so its odds are true."""
        return roll.dice.source == "called" or len(roll.dice.faces) == roll.dice_due()

    def hurts(self, state: S, event: Event) -> bool:
        """Whether an event keeps its job from being clean."""
        raise NotImplementedError

    def job_edge(self, event: Event) -> str | None:
        """The title of the job that this event starts, or "" if it ends one."""
        return None

    def callsign(self, character: Any) -> str:
        return ""

    def bonds(self, state: S, character: Any) -> Iterable[tuple[str, str]]:
        """Each person to whom the character is tied, after a word for the tie."""
        ties: Iterable[tuple[str, str]] = character.ties()
        return ties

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
        """The highlights that come from the step's dice. The caller adds their text."""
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

    def loose_ends(self, state: S, names: Names, voice: Voice) -> Iterable[LooseEnd]:
        """What is left for next time. The caller adds threads and clocks."""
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


def changed_characters(before: State[C, Any, Any], after: State[C, Any, Any]) -> list[tuple[Id, C]]:
    """The characters who may have changed. Successive states share most NPCs' sheets."""
    was = before.characters
    return [(who, now) for who, now in after.characters.items() if was.get(who) is not now]
