"""Reading rows straight from a database file's pages, for when SQLite itself gives up.

It follows the documented file format, and trusts neither the header nor the tree: any page that
looks like a leaf of a table is read.
"""

from collections.abc import Iterator
from typing import BinaryIO

from recorder.store.rows import Row

_USUAL_PAGE_SIZE = 4096
_TABLE_LEAF = 13
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_ROW_TYPES = (str, str, str, int, str, str)
_SHORTEST_ROW, _LONGEST_ROW = 100, 32 * 1024 * 1024
_LONGEST_HEADER = 32


class Pages:
    """A database file's pages. Reading takes linear time, however they point at each other."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        size = int.from_bytes(file.read(18)[16:])
        size = 2**16 if size == 1 else size
        self._size = size if size >= 512 and size.bit_count() == 1 else _USUAL_PAGE_SIZE
        self._count = -(-file.seek(0, 2) // self._size)
        # A stale copy of a row may share its overflow pages with the row itself.
        self._overflows_left = 2 * self._count

    def rows(self) -> Iterator[Row]:
        for number in range(2, self._count + 1):
            page = self._page(number)
            if page[:1] == bytes([_TABLE_LEAF]):
                yield from self._rows_on(page)

    def _page(self, number: int) -> bytes:
        self._file.seek((number - 1) * self._size)
        return self._file.read(self._size)

    def _rows_on(self, page: bytes) -> Iterator[Row]:
        cells = min(int.from_bytes(page[3:5]), self._size // _SHORTEST_ROW)
        room = 2 * self._size  # Cells that overlap cannot all be rows.
        for at in {int.from_bytes(page[8 + 2 * i : 10 + 2 * i]) for i in range(cells)}:
            try:
                number, payload = self._cell(page, at)
                values = _record(payload)[1:]  # The primary key's own column is stored empty.
            except (IndexError, ValueError):
                continue
            if tuple(map(type, values)) == _ROW_TYPES:
                yield Row._make((number, *values))
                if (room := room - self._local_length(len(payload))) < 0:
                    return

    def _local_length(self, length: int) -> int:
        """How much of a payload is on its own page."""
        size = self._size
        if length <= size - 35:
            return length
        least = (size - 12) * 32 // 255 - 23
        local = least + (length - least) % (size - 4)
        return local if local <= size - 35 else least

    def _cell(self, page: bytes, at: int) -> tuple[int, bytes]:
        length, at = _varint(page, at)
        number, at = _varint(page, at)
        if length > min(_LONGEST_ROW, self._count * self._size) or page[at] > _LONGEST_HEADER:
            raise ValueError("no row of ours is so long, or has so many columns")
        local = self._local_length(length)
        payload = bytearray(page[at : at + local])
        following = int.from_bytes(page[at + local : at + local + 4])
        while len(payload) < length:
            if not 0 < following <= self._count or self._overflows_left <= 0:
                raise ValueError("its overflow is lost")
            self._overflows_left -= 1
            overflow = self._page(following)
            payload += overflow[4:]
            following = int.from_bytes(overflow[:4])
        return number, bytes(payload[:length])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for offset in range(8):
        value = value << 7 | data[at + offset] & 0x7F
        if data[at + offset] < 0x80:
            return value, at + offset + 1
    raise ValueError("no row of ours needs a longer number")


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
