"""Breaking a very long text into lines in time that grows only in step with its length.

To find where one line ends, WeasyPrint may have Pango lay out all the text that is left. Here it
is given only as much as the line could hold.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import Any

from weasyprint.layout import inline, preferred
from weasyprint.text.line_break import split_first_line

_ORDINARY_LENGTH = 250
_LONGEST_WORD = 100
"""A longer word is broken wherever it must be, even in a table or straight after a label."""
_WIDEST_MEASURED = 2000
"""Letters. Any box that is as wide as these is as wide as it can get."""
_LETTERS_IN_AN_EM = 3
_EMS_IN_A_PIECE = 10


@contextmanager
def breaking_long_text() -> Iterator[None]:
    inline.split_first_line, preferred.split_first_line = _break_line, _measure_line
    try:
        yield
    finally:
        inline.split_first_line = preferred.split_first_line = split_first_line


def _break_line(
    text: str,
    style: Any,
    context: Any,
    width: float | None,
    spacing: float,
    is_line_start: bool = True,
) -> Any:
    """Returns the layout, its length, where the next line starts or None, and its measures."""
    if len(text) <= _ORDINARY_LENGTH or width is None or width == inf or not style["font_size"]:
        return split_first_line(text, style, context, width, spacing, is_line_start)
    width = max(width, 1)
    is_line_start = is_line_start or _starts_with_a_long_word(text)
    length = int(width / style["font_size"] * _LETTERS_IN_AN_EM) + _LONGEST_WORD // 2
    while True:
        start = text[:length]
        line = split_first_line(start, style, context, width, spacing, is_line_start)
        # A break near the cut may be there only because of the cut.
        if length >= len(text) or (line[2] and line[2] < len(start[:-20].encode())):
            return line
        length *= 2


def _measure_line(
    text: str,
    style: Any,
    context: Any,
    width: float | None,
    spacing: float,
    is_line_start: bool = True,
    minimum: bool = False,
) -> Any:
    """For the least width that a box needs when `width` is 0, and the most when it is None."""
    if width is None:
        return split_first_line(
            text[:_WIDEST_MEASURED], style, context, None, spacing, is_line_start, minimum
        )
    if _starts_with_a_long_word(text):
        width, is_line_start, minimum = style["font_size"] * _EMS_IN_A_PIECE, True, False
    return split_first_line(
        text[:_ORDINARY_LENGTH], style, context, width, spacing, is_line_start, minimum
    )


def _starts_with_a_long_word(text: str) -> bool:
    return len(text) > _LONGEST_WORD and " " not in text[1:_LONGEST_WORD]
