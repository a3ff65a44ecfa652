"""Writing out a copy of the templates, for a table to make its own."""

import shutil
from pathlib import Path

from exports.templating.folder import BUILT_IN, stamp_of
from exports.writing.output import check_not_reserved
from rules.errors import Problem, Refusal

_NOT_PRINTED = ("live", "fonts")


def write_copy(folder: Path) -> int:
    """Copy into a new or empty folder, whole or not at all. Returns the number of files."""
    found = (path.relative_to(BUILT_IN) for path in BUILT_IN.rglob("*"))
    names = [
        n for n in found if n.suffix in (".j2", ".css", ".toml") and n.parts[0] not in _NOT_PRINTED
    ]
    try:
        check_not_reserved(folder)
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Refusal(f"{folder} exists, and is never overwritten.", "Name a new folder.")
        try:
            for name in names:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                text = stamp_of(name.as_posix()) + (BUILT_IN / name).read_text("utf-8")
                (folder / name).write_text(text, "utf-8", newline="\n")
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except OSError as error:
        raise Problem(
            f"{folder} cannot be written: {error.strerror}.", "Name another path."
        ) from None
    return len(names)
