"""Saved states, and which code made each.

Only the code that made a snapshot uses it. That code has read every entry up to it, so nothing
from a newer crewlog can hide behind a snapshot.
"""

import os
import zlib
from contextlib import suppress
from functools import cache
from hashlib import sha256

import msgspec

import rules
from recorder.store import entries
from recorder.store.rows import Head, Snapshot
from rules.core.engine import EngineRules
from rules.core.state import AnyState
from rules.core.timeline import FOLD_VERSION

_VERSIONS = 2**16


@cache
def maker(engine: str) -> int:
    """The `fold_version` column's value: FOLD_VERSION, combined with a checksum of the code."""
    digest, root = 0, os.path.dirname(rules.__file__)  # noqa: PTH120 - Path is slow for this.
    with suppress(OSError):
        files = [entries.__file__]
        for folder in (root, f"{root}/core", f"{root}/{engine}"):
            files += sorted(item.path for item in os.scandir(folder) if item.name.endswith(".py"))
        for path in files:
            with open(path, "rb", buffering=0) as source:  # noqa: PTH123
                digest = zlib.crc32(source.readall(), digest)
    return (digest or 1) * _VERSIONS + FOLD_VERSION


def checksum(state: bytes) -> str:
    return sha256(state).hexdigest()


def snapshot_of(head: Head, state: AnyState) -> Snapshot:
    text = state.to_json()
    return Snapshot(*head, maker(state.ENGINE), state.session, checksum(text), text.decode())


def is_whole(snapshot: Snapshot) -> bool:
    numbered = isinstance(snapshot.fold_version, int) and snapshot.fold_version >= 0
    return numbered and snapshot.checksum == checksum(str(snapshot.state).encode())


def is_newer(snapshot: Snapshot, engine: EngineRules) -> bool:
    """Whether a whole snapshot is of a later fold, or has something that our state lacks."""
    code, version = divmod(snapshot.fold_version, _VERSIONS)
    if version != FOLD_VERSION or not code:
        return version > FOLD_VERSION
    try:
        engine.blank_state().from_json(snapshot.state)
    except msgspec.DecodeError as error:
        return "unknown field" in str(error)
    return False
