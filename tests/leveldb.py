"""A small writer of LevelDB folders, as Foundry keeps its packs and worlds."""

import json
import struct

from recorder.imports.foundry.leveldb_records import checksum

_BLOCK, _HEADER = 32768, 7


def records_of(documents, kind="items", parents=""):
    """Foundry stores a document's items and effects apart, and lists their ids in it."""
    records = {}
    for number, document in enumerate(documents):
        own = document.get("_id", f"id{number}")
        stored = document | {"_id": own}
        for part in (part for part in ("items", "effects") if part in document):
            records |= records_of(document[part], f"{kind}.{part}", f"{parents}{own}.")
            stored[part] = [one.get("_id", f"id{n}") for n, one in enumerate(document[part])]
        records[f"!{kind}!{parents}{own}"] = stored
    return records


def database(tables=(), log=None):
    """The folder's files by name. Each table is newer than the last. A value of None deletes."""
    files, edit, sequence = {}, b"\1" + _sized(b"leveldb.BytewiseComparator"), 1
    for number, records in enumerate(tables, 5):
        files[f"{number:06}.ldb"] = data = table_file(records, sequence)
        ends = (_sized(_key(key, sequence, records[key])) for key in (min(records), max(records)))
        edit += b"\7\0" + _varint(number) + _varint(len(data)) + b"".join(ends)
        sequence += 1
    batch = struct.pack("<QI", sequence, len(log or ()))
    for key, value in (log or {}).items():
        parts = [key.encode()] if value is None else [key.encode(), _stored(value)]
        batch += bytes([value is not None]) + b"".join(map(_sized, parts))
    return files | {
        "000020.log": _log_file(batch) if log else b"",
        "MANIFEST-000019": _log_file(edit + b"\2\24\11\0\3\25\4" + _varint(sequence)),
        "CURRENT": b"MANIFEST-000019\n",
    }


def table_file(records, sequence):
    rows = [(_key(key, sequence, records[key]), _stored(records[key])) for key in sorted(records)]
    data, meta = _block(rows), _block([])
    index = _block([(rows[-1][0], _handle(0, data))])
    footer = _handle(len(data), meta) + _handle(len(data + meta), index)
    return data + meta + index + footer.ljust(40, b"\0") + bytes.fromhex("57fb808b247547db")


def _stored(value):
    return b"" if value is None else json.dumps(value, ensure_ascii=False).encode()


def _key(key, sequence, value):
    return key.encode() + struct.pack("<Q", sequence << 8 | (value is not None))


def _handle(start, block):
    return _varint(start) + _varint(len(block) - 5)


def _block(rows):
    """Packed by Snappy, as one literal."""
    body = b"".join(b"\0" + _varint(len(k)) + _varint(len(v)) + k + v for k, v in rows)
    body += struct.pack("<II", 0, 1)
    packed = _varint(len(body)) + b"\xfc" + struct.pack("<I", len(body) - 1) + body + b"\1"
    return packed + struct.pack("<I", checksum(packed))


def _log_file(record):
    room = _BLOCK - _HEADER
    pieces = [record[start : start + room] for start in range(0, len(record), room)]
    kinds = [2, *[3] * (len(pieces) - 2), 4] if pieces[1:] else [1]
    return b"".join(
        struct.pack("<IHB", checksum(bytes([kind]) + piece), len(piece), kind) + piece
        for kind, piece in zip(kinds, pieces, strict=True)
    )


def _sized(data):
    return _varint(len(data)) + data


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
