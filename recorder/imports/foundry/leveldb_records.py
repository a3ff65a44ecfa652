"""The child process that reads a LevelDB folder, since a small one can unpack to any size.

rleveldb passes over a damaged file or block in silence, so the checksums are checked here first.
"""

import json
import sys
from functools import cache
from pathlib import Path

from rleveldb import KeyState, RawLevelDb

from recorder.imports.child_process import limit_memory, limit_time

_MOST_MEMORY, _MOST_TEXT = 250_000_000, 40_000_000
_SECONDS, _SECONDS_A_MEGABYTE = 1.0, 1.0
_ALL_ONES = 0xFFFFFFFF
_TABLE_FOOTER, _TABLE_MARK = 48, bytes.fromhex("57fb808b247547db")
_LOG_BLOCK, _LOG_HEADER = 32768, 7


def serve() -> None:
    """Print each key's latest value, or null if the folder is damaged."""
    folder = Path(json.load(sys.stdin))
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    limit_memory(_MOST_MEMORY)
    limit_time(_SECONDS + _SECONDS_A_MEGABYTE * sum(map(len, files.values())) / 1e6)
    is_whole = all(
        _is_a_whole_table(data) if name.endswith((".ldb", ".sst")) else _is_a_whole_log(data)
        for name, data in files.items()
    )
    print(json.dumps(_latest(folder) if is_whole else None))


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


def _is_a_whole_table(data: bytes) -> bool:
    """Before its footer, a table is blocks that each end in a 0 or a 1 and then their checksum."""
    table, running, at, end = _crc_table(), _ALL_ONES, 0, len(data) - _TABLE_FOOTER
    last_block_end = -1
    while at < end:
        byte, at = data[at], at + 1
        running = table[(running ^ byte) & 255] ^ running >> 8
        if byte <= 1 and _as_stored(running) == int.from_bytes(data[at : at + 4], "little"):
            running, at = _ALL_ONES, at + 4
            last_block_end = at
    return last_block_end == end and data.endswith(_TABLE_MARK)


def _is_a_whole_log(data: bytes) -> bool:
    """A log is records that each start with their checksum, their length and their type."""
    at = 0
    while at < len(data):
        if (room := _LOG_BLOCK - at % _LOG_BLOCK) < _LOG_HEADER:
            at += room
            continue
        end = at + _LOG_HEADER + int.from_bytes(data[at + 4 : at + 6], "little")
        stored = int.from_bytes(data[at : at + 4], "little")
        if end > len(data) or checksum(data[at + 6 : end]) != stored:
            return False
        at = end
    return True
