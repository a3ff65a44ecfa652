"""What must be hidden again when one log takes in another, or replaces it.

Whatever a copy hides stays hidden. The one exception is a secret that the other copy has revealed
on purpose, and that this copy has not touched since they parted.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from exports.secrecy.players import PlayersTimeline, Reason
from exports.secrecy.secrets import (
    OPENNESS,
    Record,
    Secrets,
    secrets_in,
    secrets_since,
    visibilities_set_by,
    without_gm_notes,
)
from rules.core.base import Id, Visibility
from rules.core.engine import EngineRules
from rules.core.renumbering import Renumbering
from rules.core.timeline import Beat, made_in


class _Lacks(Struct, frozen=True):
    """What the players do not get of one standing line."""

    everything: bool = False
    story: bool = False
    reasons: frozenset[Reason] = frozenset()


class Withheld:
    """What one log keeps from the players, under the numbers that it has in the merged log."""

    def __init__(
        self, rules: EngineRules, record: Record, renumbering: Renumbering | None = None
    ) -> None:
        self._rules, self._record, self._renumbering = rules, record, renumbering
        self._own = secrets_in(record.timeline)
        secrets = secrets_since(record) if record.former else self._own
        self.secrets = Secrets(
            frozenset(map(self._id, secrets.hidden)),
            frozenset(map(self._id, secrets.name_only)),
            frozenset(map(self._number, secrets.line_ids)),
            {self._id(thing): self._holder(by) for thing, by in self._own.held_by.items()},
        )

    @cached_property
    def players(self) -> PlayersTimeline:
        """The players' timeline, under this log's own numbers."""
        return PlayersTimeline(self._rules, self._record, self._own)

    @cached_property
    def things(self) -> set[Id]:
        return set(map(self._id, made_in(self._record.timeline)))

    @cached_property
    def notes(self) -> dict[int, bool]:
        """For each standing line, whether it has a story."""
        return {self._number(beat.line_id): bool(beat.note) for beat in self._record.timeline}

    @cached_property
    def lacks(self) -> dict[int, _Lacks]:
        """What the players miss of each standing line that they do not get whole."""
        timeline = self._record.timeline
        if self._own == Secrets() and not any(old.beat.secret for old in self._record.former):
            cut = ((beat, without_gm_notes(beat)) for beat in timeline)
            return {
                self._number(beat.line_id): _Lacks(not left.events, bool(beat.note))
                for beat, left in cut
                if left is not beat
            }
        players = self.players
        told = {beat.line_id for beat in players.beats if beat.note}
        return {
            self._number(beat.line_id): _Lacks(
                beat.line_id in players.unseen,
                bool(beat.note) and beat.line_id not in told,
                frozenset(map(self._reason, players.kept_back.get(beat.line_id, ()))),
            )
            for beat in timeline
            if beat.line_id in players.unseen
            or beat.line_id in players.kept_back
            or (beat.note and beat.line_id not in told)
        }

    def is_covered_by(self, merged: "Withheld", lines: Iterable[Beat]) -> bool:
        """Whether all that keeps these lines back stands unchanged in the merged log.

        This quick test saves most merges from building the players' timeline of each copy.
        """
        own, now = self._own, merged._own
        versions = {beat.line_id: beat.number for beat in merged._record.timeline}
        standing = {beat.line_id: beat.number for beat in self._record.timeline}
        for line in lines:
            version = self._number(standing.get(line.line_id, 0))
            if versions.get(self._number(line.line_id), version) != version:
                return False
            if any(
                event.following() == "own roll" and not event.answers() for event in line.events
            ):
                return False  # A pick that names no roll answers whichever comes before it.
        return (
            now.line_ids.issuperset(map(self._number, own.line_ids))
            and now.hidden.issuperset(map(self._id, own.hidden))
            and (now.hidden | now.name_only).issuperset(map(self._id, own.name_only))
            and merged.secrets.line_ids >= self.secrets.line_ids
        )

    def shows_more(self, line_id: int, than: _Lacks) -> bool:
        lacks = self.lacks.get(line_id, _Lacks())
        if line_id not in self.notes or lacks.everything:
            return False
        tells = than.story and self.notes[line_id] and not lacks.story
        return than.everything or tells or bool(than.reasons - lacks.reasons)

    def _number(self, number: int) -> int:
        return self._renumbering.number(number) if self._renumbering else number

    def _id(self, thing: Id) -> Id:
        return self._renumbering.id(thing) if self._renumbering else thing

    def _holder(self, holder: int | Id) -> int | Id:
        return self._number(holder) if isinstance(holder, int) else self._id(holder)

    def _reason(self, reason: Reason) -> Reason:
        return reason if isinstance(reason, tuple) else self._holder(reason)

    def touched_by(self, lines: Iterable[Beat]) -> set[Reason]:
        """These lines and all that they involve. `lines` have this log's own numbers."""
        touched: set[Reason] = set()
        for line in lines:
            line_id = self._number(line.line_id)
            things = {*visibilities_set_by(line.events), *made_in([line])}
            things.update(party for event in line.events for party in event.parties())
            touched |= {line_id, *map(self._id, things), *self.lacks.get(line_id, _Lacks()).reasons}
        for thing, holder in self.secrets.held_by.items():
            if thing in touched:
                touched.add(holder)
        return touched


class SecrecyClaim:
    """Works out which of one copy's secrets must stay hidden after a merge with another."""

    def __init__(self, own: Withheld, alone: Sequence[Beat], other: Withheld) -> None:
        """`alone` has the lines that the other copy lacks, or has without these corrections."""
        self._own, self._alone, self._other = own, alone, other

    @cached_property
    def _touched(self) -> Collection[Reason]:
        return self._own.touched_by(self._alone)

    def opened_lines(self, merged: Withheld) -> set[int]:
        """This copy's secret lines that the merge opens.

        Struck ones count: `redo` would show them.
        """
        return {
            line_id for line_id in self._own.secrets.line_ids - merged.secrets.line_ids if line_id
        }

    def opened_things(self, merged: Withheld) -> dict[Id, Visibility]:
        own, now = self._own.secrets, merged.secrets
        return {
            thing: own.visibility(thing)
            for thing in sorted(own.hidden | own.name_only)
            if OPENNESS[now.visibility(thing)] > OPENNESS[own.visibility(thing)]
            and thing in merged.things
        }

    def closed(self, merged: Withheld) -> tuple[set[int], list[Id]]:
        """The lines and things that this copy shows, and the merged log hides."""
        own, now = self._own.secrets, merged.secrets
        lines = (self._own.notes.keys() & merged.notes.keys() & now.line_ids) - own.line_ids
        known = sorted((now.hidden | now.name_only) & self._own.things & merged.things)
        return lines, [
            t for t in known if OPENNESS[now.visibility(t)] < OPENNESS[own.visibility(t)]
        ]

    def new_to_the_other(self, merged: Withheld) -> Collection[Id]:
        """The hidden things whose names the other copy may have used in public."""
        return (self._own.secrets.hidden & merged.secrets.hidden) - self._other.secrets.hidden

    def lines_to_hide(self, merged: Withheld) -> set[int]:
        revealed = self._other.notes.keys() - self._other.secrets.line_ids
        return {p for p in self.opened_lines(merged) if p not in revealed or p in self._touched}

    def things_to_hide(self, merged: Withheld) -> dict[Id, Visibility]:
        def is_revealed(thing: Id) -> bool:
            there, now = (log.secrets.visibility(thing) for log in (self._other, merged))
            return thing in self._other.things and OPENNESS[there] >= OPENNESS[now]

        opened = self.opened_things(merged).items()
        return {t: seen for t, seen in opened if not is_revealed(t) or t in self._touched}

    def other_lines_to_hide(self, merged: Withheld) -> Iterator[int]:
        """Public lines that a secret kept back in this copy, and that nothing keeps back now."""
        if self._own.is_covered_by(merged, self._alone):
            return
        for line_id, lacks in self._own.lacks.items():
            if (
                line_id not in merged.secrets.line_ids
                and merged.shows_more(line_id, lacks)
                and (line_id in self._touched or not self._other.shows_more(line_id, lacks))
            ):
                yield line_id
