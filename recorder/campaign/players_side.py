"""The players' timeline of a campaign, resumed from the latest checkpoint that still holds."""

import zlib
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct

from exports.secrecy import checkpoints
from exports.secrecy.checkpoints import AnyCheckpoint, Checkpoint, can_resume
from exports.secrecy.players import PlayersTimeline, Stretch, settles_a_wait
from recorder.campaign.file import CampaignFile
from recorder.campaign.history import record_of
from recorder.files.private import PrivateFile
from recorder.store import snapshots
from recorder.store.entries import Entry
from recorder.store.resolution import Resolution
from recorder.store.rows import Head
from rules.core.engine import EngineRules

_MOST_IN_MEMORY = 24
_SAVED_EVERY = 48
"""A shell's line is a new process, so it resumes from one of two checkpoints on disk."""


class _Saved(Struct, array_like=True):
    maker: int
    number: int
    hash: str
    checkpoint: msgspec.Raw


class PlayersSide:
    """A campaign's checkpoints. They hold its secrets, so those on disk are private files."""

    def __init__(self, campaign: CampaignFile) -> None:
        self._log, self._store = campaign.log, campaign.store
        self._recent: deque[tuple[Head, AnyCheckpoint]] = deque(maxlen=_MOST_IN_MEMORY)
        self._file = PrivateFile(campaign.path, "players")
        self._saved_at = 0

    def around(self, entry: Entry, *, whole: bool = False) -> tuple[Stretch, Stretch]:
        """The log just before a new entry, and just after. The entry need not be stored yet."""
        with self._store.reading():
            last = entry.number - 1
            for earlier, entries in self._starts(last, 0 if whole else entry.alters):
                both = [self._stretch(earlier, some) for some in (entries, [*entries, entry])]
                if earlier is None or all(can_resume(earlier, one.record) for one in both):
                    return both[0], both[1]
        raise AssertionError("The whole log is always a start.")

    def at_present(self) -> PlayersTimeline:
        with self._store.reading():
            head = self._store.head()
            stretches = (self._stretch(*one) for one in self._starts(head.number, head.number + 1))
            found = next(s for s in stretches if not s.earlier or can_resume(s.earlier, s.record))
        self.keep(head.number, players := found.players())
        return players

    def keep(self, number: int, players: PlayersTimeline) -> None:
        """Keep the checkpoint that `players` has reached, just after a stored entry."""
        with self._store.reading():
            head = Head(number, self._log.row(number).hash)
        self._recent.append((head, checkpoint := players.checkpoint()))
        is_due = number - self._saved_at >= _SAVED_EVERY or (
            number > _SAVED_EVERY and not players.is_resumed
        )
        if is_due and not self._store.database.in_transaction:
            raw = msgspec.Raw(msgspec.json.encode(checkpoint))
            saved = msgspec.json.encode(_Saved(_maker(self._log.rules.key), *head, raw))
            self._file.replace([*self._file.read()[-1:], b64encode(saved).decode()])
            self._saved_at = number

    def _stretch(self, earlier: AnyCheckpoint | None, entries: Sequence[Entry]) -> Stretch:
        return Stretch(self._log.rules, record_of(Resolution(entries)), earlier)

    def _starts(self, last: int, before: int) -> Iterator[tuple[AnyCheckpoint | None, list[Entry]]]:
        """The latest usable checkpoint and then none, each with the entries from there on."""
        store = self._store

        def holds(head: Head) -> bool:
            is_early = head.number < before and head.number <= last and store.has(head)
            return is_early and head.number < store.earliest_altered(head.number, last)

        found = next((one for one in reversed(self._recent) if holds(one[0])), None)
        for saved in () if found or not before else self._saved():
            if holds(head := Head(saved.number, saved.hash)):
                with suppress(msgspec.DecodeError):
                    found = head, _decoder(self._log.rules).decode(saved.checkpoint)
                    self._recent.append(found)
                    break
        if found:
            yield found[1], list(self._log.decode(store.rows(found[0].number, last)))
        yield None, self._log.whole(last).entries

    def _saved(self) -> Iterator[_Saved]:
        for line in reversed(self._file.read()):
            with suppress(ValueError, msgspec.DecodeError):  # It is only a cache.
                saved = msgspec.json.decode(b64decode(line), type=_Saved)
                if saved.maker == _maker(self._log.rules.key):
                    self._saved_at = max(self._saved_at, saved.number)
                    yield saved


_SIDES: WeakKeyDictionary[CampaignFile, PlayersSide] = WeakKeyDictionary()


def players_side(campaign: CampaignFile) -> PlayersSide:
    if campaign not in _SIDES:
        _SIDES[campaign] = PlayersSide(campaign)
    return _SIDES[campaign]


@cache
def _maker(engine: str) -> int:
    """A checksum of the code that makes checkpoints. Only that same code uses one."""
    sources = sorted(Path(checkpoints.__file__).parent.glob("*.py"))
    return snapshots.maker(engine) ^ zlib.crc32(b"".join(map(Path.read_bytes, sources)))


@cache
def _decoder(rules: EngineRules) -> msgspec.json.Decoder[AnyCheckpoint]:
    kinds: Any = Checkpoint
    events = reduce(or_, filter(settles_a_wait, rules.events()))
    return msgspec.json.Decoder(kinds[type(rules.blank_state()), events])
