"""Following a campaign file as it grows, without holding up whoever writes to it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from exports.edition import Edition
from exports.live import LiveView
from recorder.app.handle import CampaignHandle
from recorder.app.other_copies import check_shows_no_lost_secret
from recorder.campaign.file import CampaignFile
from recorder.campaign.history import History, edition_of
from recorder.store.entries import Entry
from recorder.store.failures import IGNORED_NOTICES, Damaged
from recorder.store.rows import NO_HEAD, Head

# A reader blocks writers, so a long log is read in short transactions.
_ROWS_AT_A_TIME = 2000
# Ctrl-C cannot interrupt this thread, so the page pauses instead of waiting longer.
_PATIENCE_SECONDS = 2.0


class Sight:
    """The campaign at one moment. Each view of it is worked out only when it is first used."""

    def __init__(self, history: History, entries: Sequence[Entry], founding: str) -> None:
        self.history = history
        self.entries = entries
        self.founding = founding
        """The hash of the campaign's first entry."""
        self.players = edition_of(history)

    @cached_property
    def view(self) -> LiveView:
        return LiveView(self.players)

    @cached_property
    def gm(self) -> Edition:
        return self.players.with_its_secrets(self.history.record)

    @cached_property
    def gm_view(self) -> LiveView:
        return LiveView(self.gm, for_the_gm=True)


class Follower:
    """Follows a campaign file. It keeps the entries read so far, and reads only new ones.

    Use it from one thread only.
    """

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self.handle = CampaignHandle(path, IGNORED_NOTICES._replace(changed=report))
        self._head, self._founding = NO_HEAD, ""
        self._entries: list[Entry] = []
        self._sight: Sight | None = None

    def close(self) -> None:
        self.handle.close()

    def look(self) -> Sight:
        """The campaign as it is now.

        The same Sight is returned until the log changes. After an error, the next call reads the
        log from its start.
        """
        try:
            campaign = self.handle.file
            campaign.store.database.patience = _PATIENCE_SECONDS
            if self._read_on(campaign) or self._sight is None:
                check_shows_no_lost_secret(campaign)
                self._sight = self._seen(campaign)
        except BaseException:
            self._head, self._entries, self._sight = NO_HEAD, [], None
            raise
        return self._sight

    def _seen(self, campaign: CampaignFile) -> Sight:
        rules = campaign.rules
        try:
            history = History.of(rules, self._entries)
            return Sight(history, self._entries, self._founding)
        except Exception:
            campaign.raise_if_damaged()
            raise

    def _read_on(self, campaign: CampaignFile) -> bool:
        store, changed = campaign.store, False
        while True:
            with store.reading():
                if store.head() == self._head:
                    return changed
                if not store.has(self._head):  # Another copy has replaced the file.
                    self._head, self._entries = NO_HEAD, []
                rows = list(store.rows(self._head.number, self._head.number + _ROWS_AT_A_TIME))
            if not rows:
                raise Damaged(f"{self.path} has lost the entries after {self._head.number}.")
            self._founding = self._founding if self._entries else rows[0].hash
            self._entries = [*self._entries, *campaign.log.decode(rows)]
            self._head, changed = Head(rows[-1].number, rows[-1].hash), True
