"""Which files of a LevelDB folder are in use, by its manifest."""

from collections.abc import Iterable, Iterator
from io import BytesIO

_LOG, _DELETED, _ADDED = 2, 6, 7
_LAYOUTS = {1: "t", _LOG: "n", 3: "n", 4: "n", 5: "nt", _DELETED: "nn", _ADDED: "nnntt", 9: "n"}
"""What follows each tag: numbers (n), and texts (t) after their lengths."""


def live_files(edits: Iterable[bytes]) -> tuple[set[int], int]:
    """The numbers of the tables in use, and of the first log that is not in a table yet."""
    tables: set[tuple[int, int]] = set()
    first_log = 0
    for tag, numbers in (change for edit in edits for change in _changes(edit)):
        if tag == _LOG:
            first_log = numbers[0]
        elif tag == _DELETED:
            tables.discard((numbers[0], numbers[1]))
        elif tag == _ADDED:
            tables.add((numbers[0], numbers[1]))
    return {number for _level, number in tables}, first_log


def _changes(edit: bytes) -> Iterator[tuple[int, list[int]]]:
    stream = BytesIO(edit)
    while stream.tell() < len(edit):
        tag, numbers = _number(stream), []
        for kind in _LAYOUTS[tag]:
            numbers.append(_number(stream))
            stream.read(min(numbers[-1], len(edit)) if kind == "t" else 0)
        yield tag, numbers


def _number(stream: BytesIO) -> int:
    """Seven bits to a byte, the lowest first. The top bit says that more follow."""
    number = 0
    for shift in range(0, 70, 7):
        byte = stream.read(1)[0]
        number |= (byte & 127) << shift
        if byte < 128:
            return number
    raise ValueError("a number with no end")
