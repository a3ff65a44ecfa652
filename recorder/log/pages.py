"""Reading rows straight from a database file's pages, for when SQLite itself gives up.

It follows the documented file format, and trusts neither the header nor the tree: any page that
looks like a leaf of a table is read.
"""

from collections.abc import Iterator

from recorder.log.rows import Row

_USUAL_PAGE_SIZE = 4096
_TABLE_LEAF = 13
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_ROW_TYPES = (str, str, str, int, str, str)


def rows_in(data: bytes) -> Iterator[Row]:
    size = int.from_bytes(data[16:18])
    size = size if size >= 512 and size.bit_count() == 1 else _USUAL_PAGE_SIZE
    for start in range(size, len(data), size):
        page = data[start : start + size]
        if page[0] != _TABLE_LEAF:
            continue
        for index in range(min(int.from_bytes(page[3:5]), size // 2)):
            try:
                number, payload = _cell(data, page, size, int.from_bytes(page[8 + 2 * index :][:2]))
                values = _record(payload)[1:]  # The primary key's own column is stored empty.
            except (IndexError, ValueError):
                continue
            if tuple(map(type, values)) == _ROW_TYPES:
                yield Row._make((number, *values))


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for offset in range(8):
        value = value << 7 | data[at + offset] & 0x7F
        if data[at + offset] < 0x80:
            return value, at + offset + 1
    raise ValueError("no row of ours needs a longer number")


def _cell(data: bytes, page: bytes, size: int, at: int) -> tuple[int, bytes]:
    length, at = _varint(page, at)
    number, at = _varint(page, at)
    if length > len(data):
        raise ValueError("longer than the file")
    local = length
    if length > size - 35:
        least = (size - 12) * 32 // 255 - 23
        local = least + (length - least) % (size - 4)
        local = local if local <= size - 35 else least
    payload = page[at : at + local]
    following = int.from_bytes(page[at + local : at + local + 4])
    while len(payload) < length:
        overflow = data[(following - 1) * size : following * size]
        if not following or len(overflow) <= 4:
            raise ValueError("its overflow is lost")
        payload += overflow[4:]
        following = int.from_bytes(overflow[:4])
    return number, payload[:length]


def _record(payload: bytes) -> list[object]:
    body, at = _varint(payload, 0)
    header_end = body
    values: list[object] = []
    while at < header_end:
        kind, at = _varint(payload, at)
        width = (kind - 12) // 2 if kind >= 12 else _INTEGER_SIZES.get(kind, 0)
        field, body = payload[body : body + width], body + width
        if kind >= 12:
            values.append(field.decode())
        elif kind in _INTEGER_SIZES:
            values.append(int.from_bytes(field, signed=True))
        else:
            values.append({8: 0, 9: 1}.get(kind))
    return values
