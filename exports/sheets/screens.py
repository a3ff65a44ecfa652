"""A sheet for the media that flow: the terminal, the players' page, the book and the vault."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from exports.sheets.model import (
    Aid,
    Figure,
    Gauge,
    Items,
    Line,
    Row,
    SheetView,
    Slots,
    Table,
    Widget,
)
from exports.views import View
from rules.wording import only_if

_MOST_DOTS = 9


class Glance(Struct):
    """What is shown of a sheet beside everyone else's."""

    gauges: list[Gauge] = []
    rows: list[Row] = []
    stats: list[Figure] = []
    ratings: list[Gauge] = []
    figures: list[tuple[str, str]] = []
    """Each label with its value."""
    harm: list[Line] = []
    """A line's lead is its level, and its one cell the penalty."""
    marks: list[tuple[str, list[Line]]] = []

    @property
    def is_empty(self) -> bool:
        return self == Glance()


class Group(Struct):
    """The numbers of one section."""

    title: str
    rating: Figure | None
    numbers: list[Gauge | Figure]
    rows: list[Row]


def glance(sheet: SheetView) -> Glance:
    """A sheet's summary for the overview. An NPC's has only the numbers that play has changed."""
    shown = Glance()
    for widget in (one for one in sheet.widgets() if one.glance):
        is_unused = isinstance(widget, Gauge | Figure) and widget.value in (0, widget.start)
        if is_unused and sheet.outsider:
            continue
        match widget:
            case Gauge(shape="dots"):
                shown.ratings += only_if(widget.value or sheet.kind != "character", widget)
            case Gauge(is_a_limit=True):
                shown.gauges.append(widget)
            case Figure(is_stat=True):
                shown.stats.append(widget)
            case Row():
                shown.rows.append(widget)
            case Slots():
                rows = ((row, str(harm)) for row in widget.rows for harm in row.cells if harm)
                shown.harm += [Line(harm, row.lead, cells=[row.text]) for row, harm in rows]
            case Items():
                shown.marks += only_if(widget.held(), (widget.label, widget.held()))
            case _:
                shown.figures += [(widget.label, line.text) for line in widget.held()]
    return shown


def groups(sheet: SheetView) -> Iterator[Group]:
    for section in sheet.sections:
        held = [*section.widgets, *reversed(section.beside)]
        rows = [one for one in held if isinstance(one, Row) and one.label]
        parts = (part for one in held if one not in rows for part in one.parts())
        numbers = [p for p in parts if isinstance(p, Gauge | Figure) and p.only_on != "paper"]
        rating = section.rating if isinstance(section.rating, Figure) else None
        if numbers or rows:
            yield Group(section.title, rating, numbers, rows)


def written(sheet: SheetView) -> Iterator[Widget]:
    """The widgets that have words in them: first the lists, and then the texts."""
    shown = [
        widget
        for widget in sheet.widgets()
        if not isinstance(widget, Gauge | Figure) and widget.only_on != "paper" and widget.held()
        if [line.text for line in widget.held()] not in ([sheet.role], [sheet.nickname])
        or is_a_list(widget)
    ]
    yield from sorted(
        shown, key=lambda one: (not one.glance, not is_a_list(one), one.id == "notes")
    )


def is_a_list(widget: Widget) -> bool:
    return isinstance(widget, Items | Slots | Table | Aid)


def page_view(sheet: SheetView) -> View:
    """A sheet's data for its card on the players' page."""
    whole = [{"label": one.label, "lines": one.held()} for one in written(sheet) if not one.glance]
    seen = (part for one in sheet.widgets() if one.glance for part in one.parts())
    numbers = (one for one in seen if isinstance(one, Gauge | Figure) and one.field)
    return {
        # The rest of the sheet is in the other keys, so a page need not carry it twice.
        "sheet": replace(sheet, side=None, top=[], sections=[], reminders=[]),
        "glance": glance(sheet),
        "groups": list(groups(sheet)),
        "rows": whole,
        "traced": [one for one in numbers if not _is_a_rating(one)],
    }


def _is_a_rating(number: Gauge | Figure) -> bool:
    return number.is_stat if isinstance(number, Figure) else number.shape == "dots"


def profile(sheet: SheetView, clocks: Sequence[View] = ()) -> View:
    """A sheet's data for the book's upright page, and for the vault."""
    words = [widget for widget in written(sheet) if not isinstance(widget, Aid)]
    facts = [(one.label, one.held()[0].text) for one in words if not is_a_list(one)]
    lists = [(one.label, one.held()) for one in words if is_a_list(one)]
    lists += [(label, [Line(text)]) for label, text in facts if label == "Notes"]
    ratings: dict[str, list[View]] = {}
    for group in groups(sheet):
        has_stats = any(isinstance(one, Figure) and one.is_stat for one in group.numbers)
        is_apart = (has_stats or len(group.numbers) > 2) and group.title
        title = f"{group.title} {group.rating.text}" if group.rating else is_apart or "Tracks"
        for number in (one for one in group.numbers if one.value or getattr(one, "is_a_limit", 1)):
            name = number.label.removesuffix(" XP")
            rows = ratings.setdefault(title if name == number.label else "XP", [])
            rows.append(_rating(number) | {"name": name})
        for row in group.rows:
            for gauge in row.gauges:
                ratings.setdefault(gauge.short, []).append(_rating(gauge) | {"name": row.label})
    facts = [*only_if(sheet.nickname, ("Called", sheet.nickname)), *facts]
    return {
        "key": sheet.key,
        "title": sheet.title,
        "role": "" if sheet.role == sheet.title else sheet.role,
        "flags": sheet.flags,
        "portrait": sheet.portrait,
        "facts": [{"label": label, "text": text} for label, text in facts if label != "Notes"],
        "ratings": [{"title": title, "rows": rows} for title, rows in ratings.items()],
        "lists": [{"title": title, "lines": lines} for title, lines in lists],
        "clocks": clocks,
    }


def _rating(number: Gauge | Figure) -> View:
    if isinstance(number, Gauge) and number.shape == "dots" and number.size <= _MOST_DOTS:
        return {"name": number.label, "filled": number.value, "size": number.size}
    return {"name": number.label, "value": number.held()[0].text}
