"""Finding the campaign that a command is meant for."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from exports.writing.output import BACKUPS_ENDING, COMPANION_ENDINGS, file_stem
from recorder.files.fence import is_fenced
from rules.errors import Problem, Refusal
from rules.wording import series

ENDING = ".crewlog"
BACKUP_ENDING = ".bak"
VARIABLE = "CREWLOG_CAMPAIGN"


class NoCampaign(Problem):
    def __init__(self, *, has_backups: bool = False) -> None:
        super().__init__(
            "There is no campaign in this folder or above it.",
            'Start one with `crewlog new "Its name" --game sv`, or name one with --campaign FILE.'
            + (" `crewlog restore` lists the backups that are here." if has_backups else ""),
        )


class SeveralCampaigns(Problem):
    def __init__(self, paths: Sequence[Path]) -> None:
        super().__init__(
            f"{paths[0].parent} has several campaigns: {series(path.name for path in paths)}.",
            f"Name one with --campaign FILE before the command, or set {VARIABLE}.",
        )
        self.paths = paths


def named_path(option: str | None) -> Path | None:
    name = option or os.environ.get(VARIABLE)
    return expanded(name) if name else None


def campaigns_in(folder: Path) -> list[Path]:
    try:
        # Skip names that start with a dot, such as the `._` files that a Mac leaves on a USB stick.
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
                raise SeveralCampaigns(several)
    raise NoCampaign(has_backups=any(here.glob(f"*{ENDING}{BACKUPS_ENDING}")))


def find_to_restore(option: str | None, backup: Path | None = None) -> Path:
    """Find the campaign to restore. If its file is missing, its backup folder identifies it."""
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


def backup_folder(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + BACKUPS_ENDING)


def is_a_backup(path: Path) -> bool:
    """Whether a path, or the file that it links to, has a backup's ending or folder."""
    return any(
        name.suffix.lower() == BACKUP_ENDING or name.parent.name.endswith(ENDING + BACKUPS_ENDING)
        for name in (path.absolute(), Path(os.path.realpath(path)))
    )


def check_is_no_backup(path: Path) -> None:
    if is_a_backup(path):
        raise Refusal(
            f"{path} is a backup's name, and a backup is never written to.",
            f"`restore FILE` or `merge FILE` brings one into the campaign, whose own name ends in"
            f" {ENDING}.",
        )


def may_be_copies_of(campaign: Path) -> list[Path]:
    """The files beside the campaign whose names end in its ending, or contain it."""
    own, found = campaign.name, []
    ending = campaign.suffix or ENDING
    with suppress(OSError), os.scandir(campaign.parent) as listing:
        for item in listing:
            name = item.name
            if name == own or not (ENDING in name or name.endswith(ending) or own in name):
                continue
            is_a_companion = name.partition(".stale-")[0].endswith(COMPANION_ENDINGS)
            is_other = name.startswith(".") or name.endswith((BACKUP_ENDING, ".jsonl"))
            if item.is_file() and not (is_a_companion or is_other):
                found.append(campaign.with_name(name))
    return sorted(found)


def names_a_file(word: str) -> bool:
    has_its_ending = word.lower().endswith((BACKUP_ENDING, ENDING))
    may_be_a_path = not is_fenced() and "\0" not in word
    return has_its_ending or (may_be_a_path and os.path.isfile(expanded(word)))  # noqa: PTH113


def expanded(path: str | Path) -> Path:
    """The path with `~` expanded. Unlike `Path.expanduser`, an unknown user is left as typed."""
    if "\0" in str(path):
        raise Problem(
            "That path has a null character in it, which no file's name can hold.",
            "Type the path again.",
        )
    return Path(os.path.expanduser(path))  # noqa: PTH111
