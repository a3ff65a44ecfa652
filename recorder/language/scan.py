"""One line while it is being read as one command: which tokens have gone to which slot."""

from collections.abc import Iterable
from typing import Any, Generic, Literal, NoReturn, TypeVar, cast

from msgspec import Struct

from recorder.language.command import Command, PlayCommand
from recorder.language.known import Fit, Match
from recorder.language.parameters import Slot
from recorder.language.reading import Reading
from recorder.language.signature import AMOUNT
from recorder.language.tagged import Tagged
from rules.core.base import Id
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, TwoReadings

S_co = TypeVar("S_co", bound=AnyState, covariant=True)

Role = Literal["value", "text", "story", "verb", "direction", "filler", "link", "denial"]
"""The role "story" is for leftover words. A story after a colon or -m has the role "text"."""

MOST_PIECES = 600


class Piece(Struct, gc=False):
    """Some tokens, and what they were taken for."""

    start: int
    end: int
    role: Role
    slot: Slot | None = None
    value: Any = None
    fit: Fit = Fit.WHOLE
    is_cued: bool = False
    """Whether a word such as `clock` said which slot the piece is for."""
    yields: bool = False
    """Whether the piece becomes the start of a story that directly follows it."""
    doubt: str = ""
    """If the piece may be story instead: what it was taken for, to name in the refusal."""
    match: Match | None = None


class Verb(Struct, frozen=True):
    """The words that name a command."""

    start: int
    end: int
    fit: Fit


class Scan(Generic[S_co]):
    def __init__(
        self,
        words: Tagged,
        name: str,
        keys: Iterable[str],
        command: Command,
        verb: Verb | None,
        *,
        leans_to_terms: bool = False,
    ) -> None:
        """`keys` are the command's names in the vocabulary."""
        self.words, self.line, self.tokens = words, words.line, words.tokens
        self.name, self.command, self.verb = name, command, verb
        self.signature = signature = command.signature
        self.is_play = isinstance(command, PlayCommand)
        self.keys = {name, *keys}
        self.scopes = set(self.keys)
        """The sections of the vocabulary that have words for this command."""
        if self.is_play:
            self.scopes.add("any line of play")
            self.scopes.update(["any roll"] * signature.takes_dice)
            self.scopes.update(["any amount"] * (AMOUNT in signature.slots))
            self.scopes.add(f"any {command.manner.counts}")
            self.scopes.update(["the crew's"] * (signature.subject is None))
        self.leans_to_terms = leans_to_terms
        """Whether to take a word as a term when it could be a term or part of the text."""
        self.old: dict[str, Any] | None = None
        """For a correction: the values of the line that it changes."""
        self.is_adding = False
        """Whether the correction is `also`, whose loose words go on the end of the story."""
        self.is_unfinished = False
        """Whether the line is still being typed."""
        self.awaited: Slot | None = None
        """In an unfinished line: the flag whose value comes next."""
        self.at = 0
        self.pieces: list[Piece] = []
        self.filled: dict[str, list[Piece]] = {}
        self.doubts: list[tuple[int, str]] = []
        self.reading: Reading | None = None
        """The reading, which is set once the slots are filled."""
        self.stuck_at: int | None = None
        self.stuck_on: Slot | None = None

    @property
    def state(self) -> S_co:
        return cast(S_co, self.words.state)

    def value(self, name: str) -> Any:
        """The latest value that the slot has been given, or None."""
        if pieces := self.filled.get(name):
            return pieces[-1].value
        return self.old.get(name) if self.old else None

    @property
    def who(self) -> Id | None:
        """The character that the line is about, if it has named one."""
        who = self.value("who")
        return Id(who) if isinstance(who, str) and who in self.state.characters else None

    @property
    def last(self) -> Piece | None:
        """The latest piece that is more than a link."""
        return next((p for p in reversed(self.pieces[-6:]) if p.role != "link"), None)

    @property
    def has_its_verb(self) -> bool:
        """Whether the words so far have said which command this is."""
        if self.old is not None or (self.verb and self.at >= self.verb.end):
            return True
        return any(self.filled.get(name) for name in self.command.manner.implied_by)

    @property
    def is_long_form(self) -> bool:
        """Whether the line starts with the command's own name, as a script's should."""
        verb = self.verb
        return bool(verb and not verb.start and verb.fit == Fit.WHOLE and not self.tokens[0].lead)

    def implying(self, name: str) -> list[Piece]:
        """A slot's pieces, in a line that has no verb and is no correction."""
        return [] if self.verb or self.old is not None else self.filled.get(name, [])

    def lacks(self, slot: Slot | None) -> bool:
        return bool(
            slot and slot.is_required and not self.filled.get(slot.name) and self.old is None
        )

    def missing(self) -> list[Slot]:
        return [slot for slot in self.signature.slots.values() if self.lacks(slot)]

    def open_texts(self) -> list[Slot]:
        """The slots for free text that are still empty, and that no rival has made needless."""
        slots, filled = self.signature.slots, self.filled
        rivals = {slots[name].rivals for name, pieces in filled.items() if pieces} - {""}
        texts = self.signature.texts
        return [slot for slot in texts if not filled.get(slot.name) and slot.rivals not in rivals]

    def add(self, piece: Piece) -> None:
        if len(self.pieces) >= MOST_PIECES:
            self.refuse(piece.start, "That line has too many parts.", "Split it in two.")
        self.pieces.append(piece)
        self.at = piece.end
        if piece.slot and piece.role != "denial":
            self.filled.setdefault(piece.slot.name, []).append(piece)
        for name, value in piece.match.also if piece.match else ():
            self.add(Piece(piece.start, piece.end, "value", self.signature.slots[name], value))

    def take_back(self, count: int) -> None:
        """Keep only the first `count` pieces."""
        while len(self.pieces) > count:
            piece = self.pieces.pop()
            self.at = piece.start
            if piece.slot and piece.role != "denial":
                self.filled[piece.slot.name].pop()

    def knows(self, at: int) -> bool:
        """Whether any slot has a whole word for this token."""
        if self.words.key(at) in self.signature.flags_by_word:
            return True
        matches = (s.kind.match(self, at) for s in self.signature.uncued if s.kind and s.kind.match)
        return any(match and not match.fit.is_weak for match in matches)

    def told(self) -> list[Piece]:
        """The runs of words that were left over."""
        return [piece for piece in self.pieces if piece.role == "story"]

    def directions(self) -> list[Piece]:
        """The words that say which way an amount goes."""
        return [piece for piece in self.pieces if piece.role == "direction"]

    def refuse(self, at: int, message: str, hint: str | None = None) -> NoReturn:
        self.raise_at(at, NotUnderstood(message, self.command.hint if hint is None else hint))

    def raise_at(self, at: int, problem: Problem) -> NoReturn:
        self.stuck_at = at
        self.point_at(at, problem)
        raise problem

    def either(self, at: int, message: str, *lines: str | Reading) -> NoReturn:
        """Refuse a line that has two readings. Each offer keeps the line's secrecy."""
        assert self.reading
        hidden = " --secret" * self.reading.is_secret
        offers = (
            one + hidden if isinstance(one, str) else one.written(self.state) for one in lines
        )
        self.raise_at(at, TwoReadings(message, *offers))

    def point_at(self, at: int, problem: Problem) -> None:
        if at < len(self.tokens):
            token = self.tokens[at]
            last = self.tokens[self.word_end(at) - 1]
            problem.line = self.line.source
            problem.word = (token.start + len(token.lead), last.end - len(last.tail))

    def word_end(self, at: int) -> int:
        """The index just past this token and any that are joined to it."""
        while self.tokens[at].joined and at + 1 < len(self.tokens):
            at += 1
        return at + 1

    def typed(self, at: int) -> str:
        """The word here, for a message."""
        return self.line.typed(at, self.word_end(at))[:60]


AnyScan = Scan[AnyState]
