"""What a printer is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from exports.forms.stamp import Origin

FREE_MEMORY = "Close other programs, or raise the limit on memory, and try again."

Progress = Callable[[int, int], None]
"""Told how many steps are done, and of how many."""
PageNumbers = Mapping[str, int]
"""The page that each `id` is on, as far as that is known."""


class Job(NamedTuple):
    """Each part is whole HTML, made when it is needed, and starts a new sheet of paper."""

    styles: Sequence[str]
    parts: Sequence[Callable[[PageNumbers], str]]
    has_contents: bool = False
    """The first part gives the pages of the others, and the last may too."""
    origins: Sequence[Origin] = ()
    """For a form: where each part came from."""
    if_memory_fails: str = FREE_MEMORY


class Document(NamedTuple):
    content: bytes
    pages: int = 0
    warnings: Sequence[str] = ()
