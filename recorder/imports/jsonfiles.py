"""JSON files, and telling an exported log from the others."""

import json
import re
from itertools import islice
from typing import Any

from recorder.files.text import MEGABYTE, RIGHT_FILE, TextFile
from rules.errors import Problem

MOST_DOCUMENTS = 5000

_SPACE = re.compile(r"\s*")


LONGEST_ENTRY = 32 * MEGABYTE

_NUMBER = re.compile(r'"number"\s*+:\s*+([0-9]{1,9})')
_HASH = re.compile(r'"hash"\s*+:\s*+"[0-9a-f]{64}"')


def is_log(file: TextFile) -> bool:
    """Whether a file is an exported log, and not a Foundry database, which is JSON Lines too."""
    first = file.start(MEGABYTE).lstrip().partition("\n")[0]
    if first.startswith("{") and _HASH.search(first) and '"alters"' in first:
        return True
    is_actor = '"type"' in first and '"alters"' not in first
    return file.name.lower().endswith(".jsonl") and not is_actor


def log_text(file: TextFile) -> str:
    """The log's text, through the first line that cannot be the next entry.

    The importer then reports what is wrong with that line.
    """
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


def values_in(text: str) -> int:
    """An upper bound on the values that parsing would make.

    Each takes far more memory than text.
    """
    return sum(map(text.count, ",[{"))


def parsed_json(text: str, name: str, hint: str) -> list[Any]:
    """Parse one JSON document, or one on each line. Check `values_in` against a limit first."""
    decoder = json.JSONDecoder()
    documents: list[Any] = []
    at = 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            document, at = decoder.raw_decode(text, space.end())
            documents.append(document)
            if len(documents) > MOST_DOCUMENTS:
                raise Problem(f"{name} has more than {MOST_DOCUMENTS:,} values.", RIGHT_FILE)
    except RecursionError:
        raise Problem(f"{name} is nested too deeply.", hint) from None
    except json.JSONDecodeError as error:
        raise Problem(f"{name} is not valid JSON: {error}.", hint) from None
    except ValueError:
        raise Problem(f"{name} has a number of thousands of digits.", hint) from None
    return documents
