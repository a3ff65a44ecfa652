"""The parts of a sheet that its game's file adds."""

from collections.abc import Mapping
from typing import Any

from recorder.imports.paper.filling import Filling
from recorder.imports.paper.lists import JoinedList, PaperList, ProseList, merge_list
from recorder.imports.paper.merging import Merge, edit
from rules.core.base import Id
from rules.core.editing import field_named
from rules.core.fields import Reading
from rules.core.game import Box
from rules.core.state import AnyState
from rules.errors import Refusal
from rules.names import comparable
from rules.wording import capital


def merge_own(merge: Merge[Any], who: Id) -> None:
    game, own = merge.state.game, merge.state.own_fields(who)
    for box in own.boxes:
        _merge_box(merge, who, box, box.printed or capital(game.label(box.name)))
    for track in own.tracks:
        merge.number(capital(game.label(track.name)), who, track.name)


def merge_ticked(merge: Merge[Any], title: str, who: Id, field: str, *, by_lead: bool) -> None:
    """Printed lines with a box each. A line is an item; or with `by_lead`, starts with one."""
    for label, item in _printed_items(merge, title, by_lead=by_lead).items():
        _merge_tick(merge, label, who, field, item)


def _printed_items(merge: Merge[Any], title: str, *, by_lead: bool) -> dict[str, str]:
    texts = {label: merge.printed.text(label) for label in merge.printed.lines(title)}
    return {
        f"{label}, ticked": text.partition(":")[0] if by_lead else text
        for label, text in texts.items()
        if text
    }


def _merge_tick(merge: Merge[Any], label: str, who: Id, field: str, item: str) -> None:
    def is_held(state: AnyState) -> bool:
        held = _read(state, who, field)
        assert isinstance(held, tuple)
        return comparable(item) in map(comparable, held)

    merge.value(
        item,
        who,
        lambda sheet: bool(sheet.ticks(label)),
        is_held,
        lambda is_ticked: [edit(who, field, item, "+=" if is_ticked else "-=")],
    )


def _read(state: AnyState, who: Id, field: str) -> Reading:
    return field_named(state.sheet(who), field, state).read(state.sheet(who))


def _is_on(sheet: Filling, label: str) -> bool:
    """A sheet with many switches has the last of them as lines to write on."""
    return (
        sheet.text(label).lower() not in ("", "no")
        if sheet.has(label)
        else bool(sheet.ticks(label))
    )


def _merge_box(merge: Merge[Any], who: Id, box: Box, label: str) -> None:
    if box.kind == "number":
        merge.number(label, who, box.name)
    elif box.kind == "choice":
        merge_choice(merge, label, who, box.name, _printed_items(merge, label, by_lead=False))
    elif box.kind == "switch":
        merge.value(
            label,
            who,
            lambda sheet: _is_on(sheet, label),
            lambda state: state.sheet(who).own[box.name],
            lambda is_ticked: [edit(who, box.name, "yes" if is_ticked else "no")],
        )
    elif box.kind != "list":
        merge.text(label, who, box.name)
    elif box.joined:
        has_commas = any("," in item for item in merge.state.sheet(who).own[box.name])
        merge_list(merge, JoinedList(label, who, box.name, prose=box.prose or has_commas))
    elif box.options:
        merge_ticked(merge, label, who, box.name, by_lead=False)
    else:
        merge_list(merge, (ProseList if box.prose else PaperList)(label, who, box.name))


def merge_choice(
    merge: Merge[Any], label: str, who: Id, field: str, labels: Mapping[str, str]
) -> None:
    """`labels` has the option that each box stands for."""
    printed = [option for one, option in labels.items() if merge.printed.ticks(one)]

    def chosen(sheet: Any) -> str:
        """A new tick counts, even if the old one was not rubbed out."""
        ticked = [option for one, option in labels.items() if sheet.ticks(one)]
        if len(set(ticked) - set(printed)) > 1:
            raise Refusal("more than one is ticked.")
        return min(ticked, key=printed.__contains__, default="")

    merge.value(
        label,
        who,
        chosen,
        lambda state: _read(state, who, field),
        lambda option: [edit(who, field, str(option))],
    )
