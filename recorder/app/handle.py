"""The campaign that lines are meant for, which may not exist yet, or may be damaged."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from recorder.campaign.file import CampaignFile, roll_die
from recorder.files.locating import (
    ENDING,
    NoCampaign,
    SeveralCampaigns,
    campaigns_in,
    find_campaign,
)
from recorder.store.acknowledged import Acknowledged, recorded_in
from recorder.store.failures import EDITED_ROW_ERRORS, IGNORED_NOTICES, Notices
from rules.core.state import AnyState
from rules.dice import Roller


class CampaignHandle:
    """Opens the campaign's file when a line first needs it, and keeps it open between lines."""

    def __init__(
        self,
        path: str | Path | None = None,
        notices: Notices = IGNORED_NOTICES,
        roller: Roller | None = None,
    ) -> None:
        """With no path, the campaign is looked for in the environment and the folders above."""
        self._named = None if path is None else str(path)
        self.notices = notices
        self.roller = roller or roll_die
        self._file: CampaignFile | None = None
        self._told_of_damage = False
        self.was_refused = False
        """Whether the last line typed at a prompt or a seat was meant as play, and was refused."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def named(self) -> str | None:
        return self._named

    @property
    def opened(self) -> CampaignFile | None:
        return self._file

    @property
    def file(self) -> CampaignFile:
        if self._file is None:
            self._file = CampaignFile.open(self.located(), self.roller, self.notices)
        return self._file

    def located(self, find: Callable[[str | None], Path] = find_campaign) -> Path:
        """The campaign's path. Conflict copies beside it do not count as other campaigns."""
        if self._file:
            return self._file.path
        try:
            return find(self._named)
        except SeveralCampaigns as several:
            from recorder.keeping.conflict_copies import original_among

            if original := original_among(several.paths):
                return original
            raise

    def rebuildable(self) -> Path | None:
        """For a campaign that is damaged or missing: its path, if this machine has its record."""
        try:
            path = self.located()
        except NoCampaign:
            gone = [path for path in recorded_in(Path.cwd()) if path.suffix == ENDING]
            if gone[1:]:
                raise SeveralCampaigns(gone) from None
            return next(iter(gone), None)
        return path if (record := Acknowledged(path).path) and record.exists() else None

    def state_if_any(self) -> AnyState | None:
        with suppress(NoCampaign):
            return self.file.state
        return None

    def start_unsaved(self, path: Path, engine: str) -> CampaignFile:
        """Start a campaign that stays in memory until `save`."""
        self._file = CampaignFile.unsaved(path, engine, self.roller)
        return self._file

    def save(self) -> list[str]:
        """Write the unsaved campaign to disk, for the next line to open. Returns any warnings."""
        path, was_named = self.file.path, self._named is not None
        self.file.save()
        self.move_to(path)
        if was_named or len(campaigns_in(Path.cwd())) < 2:
            return []
        return [f"This folder now has several campaigns: name this one with --campaign {path}."]

    def move_to(self, path: Path) -> None:
        """Make the next line open `path` afresh, with no warning that the file has changed."""
        self.close()
        self._named = str(path)

    @contextmanager
    def blaming_damage(self) -> Iterator[None]:
        """If an error comes from an edited row, report the damage instead.

        An edited row can still decode, and then make the rules fail.
        """
        try:
            yield
        except EDITED_ROW_ERRORS:
            if self._file:
                self._file.raise_if_damaged()
            raise

    def newly_found_damage(self) -> int | None:
        """The number of the first entry found to fail its hash. It is returned only once."""
        if self._file and self._file.log.broken_at and not self._told_of_damage:
            self._told_of_damage = True
            return self._file.log.broken_at
        return None

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
