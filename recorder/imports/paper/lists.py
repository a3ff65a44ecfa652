"""Merging a list, item by item: what the paper added, removed or reworded."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic

from recorder.imports.paper.filling import Filling, tidied
from recorder.imports.paper.merging import Merge, S, edit
from rules.core.base import Id, Intent
from rules.core.editing import field_named
from rules.core.fields import value_at
from rules.core.together import together
from rules.names import comparable

Row = tuple[Any, ...]
"""An item's name, then its details."""
Place = tuple[str, int]
"""The label of the box that an item is in, and its index there."""


class PaperList(Generic[S]):
    """A list of plain texts. A subclass says how items with details are read and written."""

    BETWEEN_ITEMS = re.compile(r"\n")

    def __init__(self, title: str, who: Id, field: str) -> None:
        self.title = title
        self.who = who
        self.field = field

    def read(self, sheet: Filling) -> dict[Place, Row]:
        return {
            (label, index): row
            for label in sheet.lines(self.title)
            for index, row in enumerate(self.rows_at(sheet, label))
        }

    def rows_at(self, sheet: Filling, label: str) -> Sequence[Row]:
        """The items in one box, which may hold several on separate lines."""
        return [(text,) for text in self.BETWEEN_ITEMS.split(sheet.text(label))]

    def things(self, state: S) -> Sequence[Any]:
        """The campaign's own items."""
        sheet = state.sheet(self.who)
        return list(value_at(sheet, field_named(sheet, self.field, state).path))

    def row_of(self, thing: Any) -> Row:
        return (tidied(str(thing)),)

    def added(self, row: Row) -> Iterable[Intent]:
        return [edit(self.who, self.field, row[0], "+=")]

    def removed(self, thing: Any) -> Intent:
        return edit(self.who, self.field, getattr(thing, "name", thing), "-=")

    def changed(self, thing: Any, row: Row) -> Iterable[Intent]:
        """Replace an item in one step, so that the old one stays if the new one is refused."""
        first, *others = self.added(row)
        return [together([self.removed(thing), first]), *others]


class ProseList(PaperList[S]):
    """A list whose items may take several lines. A blank line or "Name: " starts the next item."""

    BETWEEN_ITEMS = re.compile(r"\n\n+|\n(?=[^\n:]{1,60}: )")


class JoinedList(PaperList[S]):
    """A list in one box. Semicolons or new lines separate its items, or else commas."""

    def __init__(self, title: str, who: Id, field: str, *, prose: bool) -> None:
        """With `prose`, an item may hold commas."""
        super().__init__(title, who, field)
        self.prose = prose

    def read(self, sheet: Filling) -> dict[Place, Row]:
        text = sheet.prose(self.title)
        items = re.split("[;\\n]" if ";" in text or self.prose else "[,\\n]", text)
        return {(self.title, index): (item.strip(),) for index, item in enumerate(items)}


def merge_list(merge: Merge[S], items: PaperList[S]) -> None:
    with merge.listing_problems(items.title):
        first = len(merge.filled.boxes_read)
        printed, filled = items.read(merge.printed), items.read(merge.filled)
        boxes = merge.filled.boxes_read[first:]
        was, new = _named(printed), _named(filled)
        for old_row, new_row in _differences(was, new):
            label = f"{items.title}, {(new_row or old_row)[0]}"
            with merge.listing_problems(label, boxes):
                _merge_row(merge, label, items, old_row, new_row, list(new.values()))
        for place in sorted(filled.keys() - new.keys() - was.keys()):
            if filled[place] != printed.get(place, filled[place]):
                merge.leave_out(place[0], "that line has no name.")


def _named(rows: dict[Place, Row]) -> dict[Place, Row]:
    return {place: row for place, row in rows.items() if row[0]}


def _differences(was: dict[Place, Row], new: dict[Place, Row]) -> Iterator[tuple[Row, Row]]:
    """An item as printed and as it came back. An added or a removed one has () for the other.

    An item that has only moved is no difference. Others are paired by name, or else by position.
    """
    gone, come = _without(was, new), _without(new, was)
    pairs: list[tuple[Row, Row]] = []
    for place, row in list(gone.items()):
        namesake = next((at for at, other in come.items() if _is_namesake(row, other)), None)
        if namesake is not None:
            pairs.append((gone.pop(place), come.pop(namesake)))
    yield from ((row, come.pop(place, ())) for place, row in gone.items())
    yield from pairs
    yield from (((), row) for row in come.values())


def _without(rows: dict[Place, Row], others: dict[Place, Row]) -> dict[Place, Row]:
    """The rows that are left after taking one away for each equal row in `others`."""
    moved = {place: row for place, row in rows.items() if others.get(place) != row}
    spare = Counter(row for place, row in others.items() if rows.get(place) != row)
    left = {}
    for place, row in moved.items():
        if spare[row]:
            spare[row] -= 1
        else:
            left[place] = row
    return left


def _merge_row(
    merge: Merge[S], label: str, items: PaperList[S], old: Row, new: Row, paper: list[Row]
) -> None:
    # Ignore the campaign's items that the paper still lists unchanged.
    unchanged = Counter(paper) - Counter([new])
    held = []
    for thing in items.things(merge.state):
        if unchanged[row := items.row_of(thing)]:
            unchanged[row] -= 1
        else:
            held.append((row, thing))
    if any(row == new for row, _ in held):
        if not old or _is_namesake(old, new):
            return
        new = ()  # Play already added the new item, so only the old one is left to remove.
    namesakes = [pair for pair in held if (old or new) and _is_namesake(pair[0], old or new)]
    now, thing = min(namesakes, key=lambda pair: pair[0] != old, default=((), None))
    merged = _merged(old, new, now)
    if merged is None:
        merge.conflict(label, old, new, now)
    elif merged and not now:
        merge.check_no_secret_in(items.who, " ".join(map(str, merged)))
        merge.take(label, items.added(merged))
    elif merged != now:
        merge.check_not_secret(
            items.who, lambda public: now in map(items.row_of, items.things(public))
        )
        merge.check_no_secret_in(items.who, " ".join(map(str, merged)))
        merge.take(label, items.changed(thing, merged) if merged else [items.removed(thing)])


def _merged(old: Row, new: Row, now: Row) -> Row | None:
    """Merge an item detail by detail.

    None means a conflict: both sides changed the same detail, or one side removed the item.
    """
    if now in (old, new):
        return new
    if not (old and new and now):
        return None
    details = list(zip(old, new, now, strict=True))
    if any(was != paper != play != was for was, paper, play in details):
        return None
    return tuple(play if paper == was else paper for was, paper, play in details)


def _is_namesake(row: Row, other: Row) -> bool:
    return comparable(row[0]) == comparable(other[0])
