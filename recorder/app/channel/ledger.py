"""What has been posted in the channel, so that a restart posts nothing twice."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from recorder.app.channel.binding import cannot_keep
from recorder.files.private import PrivateFile
from rules.errors import Problem


class Posted(Struct, frozen=True, array_like=True):
    message: int
    """The message's id, or 0 if someone has deleted it or Discord would not take it."""
    gist: str = ""
    whole: str = ""
    """Digests: of what happened, and of the whole message."""
    document: str = ""
    """The digest of the recap that is attached."""
    is_late: bool = False


class _Change(Struct, omit_defaults=True):
    """One line of the file."""

    key: str = ""
    posted: Posted | None = None
    sending_after: int | None = None
    earlier: list[int] | None = None


class Ledger:
    def __init__(self, campaign: Path, founding: str, channel: int) -> None:
        self._file = PrivateFile(campaign, f"discord-{founding[:8]}-{channel}")
        self.posted: dict[str, Posted] = {}
        self.earlier: frozenset[int] = frozenset()
        """The lines that the players knew before the channel was bound. They are not posted."""
        self.sending_after: int | None = None
        """While a message may or may not have arrived: the id of one that is older."""
        for line in self._file.read():
            with suppress(msgspec.DecodeError):  # A crash may have cut the last one short.
                self._apply(msgspec.json.decode(line, type=_Change))
        self._rewrite()

    def start_after(self, line_ids: Iterable[int]) -> None:
        self.earlier = frozenset(one for one in line_ids if str(one) not in self.posted)
        self._rewrite()

    def keep(self, key: str, posted: Posted | None) -> None:
        """With None, the message is forgotten."""
        self._record(_Change(key, posted))

    def note_sending(self, after: int) -> None:
        self._record(_Change(sending_after=after))

    def note_none_was_sent(self) -> None:
        self._record(_Change())

    def _record(self, change: _Change) -> None:
        self._apply(change)
        self._file.append(msgspec.json.encode(change).decode())

    def _apply(self, change: _Change) -> None:
        if change.posted or not change.key:
            self.sending_after = change.sending_after
        if change.posted:
            self.posted[change.key] = change.posted
        else:
            self.posted.pop(change.key, None)
        if change.earlier is not None:
            self.earlier = frozenset(change.earlier)

    def _rewrite(self) -> None:
        changes = [_Change(*pair) for pair in self.posted.items()]
        changes.append(_Change(sending_after=self.sending_after, earlier=sorted(self.earlier)))
        self._file.replace(msgspec.json.encode(change).decode() for change in changes)


@contextmanager
def the_only_bot(campaign: Path) -> Iterator[None]:
    """Two bots would post everything twice. The system frees the lock however its holder ends."""
    lock = PrivateFile(campaign, "discord-lock")
    with ExitStack() as holding:
        try:
            connection = holding.enter_context(closing(sqlite3.connect(lock.made(), timeout=0)))
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Problem("This campaign's bot is running already.", "Stop that one.") from None
        except OSError:
            raise cannot_keep(lock) from None
        yield
