"""An entry as the program sees it, and how it turns into a row and back."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property, reduce
from types import GenericAlias
from typing import Any, Generic, Literal, TypeVar, get_args

import msgspec
from msgspec import Raw, Struct, field

from recorder.store.failures import Damaged, TooNew
from recorder.store.rows import Row
from rules.core.base import REVISION, Event, Id, Intent
from rules.core.engine import EngineRules
from rules.core.game_loading import GameLoaded
from rules.core.timeline import Beat
from rules.core.together import Together
from rules.core.vocabulary import Vocabulary
from rules.engines import ENGINES
from rules.migrations.definitions import FIRST_GAMES

Op = Literal["play", "insert", "amend", "undo", "redo", "accept", "lost"]
"""A "lost" entry holds the number of one that `salvage` could not read."""

_OPS: dict[str, Op] = {op: op for op in get_args(Op)}
NO_INTENT = Raw(b"null")

E = TypeVar("E")
R = TypeVar("R", bound=Struct)


class Clash(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A line that two merged copies both corrected, or a session that both started."""

    line_id: int = field(name="place")
    other: int
    """The version that does not show (0 for a strike), or the session's other start."""
    kind: Literal["correction", "session"] = "correction"


class Body(Struct, Generic[E], omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The JSON in a row's `body`. The fields are described on Entry."""

    revision: int
    origin: str = ""
    was: int = 0
    clashes: tuple[Clash, ...] = ()
    target: int = 0
    strikes: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()
    accepts: str = ""
    reason: str = ""
    said: str = ""
    note: str = ""
    secret: bool = False
    forced: bool = False
    by: str = ""
    tap: str = ""
    between: bool = False
    intent: Raw = NO_INTENT
    events: tuple[E, ...] = ()


class Outline(Beat, kw_only=True, gc=False):
    """As much of an entry as the fold needs. An amendment's `line_id` is that of its target."""

    line_id: int = 0
    events: Sequence[Event] = ()
    number: int
    op: Op = "play"
    target: int = 0
    """The entry that a correction points at."""
    strikes: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()
    accepts: str = ""
    """The difference that an `accept` entry lets stand."""


class Entry(Outline, kw_only=True, gc=False):
    """One line said at the table."""

    line: str
    alters: int = 0
    """The anchor of the earliest line in the timeline that this entry changes."""
    reason: str = ""
    """A correction's own -m text."""
    said: str = ""
    """The line of play alone, without the `amend N` or `insert N` that it came in."""
    forced: bool = False
    by: str = ""
    """The id of the character whose seat made the entry."""
    tap: str = ""
    """For a line from a seat: a digest of its tap, by which a retry is recognised."""
    origin: str = ""
    """For an entry that a merge has renumbered: its hash where it was first recorded."""
    was: int = 0
    """The entry's number where it was first recorded."""
    clashes: tuple[Clash, ...] = ()
    intent: Raw = NO_INTENT

    @property
    def is_play(self) -> bool:
        return self.op in ("play", "insert", "amend")

    @property
    def second(self) -> str:
        """The entry's time, without the fraction of a second."""
        return re.sub(r"\.[0-9]+", "", self.time)

    def players_words(self) -> str:
        return self.line if self.by else ""

    def is_meant_as_typed(self) -> bool:
        return self.forced or bool(self.by)

    def points_back(self) -> bool:
        """Whether every entry that it names is an earlier one, as in any log that was played."""
        earlier = [*self.strikes, *self.restores, *self.reaches()]
        if self.op not in ("play", "lost"):
            earlier.append(self.target)
        return 0 < self.alters <= self.number and all(0 < n < self.number for n in earlier)

    def to_row(self, previous_hash: str) -> Row:
        body = Body(
            self.revision,
            self.origin,
            self.was,
            self.clashes,
            self.target,
            self.strikes,
            self.restores,
            self.accepts,
            self.reason,
            "" if self.said == self.line else self.said,
            self.note,
            self.secret,
            self.forced,
            self.by,
            self.tap,
            self.between,
            self.intent,
            tuple(self.events),
        )
        text = msgspec.json.encode(body).decode()
        row = Row(self.number, self.time, self.line, self.op, self.alters, text, "")
        return row.chained_to(previous_hash)


class _Kind(Struct, gc=False):
    kind: str


class _Steps(Struct, gc=False):
    steps: tuple[_Kind, ...]


_KINDS = msgspec.json.Decoder(_Kind)
_BODIES = msgspec.json.Decoder(Body[Raw])


def _by_kind(kinds: Iterable[type[R]]) -> dict[object, type[R]]:
    """The types by their tags. One decoder for them all would be too slow to build."""
    return {kind.__struct_config__.tag: kind for kind in kinds}


def now() -> str:
    """The time to the microsecond, so that one line typed into two copies gets two hashes."""
    return datetime.now().astimezone().isoformat(timespec="microseconds")


def raw_intent(intent: Intent) -> Raw:
    return Raw(msgspec.json.encode(intent))


class Codec:
    """Reads the rows of one campaign."""

    def __init__(self, rules: EngineRules) -> None:
        self.rules = rules
        self.game_rows: Callable[[], Iterable[Row]] = tuple
        """Gives the rows that load a game. They are read only when a word is unknown."""
        self.vocabulary = Vocabulary(rules)
        self._events = _by_kind(rules.events())

    @cached_property
    def _outlines(self) -> msgspec.json.Decoder[list[Outline]]:
        any_event = reduce(operator.or_, self._events.values())
        fields = [("events", GenericAlias(tuple, (any_event, ...)), ())]
        kind = msgspec.defstruct("Outline", fields, bases=(Outline,), kw_only=True, gc=False)
        return msgspec.json.Decoder(GenericAlias(list, kind))

    def outlines(self, bodies: bytes) -> list[Outline]:
        """Many entries in one call, without their lines and intents: twice as fast as `entry`."""
        outlines = self._outlines.decode(bodies)
        for outline in outlines:
            outline.line_id = outline.target if outline.op == "amend" else outline.number
        return outlines

    @cached_property
    def _intents(self) -> dict[object, type[Intent]]:
        return _by_kind(self.rules.intents())

    def _event(self, text: Raw) -> Event:
        return msgspec.json.decode(text, type=self._events[_KINDS.decode(text).kind])

    def entry(self, row: Row) -> Entry:
        number, time, line, op, alters, text, _ = row
        try:
            body = _BODIES.decode(text)
            return Entry(
                line_id=body.target if op == "amend" else number,
                events=tuple(map(self._event, body.events)),
                note=body.note,
                secret=body.secret,
                time=time,
                number=number,
                line=line,
                op=_OPS[op],
                alters=operator.index(alters),
                revision=body.revision,
                target=body.target,
                strikes=body.strikes,
                restores=body.restores,
                accepts=body.accepts,
                reason=body.reason,
                said=body.said or line,
                forced=body.forced,
                by=body.by,
                tap=body.tap,
                origin=body.origin,
                was=body.was,
                clashes=body.clashes,
                between=body.between,
                intent=body.intent,
            )
        except (msgspec.DecodeError, KeyError, TypeError, RecursionError):
            raise Unreadable(row) from None

    def intent(self, entry: Entry) -> Intent:
        try:
            kind = self._intents[_KINDS.decode(entry.intent).kind]
            if kind is Together:
                # Decode only the kinds of step that it holds, since a decoder for all is slow to
                # build.
                steps = msgspec.json.decode(entry.intent, type=_Steps).steps
                generic: Any = Together
                kind = generic[reduce(operator.or_, (self._intents[step.kind] for step in steps))]
            return msgspec.json.decode(entry.intent, type=kind)
        except (msgspec.DecodeError, KeyError, TypeError, RecursionError):
            # This must be damage: an intact entry with an unknown intent is refused earlier.
            raise Damaged(f"Entry {entry.number} cannot be read.", entry.number) from None

    def novelty_in(self, row: Row) -> str:
        """What this release does not know in a row, in a few words. Empty if it knows all."""
        try:
            entry = self.entry(row)
            has_intent = entry.is_play or entry.intent != NO_INTENT
            records = [*entry.events, *self.intent(entry).parts()] if has_intent else entry.events
        except Damaged:
            return "an unknown kind of record, key or value"
        if entry.revision > REVISION:
            return f"revision {entry.revision} of the rules"
        for record in records:
            if self.vocabulary.novelty_in(record):
                self._learn_loaded_games()
                if novelty := self.vocabulary.novelty_in(record):
                    return novelty
        return ""

    def _learn_loaded_games(self) -> None:
        for row in self.game_rows():
            with suppress(Damaged):
                for event in self.entry(row).events:
                    if isinstance(event, GameLoaded):
                        self.vocabulary.learn(event.definition, event.house)

    def needs(self, entry: Entry) -> set[Id]:
        """The characters, clocks and other things that an entry cannot stand without."""
        records = (self.intent(entry), *entry.events)
        return {needed for record in records for needed in record.ids(nested=True)}


class Unreadable(Damaged):
    """A row that does not decode. If its hash holds, it is whole, and from a newer crewlog."""

    def __init__(self, row: Row) -> None:
        super().__init__(f"Entry {row.number} cannot be read.", row.number)
        self.row = row

    def diagnosed(self, previous_hash: str) -> Damaged | TooNew:
        whole = self.row.hash == self.row.expected_hash(previous_hash)
        return TooNew(f"Entry {self.row.number}") if whole else self


def codec_for(engine: str) -> Codec:
    return Codec(ENGINES[engine]())


class _Founding(Struct):
    game: str
    house: Any = None
    definition: dict[str, Any] | None = None


class _FirstBody(Struct):
    events: tuple[_Founding]


def codec_of(first: Row | None) -> Codec:
    """The codec for the log that has this first row."""
    if first is None:
        raise Damaged("Entry 1 is missing.", 1)
    try:
        (founding,) = msgspec.json.decode(first.body, type=_FirstBody).events
        stored = founding.definition
        codec = codec_for(FIRST_GAMES[founding.game] if stored is None else stored["engine"])
    except (msgspec.DecodeError, KeyError, TypeError, RecursionError):
        raise Unreadable(first).diagnosed("") from None
    if codec.vocabulary.learn(stored, founding.house if isinstance(founding.house, dict) else {}):
        raise Unreadable(first).diagnosed("")
    return codec
