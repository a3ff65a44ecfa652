"""Following a campaign file as it grows, without holding up whoever writes to it."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from exports.edition import Edition
from exports.live import LiveView
from exports.secrecy.checkpoints import AnyCheckpoint, can_resume
from exports.secrecy.players import Stretch
from exports.templating.folder import FOUND_UNASKED
from recorder.app.handle import CampaignHandle
from recorder.app.other_copies import check_shows_no_lost_secret
from recorder.campaign.clashes import with_clashes
from recorder.campaign.file import CampaignFile
from recorder.campaign.findings import Finding, review
from recorder.campaign.history import History, record_of
from recorder.store.entries import Codec, Entry
from recorder.store.failures import IGNORED_NOTICES, Damaged
from recorder.store.resolution import Resolution
from recorder.store.rows import NO_HEAD, Head
from rules.core.timeline import copy_for

# A reader blocks writers, so a long log is read in short transactions.
_ROWS_AT_A_TIME = 2000
# Ctrl-C cannot interrupt this thread, so the page pauses instead of waiting longer.
_PATIENCE_SECONDS = 2.0


_MOST_SIGHTS = 40
"""How many entries back a correction can reach, and still be shown without a whole replay."""


class Sight:
    """The campaign at one moment. Each view of it is worked out only when it is first used."""

    def __init__(
        self, history: History, codec: Codec, founding: str, since: "Since | None" = None
    ) -> None:
        self.history, self._codec = history, codec
        self.founding = founding
        """The hash of the campaign's first entry."""
        earlier = since.sight if since else None
        stretch = since.stretch if since else Stretch(history.rules, history.record)
        self._timeline = stretch.players()
        self.players: Edition = Edition.of(
            self._timeline, stretch.secrets, history.entry, earlier.players if earlier else None
        )
        self._earlier_views: dict[str, LiveView] = earlier._latest_views() if earlier else {}
        if since and "findings" in vars(since.sight):
            self.findings = since.sight._findings_after(since.later)

    def followed_by(self, entries: Sequence[Entry]) -> "Sight | None":
        """The sight after more entries, or None if they change what the players knew before."""
        later = Resolution(entries)
        stretch = Stretch(self.history.rules, record_of(later), self._checkpoint)
        if not can_resume(self._checkpoint, stretch.record):
            return None
        history = self.history.followed_by(later)
        return Sight(history, self._codec, self.founding, Since(self, later, stretch))

    @cached_property
    def view(self) -> LiveView:
        return LiveView(self.players, self._earlier_views.pop("view", None))

    @cached_property
    def gm(self) -> Edition:
        history = self.history
        gm = self.players.with_its_secrets(history.timeline)
        gm.state, gm.names, gm.sessions = history.state, history.names, history.sessions
        return gm

    @cached_property
    def gm_view(self) -> LiveView:
        return LiveView(self.gm, self._earlier_views.pop("gm_view", None), for_the_gm=True)

    @cached_property
    def findings(self) -> list[Finding]:
        """The entries that no longer fit, and that the GM has not yet settled."""
        history = self.history
        found, _ = review(self._codec, history.start(), history.timeline)
        found = with_clashes(self._codec, history.resolution, found)
        return [one for one in found if one.key not in history.resolution.accepted]

    def _findings_after(self, later: Resolution[Entry]) -> list[Finding]:
        found = self.findings
        if any(entry.op != "play" for entry in later.entries):  # A new line always fits.
            start = copy_for(self.history.state, later.timeline)
            found = [*found, *review(self._codec, start, later.timeline)[0]]
        return [one for one in found if one.key not in later.accepted]

    @cached_property
    def _checkpoint(self) -> AnyCheckpoint:
        return self._timeline.checkpoint()

    def _latest_views(self) -> dict[str, LiveView]:
        made = {name: view for name, view in vars(self).items() if isinstance(view, LiveView)}
        return self._earlier_views | made


class Since(Struct, frozen=True):
    """An earlier sight, and the entries since."""

    sight: Sight
    later: Resolution[Entry]
    stretch: Stretch


class Follower:
    """Follows a campaign file. It keeps the entries read so far, and reads only new ones.

    Use it from one thread only.
    """

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self.handle = CampaignHandle(path, IGNORED_NOTICES._replace(changed=report))
        self._head, self._founding = NO_HEAD, ""
        self._entries: list[Entry] = []
        self._sights: deque[Sight] = deque(maxlen=_MOST_SIGHTS)

    def close(self) -> None:
        self.handle.close()

    @property
    def own_templates(self) -> Path | None:
        own = self.path.parent / FOUND_UNASKED
        return own if own.is_dir() else None

    def look(self) -> Sight:
        """The campaign as it is now.

        The same Sight is returned until the log changes. After an error, the next call reads the
        log from its start.
        """
        try:
            campaign = self.handle.file
            campaign.store.database.patience = _PATIENCE_SECONDS
            if self._read_on(campaign) or not self._sights:
                check_shows_no_lost_secret(campaign)
                self._sights.append(self._seen(campaign))
        except BaseException:
            self._forget()
            raise
        return self._sights[-1]

    def _forget(self) -> None:
        self._head, self._entries = NO_HEAD, []
        self._sights.clear()

    def _seen(self, campaign: CampaignFile) -> Sight:
        try:
            whole = History.of(campaign.rules, self._entries)
            return self._resumed() or Sight(whole, campaign.log.codec, self._founding)
        except Exception:
            campaign.raise_if_damaged()
            raise

    def _resumed(self) -> Sight | None:
        """The present, from the latest sight that no entry since has corrected."""
        for sight in reversed(self._sights):
            later = self._entries[sight.history.entry :]
            if all(entry.alters > sight.history.entry for entry in later):
                return None if any(entry.origin for entry in later) else sight.followed_by(later)
        return None

    def _read_on(self, campaign: CampaignFile) -> bool:
        store, changed = campaign.store, False
        while True:
            with store.reading():
                if store.head() == self._head:
                    return changed
                if not store.has(self._head):  # Another copy has replaced the file.
                    self._forget()
                rows = list(store.rows(self._head.number, self._head.number + _ROWS_AT_A_TIME))
            if not rows:
                raise Damaged(f"{self.path} has lost the entries after {self._head.number}.")
            self._founding = self._founding if self._entries else rows[0].hash
            self._entries = [*self._entries, *campaign.log.decode(rows)]
            self._head, changed = Head(rows[-1].number, rows[-1].hash), True
