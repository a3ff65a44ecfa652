"""Keeping the reply to each tap, so that a retry gets the same one."""

import json
from contextlib import suppress
from pathlib import Path

import msgspec

from recorder.app.outcome import Outcome
from recorder.app.seats.replies import Reply, reply_to
from recorder.app.seats.taps import ID_DIGITS, IdInUse, check_is_a_retry
from recorder.files.private import PrivateFile

_MOST_KEPT, _LONGEST_KEPT = 2000, 20_000


CANCELLED = Reply(410, "It was cancelled.", brief="Cancelled.")


class Replies:
    """The replies to recent taps. The log stops a repeated line; this only keeps the wording."""

    def __init__(self, campaign: Path) -> None:
        self._file = PrivateFile(campaign, "replies")
        self._kept: dict[str, tuple[str, Reply]] = {}
        """Each tap's whole mark and its reply, by the digest of the tap's id."""
        lines = self._file.read()
        for line in lines[-_MOST_KEPT:]:
            with suppress(msgspec.DecodeError):  # A crash may have cut the last one short.
                mark, reply = msgspec.json.decode(line, type=tuple[str, Reply])
                self._kept[mark[:ID_DIGITS]] = mark, reply
        if lines[_MOST_KEPT:]:
            self._file.replace(lines[-_MOST_KEPT:])

    def get(self, mark: str) -> Reply | None:
        """The reply to an earlier tap with this id; or the refusal, if its line was another."""
        earlier, reply = self._kept.get(mark[:ID_DIGITS], ("", None))
        try:
            check_is_a_retry(earlier[: len(mark)], mark)
        except IdInUse as problem:
            return reply_to(Outcome(problem=problem), is_gm=False)
        return reply

    def keep(self, mark: str, reply: Reply) -> None:
        if reply.status < 500 and reply.status != 409 and len(reply.text) <= _LONGEST_KEPT:
            self._kept[mark[:ID_DIGITS]] = mark, reply
            self._file.append(json.dumps(msgspec.to_builtins((mark, reply))))
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
