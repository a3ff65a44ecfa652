"""Copies of a campaign, in a folder beside it and under another ending."""

from datetime import UTC, datetime
from pathlib import Path

from exports.output import whole_file
from recorder.log.store import Store
from rules.errors import Problem

KEPT = 5
ENDING = ".bak"


def backup_folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}-backups")


def back_up(store: Store, path: Path) -> None:
    with whole_file(path, replace=False) as scratch:
        store.copy_to(scratch)


def keep_backup(store: Store, occasion: str) -> Path:
    """Add a backup to the folder, and drop the oldest of those made on such an occasion."""
    store.check_chain()  # A damaged log must not push the good copies out.
    folder = backup_folder(store.path)
    try:
        folder.mkdir(exist_ok=True)
        path = folder / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-{occasion}{ENDING}"
        back_up(store, path)
        for old in sorted(folder.glob(f"*-{occasion}{ENDING}"))[:-KEPT]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise Problem(
            f"No backup can be written in {folder}: {error.strerror}.",
            "Make one elsewhere with `crewlog backup -o FILE`.",
        ) from None
    return path
