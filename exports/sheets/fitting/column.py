"""Fitting boxes into one column."""

from collections.abc import Sequence
from itertools import count, groupby
from typing import Any, Literal, NamedTuple

from exports.sheets.fitting.boxes import Box, Line, continuation, line, part_title
from exports.sheets.fitting.spacing import (
    PORTRAIT_HEIGHT,
    PORTRAIT_WIDTH,
    DrawnSpacing,
    Setting,
    Spacing,
)

_FEWEST_ROWS_OF_A_PIECE = 2


class Frame(NamedTuple):
    """A column's room for boxes, and what is to go in it."""

    height: float
    width: float
    boxes: Sequence[Box] = ()
    portrait: Literal["", "frame", "picture"] = ""
    foot: int = 0
    """How many of the last boxes stay below any that `spread` adds."""


class Column:
    def __init__(self, frame: Frame, setting: Setting, guests: Sequence[Box] = ()) -> None:
        """`guests` are the overflow from other columns' boxes. At first, everything is shown."""
        self.frame = frame
        self.setting = setting
        self.has_portrait = frame.portrait == "picture" or bool(frame.portrait and setting.portrait)
        self._spacings = [self._spacing(box, setting) for box in (*frame.boxes, *guests)]
        self._shown: list[list[Line]] = [list(s.box["lines"]) for s in self._spacings]
        self._rests: list[list[Line]] = [[] for _ in self._spacings]
        self._heights = [s.height(s.box["lines"]) for s in self._spacings]

    @property
    def room(self) -> float:
        beside = sum(self._heights[index] for index in self._beside_portrait())
        portrait = max(0, PORTRAIT_HEIGHT - beside) if self.has_portrait else 0
        return self.frame.height - portrait - sum(self._heights)

    @property
    def rests(self) -> list[Box]:
        rests = []
        for spacing, shown, rest in zip(self._spacings, self._shown, self._rests, strict=True):
            box = spacing.box
            if rest and box["continued"] and not shown:
                rests.append(box)
            elif rest:
                rests.append(continuation(box, rest, box["part"] + 1))
        return rests

    @property
    def fits(self) -> bool:
        return self.room >= 0 and not any(spacing.is_cramped for spacing in self._spacings)

    @property
    def is_empty(self) -> bool:
        return not any(self._shown)

    def take_turns(self) -> None:
        """Show what fits. The boxes take turns, so that one list cannot crowd out the others."""
        indexes = range(len(self._spacings))
        for index in indexes:
            self._show(index, [], self._spacings[index].box["lines"])
        drawn = [index for index in indexes if self._spacings[index].box["draw"]]
        for index in drawn:
            self._take_one(index)
        waiting = [index for index in indexes if self._rests[index] and index not in drawn]
        while waiting:
            waiting.sort(key=lambda n: self._spacings[n].row_height(self._rests[n][0]))
            waiting = [index for index in waiting if self._take_one(index) and self._rests[index]]
        for index in indexes:
            self._take_a_piece(index)

    def take_guests(self) -> None:
        """Show what fits of the guests, one after the other."""
        guests = range(len(self.frame.boxes), len(self._spacings))
        for index in guests:
            self._show(index, [], self._spacings[index].box["lines"])
        for index in (index for index in guests if not self._spacings[index].is_cramped):
            while self._rests[index] and self._take_one(index):
                pass
            self._take_a_piece(index)

    def take_back_empty_boxes(self) -> None:
        """Restore the empty boxes that still fit, since a setting drops them all at once."""
        keeping = self.setting._replace(empty_boxes=True)
        for index, spacing in enumerate(self._spacings):
            if spacing.is_given_up() and not spacing.box["draw"]:
                self._spacings[index] = self._spacing(spacing.box, keeping)
                self._show(index, [], [])
                if not self.fits:
                    self._spacings[index] = spacing
                    self._show(index, [], [])

    def force_one(self) -> None:
        """Show an item that fits in no column. The page then runs over."""
        self._show(0, self._rests[0][:1], self._rests[0][1:])

    def view(self, *, spare_lines: bool = True) -> dict[str, Any]:
        """The column's data for a template. Boxes beside the portrait form their own runs."""
        spares = [
            0 if rest else spacing.least_spare(shown)
            for spacing, shown, rest in zip(self._spacings, self._shown, self._rests, strict=True)
        ]
        if spare_lines:
            self._share_out(spares)
        boxes = [self._box_view(index, spare) for index, spare in enumerate(spares)]
        own = len(self.frame.boxes)
        guests = [box for box in boxes[own:] if box["shown"]]
        kept = [box for box in boxes[:own] if not box["given_up"]]
        end = len(kept) - bool(kept and kept[-1]["is_an_aid"])
        in_order = [*kept[:end], *guests, *kept[end:]]
        runs = groupby(in_order, lambda box: box["portrait"] and self.has_portrait)
        return {
            "runs": [(is_pictured, list(run)) for is_pictured, run in runs],
            "width": self.frame.width,
            "height": self.frame.height,
        }

    def _spacing(self, box: Box, setting: Setting) -> Spacing:
        inset = PORTRAIT_WIDTH if box["portrait"] and self.has_portrait else 0
        return (DrawnSpacing if box["draw"] else Spacing)(box, self.frame.width - inset, setting)

    def _beside_portrait(self) -> list[int]:
        return [n for n, s in enumerate(self._spacings) if s.box["portrait"] and self.has_portrait]

    def _show(self, index: int, shown: list[Line], rest: list[Line]) -> None:
        spacing = self._spacings[index]
        self._shown[index], self._rests[index] = shown, rest
        is_absent = spacing.box["continued"] and not shown
        self._heights[index] = 0 if is_absent else spacing.height(shown)

    def _try(self, index: int, shown: list[Line], rest: list[Line]) -> bool:
        before, room = (self._shown[index], self._rests[index]), self.room
        self._show(index, shown, rest)
        if self.room >= min(0, room):
            return True
        self._show(index, *before)
        return False

    def _take_one(self, index: int) -> bool:
        shown, rest = self._shown[index], self._rests[index]
        # Try the last few items together, since they free the line that says there are more.
        taken = len(rest) if len(rest) <= 3 and self._try(index, shown + rest, []) else 0
        return bool(taken) or self._try(index, [*shown, rest[0]], rest[1:])

    def _take_a_piece(self, index: int) -> None:
        spacing, shown, rest = self._spacings[index], self._shown[index], self._rests[index]
        if not rest:
            return
        most = spacing.text_rows(rest[0]) - _FEWEST_ROWS_OF_A_PIECE
        most = min(most, int(self.frame.height / self.setting.wrapped_line))
        for rows in range(most, _FEWEST_ROWS_OF_A_PIECE - 1, -1):
            if (rows - 1) * self.setting.wrapped_line > self.room + PORTRAIT_HEIGHT:
                continue
            pieces = spacing.cut(rest[0], rows)
            if pieces and self._try(index, [*shown, pieces[0]], [pieces[1], *rest[1:]]):
                return

    def _share_out(self, spares: list[int]) -> None:
        """Share out the remaining room as ruled lines, including any beside the portrait."""
        sharing = [
            index
            for index, spacing in enumerate(self._spacings)
            if spacing.box["share"] and not (self._rests[index] or spacing.is_given_up())
        ]
        while sharing:
            index = min(
                sharing,
                key=lambda n: (
                    (spares[n] + len(self._shown[n]) / 2) / self._spacings[n].box["share"]
                ),
            )
            self._heights[index] += self.setting.ruled_line
            if self.room >= 0:
                spares[index] += 1
            else:
                self._heights[index] -= self.setting.ruled_line
                sharing.remove(index)

    def _box_view(self, index: int, spare: int) -> Box:
        spacing = self._spacings[index]
        box, numbers = spacing.box, count(len(spacing.box["lines"]) + 1)

        def empty(lines: int = 1) -> Line:
            label = f"{box['title']} {next(numbers)}"
            height = lines * self.setting.ruled_line
            return line("") | {"label": label, "piece": 0, "height": height, "lines": lines}

        shown = [item | {"height": spacing.row_height(item)} for item in self._shown[index]]
        rows = spacing.rows(shown)
        is_paired = box["paired"] or any(len(row) == 2 for row in rows)
        for row in rows:
            if is_paired and len(row) == 1 and spacing.is_short(row[0]):
                row.append(empty() if row is rows[-1] and not self._rests[index] else {})
        fields, odd = divmod(spare, box["field_lines"])
        sizes = [box["field_lines"]] * fields
        sizes = [*sizes[:-1], sizes[-1] + odd] if sizes else [odd] if odd else []
        rows += [[empty(), empty()] if is_paired else [empty(size)] for size in sizes]
        return box | {
            "shown": shown,
            "rows": rows,
            "draw": None,
            "drawn": box["draw"] and box["draw"](spacing.width),
            "more_under": part_title(box, box["part"] + 1) if self._rests[index] else "",
            "given_up": spacing.is_given_up() or bool(box["draw"] and not shown),
            "small": self.setting.small,
        }
