"""Sending a page only what has changed. `templates/live/changes.js` puts it together."""

import re
from bisect import bisect_left
from collections import OrderedDict
from collections.abc import Sequence
from hashlib import sha256
from itertools import pairwise

import msgspec

_PIECE = re.compile(r"[^>}]*[>}]|[^>}]+")
"""A piece ends with a tag, or with an object of a control's data."""
_SHORTEST_COPY = 12
_VERSIONS_KEPT = 24

Step = str | tuple[int, int]
"""New text; or the index of one of the old pieces, and how many to copy from there."""


class Versions:
    """The HTML that one seat has lately been sent.

    A version is a digest of the HTML, so that it tells a player nothing of secret entries.
    """

    def __init__(self) -> None:
        self._pieces: OrderedDict[str, list[str]] = OrderedDict()
        self._latest = ("", "")

    def of(self, html: str) -> str:
        if html is not self._latest[0]:
            self._latest = html, sha256(html.encode()).hexdigest()[:16]
        version = self._latest[1]
        if version not in self._pieces:
            self._pieces[version] = _PIECE.findall(html)
        self._pieces.move_to_end(version)
        if len(self._pieces) > _VERSIONS_KEPT:
            self._pieces.popitem(last=False)
        return version

    def message(self, html: str, since: str) -> bytes:
        """The JSON that turns the version `since` into this HTML, or else has it whole."""
        version, old = self.of(html), self._pieces.get(since)
        steps = [html] if old is None else steps_between(old, self._pieces[version])
        return msgspec.json.encode({"version": version, "since": old and since, "steps": steps})


def steps_between(old: Sequence[str], new: Sequence[str]) -> list[Step]:
    shared = next(
        (n for n, (a, b) in enumerate(zip(reversed(old), reversed(new), strict=False)) if a != b),
        min(len(old), len(new)),
    )
    ending: list[Step] = [(len(old) - shared, shared)] if shared else []
    old, new = old[: len(old) - shared], new[: len(new) - shared]
    starts: dict[tuple[str, str], list[int]] = {}
    for index, pair in enumerate(pairwise(old)):
        starts.setdefault(pair, []).append(index)
    steps: list[Step] = []
    at = cursor = 0
    while at < len(new):
        found = starts.get((new[at], new[at + 1]), []) if at + 1 < len(new) else []
        # Most changes are small, so the likeliest match is the next one after the last.
        start = found[min(bisect_left(found, cursor), len(found) - 1)] if found else len(old)
        length = _shared_run(old, start, new, at)
        if sum(map(len, new[at : at + min(length, _SHORTEST_COPY)])) >= _SHORTEST_COPY:
            steps.append((start, length))
            at, cursor = at + length, start + length
        else:
            earlier = steps.pop() if steps and isinstance(steps[-1], str) else ""
            steps.append(f"{earlier}{new[at]}")
            at += 1
    return steps + ending


def _shared_run(old: Sequence[str], start: int, new: Sequence[str], at: int) -> int:
    length, most = 0, min(len(old) - start, len(new) - at)
    while length < most and old[start + length] == new[at + length]:
        length += 1
    return length
