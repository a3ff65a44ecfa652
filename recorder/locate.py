"""Finding the campaign that a command is meant for."""

import os
from contextlib import suppress
from pathlib import Path

from exports.output import file_stem
from rules.errors import Problem
from rules.wording import series

ENDING = ".crewlog"
VARIABLE = "CREWLOG_CAMPAIGN"


class NoCampaign(Problem):
    def __init__(self) -> None:
        super().__init__(
            "There is no campaign in this folder or above it.",
            'Start one with `crewlog new "Its name" --game sv`, or name one with --campaign FILE.',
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


def find_campaign(option: str | None) -> Path:
    if path := named_path(option):
        return path
    here = Path.cwd()
    for folder in (here, *here.parents):
        match campaigns_in(folder):
            case [only]:
                return only
            case [_, *_] as several:
                raise Problem(
                    f"{folder} has several campaigns: {series(path.name for path in several)}.",
                    f"Name one with --campaign FILE before the command, or set {VARIABLE}.",
                )
    raise NoCampaign


def path_for_new(option: str | None, name: str) -> Path:
    return named_path(option) or Path(file_stem(name) + ENDING)


def identity_of(path: Path) -> tuple[int, int] | None:
    """An open connection goes on reading the old file, so it is reopened when this changes."""
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


def expanded(path: str | Path) -> Path:
    """With `~` as the home folder. Unlike Path's own method, it takes an unknown user as typed."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
