"""Fitting a whole sheet. A further page is the last resort.

A crowded column gives up what is empty, then sets its lists in pairs, then takes smaller type.
What still has no room goes to the foot of the other columns, which tighten in the same way.
"""

from collections.abc import Callable, Sequence
from typing import Any

from exports.sheets.fitting.boxes import Box
from exports.sheets.fitting.column import Column, Frame
from exports.sheets.fitting.spacing import SETTINGS, TIGHTEST, Setting

COLUMNS_ON_A_FURTHER_PAGE = 2


def fit(frames: Sequence[Frame], further: Frame, overleaf: Sequence[Box] = ()) -> dict[str, Any]:
    """The view of each frame's column, and the columns of any further `pages`.

    Those pages end with the boxes of `overleaf`.
    """
    columns = [_roomiest(frame) or _crowded(frame) for frame in frames]
    waiting = [rest for column in columns for rest in column.rests]
    hosts = [index for index, column in enumerate(columns) if not column.rests]
    for index in sorted(hosts, key=lambda index: -Column(frames[index], TIGHTEST).room):
        if waiting:
            host = _roomiest(frames[index], waiting) or _hosting(frames[index], TIGHTEST, waiting)
            if host.rests != waiting:
                columns[index], waiting = host, host.rests
    later, waiting = [], [*waiting, *overleaf]
    while waiting:
        column = _hosting(further, Setting(paired=True), waiting)
        if column.is_empty:
            column.force_one()
        later.append(column.view(spare_lines=False) | {"height": 0})
        waiting = column.rests
    starts = range(0, len(later), COLUMNS_ON_A_FURTHER_PAGE)
    return {
        "columns": [column.view() for column in columns],
        "pages": [later[start : start + COLUMNS_ON_A_FURTHER_PAGE] for start in starts],
    }


def has_room(frame: Frame) -> bool:
    """Whether it fits short of the tightest setting, which gives up even the boxes to keep."""
    return any(Column(frame, setting).fits for setting in SETTINGS if setting != TIGHTEST)


def room_when_snug(frame: Frame) -> float:
    return Column(frame, TIGHTEST._replace(aids=True)).room


def spread(
    frames: Sequence[Frame], sections: Sequence[Sequence[Box]], room_in: Callable[[Frame], float]
) -> list[Frame]:
    """The frames with these sections too: the tallest first, each where the most room is left."""
    rooms = list(map(room_in, frames))
    taken: dict[int, int] = {}

    def height(section: Sequence[Box], frame: Frame) -> float:
        return -room_in(Frame(0, frame.width, section))

    for number, section in sorted(enumerate(sections), key=lambda one: -height(one[1], frames[0])):
        left = [room - height(section, frame) for room, frame in zip(rooms, frames, strict=True)]
        taken[number] = index = left.index(max(left))
        rooms[index] = left[index]
    spread_out = []
    for index, frame in enumerate(frames):
        more = [box for n, some in enumerate(sections) if taken[n] == index for box in some]
        end = len(frame.boxes) - frame.foot
        spread_out.append(frame._replace(boxes=[*frame.boxes[:end], *more, *frame.boxes[end:]]))
    return spread_out


def room_when_blank(frame: Frame) -> float:
    """A box is measured without what is written in it, so it stays put from sheet to sheet."""
    blank = frame._replace(boxes=_blank(frame.boxes), portrait=frame.portrait and "frame")
    return Column(blank, Setting()).room


def _blank(boxes: Sequence[Box]) -> list[Box]:
    """The boxes as on a blank sheet.

    A list to tick keeps its lines, and a share of the spare room counts as two or three lines.
    """
    return [
        box
        | {"lines": box["lines"] if box["draw"] or (box["ticks"] and not box["share"]) else []}
        | {"least": box["least"] + min(3, 2 * box["share"])}
        for box in boxes
    ]


def _roomiest(frame: Frame, guests: Sequence[Box] = ()) -> Column | None:
    columns = (Column(frame, setting, guests) for setting in SETTINGS)
    if roomiest := next((column for column in columns if column.fits), None):
        roomiest.take_back_empty_boxes()
    return roomiest


def _crowded(frame: Frame) -> Column:
    column = Column(frame, TIGHTEST)
    column.take_turns()
    return column


def _hosting(frame: Frame, setting: Setting, guests: Sequence[Box]) -> Column:
    column = Column(frame, setting, guests)
    column.take_guests()
    return column
