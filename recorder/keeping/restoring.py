"""Listing a campaign's backups, and replacing its file from one or from this machine's record."""

import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct, field

from exports.writing.output import COMPANION_ENDINGS, check_writable, keep_as_private, placed_whole
from recorder.campaign.file import CampaignFile
from recorder.files.locating import ENDING, backup_folder, check_is_no_backup, expanded
from recorder.keeping.merging.copies import Copy
from recorder.keeping.merging.hiding import LinesAndThings, with_secrets_of
from recorder.store import backups
from recorder.store.acknowledged import Acknowledged
from recorder.store.comparing import identity, lacked_by
from recorder.store.database_file import DatabaseFile
from recorder.store.failures import (
    EDITED_ROW_ERRORS,
    SALVAGE,
    UNUSABLE_FILE_ERRORS,
    Damaged,
    NoFile,
    NotACampaign,
    Notices,
    TooNew,
)
from recorder.store.journals import set_aside
from recorder.store.let_go import REPLACED
from recorder.store.rows import Head, Row, first_break
from recorder.store.store import Store
from rules.errors import Problem, Refusal
from rules.wording import count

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
    """How the backup compares with the campaign, or why it cannot be read."""
    fits: bool = False
    """Whether the backup is sound, and is not another campaign's."""


class Restored(Struct, frozen=True):
    contents: Contents
    kept: Path | None = None
    """Where the replaced file is now kept."""
    changed: bool = True
    kept_hidden: LinesAndThings = field(default_factory=LinesAndThings)
    recorded: Path | None = None
    """A backup of this machine's record, if that held entries which both files lack."""


def list_backups(path: Path, notices: Notices) -> list[Backup]:
    """The backups, with the oldest first. The campaign itself may be damaged or missing."""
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
    """Find a backup by its path, or by its bare name in the backup folder."""
    paths = [expanded(typed)]
    if campaign:
        paths.append(backup_folder(campaign) / typed)
    for path in paths:
        if os.path.isfile(path):  # noqa: PTH113 - Path's raises on a name that is too long.
            return path
    raise Refusal(f"There is no backup at {typed}.", _CHOOSE_ANOTHER)


def contents_of(backup: Path) -> Contents:
    with _opened(backup) as campaign:
        return _verified(campaign)


def restore(path: Path, backup: Path, notices: Notices, *, forced: bool = False) -> Restored:
    """Replace the campaign with a backup. The old file is first kept in the backup folder."""
    if os.path.exists(path) and path.samefile(backup):  # noqa: PTH110
        raise Refusal(f"{backup} is the campaign itself.", _CHOOSE_ANOTHER)
    check_is_no_backup(path)
    with _opened(backup) as source, source.store.reading(), ExitStack() as closed:
        contents = _verified(source)
        own = backup.resolve().parent == backup_folder(path).resolve()
        present = _sound_rows(path, notices, None if own or forced else (backup, contents))
        log, hidden = Copy("", list(source.store.rows())), LinesAndThings()
        recorded, held = Acknowledged(path).rows(), {*log.numbers, *map(identity, present)}
        unheld = any(identity(row) not in held for row in recorded)
        if present and present[-1].hash == contents.head.hash and not unheld:
            return Restored(contents, changed=False)
        for later in (present, recorded):
            log, more = with_secrets_of(later, log)
            hidden |= more
        store = closed.enter_context(closing(Store.of_rows(backup, log.rows))) if hidden else None
        record = backups.keep_rows(path, recorded, "recorded") if unheld else None
        kept = _put_in_place(path, store or source.store, notices)
    return Restored(contents, kept, kept_hidden=hidden, recorded=record)


def rebuild(path: Path, rows: Sequence[Row], notices: Notices) -> Path | None:
    """Replace a damaged file with this machine's record. Returns where the old file is kept."""
    if broken := first_break(rows):
        cause = f"{path} is damaged, and so is this machine's record, at entry {broken}."
        raise Problem(cause, SALVAGE)
    with closing(Store.of_rows(path, rows)) as store:
        return _put_in_place(path, store, notices, occasion=backups.DAMAGED)


def _sound_rows(path: Path, notices: Notices, match: tuple[Path, Contents] | None) -> list[Row]:
    """The campaign's rows, or none if it is damaged or missing.

    With `match`, refuse if that backup is of another campaign.
    """
    with (
        suppress(*UNUSABLE_FILE_ERRORS),
        CampaignFile.open(path, notices=notices, migrates=False) as present,
        present.store.reading(),
    ):
        present.store.check_whole()
        if match and not present.store.has(match[1].founding):
            raise Refusal(
                f"{match[0]} is of another campaign, {match[1].name}, than {path}.",
                "Add --force to restore it anyway; the present one will be kept.",
            )
        return list(present.store.rows())
    return []


def _put_in_place(
    path: Path, source: Store, notices: Notices, occasion: str = REPLACED
) -> Path | None:
    database = DatabaseFile(path, notices)
    with closing(Store(database)) as store:
        try:
            store.check_pages()
        except UNUSABLE_FILE_ERRORS as fault:
            store.close()
            kept = _replace_unusable(path, source, fault, occasion)
        else:
            with database.locked():
                backups.copy_whole(store, kept := backups.next_backup(path, occasion))
                # SQLite copies under its lock and journal, so the write is atomic.
                source.connection.backup(store.connection)
        store.acknowledged = Acknowledged(path)
        store.acknowledge()
    return kept


def _replace_unusable(path: Path, source: Store, fault: Problem, occasion: str) -> Path | None:
    """Replace a damaged or missing file. No crewlog can be writing to it, so no lock is needed."""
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
            kept = backups.next_backup(path, occasion)
            with placed_whole(kept, replace=False, source=target) as copy:
                shutil.copyfile(target, copy)
        for companion in (Path(f"{target}{ending}") for ending in COMPANION_ENDINGS):
            if companion.exists():
                keep_as_private(set_aside(companion), target)
    return kept


def _may_have_been_a_campaign(path: Path) -> bool:
    named_so = path.suffix == ENDING or backup_folder(path).is_dir()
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
            is_held = _is_held(campaign, present)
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
            return Backup(backup, made, contents, _standing(contents, present, is_held), fits=True)
    return Backup(backup, made, contents, contents.name, fits=True)


def _is_held(backup: CampaignFile, present: CampaignFile | None) -> bool:
    with suppress(Damaged):
        return present is not None and not lacked_by(present.store, backup.store)
    return False


def _standing(contents: Contents, present: CampaignFile, is_held: bool) -> str:
    if not is_held:
        return "has entries that the campaign lacks"
    behind = present.store.head().number - contents.head.number
    return f"{count(behind, 'entry', 'entries')} behind" if behind else "the same as now"
