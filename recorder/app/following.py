"""Following a campaign file as it grows, without holding up whoever writes to it."""

from collections.abc import Callable
from pathlib import Path

from exports.live import LiveView
from recorder.campaign.editions import edition_of
from recorder.campaign.file import CampaignFile
from recorder.campaign.history import History
from recorder.store.entries import Entry
from recorder.store.failures import Damaged
from recorder.store.log import Tail
from recorder.store.notices import IGNORED_NOTICES
from recorder.store.rows import NO_HEAD, Head

# Readers hold up writers, so a long log is read in short turns.
_ROWS_AT_A_TIME = 2000
# Ctrl-C cannot interrupt this thread, so the page pauses instead of waiting longer.
_PATIENCE_SECONDS = 2.0


class Follower:
    """It keeps the entries that it has read, so a write costs one short look at the file.

    Use it from one thread only.
    """

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self._notices = IGNORED_NOTICES._replace(changed=report)
        self._campaign: CampaignFile | None = None
        self._head = NO_HEAD
        self._entries: list[Entry] = []

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()

    def news(self) -> LiveView | None:
        """What the players see, if the log has changed. Raises Problem, and then starts afresh."""
        try:
            campaign = self._opened()
            return self._view(campaign) if self._read_on(campaign) else None
        except BaseException:
            self._head, self._entries = NO_HEAD, []
            raise

    def _view(self, campaign: CampaignFile) -> LiveView:
        rules = campaign.rules
        try:
            return LiveView(edition_of(History(rules, Tail(rules.blank_state(), 0, self._entries))))
        except Exception:
            campaign.raise_if_damaged()
            raise

    def _opened(self) -> CampaignFile:
        if self._campaign is None:
            self._campaign = CampaignFile.open(self.path, notices=self._notices)
            self._campaign.store.database.patience = _PATIENCE_SECONDS
        return self._campaign

    def _read_on(self, campaign: CampaignFile) -> bool:
        store, changed = campaign.store, False
        while True:
            with store.reading():
                if store.head() == self._head:
                    return changed
                if not store.has(self._head):  # It was copied over.
                    self._head, self._entries = NO_HEAD, []
                rows = list(store.rows(self._head.number, self._head.number + _ROWS_AT_A_TIME))
            if not rows:
                raise Damaged(f"{self.path} has lost the entries after {self._head.number}.")
            self._entries += campaign.log.decode(rows)
            self._head, changed = Head(rows[-1].number, rows[-1].hash), True
