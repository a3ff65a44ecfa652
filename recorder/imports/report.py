"""What an import has left out, and how much work it has done."""

import re
from collections import Counter
from enum import Enum

from recorder.files.text import composed, uncoloured
from recorder.imports.markup import has_markup, marks_in, visible_text
from recorder.imports.tomlfiles import MOST_PARTS
from rules import limits
from rules.errors import Refusal
from rules.wording import series

_LONGEST_REASON = 2000
_LONGEST_PLACE = 300
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


class Work(Enum):
    """The most of each thing that one import takes on, over all of its files."""

    ROSTER_TEXT = (2_000_000, "characters of rosters")
    LINES = (50_000, "lines of rosters")
    SEPARATORS = (200_000, "cells, the empty ones included,")
    TOML_PARTS = (MOST_PARTS, "lines, keys and values of TOML")
    JSON_VALUES = (600_000, "values of JSON")
    SHEETS = (500, "sheets")
    FIELDS = (5000, "fields and items")
    CHANGES = (1000, "changes on its forms")
    EFFECTS = (5000, "effects")
    ROWS = (5000, "rows, actors and their items")
    CELLS = (60_000, "cells of tables")
    VALUES = (120_000, "values in actors")
    MARKS = (30_000, "tags and links, with 200 characters of HTML as one,")
    TEXT = (6_000_000, "characters of text")


class TooMuchWork(Refusal):
    pass


class Report:
    def __init__(self) -> None:
        self.unplaced: dict[str, None] = {}
        """The messages on what was left out. The dict keeps them in order, without repeats."""
        self._done: Counter[Work] = Counter()

    def leave_out(self, where: str, why: str) -> None:
        self.unplaced[f"{clipped(where, _LONGEST_PLACE)}: {clipped(why, _LONGEST_REASON)}"] = None

    def spend(self, work: Work, amount: int = 1) -> None:
        """Count work against its limit. Call this before doing the work."""
        self._done[work] += amount
        most, what = work.value
        if self._done[work] > most:
            raise TooMuchWork(
                f"One import takes {most:,} {what} at most.",
                "Check that it is the right file, or split it.",
            )

    def public_text(self, where: str, what: str, source: str, *, is_html: bool = False) -> str:
        """The part of a text that players may read. All text passes through here to a sheet."""
        text = source
        if marks := marks_in(source):
            self.spend(Work.MARKS, marks)
            is_html = is_html or has_markup(source)
            visible = visible_text(source, is_html=is_html)
            text = visible.text
            if visible.left_out:
                self.leave_out(where, f"left out of {what}: {series(visible.left_out)}.")
        if len(text) > limits.LINE_LENGTH:
            self.leave_out(where, f"{what} is over {limits.LINE_LENGTH:,} characters.")
            return ""
        self.spend(Work.TEXT, len(text))
        if is_html:
            text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
        # The rules read some fields by patterns that are slow on a long run of spaces.
        text = re.sub(r"\s{20,}", " ", uncoloured(text).replace("\0", "").strip())
        return composed(storable(text), clipped(where, _LONGEST_PLACE))


def storable(text: str) -> str:
    """Replace lone surrogates, which JSON can hold but a UTF-8 file cannot."""
    return _HALF_A_PAIR.sub("?", text)


def clipped(text: str, length: int) -> str:
    return storable(text if len(text) <= length else f"{text[: length - 1]}…")
