"""Copies of a campaign, in a folder beside it and under another ending.

A backup is deleted only if the new one holds every entry of it. So no other campaign's is, and
none from a history that was replaced. Names are never trusted for order: a clock can be wrong.
"""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from exports.writing.output import BACKUPS_ENDING, keep_as_private, whole_file
from recorder.files.locating import BACKUP_ENDING, backup_folder
from recorder.store.comparing import lacked_by
from recorder.store.log import Log
from recorder.store.rows import Head, Row, first_break
from recorder.store.store import Store
from rules.errors import Problem, Refusal

KEPT = 5
DAMAGED = "damaged"
"""The occasion in the name of a damaged file that was kept when the campaign was rebuilt."""
_TIME = "%Y-%m-%d-%H%M%S-%f"
_NAME = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6}-[0-9]{6})-([a-z0-9-]+)\.bak")


def backups_of(campaign: Path) -> list[Path]:
    with suppress(OSError):
        found = backup_folder(campaign).iterdir()
        return sorted(p for p in found if p.suffix == BACKUP_ENDING and not p.name.startswith("."))
    return []


def strayed_folders(campaign: Path) -> list[Path]:
    """The backup folders beside a campaign whose own file is gone, as after a renaming."""
    folders = sorted(campaign.parent.glob(f"*{BACKUPS_ENDING}"))
    lone = (f for f in folders if not f.with_name(f.name.removesuffix(BACKUPS_ENDING)).exists())
    return [f for f in lone if f != backup_folder(campaign) and any(f.glob(f"*{BACKUP_ENDING}"))]


def occasion_of(backup: Path) -> str:
    """The occasion in a backup's name. Empty for a file that crewlog did not name."""
    named = _NAME.fullmatch(backup.name)
    return named[2] if named else ""


def made_at(backup: Path) -> datetime | None:
    """When a backup was made, in local time. Its name is preferred, since copying changes dates."""
    with suppress(OSError, ValueError, OverflowError):
        if named := _NAME.fullmatch(backup.name):
            return datetime.strptime(named[1], _TIME).replace(tzinfo=UTC).astimezone()
        return datetime.fromtimestamp(backup.stat().st_mtime).astimezone()
    return None


def next_backup(campaign: Path, occasion: str) -> Path:
    """A free name in the backup folder, which is made if need be."""
    folder = backup_folder(campaign)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise Problem(
            f"No backup can be written in {folder}: {error.strerror}.",
            "Make one elsewhere with `crewlog backup -o FILE`.",
        ) from None
    moment = datetime.now(UTC)
    # Windows' clock can give the same time for a sixtieth of a second.
    while os.path.lexists(path := folder / f"{moment:{_TIME}}-{occasion}{BACKUP_ENDING}"):
        moment += timedelta(microseconds=1)
    return path


def back_up(store: Store, path: Path) -> None:
    """Back up to a file that the user has named."""
    if occasion_of(path) and path.resolve().parent.name.endswith(BACKUPS_ENDING):
        raise Refusal(
            f"{path} is named like the backups that crewlog drops in time.", "Name another file."
        )
    copy_whole(store, path)


def copy_whole(store: Store, path: Path) -> None:
    with whole_file(path, replace=False, source=store.path) as scratch:
        store.copy_to(scratch)


def keep_rows(campaign: Path, rows: Sequence[Row], occasion: str) -> Path:
    """Back up a log that has no file of its own. Such a backup is never dropped."""
    if broken := first_break(rows):
        rows = rows[: max(1, broken - 1)]
    with closing(Store.of_rows(campaign, rows)) as store:
        copy_whole(store, kept := next_backup(campaign, occasion))
    return kept


def keep_session_backup(log: Log) -> Path:
    """Back up at a session's end. Ending one session repeatedly counts as one session."""
    return keep_backup(log.store, "session", lambda entry: log.replay(entry)[1].session)


def keep_backup(
    store: Store, occasion: str, stage_at: Callable[[int], int] = int, *, is_checked: bool = False
) -> Path:
    """Add a backup to the folder, unless it has this very one, and drop those that it outdates.

    Of the backups made on such an occasion, the first and the last of each of the latest few
    stages are kept. `stage_at` gives an entry's stage; by default each entry is one.
    """
    with store.reading():
        if not is_checked:
            store.check_whole()  # A damaged log must not push the good copies out.
        campaign, head = store.path, store.head()
        held = {p: h for p in backups_of(campaign) if (h := _head_if_held(p, store))}
        alike = {path: its.number for path, its in held.items() if occasion_of(path) == occasion}
        stages = {entry: stage_at(entry) for entry in {*alike.values(), head.number}}
        kept = next((p for p in alike if held[p] == head and _is_whole(p)), None)
        if kept is None:
            kept = next_backup(campaign, occasion)
            copy_whole(store, kept)
    in_order = sorted(alike.keys() - {kept}, key=lambda path: (alike[path], path))
    dated = [*((path, stages[alike[path]]) for path in in_order), (kept, stages[head.number])]
    for path in _outdated(dated):
        with suppress(OSError):
            path.unlink()
    for path in held:
        keep_as_private(path, campaign)
    return kept


def _outdated(backups: list[tuple[Path, int]]) -> set[Path]:
    """The backups to drop, given all with their stages, oldest first. The last is always kept."""
    latest = list(dict.fromkeys(stage for _, stage in reversed(backups)))[:KEPT]
    outdated = {path for path, _ in backups}
    for stage in latest:
        of_stage = [path for path, its_stage in backups if its_stage == stage]
        outdated -= {of_stage[0], of_stage[-1]}
    return outdated


def _head_if_held(backup: Path, campaign: Store) -> Head | None:
    """A backup's head, if the campaign holds all of its entries under any numbers. Else None."""
    with suppress(Problem), closing(Store.open(backup)) as store:
        store.database.patience = 0
        with store.reading():
            return None if lacked_by(campaign, store) else store.head()
    return None


def _is_whole(backup: Path) -> bool:
    with suppress(Problem), closing(Store.open(backup)) as store:
        store.check_whole()
        return True
    return False
