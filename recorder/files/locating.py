"""Finding the campaign that a command is meant for."""

import os
from collections.abc import Callable
from pathlib import Path

from exports.output import BACKUPS_ENDING, file_stem
from recorder.files.fence import is_fenced
from rules.errors import Problem
from rules.wording import series

ENDING = ".crewlog"
VARIABLE = "CREWLOG_CAMPAIGN"


class NoCampaign(Problem):
    def __init__(self, *, has_backups: bool = False) -> None:
        super().__init__(
            "There is no campaign in this folder or above it.",
            'Start one with `crewlog new "Its name" --game sv`, or name one with --campaign FILE.'
            + (" `crewlog restore` lists the backups that are here." if has_backups else ""),
        )


def named_path(option: str | None) -> Path | None:
    name = option or os.environ.get(VARIABLE)
    return expanded(name) if name else None


def campaigns_in(folder: Path) -> list[Path]:
    try:
        # A name that starts with a dot is a system's own companion file, as on a Mac's stick.
        found = (p for p in folder.iterdir() if p.suffix == ENDING and not p.name.startswith("."))
        return sorted(path for path in found if path.is_file())
    except OSError:
        return []


def find_campaign(option: str | None, listed: Callable[[Path], list[Path]] = campaigns_in) -> Path:
    if path := named_path(option):
        return path
    here = Path.cwd()
    for folder in (here, *here.parents):
        match listed(folder):
            case [only]:
                return only
            case [_, *_] as several:
                raise Problem(
                    f"{folder} has several campaigns: {series(path.name for path in several)}.",
                    f"Name one with --campaign FILE before the command, or set {VARIABLE}.",
                )
    raise NoCampaign(has_backups=any(here.glob(f"*{ENDING}{BACKUPS_ENDING}")))


def find_to_restore(option: str | None, backup: Path | None) -> Path:
    """As `find_campaign`, but a campaign that is missing is known by its backup folder."""
    folder = backup.absolute().parent if backup else None

    def listed(here: Path) -> list[Path]:
        folders = sorted(here.glob(f"*{ENDING}{BACKUPS_ENDING}"))
        holding = [own for own in folders if folder and own.resolve() == folder.resolve()]
        if not holding and (present := campaigns_in(here)):
            return present
        return [Path(str(own).removesuffix(BACKUPS_ENDING)) for own in holding or folders]

    return find_campaign(option, listed)


def path_for_new(option: str | None, name: str) -> Path:
    return named_path(option) or Path(file_stem(name) + ENDING)


def is_in_backup_folder(path: Path) -> bool:
    return path.absolute().parent.name.endswith(ENDING + BACKUPS_ENDING)


def names_a_file(word: str) -> bool:
    has_its_ending = word.lower().endswith((".bak", ENDING))
    may_be_a_path = not is_fenced() and "\0" not in word
    return has_its_ending or (may_be_a_path and os.path.isfile(expanded(word)))  # noqa: PTH113


def expanded(path: str | Path) -> Path:
    """With `~` as the home folder. Unlike Path's own method, it takes an unknown user as typed."""
    if "\0" in str(path):
        raise Problem(
            "That path has a null character in it, which no file's name can hold.",
            "Type the path again.",
        )
    return Path(os.path.expanduser(path))  # noqa: PTH111
