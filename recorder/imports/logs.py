"""Telling an exported log from sheets, and reading no more of it than can be a log."""

import re
from itertools import islice

from recorder.files.text import MEGABYTE, TextFile

LONGEST_ENTRY = 32 * MEGABYTE

_NUMBER = re.compile(r'"number"\s*+:\s*+([0-9]{1,9})')
_HASH = re.compile(r'"hash"\s*+:\s*+"[0-9a-f]{64}"')


def is_log(file: TextFile) -> bool:
    """A Foundry database also has an object on each line, and may also end in .jsonl."""
    first = file.start(MEGABYTE).lstrip().partition("\n")[0]
    if first.startswith("{") and _HASH.search(first) and '"alters"' in first:
        return True
    is_actor = '"type"' in first and '"alters"' not in first
    return file.name.lower().endswith(".jsonl") and not is_actor


def log_text(file: TextFile) -> str:
    """The log up to its first line that cannot be the next entry. The importer says why not."""
    stray = _first_stray_line(file)
    return file.text() if stray is None else "".join(islice(file.lines(LONGEST_ENTRY), stray))


def _first_stray_line(file: TextFile) -> int | None:
    due = 1
    for number, line in enumerate(file.lines(LONGEST_ENTRY), 1):
        if line.isspace() or line.startswith(("```", "\x1a")):
            continue
        if not _HASH.search(line) or not _is_numbered(line, due):
            return number
        due += 1
    return None


def _is_numbered(line: str, due: int) -> bool:
    return any(int(found[1]) == due for found in _NUMBER.finditer(line))
