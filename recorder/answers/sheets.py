"""Sheets as text, for `show`."""

from collections.abc import Iterator

from exports.games import sheet_of, views_of
from exports.sheets.model import Figure, Gauge, Items, Line, Row, SheetView, Table, Widget
from exports.sheets.screens import Group, glance, groups, is_a_list, written
from recorder.text.blocks import BLANK_LINE, Blocks, Paragraph, Span, paragraph
from recorder.text.sheet_rows import boxes, row, rows, title, track
from recorder.text.widths import padded, width_of
from rules.core.base import CREW, Id
from rules.core.state import AnyState
from rules.wording import only_if

_DOTS = "●○"
_LONGEST_IN_A_ROW = 40


def table_text(state: AnyState) -> Blocks:
    """Everyone at a glance. An NPC with no numbers is left to the notebook."""
    now = views_of(state.ENGINE).now(state)
    if now.phase:
        yield title(*now.phase)
    for who in (*state.characters, CREW):
        sheet = sheet_of(state, who)
        if not glance(sheet).is_empty or (who != CREW and not sheet.outsider) or _is_named(sheet):
            yield from (BLANK_LINE, _heading(sheet), *_at_a_glance(sheet))
    for pending in now.pending:
        told = zip(pending.line_ids, pending.items, strict=False)
        yield from row("to resist", (f"#{line_id} {text}" for line_id, text in told))


def sheet_text(state: AnyState, who: Id) -> Blocks:
    sheet = sheet_of(state, who)
    yield _heading(sheet)
    numbered = list(groups(sheet))
    rated = [group for group in numbered if group.rating]
    for group in numbered:
        if not group.rating:
            yield from _numbers(group)
    if rated:
        yield from (BLANK_LINE, *_ratings(rated), BLANK_LINE)
        beside = (one for group in rated for one in group.numbers if not _is_dots(one))
        yield from row(
            "XP", (f"{_lower(one.label).removesuffix(' XP')} {_brief(one)}" for one in beside)
        )
    for widget in written(sheet):
        yield from _words(widget)


def _is_named(sheet: SheetView) -> bool:
    return sheet.key == CREW and bool(sheet.name or sheet.role)


def _heading(sheet: SheetView) -> Paragraph:
    nickname = sheet.nickname and f'"{sheet.nickname}"'
    name = sheet.name or "Crew" if sheet.kind == "crew" else sheet.title
    return title(name, nickname, sheet.role, *only_if(sheet.outsider, "NPC"), *sheet.flags)


def _at_a_glance(sheet: SheetView) -> Blocks:
    shown = glance(sheet)
    figures = [f"{_lower(label)} {text}" for label, text in shown.figures]
    for gauge in shown.gauges:
        yield from row(_lower(gauge.label), [_drawn(gauge), *figures])
        figures = []
    for label, text in shown.figures[:1] if figures else ():
        yield from row(_lower(label), [text, *figures[1:]])
    yield from _places(shown.rows)
    yield from row("harm", (f"{one.lead}: {one.text} ({one.cells[0]})" for one in shown.harm))
    yield from row("stats", (f"{stat.label} {stat.text}" for stat in shown.stats))
    label = "actions" if sheet.kind == "character" else "ratings"
    yield from row(label, (f"{one.label} {one.value}" for one in shown.ratings if one.value))
    for label, lines in shown.marks:
        yield from row(_lower(label), map(_item, lines))


def _places(listed: list[Row]) -> Blocks:
    width = max((width_of(place.label) for place in listed), default=0)
    for place in listed:
        first, last = place.gauges
        name = f"{padded(place.label, width)} " if first.label != first.short else ""
        told = [f"{name}{_drawn(first)}", f"{_lower(last.short)} {last.value}", place.tag]
        yield from row(_lower(first.short) * (place is listed[0]), told)


def _numbers(group: Group) -> Blocks:
    figures = [one for one in group.numbers if isinstance(one, Figure)]
    for gauge in (one for one in group.numbers if isinstance(one, Gauge)):
        if gauge.value or (gauge.is_a_limit and gauge.shape != "clock") or gauge.glance:
            yield from row(_lower(gauge.label), _drawn(gauge))
    told = [f"{one.label if one.is_stat else _lower(one.label)} {_brief(one)}" for one in figures]
    if len(figures) == 1:
        yield from row(_lower(figures[0].label), _brief(figures[0]))
    else:
        yield from row(_lower(group.title), told)
    yield from _places(group.rows)


def _ratings(rated: list[Group]) -> Iterator[Paragraph]:
    dots = [[one for one in group.numbers if _is_dots(one)] for group in rated]
    wide = max(8, *(len(one.label) for some in dots for one in some))
    first = max(8, *(len(group.title) + 1 for group in rated))
    for group, some in zip(rated, dots, strict=True):
        assert group.rating
        heading = Span(f"{group.title:{first}}{group.rating.text}    ", "strong")
        drawn = (f"{one.label:{wide}} {_drawn(one)}" for one in some)
        yield paragraph(heading, "   ".join(drawn), indent=2, hang=first + 5)


def _words(widget: Widget) -> Blocks:
    items = list(map(_item, widget.held()))
    is_prose = isinstance(widget, Table) or (isinstance(widget, Items) and widget.style == "prose")
    is_long = is_a_list(widget) and any(len(i) > _LONGEST_IN_A_ROW or " · " in i for i in items)
    return (rows if is_prose or is_long else row)(_lower(widget.label), items)


def _item(line: Line) -> str:
    return f"✓ {line}" if line.ticked else str(line)


def _is_dots(number: Gauge | Figure) -> bool:
    return isinstance(number, Gauge) and number.shape == "dots"


def _drawn(number: Gauge | Figure) -> str:
    if isinstance(number, Figure) or not (number.size and number.is_a_limit):
        text = _brief(number)
    elif number.shape == "dots":
        is_drawable = number.value <= number.size
        text = (is_drawable and boxes(number.value, number.size, _DOTS)) or str(number.value)
    else:
        text = track(number.value, number.size)
    return f"{text} · {number.alert}" if isinstance(number, Gauge) and number.alert else text


def _brief(number: Gauge | Figure) -> str:
    return number.held()[0].text.replace(" of ", "/")


def _lower(label: str) -> str:
    """Put a label's first letter in lower case, unless its first word is one such as XP."""
    first, _, _ = label.partition(" ")
    return label if first[1:] != first[1:].lower() else label[:1].lower() + label[1:]
