"""Finding the lines of play in a file of notes."""

import re
from collections.abc import Iterable, Iterator

from recorder.files.text import composed, uncoloured

_SPACE = r"[\s\ufeff\u200b\u2060\u00ad\x1a]*+"
# A list's bullets and numbers, as a word processor or a notes app leaves them.
_BULLET = r"(?:[•◦▪▫‣⁃·●○■\uf0b7]|(?:[-*+–—]|[0-9]{1,4}[.)])[^\S\n])(?:\s*+\[[ xX]\]\s)?"
_NO_PLAY = rf"(?i:crewlog(?!\S))?{_SPACE}(?:#|```\w*+\s*+\Z|\Z)"
_LEAD = re.compile(rf"{_SPACE}(?:{_BULLET})?+{_SPACE}(?!{_NO_PLAY})")


def lines_of(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r".*\n?", text))


def lines_of_play(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Yield each line of play with its number. Skip blank lines, comments and code fences."""
    for number, lead in enumerate(map(_LEAD.match, map(str.lstrip, map(uncoloured, lines))), 1):
        if lead:
            line = lead.string[lead.end() :].rstrip("\x1a").strip()
            yield number, composed(line, f"{name}, line {number}")
