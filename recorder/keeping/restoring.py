"""Choosing among a campaign's backups, and putting one in the campaign's place."""

import os
import shutil
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from exports.output import COMPANION_ENDINGS, check_writable, keep_as_private, placed_whole
from recorder.campaign.file import CampaignFile
from recorder.campaign.history import History
from recorder.files.locating import ENDING, expanded
from recorder.store import backups
from recorder.store.database_file import DatabaseFile
from recorder.store.failures import (
    EDITED_ROW_ERRORS,
    UNUSABLE_FILE_ERRORS,
    Damaged,
    NoFile,
    NotACampaign,
    TooNew,
)
from recorder.store.journals import set_aside
from recorder.store.notices import Notices
from recorder.store.rows import Head
from recorder.store.store import Store
from rules.errors import Problem, Refusal
from rules.wording import count

_REPLACED = "replaced"
_CHOOSE_ANOTHER = "`crewlog restore` lists the backups."


class Contents(Struct, frozen=True):
    name: str
    session: int
    head: Head
    founding: Head
    """Entry 1, which tells one campaign from another."""


class Backup(Struct, frozen=True):
    path: Path
    made: datetime | None
    contents: Contents | None
    remark: str
    """How it stands to the campaign, or why it cannot be read."""
    fits: bool = False
    """It is sound, and not another campaign's."""


class Restored(Struct, frozen=True):
    contents: Contents
    kept: Path | None = None
    """Where the file that it replaced now is."""
    changed: bool = True


def list_backups(path: Path, notices: Notices) -> list[Backup]:
    """The oldest first. The campaign itself may be damaged or missing."""
    present = None
    with suppress(*UNUSABLE_FILE_ERRORS):
        present = CampaignFile.open(path, notices=notices, migrates=False)
    try:
        found = [_described(backup, present) for backup in backups.backups_of(path)]
    finally:
        if present:
            present.close()
    return sorted(found, key=lambda backup: backup.made.timestamp() if backup.made else 0)


def find_backup(typed: str, campaign: Path | None) -> Path:
    """A path, or the bare name of a file in the backup folder."""
    places = [expanded(typed)]
    if campaign:
        places.append(backups.backup_folder(campaign) / typed)
    for place in places:
        if os.path.isfile(place):  # noqa: PTH113 - Path's raises on a name that is too long.
            return place
    raise Refusal(f"There is no backup at {typed}.", _CHOOSE_ANOTHER)


def history_at(path: Path) -> History | None:
    """None if the campaign is missing or cannot be read."""
    with suppress(Problem, *EDITED_ROW_ERRORS), CampaignFile.open(path, migrates=False) as campaign:
        campaign.store.database.patience = 0
        return campaign.history()
    return None


def contents_of(backup: Path) -> Contents:
    with _opened(backup) as campaign:
        return _verified(campaign)


def restore(path: Path, backup: Path, notices: Notices, *, forced: bool = False) -> Restored:
    """Nothing is lost: the file that is replaced goes into the backup folder first."""
    if os.path.exists(path) and path.samefile(backup):  # noqa: PTH110
        raise Refusal(f"{backup} is the campaign itself.", _CHOOSE_ANOTHER)
    with _opened(backup) as source, source.store.reading():
        contents = _verified(source)
        own = backup.resolve().parent == backups.backup_folder(path).resolve()
        is_sound = False
        with (
            suppress(*UNUSABLE_FILE_ERRORS),
            CampaignFile.open(path, notices=notices, migrates=False) as present,
        ):
            if not (own or forced or present.store.has(contents.founding)):
                present.store.check_whole()  # A damaged entry 1 proves nothing.
                raise Refusal(
                    f"{backup} is of another campaign, {contents.name}, than {path}.",
                    "Add --force to restore it anyway; the present one will be kept.",
                )
            present.store.check_whole()
            is_sound = True
        database = DatabaseFile(path, notices)
        with closing(Store(database)) as store:
            try:
                store.head()
            except UNUSABLE_FILE_ERRORS as fault:
                return Restored(contents, _replace_unusable(path, source.store, fault))
            with database.locked():
                if is_sound and store.head() == contents.head:
                    return Restored(contents, changed=False)
                backups.copy_whole(store, kept := backups.next_backup(path, _REPLACED))
                # SQLite writes it under the lock and the journal, so it is whole or not at all.
                source.store.connection.backup(store.connection)
            return Restored(contents, kept)


def _replace_unusable(path: Path, source: Store, fault: Problem) -> Path | None:
    """No crewlog can be writing to such a file, so it needs no lock."""
    kept = None
    if isinstance(fault, NoFile):
        if not path.is_symlink():
            check_writable(path, replace=False)
    elif isinstance(fault, NotACampaign) and not _may_have_been_a_campaign(path):
        raise Refusal(f"{path} is not a crewlog campaign.", "Name the campaign with --campaign.")
    target = Path(os.path.realpath(path))
    with placed_whole(path, replace=target.is_file(), source=source.path) as scratch:
        source.copy_to(scratch)
        if target.is_file() and target.stat().st_size:
            kept = backups.next_backup(path, _REPLACED)
            with placed_whole(kept, replace=False, source=target) as copy:
                shutil.copyfile(target, copy)
        for companion in (Path(f"{target}{ending}") for ending in COMPANION_ENDINGS):
            if companion.exists():
                keep_as_private(set_aside(companion), target)
    return kept


def _may_have_been_a_campaign(path: Path) -> bool:
    named_so = path.suffix == ENDING or backups.backup_folder(path).is_dir()
    return named_so or not path.stat().st_size


def _opened(backup: Path) -> CampaignFile:
    try:
        return CampaignFile.open(backup, migrates=False)
    except UNUSABLE_FILE_ERRORS as fault:
        raise _unfit(backup, fault) from None


def _verified(backup: CampaignFile) -> Contents:
    try:
        backup.store.check_whole()
        backup.log.check_known()
        return _contents(backup)
    except UNUSABLE_FILE_ERRORS as fault:
        raise _unfit(backup.path, fault) from None


def _unfit(backup: Path, fault: Problem) -> Refusal:
    is_export = backup.suffix.lower() == ".jsonl"
    hint = "An export is read by `crewlog --campaign NEW import FILE`." if is_export else ""
    return Refusal(f"{backup.name} cannot be restored. {fault.message}", hint or _CHOOSE_ANOTHER)


def _contents(campaign: CampaignFile) -> Contents:
    with campaign.store.reading():
        try:
            state = campaign.state
        except EDITED_ROW_ERRORS:
            campaign.raise_if_damaged()
            raise
        founding = Head(1, campaign.log.row(1).hash)
        return Contents(state.name, state.session, campaign.store.head(), founding)


def _described(backup: Path, present: CampaignFile | None) -> Backup:
    made = backups.made_at(backup)
    try:
        with CampaignFile.open(backup, migrates=False) as campaign:
            campaign.store.check_whole()
            contents = _contents(campaign)
    except TooNew:
        return Backup(backup, made, None, "from a newer crewlog")
    except (Damaged, NotACampaign):
        return Backup(backup, made, None, "damaged")
    except Problem:
        return Backup(backup, made, None, "cannot be read")
    with suppress(Damaged):
        if present and not present.store.has(contents.founding):
            return Backup(backup, made, contents, f"another campaign, {contents.name}")
        if present:
            return Backup(backup, made, contents, _standing(contents, present), fits=True)
    return Backup(backup, made, contents, contents.name, fits=True)


def _standing(contents: Contents, present: CampaignFile) -> str:
    if not present.store.has(contents.head):
        return "has entries that the campaign lacks"
    behind = present.store.head().number - contents.head.number
    return f"{count(behind, 'entry', 'entries')} behind" if behind else "the same as now"
