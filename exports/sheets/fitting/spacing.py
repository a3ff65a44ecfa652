"""How tall a box is, at each of the ways to set a column."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exports.sheets.fitting.boxes import Box, Line
from exports.sheets.fitting.measuring import EM, end_of_rows, rows_of

PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 31.0, 36.0

_HEADING = 8.6
_LABEL = 21.0
_TICK_BOX, _FURTHER_BOX = 5.0, 3.55
_HALF = 0.48
_CELL_PADDING = 2.0
_NARROWEST_TEXT = 25.0


class Setting(NamedTuple):
    """What a column keeps, and how closely it is set."""

    portrait: bool = True
    """Whether to keep the empty frame of a portrait that has no picture."""
    empty_boxes: bool = True
    pencil: bool = True
    """Whether every list keeps a spare line to write on."""
    aids: bool = True
    paired: bool = False
    """Short items stand two to a row."""
    small: bool = False

    @property
    def em(self) -> float:
        return 2.62 if self.small else EM

    @property
    def ruled_line(self) -> float:
        return 4.5 if self.small else 5.6

    @property
    def wrapped_line(self) -> float:
        return 3.25 if self.small else 3.8


def _settings() -> Iterator[Setting]:
    yield from (Setting(), Setting(portrait=False), Setting(portrait=False, empty_boxes=False))
    for small in (False, True):
        setting = Setting(paired=True, small=small)
        yield setting
        for given_up in ("portrait", "empty_boxes", "pencil", "aids"):
            yield (setting := setting._replace(**{given_up: False}))


SETTINGS = tuple(_settings())
"""The settings, in the order in which a column tries them."""
TIGHTEST = SETTINGS[-1]


class Spacing:
    """The measures of one box, in a column of some width."""

    def __init__(self, box: Box, width: float, setting: Setting) -> None:
        self.box = box
        self.setting = setting
        self.heading = _HEADING if box["heading"] else 0.0
        self._taken = sum(cell["width"] for cell in box["cells"])
        self._taken += _LABEL if box["labelled"] else _TICK_BOX if box["ticks"] else 0
        self.width = width
        is_plain_list = not (box["labelled"] or box["cells"] or box["field_lines"] > 1)
        self._may_pair = box["paired"] or (setting.paired and is_plain_list)

    @property
    def is_cramped(self) -> bool:
        """Whether the box's cells leave too little of this column for a name."""
        return bool(self.box["cells"]) and self.width - self._taken < _NARROWEST_TEXT

    def rows(self, items: Sequence[Line]) -> list[list[Line]]:
        """Group the items into rows of one item, or of two short ones."""
        rows: list[list[Line]] = []
        has_room = False
        for item in items:
            is_short = self.is_short(item)
            if has_room and is_short:
                rows[-1].append(item)
            else:
                rows.append([item])
            has_room = is_short and not has_room
        return rows

    def is_short(self, item: Line) -> bool:
        may_pair = self._may_pair and item["boxes"] == 1
        return may_pair and self.text_rows(item, self.width * _HALF) == 1

    def text_rows(self, item: Line, width: float | None = None) -> int:
        em, room = self.setting.em, self._room(item, width or self.width)
        if not self.box["cells"]:
            return rows_of(_whole(item), room, em, len(item["lead"]))
        cells = zip(self.box["cells"], item["cells"], strict=False)
        texts = [(text, cell["width"]) for cell, text in cells if cell["kind"] != "tick"]
        rows = (rows_of(text, width - _CELL_PADDING, em) for text, width in texts)
        return max([rows_of(item["lead"], room - 1, em, len(item["lead"])), *rows])

    def _room(self, item: Line, width: float) -> float:
        further: int = max(0, item["boxes"] - 1)
        return max(5.0, width - self._taken - _FURTHER_BOX * further)

    def row_height(self, item: Line) -> float:
        return self.setting.ruled_line + (self.text_rows(item) - 1) * self.setting.wrapped_line

    def written(self, items: Sequence[Line]) -> float:
        return sum(self.row_height(row[0]) for row in self.rows(items))

    def is_given_up(self) -> bool:
        """Whether the box is dropped for being empty. One with a value in its heading never is."""
        box, setting = self.box, self.setting
        is_kept = setting.empty_boxes or (box["kept"] and setting != TIGHTEST)
        return not (box["lines"] or box["labelled"] or box["heading"]["beside"] or is_kept)

    def least_spare(self, items: Sequence[Line]) -> int:
        box, setting = self.box, self.setting
        if box["continued"] or box.get("is_an_offer") or self.is_given_up():
            return 0
        least = box["least"] if setting.empty_boxes else 1
        lacking = least - int(self.written(items) / setting.ruled_line + 0.4)
        wants_a_line = setting.pencil and not (box["labelled"] or box["paired"])
        return max(int(lacking), int(wants_a_line))

    def height(self, items: Sequence[Line]) -> float:
        """The box's height with only these items, plus a line that points to any others."""
        if self.is_given_up():
            return 0
        spare = self.least_spare(items) if list(items) == self.box["lines"] else 1
        return self.heading + self.written(items) + spare * self.setting.ruled_line

    def cut(self, item: Line, rows: int) -> tuple[Line, Line] | None:
        """Split an item after this many rows, or return None if it cannot be cut there."""
        whole, lead = _whole(item), len(item["lead"])
        room = self._room(item, self.width)
        end = end_of_rows(whole, rows, room, self.setting.em, lead)
        start = len(whole) - len(item["text"])
        head, tail = whole[start:end].rstrip(), whole[end:].lstrip()
        if self.box["cells"] or not (head and tail):
            return None
        joint = whole[start + len(head) : len(whole) - len(tail)]
        rest = {"text": tail, "lead": "", "piece": item["piece"] + 1, "joint": joint}
        return item | {"text": head}, item | rest


class DrawnSpacing(Spacing):
    """The measures of a drawn box, which is shown whole or not at all."""

    def is_given_up(self) -> bool:
        return bool(self.box["is_an_aid"]) and not self.setting.aids

    def least_spare(self, items: Sequence[Line]) -> int:
        return 0

    def height(self, items: Sequence[Line]) -> float:
        if self.is_given_up() or not items:
            return 0
        return self.heading + float(self.box["draw"](self.width)["height"])


def _whole(item: Line) -> str:
    """The item's lead and text, with the colon that a form prints between them."""
    return f"{item['lead']}: {item['text']}" if item["lead"] else str(item["text"])
