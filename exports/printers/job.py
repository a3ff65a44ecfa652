"""What a printer is given, what it gives back, and a page's foot."""

import re
from collections.abc import Callable, Mapping, Sequence
from html import unescape
from typing import NamedTuple

from exports.forms.stamp import Origin

FREE_MEMORY = "Close other programs, or raise the limit on memory, and try again."

Progress = Callable[[int, int], None]
"""Called with the number of steps done, and the total."""
PageNumbers = Mapping[str, int]
"""The page that each `id` is on, as far as that is known."""


_FOOT = re.compile(r'\sdata-foot="([^"]*)"')
_LONGEST = 400


def foot_in(html: str) -> str:
    found = _FOOT.search(html)
    return " ".join(unescape(found[1]).split())[:_LONGEST] if found else ""


def foot_css(foot: str, page_name: str = "") -> str:
    """CSS for a page's foot. Put it before the other styles.

    A browser ignores their `string(foot)`, and so falls back on this rule.
    """
    escaped = "".join(
        char if char.isalnum() or char == " " else f"\\{ord(char):06x} " for char in foot
    )
    return f'@page {page_name}{{@bottom-left{{content:"{escaped}"}}}}'


class Job(NamedTuple):
    """Each part is whole HTML, made when it is needed, and starts a new sheet of paper."""

    styles: Sequence[str]
    parts: Sequence[Callable[[PageNumbers], str]]
    has_contents: bool = False
    """Whether the first part lists the page numbers of the others. The last part may too."""
    origins: Sequence[Origin] = ()
    """For a form: where each part came from."""
    if_memory_fails: str = FREE_MEMORY


class Document(NamedTuple):
    content: bytes
    pages: int = 0
    warnings: Sequence[str] = ()
