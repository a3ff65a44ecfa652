"""Laying a sheet out on a landscape page. Lengths are in millimetres, and match sheet.css."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from msgspec.structs import asdict, replace

from exports.sheets import drawn, wide
from exports.sheets.fitting import boxes
from exports.sheets.fitting.boxes import Box
from exports.sheets.fitting.column import Frame
from exports.sheets.fitting.measuring import rows_of
from exports.sheets.fitting.page import fit, has_room, room_when_blank, room_when_snug, spread
from exports.sheets.model import (
    Aid,
    Choice,
    Dials,
    Figure,
    Gauge,
    Items,
    Line,
    Row,
    Section,
    SheetView,
    Slots,
    Switch,
    Table,
    Text,
    Widget,
)
from exports.views import View

_MARGINS, _GAP, _ABOVE_COLUMNS = 20, 6, 1.5
_HEAD_AND_FOOT = 44
_LONGEST_SURE_AID = 52
_UNDER_A_TABLE, _MOST_UNDER_A_TABLE = 38, 110
_MOST_DRAWN_TOGETHER = 12
_BESIDE, _HEADING_EM = 32, 3.8


def laid_out(sheet: SheetView, paper: tuple[float, float]) -> tuple[SheetView, View]:
    """The sheet as it is printed, and its layout. `paper` is the short side and the long one.

    To keep its abilities on the front, a blank may give up its reminders and move its lists.
    """
    page = _page(sheet, paper)
    if page["pages"] and any(_is_an_offer(w) for one in sheet.sections for w in one.widgets):
        moved = replace(sheet, sections=[one for s in sheet.sections for one in _set_free(s)])
        for tighter in (replace(sheet, reminders=[]), moved, replace(moved, reminders=[])):
            if not (single := _page(tighter, paper))["pages"]:
                return tighter, single
    return sheet, page


def _is_an_offer(widget: Widget) -> bool:
    return isinstance(widget, Items) and widget.style == "offers" and bool(widget.lines)


def _set_free(section: Section) -> list[Section]:
    """A section with no heading of its own, in pieces that can stand in any column."""
    if section.title or section.beside or section.portrait or section.is_last:
        return [section]
    runs = groupby(section.widgets, lambda w: (isinstance(w, Text) and not w.is_long) or w.id)
    return [replace(section, column=0, widgets=list(run)) for _, run in runs]


def _page(sheet: SheetView, paper: tuple[float, float]) -> View:
    short, long = paper
    width = long - _MARGINS
    has_a_long_name = rows_of(sheet.name, width * 0.66, 8.2) > 1
    room = short - _HEAD_AND_FOOT - _masthead_excess(sheet, width, has_a_long_name=has_a_long_name)
    room -= _strip_height(sheet.reminders, width)
    half = (width - _GAP) / 2
    page: View = {"has_a_long_name": has_a_long_name, "top": [], "columns": [], "pages": []}
    tables = [widget for widget in sheet.top if isinstance(widget, Table)]
    if sheet.top and isinstance(dials := sheet.top[0], Dials):
        return page | {"top": wide.clocks_and_table(dials, next(iter(tables), None), width, room)}
    shared = (width - _GAP * (len(sheet.widths) - 1) - sum(sheet.widths)) / sheet.widths.count(0)
    widths = [one or shared for one in sheet.widths]
    for table in tables:
        needed = (-room_when_blank(frame) for frame in _frames(sheet, widths, 0, offers=False))
        below = min(max(_UNDER_A_TABLE, *needed), _MOST_UNDER_A_TABLE)
        view = wide.table(table, width, room - below, most_spare=2 if table.rows else 9)
        page["top"].append(view)
        room -= view["height"]
        if room < 0:  # A table that has run on to a second page leaves the rest of that one.
            room = (room - 18) % (short - 35)
    height, further = room - _ABOVE_COLUMNS, Frame(short - 46, half)
    # A blank's abilities to choose go on the front if they all fit there, or else overleaf.
    frames = _frames(sheet, widths, height, offers=True) if sheet.is_blank else []
    offers = [box for frame in frames for box in frame.boxes if box.get("is_an_offer")]
    if offers and all(map(has_room, frames)):
        return page | fit(frames, further)
    return page | fit(_frames(sheet, widths, height, offers=False), further, offers)


def _masthead_excess(sheet: SheetView, width: float, *, has_a_long_name: bool) -> float:
    side = sheet.side.value if isinstance(sheet.side, Text) else ""
    name = rows_of(sheet.name, width * 0.68, 5) * 5.5 - 9 if has_a_long_name else 0
    return max(0, name, (rows_of(side, width * 0.26, 5) - 1) * 5.5)


def _strip_height(reminders: Sequence[Sequence[Line]], width: float) -> float:
    def rows(reminder: Sequence[Line]) -> int:
        first, *others = reminder
        words = " ".join([f"{first.lead.upper()}m", first.text, *map(str, others)])
        return rows_of(words, width / len(reminders) - 4, drawn.HINT_EM, len(first.lead))

    return 3.3 + 3.05 * max(map(rows, reminders)) if reminders else 0


def _frames(sheet: SheetView, widths: list[float], height: float, *, offers: bool) -> list[Frame]:
    columns: list[list[Box]] = [[] for _ in widths]
    feet, loose = [0] * len(widths), []
    for section in (section for section in sheet.sections if section.printed):
        index = min(section.column, len(widths)) - 1
        made = [b for b in _boxes(section, widths[index]) if offers or not b.get("is_an_offer")]
        if offers:  # They may crowd out the notes, but no other list.
            made = [box | {"kept": not box.get("is_notes")} for box in made]
        if not section.column:
            loose += [made if offers else [box | {"kept": True} for box in made]] if made else []
            continue
        if section.portrait and not any(box["portrait"] for some in columns for box in some):
            made = [box | {"portrait": True} for box in made]
        columns[index] += made
        feet[index] += len(made) * section.is_last
    frames = []
    for width, column, foot in zip(widths, columns, feet, strict=True):
        # If no box shares the spare lines, the column's longer texts get them.
        if not any(box["share"] for box in column):
            column = [box | {"share": int(box["least"] > 1)} for box in column]
        frame = Frame(height, width, column, foot=foot)
        if any(box["portrait"] for box in column) and (sheet.portrait or not sheet.top):
            frame = frame._replace(portrait="picture" if sheet.portrait else "frame")
        frames.append(frame)
    return spread(frames, loose, room_when_snug if offers else room_when_blank)


def _boxes(section: Section, width: float) -> list[Box]:
    shown = [widget for widget in section.widgets if _is_printed(widget)]
    beside = list(filter(_fits_a_heading, section.beside))
    shown += [widget for widget in section.beside if widget not in beside and _is_printed(widget)]
    made: list[Box] = []
    for kind, run in groupby(shown, _kind_of_run):
        made += _run(kind, list(run), width, section)
    if not (section.title or beside) or not (made or beside):
        return made
    if not made:
        made.insert(0, boxes.drawn(lambda _: {"as": "", "height": 0}))
    first = made[0]["heading"] or boxes.heading("")
    title = " · ".join(dict.fromkeys(filter(None, (section.title, first["title"]))))
    room = width - _BESIDE * len(beside)
    if rows_of(title.upper(), room, _HEADING_EM) > 1:
        title = section.title or first["title"]
    made[0]["kept"] = True
    is_roomy = not beside or rows_of(f"{title * 2} {section.about}", room + 15, drawn.HINT_EM) == 1
    given = {"title": title, "about": section.about * is_roomy, "rating": section.rating}
    made[0]["heading"] = first | {key: value for key, value in given.items() if value}
    made[0]["heading"]["beside"] = [(w, w.text if isinstance(w, Figure) else "") for w in beside]
    return made


def _fits_a_heading(widget: Widget) -> bool:
    return isinstance(widget, Gauge | Figure) or (isinstance(widget, Choice) and widget.is_brief)


def _is_printed(widget: Widget) -> bool:
    is_optional = isinstance(widget, Aid) or (
        isinstance(widget, Items) and widget.style == "offers"
    )
    return widget.only_on != "screen" and not (is_optional and not getattr(widget, "lines", ()))


def _kind_of_run(widget: Widget) -> str:
    """Neighbours of one of these kinds are drawn together."""
    if isinstance(widget, Figure):
        return "stats" if widget.is_stat else "figures"
    if isinstance(widget, Gauge) and widget.shape == "dots":
        return "ratings"
    return "switches" if isinstance(widget, Switch) else ""


def _run(kind: str, run: list[Widget], width: float, section: Section) -> Iterator[Box]:
    if not kind:
        for widget in run:
            yield from _boxes_of(widget, width, is_titled=widget.label == section.title)
        return
    for start in range(0, len(run), _MOST_DRAWN_TOGETHER):
        yield boxes.drawn(partial(getattr(drawn, kind), run[start : start + _MOST_DRAWN_TOGETHER]))


def _boxes_of(widget: Widget, width: float, *, is_titled: bool) -> Iterator[Box]:
    """The boxes for one widget. `is_titled` means that its section's heading already names it."""
    match widget:
        case Text():
            yield _text(widget, widget.value, is_long=widget.is_long)
        case Gauge():
            draw = drawn.lone_gauge if is_titled else drawn.labelled_gauge
            yield boxes.drawn(partial(draw, widget))
        case Choice(is_brief=True):
            yield boxes.drawn(partial(drawn.brief_choice, widget))
        case Choice():
            yield boxes.listing(widget.on_paper, _lines(widget.options), 0, ticks=True)
        case Items(style="rings"):
            yield boxes.drawn(partial(drawn.rings, widget))
        case Items(style="joined"):
            yield _text(widget, "; ".join(line.text for line in widget.lines), is_long=False)
        case Items():
            yield _list(widget)
        case Slots():
            yield boxes.drawn(partial(drawn.slots, widget))
            slots = (slot for row in widget.rows for slot in drawn.slots_in(widget, row, width))
            yield from (boxes.field(label, text) for label, text, is_long in slots if is_long)
        case Row():
            yield boxes.drawn(partial(drawn.row, widget))
        case Aid():
            is_long = drawn.aid(widget, width)["height"] > _LONGEST_SURE_AID
            yield boxes.drawn(partial(drawn.aid, widget), is_an_aid=widget.may_give_way or is_long)


def _text(widget: Widget, text: str, *, is_long: bool) -> Box:
    title = widget.on_paper
    if not is_long and rows_of(title.upper(), 20.5, 2.6) == 1:
        return boxes.field(title, text, max(1, widget.room))
    is_notes = widget.id == "notes"
    least, share = 1 + (is_long and not is_notes), widget.room * is_long
    return boxes.listing(title, [text], share, field_lines=99, least=least, is_notes=is_notes)


def _lines(lines: Sequence[Line]) -> list[boxes.Line]:
    printed = []
    for above, line in pairwise([Line(), *lines]):
        text = f"{line.text}: {line.about}" if line.about else line.text
        # Boxes that are named after their heading need no text of their own.
        printed.append(
            asdict(line) | {"text": "" if not above.boxes and above.lead == text else text}
        )
    return printed


def _list(items: Items) -> Box:
    is_fixed = items.style in ("ticks", "offers")
    return boxes.listing(
        items.on_paper,
        _lines(items.lines),
        0 if is_fixed else items.room,
        heading=boxes.heading(
            items.on_paper, items.about if items.cells or not items.field else ""
        ),
        ticks=is_fixed or items.style == "carried",
        cells=list(map(asdict, items.cells)),
        paired=items.style == "pairs",
        least=2 if items.style in ("prose", "pairs") else 1,
        field_lines=2 if items.style == "prose" and not items.cells else 1,
        is_an_offer=items.style == "offers",
    )
