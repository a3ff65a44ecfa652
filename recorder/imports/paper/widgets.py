"""Reading a sheet's form back, widget by widget."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from exports.games import CLOCKS, sheet_of
from exports.sheets.model import (
    Choice,
    Dials,
    Figure,
    Gauge,
    Items,
    Line,
    Switch,
    Table,
    Text,
    Widget,
)
from recorder.imports.paper.filling import tidied
from recorder.imports.paper.lists import JoinedList, PaperList, ProseList, merge_list
from recorder.imports.paper.merging import Merge, edit, reading
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.clocks import ChangeClock, NewClock, Tick
from rules.core.factions import AddFaction
from rules.core.sheets import AddCharacter
from rules.core.state import AnyState
from rules.errors import Refusal
from rules.names import comparable

Reader = Callable[[Merge[Any], Id, Any], None]
Readers = Mapping[str, Reader]
"""An engine's readers, by widget id, for widgets that hold more than one field's value."""

_ADDING_A_ROW: dict[str, Callable[[str], Intent]] = {
    "members": AddCharacter,
    "factions": AddFaction,
}
_LISTS = (Items, Table, Dials)


def merge_sheet(merge: Merge[Any], readers: Readers) -> None:
    kind = merge.origin.kind
    who = _character_of(merge) if kind == "character" else Id(CLOCKS) if kind == CLOCKS else CREW
    if who == CREW:
        merge.text("Name", CREW, "name")
    own = merge.state.own_fields(who).blank()
    parts = [part for widget in sheet_of(merge.state, who).widgets() for part in widget.parts()]
    for widget in sorted(parts, key=_turn):
        printed = merge.origin.names.get(widget.id)
        widget.printed = printed or widget.printed
        if widget.only_on != "screen":
            is_the_games = widget.id in own  # A game's own field may share a reader's id.
            (_merge_widget if is_the_games else readers.get(widget.id, _merge_widget))(
                merge, who, widget
            )


def _turn(widget: Widget) -> int:
    """The sort key for merging: plain fields, then lists, then whatever depends on those.

    The playbook is already first, as it must be. The leader is last, since they may be a new
    member.
    """
    if widget.follows_from or widget.id == "leader":
        return 2
    return isinstance(widget, _LISTS) or not widget.field


def _character_of(merge: Merge[Any]) -> Id:
    """The character whose sheet this is. A filled-in blank adds a new one."""
    if merge.origin.key:
        who = Id(merge.origin.key)
        if who not in merge.state.characters:
            raise Refusal(
                "they are no longer in the campaign.", "`log --all` shows what was struck."
            )
        merge.text("Name", who, "name")
        return who
    if not (name := " ".join(merge.filled.text("Name").split())):
        raise Refusal("a new character needs a name.", "Write one at the top of the sheet.")
    merge.title = name
    return merge.add("Name", AddCharacter(name))


def _merge_widget(merge: Merge[Any], who: Id, widget: Widget) -> None:
    label, field = widget.on_paper, widget.field
    match widget:
        case Text() | Figure() | Gauge() if widget.follows_from:
            merge.worked_out(label, _value_in(merge.state, who, widget), widget.follows_from)
        case Table():
            _merge_table(merge, widget)
        case Dials():
            _merge_clocks(merge, label)
        case _ if not field:
            pass
        case Text():
            merge.text(label, who, field)
        case Figure() | Gauge():
            merge.number(label, who, field)
        case Switch():
            _merge_switch(merge, who, widget)
        case Choice():
            _merge_choice(merge, who, widget)
        case Items():
            _merge_items(merge, who, widget)


def merge_shown_text(merge: Merge[Any], who: Id, widget: Text, kept: Iterable[str] = ()) -> None:
    """Merge a text that is shown differently from how it is stored, such as a playbook.

    Setting it would overwrite the numbers in `kept`, so they are restored if the sheet had any.
    """
    merge.value(
        widget.on_paper,
        who,
        lambda form: form.text(widget.on_paper),
        lambda state: _value_in(state, who, widget),
        lambda text: merge.keeping(who, kept, edit(who, widget.field, str(text))),
    )


def _value_in(state: AnyState, who: Id, widget: Widget) -> int | str:
    value: int | str = getattr(sheet_of(state, who).widget(widget.id), "value", 0)
    return tidied(value) if isinstance(value, str) else value


def _merge_switch(merge: Merge[Any], who: Id, switch: Switch) -> None:
    """Merge a switch. Forms from earlier releases have some switches as lines to write on."""
    label = switch.on_paper
    merge.value(
        label,
        who,
        lambda form: bool(form.ticks(label)) or form.text(label).lower() not in ("", "no"),
        lambda state: reading(state, who, switch.field) == "yes",
        lambda is_ticked: [edit(who, switch.field, "yes" if is_ticked else "no")],
    )


def _merge_choice(merge: Merge[Any], who: Id, choice: Choice) -> None:
    boxes = {option.lead: option.text for option in choice.options}
    if not choice.is_brief:
        boxes = _printed_lines(merge, choice.on_paper, choice.options, by_lead=False)
    printed = [option for box, option in boxes.items() if merge.printed.ticks(box)]

    def chosen(form: Any) -> str:
        """A new tick counts, even if the old one was not rubbed out."""
        ticked = [option for box, option in boxes.items() if form.ticks(box)]
        if len(set(ticked) - set(printed)) > 1:
            raise Refusal("more than one is ticked.")
        return min(ticked, key=printed.__contains__, default="")

    def write(option: object) -> list[Intent]:
        if choice.is_brief and not option:
            raise Refusal(f"a {choice.label.lower()} can be changed, but not rubbed out.")
        return [edit(who, choice.field, str(option))]

    merge.value(choice.on_paper, who, chosen, lambda s: reading(s, who, choice.field), write)


def _merge_items(merge: Merge[Any], who: Id, items: Items) -> None:
    label, field = items.on_paper, items.field
    if items.style in ("ticks", "offers"):
        by_lead = items.style == "offers" or any(line.lead and line.boxes for line in items.lines)
        for box, item in _printed_lines(merge, label, items.lines, by_lead=by_lead).items():
            _merge_tick(merge, box, who, field, item)
    elif items.style == "joined":
        is_prose = items.holds_commas or any("," in line.text for line in items.lines)
        merge_list(merge, JoinedList(label, who, field, prose=is_prose))
    else:
        merge_list(merge, (ProseList if items.style == "prose" else PaperList)(label, who, field))


def _printed_lines(
    merge: Merge[Any], title: str, lines: Sequence[Line], *, by_lead: bool
) -> dict[str, str]:
    """The item that each line's boxes stand for: its text, or with `by_lead` the text's start."""
    explained = {tidied(f"{one.text}: {one.about}"): one.text for one in lines if one.about}
    items, heading = {}, ""
    for label in merge.printed.lines(title):
        box, text = f"{label}, ticked", merge.printed.text(label)
        is_a_heading = not merge.printed.size(box)
        if not is_a_heading and (item := explained.get(text, text) or heading):
            items[box] = item.partition(":")[0] if by_lead else item
        heading = text if is_a_heading else ""
    return items


def _merge_tick(merge: Merge[Any], box: str, who: Id, field: str, item: str) -> None:
    """A lone box is ticked or not. Several boxes are counted."""
    size = merge.printed.size(box)

    def as_told(marks: int) -> int:
        return marks if size > 1 else bool(marks)

    def held(state: AnyState) -> int:
        return as_told(list(map(comparable, reading(state, who, field))).count(comparable(item)))

    def write(marks: int) -> list[Intent]:
        more = marks - held(merge.state)
        return [edit(who, field, item, "+=" if more > 0 else "-=")] * abs(more)

    merge.value(item, who, lambda form: as_told(form.ticks(box)), held, write)


def _rows_of(merge: Merge[Any], title: str, table: str) -> list[tuple[str, Id | None]]:
    """The label of each row of a table, with the id of what was printed there, if anything."""
    printed = merge.origin.rows.get(table, [])
    labels = merge.filled.lines(title)
    return [(label, printed[n] if n < len(printed) else None) for n, label in enumerate(labels)]


def _merge_table(merge: Merge[Any], table: Table) -> None:
    for label, thing in _rows_of(merge, table.on_paper, table.id):
        with merge.listing_problems(label):
            if thing:
                merge.text(label, thing, "name")
            elif name := merge.filled.text(label):
                thing = merge.add(label, _ADDING_A_ROW[table.id](name))
                if table.about_field:
                    merge.text(f"{label}, position", thing, table.about_field)
            else:
                continue
            for column in (column for column in table.columns if column.field):
                read = merge.number if column.is_a_number else merge.text
                read(f"{label}, {column.name}", thing, column.field)


def _merge_clocks(merge: Merge[Any], title: str) -> None:
    for label, clock in _rows_of(merge, title, CLOCKS):
        with merge.listing_problems(label):
            if clock:
                _merge_ticks(merge, merge.printed.text(label), clock)
                _merge_clock_name(merge, label, clock)
            elif name := merge.filled.text(label):
                made = merge.add(label, NewClock(name, merge.filled.size(label)))
                _merge_ticks(merge, label, made)


def _merge_ticks(merge: Merge[AnyState], label: str, clock: Id) -> None:
    merge.value(
        label,
        clock,
        lambda form: form.ticks(label),
        lambda state: state.clock(clock).ticks,
        lambda ticks: [Tick(clock, Amount(ticks, sets=True))],
    )


def _merge_clock_name(merge: Merge[AnyState], label: str, clock: Id) -> None:
    merge.value(
        label,
        clock,
        lambda form: form.text(label),
        lambda state: tidied(state.clock(clock).name),
        lambda renamed: [ChangeClock(clock, renamed)],
    )
