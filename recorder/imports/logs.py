"""Telling an exported log from sheets, and reading no more of it than can be a log."""

import re
from itertools import islice

from recorder.imports.jsonfiles import check_values, values_in
from recorder.textfiles import MEGABYTE, RIGHT_FILE, TextFile
from rules.errors import Problem

LONGEST_ENTRY = 10 * MEGABYTE
MOST_VALUES_IN_AN_ENTRY = 1_000_000
MOST_BLANK_LINES = 200_000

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
    due = 1
    for number, line in enumerate(file.lines(LONGEST_ENTRY), 1):
        if line.isspace() or line.startswith(("```", "\x1a")):
            if number - due > MOST_BLANK_LINES:
                raise Problem(f"{file.name} has over {MOST_BLANK_LINES:,} blank lines.", RIGHT_FILE)
            continue
        if len(line) > MOST_VALUES_IN_AN_ENTRY:
            check_values(values_in(line), f"{file.name}, line {number}", MOST_VALUES_IN_AN_ENTRY)
        if not _could_be_entry(line, due):
            return "".join(islice(file.lines(LONGEST_ENTRY), number))
        due += 1
    return file.text()


def _could_be_entry(line: str, due: int) -> bool:
    numbers = re.findall(r'"number"\s*+:\s*+([0-9]{1,9})', line)
    return str(due) in numbers and bool(_HASH.search(line))
