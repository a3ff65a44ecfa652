"""The child process that reads a LevelDB folder, since a small one can unpack to any size.

rleveldb passes over a damaged file or block in silence, so the checksums are checked here first.
"""

import json
import sys
from functools import cache
from pathlib import Path

from rleveldb import KeyState, RawLevelDb

from recorder.imports.child_process import limit_memory, limit_time
from recorder.imports.foundry.leveldb_manifest import live_files

_MOST_MEMORY, _MOST_TEXT = 250_000_000, 40_000_000
_SECONDS, _SECONDS_A_MEGABYTE = 1.0, 1.0
_ALL_ONES = 0xFFFFFFFF
_TABLE_FOOTER, _TABLE_MARK = 48, bytes.fromhex("57fb808b247547db")
_LOG_BLOCK, _LOG_HEADER, _STARTS_A_RECORD = 32768, 7, (1, 2)
_TABLES = (".ldb", ".sst")


def serve() -> None:
    """Print each key's latest value, or null if the folder is damaged. The folder is a copy."""
    folder = Path(json.load(sys.stdin))
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    limit_memory(_MOST_MEMORY)
    limit_time(_SECONDS + _SECONDS_A_MEGABYTE * sum(map(len, files.values())) / 1e6)
    try:
        in_use = _in_use(files)
        for name in in_use:
            (_check_table if name.endswith(_TABLES) else _log_records)(files[name])
    except (ValueError, LookupError):
        print("null")
        return
    for name in files.keys() - in_use:
        (folder / name).unlink()
    print(json.dumps(_latest(folder)))


def _in_use(files: dict[str, bytes]) -> set[str]:
    """The tables and logs that the manifest counts. An update can leave older ones behind."""
    numbers = {name: int(name[:-4]) for name in files if name.endswith((*_TABLES, ".log"))}
    manifests = sorted(name for name in files if name.startswith("MANIFEST-"))
    current = files.get("CURRENT", b"").decode().strip()
    if not (current or manifests):
        return set(numbers)
    tables, first_log = live_files(_log_records(files[current or manifests[-1]]))
    if tables - {number for name, number in numbers.items() if name.endswith(_TABLES)}:
        raise ValueError("a table is missing")
    return {
        name
        for name, number in numbers.items()
        if (number in tables if name.endswith(_TABLES) else number >= first_log)
    }


def _latest(folder: Path) -> dict[str, str] | None:
    with RawLevelDb(str(folder)) as database:
        records = sorted(database.iterate_records_raw(), key=lambda record: record.seq)
    latest = {record.user_key: record for record in records}
    live = {key: one.value for key, one in latest.items() if one.state == KeyState.Live}
    if sum(map(len, live.values())) > _MOST_TEXT:
        return None
    return {key.decode(): value.decode() for key, value in live.items()}


@cache
def _crc_table() -> list[int]:
    table = []
    for value in range(256):
        for _ in range(8):
            value = value >> 1 ^ (0x82F63B78 if value & 1 else 0)
        table.append(value)
    return table


def _as_stored(running: int) -> int:
    """A running CRC-32C, finished and masked as LevelDB stores it."""
    crc = running ^ _ALL_ONES
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & _ALL_ONES


def checksum(data: bytes) -> int:
    table, running = _crc_table(), _ALL_ONES
    for byte in data:
        running = table[(running ^ byte) & 255] ^ running >> 8
    return _as_stored(running)


def _check_table(data: bytes) -> None:
    """Before its footer, a table is blocks that each end in a 0 or a 1 and then their checksum."""
    table, running, at, end = _crc_table(), _ALL_ONES, 0, len(data) - _TABLE_FOOTER
    last_block_end = -1
    while at < end:
        byte, at = data[at], at + 1
        running = table[(running ^ byte) & 255] ^ running >> 8
        if byte <= 1 and _as_stored(running) == int.from_bytes(data[at : at + 4], "little"):
            running, at = _ALL_ONES, at + 4
            last_block_end = at
    if last_block_end != end or not data.endswith(_TABLE_MARK):
        raise ValueError("a damaged table")


def _log_records(data: bytes) -> list[bytes]:
    """A log is pieces that each start with their checksum, their length and their type."""
    records: list[list[bytes]] = []
    at = 0
    while at < len(data):
        if (room := _LOG_BLOCK - at % _LOG_BLOCK) < _LOG_HEADER:
            at += room
            continue
        end = at + _LOG_HEADER + int.from_bytes(data[at + 4 : at + 6], "little")
        stored = int.from_bytes(data[at : at + 4], "little")
        if end > len(data) or checksum(data[at + 6 : end]) != stored:
            raise ValueError("a damaged log")
        if data[at + 6] in _STARTS_A_RECORD:
            records.append([])
        records[-1].append(data[at + _LOG_HEADER : end])
        at = end
    return list(map(b"".join, records))
