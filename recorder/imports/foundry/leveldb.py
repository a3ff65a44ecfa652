"""The documents in one of Foundry's LevelDB folders: a compendium pack, or a part of a world."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recorder.imports.child_process import json_from
from recorder.imports.jsonfiles import values_in
from recorder.imports.report import Report, Work
from rules.errors import Refusal

_PART = re.compile(r"[0-9]{6,20}\.(?:ldb|sst|log)|MANIFEST-[0-9]{6,20}|CURRENT")
_READER = "recorder.imports.foundry.leveldb_records"


def is_part_of_a_database(file_name: str) -> bool:
    return bool(_PART.fullmatch(file_name))


def documents_in(files: Mapping[str, bytes], label: str, report: Report) -> list[dict[str, Any]]:
    """The documents in these files, each with its items and effects inside it."""
    # A copy is read, since Foundry may have the folder open, and a zip has no folder to read.
    with TemporaryDirectory(prefix="crewlog-") as folder:
        for name, data in files.items():
            (Path(folder) / name).write_bytes(data)
        records = json_from(_READER, json.dumps(folder).encode())
    if not isinstance(records, dict):
        raise _damaged(label)
    report.spend(Work.JSON_VALUES, sum(map(values_in, records.values())))
    try:
        by_key = {key: json.loads(text) for key, text in records.items()}
    except (ValueError, RecursionError):
        raise _damaged(label) from None
    return list(_put_together(by_key))


def _damaged(label: str) -> Refusal:
    return Refusal(
        f"{label} is damaged, or too large.", "Close Foundry and try again, or get a fresh copy."
    )


def _put_together(records: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """A key such as `!actors.items!A.B` is the item B of the actor A, which lists only its id."""
    documents = {key: raw for key, raw in records.items() if isinstance(raw, dict)}
    for key, raw in documents.items():
        kinds, _, ids = key.removeprefix("!").partition("!")
        for part in ("items", "effects"):
            if isinstance(listed := raw.get(part), list):
                keys = (f"!{kinds}.{part}!{ids}.{one}" for one in listed)
                raw[part] = [documents.get(at, one) for at, one in zip(keys, listed, strict=True)]
        if kinds in ("actors", "items"):
            yield raw
