"""Following a campaign file as it grows, without holding up whoever writes to it."""

from pathlib import Path

from exports.live import Showing
from recorder.campaign import Campaign
from recorder.cli.printing.shop import edition_of
from recorder.history import History
from recorder.locate import identity_of
from recorder.log.entries import Entry
from recorder.log.failures import Damaged
from recorder.log.reader import Tail
from recorder.log.rows import NO_HEAD, Head

# Readers hold up writers, so a long log is read in short turns.
_ROWS_AT_A_TIME = 2000


class Reader:
    """It keeps the entries that it has read, so a write costs one short look at the file.

    Use it from one thread only.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._campaign: Campaign | None = None
        self._file: tuple[int, int] | None = None
        self._head = NO_HEAD
        self._entries: list[Entry] = []

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()
        self._campaign, self._head, self._entries = None, NO_HEAD, []

    def news(self) -> Showing | None:
        """What to show, if the log has changed. Raises Problem, and then starts afresh."""
        try:
            campaign = self._opened()
            return self._showing(campaign) if self._read_on(campaign) else None
        except BaseException:
            self.close()
            raise

    def _showing(self, campaign: Campaign) -> Showing:
        game = campaign.game
        try:
            return Showing(edition_of(History(game, Tail(game.blank_state(), 0, self._entries))))
        except Exception:
            campaign.store.check_chain()  # An edited row may decode, and yet make no sense.
            raise

    def _opened(self) -> Campaign:
        identity = identity_of(self.path)
        if self._campaign is None or identity != self._file:
            self.close()
            self._campaign, self._file = Campaign.open(self.path), identity
        return self._campaign

    def _read_on(self, campaign: Campaign) -> bool:
        store, changed = campaign.store, False
        while True:
            with store.reading():
                if store.head() == self._head:
                    return changed
                known = store.row(self._head.number)
                if known is None or known.hash != self._head.hash:  # It was copied over.
                    self._head, self._entries = NO_HEAD, []
                rows = list(store.rows(self._head.number, self._head.number + _ROWS_AT_A_TIME))
            if not rows:
                raise Damaged(f"{self.path} has lost the entries after {self._head.number}.")
            self._entries += campaign.log.decode(rows)
            self._head, changed = Head(rows[-1].number, rows[-1].hash), True
