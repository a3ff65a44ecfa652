"""From a sheet's fields to its widgets, and from its layout to its sections.

Every field gets a widget by its kind, whether the engine or the game's file declares it. An engine
then changes only the widgets that need more, and names those that it wants in a certain section.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from exports.sheets.model import (
    Aid,
    Choice,
    Figure,
    Gauge,
    Items,
    Line,
    Section,
    SheetView,
    Switch,
    Text,
    Tone,
    Widget,
)
from rules.core import fields
from rules.core.base_sheets import NOT_ON_A_SHEET, Character, Sheet
from rules.core.game import Box, SectionLayout, Track
from rules.core.own_rules import shown_value
from rules.core.state import AnyState
from rules.wording import capital, only_if

OTHER_TEXTS, OTHER_NUMBERS = "other texts", "other numbers"
"""In an engine's layout, these stand for the widgets of that kind that no section names."""

_MOST_BOXES = 20
_MOST_OTHER_TEXTS = 8
_NUMBERS = (Gauge, Switch, Figure)


class Widgets(dict[str, Widget]):
    """The widgets of one sheet, by their ids."""

    def __init__(self, state: AnyState, sheet: Sheet, *, is_blank: bool) -> None:
        self.is_blank = is_blank
        self._state, self._sheet = state, sheet
        self._own = state.game.character if isinstance(sheet, Character) else state.game.crew
        shown = (field for field in state.fields_of(sheet) if field.name not in NOT_ON_A_SHEET)
        super().__init__((field.name, self._widget_for(field)) for field in shown)
        self.change("notes", is_long=True)
        if isinstance(sheet, Character) and (own := state.own_rules_of(sheet)):
            said = {re.sub("[._]", " ", name): shown_value(value) for name, value in own.items()}
            told = ", ".join(map(" ".join, said.items()))
            self.add(Aid(id="own rules", label="Own rules", lines=[told], may_give_way=False))

    def add(self, *widgets: Widget) -> None:
        self.update((widget.id, widget) for widget in widgets)

    def drop(self, *ids: str) -> None:
        for one in ids:
            self.pop(one, None)

    def change(self, which: str, **changes: Any) -> None:
        """Change a widget's attributes. Nothing happens if this game lacks the field."""
        if which in self:
            self[which] = replace(self[which], **changes)

    def draw(self, which: str, size: int, **changes: Any) -> None:
        """Turn a figure into a gauge."""
        if isinstance(figure := self.get(which), Figure):
            self[which] = _gauge(figure, size, **changes)

    def figure(self, value: int) -> int | None:
        return value if value or not self.is_blank else None

    def view(self, layout: Iterable[SectionLayout], side: str, **frame: Any) -> SheetView:
        """`layout` is the engine's. The game's own sections take their widgets out of it."""
        own, sheet = self._own.sheet, self._sheet
        if isinstance(sheet, Character):
            frame["flags"] = [*_flags(sheet), *frame.get("flags", ())]
            frame["outsider"] = self._state.game.say("not of the {crew}") if sheet.npc else ""
        frame["called"] = own.called or frame["called"]
        if own.reminders:
            usual = [[Line(text, title)] for title, text in own.reminders.items()]
            frame["reminders"] = [*frame.get("reminders", ())[:1], *usual]
        return SheetView(
            **frame,
            name=sheet.name,
            side=self.pop(side),
            is_blank=self.is_blank,
            sections=list(self._sections(list(layout), own.sections)),
        )

    def _sections(
        self, usual: list[SectionLayout], own: Sequence[SectionLayout]
    ) -> Iterator[Section]:
        placed = [self._section(layout) for layout in own]
        if any(layout.portrait for layout in own):
            usual = [replace(layout, portrait=False) for layout in usual]
        named = {one for layout in usual for one in (*layout.fields, *layout.beside, layout.rating)}
        others = [widget for widget in self.values() if widget.id not in named]
        texts = [one.id for one in others if isinstance(one, Text) and not one.is_long]
        stand_ins = {
            OTHER_TEXTS: texts[:_MOST_OTHER_TEXTS],
            OTHER_NUMBERS: [one.id for kind in _NUMBERS for one in others if isinstance(one, kind)],
        }
        sections = [self._section(_filled_in(layout, stand_ins)) for layout in usual]
        spread = [Section(widgets=[widget]) for widget in self.values()]
        every = sorted((*sections, *placed, *spread), key=lambda section: section.is_last)
        return (section for section in every if section.everything())

    def _section(self, layout: SectionLayout) -> Section:
        """Build a section, taking its widgets out of this dict so that each appears only once."""
        for which, room in layout.room.items():
            self.change(which, room=room)
        return Section(
            title=layout.title,
            about=layout.about,
            column=layout.column,
            widgets=[self.pop(which) for which in layout.fields if which in self],
            beside=[self.pop(which) for which in layout.beside if which in self],
            rating=self.pop(layout.rating, None),
            portrait=layout.portrait,
            printed=layout.printed,
            is_last=layout.is_last,
        )

    def _widget_for(self, field: fields.Field) -> Widget:
        value, shared = field.read(self._sheet), _named_for(field)
        if isinstance(field, fields.Number):
            number = self.figure(value if isinstance(value, int) else 0)
            figure = Figure(**shared, value=number, is_signed=field.signed)
            track = self._own.track(field.name)
            return self._track(figure, track) if track else figure
        if isinstance(field, fields.Switch):
            return Switch(**shared, value=value == "yes", command=f"set {{who}} {field.name}={{}}")
        box = self._own.box(field.name)
        if isinstance(field, fields.Choice):
            held = only_if(value, str(value))
            lines = list(_options(box, held)) if box else ticks(field.options, held)
            return Choice(**shared, options=lines)
        if not isinstance(value, tuple):
            return Text(**shared, value=str(value), is_long=getattr(field, "is_long", False))
        if options := getattr(field, "options", ()):
            lines = list(_options(box, value)) if box else ticks(options, value)
            return Items(**shared, lines=lines, style="ticks")
        items = Items(**shared, lines=list(map(Line, value)))
        if isinstance(field, fields.Items) and (field.joined or field.prose):
            items.style = "joined" if field.joined else "prose"
            items.holds_commas = field.prose
        return items

    def _track(self, figure: Figure, track: Track) -> Widget:
        top = self._state.top_of(track, self._sheet) or 0
        figure.start = track.start
        figure.command = f"mark {{who}} {track.name} {{}}{' --unasked' * (track.kind == 'xp')}"
        figure.glance = bool(figure.value or top) or track.kind != "plain"
        if track.low or not (0 < top <= _MOST_BOXES or (track.kind == "harm" and not top)):
            steps = (-5, -1, 1, 5) if track.kind == "money" and not top else figure.steps
            return replace(figure, top=top, steps=steps)
        gauge = _gauge(figure, top)
        if track.kind == "harm":
            gauge.tone = tone(0 < top <= gauge.value, gauge.value > 0)
        if self.is_blank and gauge.value:  # Filled boxes would leave nothing for the pencil.
            gauge.about = " · ".join(filter(None, (f"Starts at {gauge.value}", gauge.about)))
            gauge.value = 0
        return gauge


def ticks(options: Iterable[str], held: Sequence[str]) -> list[Line]:
    return [Line(item, ticked=item in held) for item in dict.fromkeys([*options, *held])]


def _options(box: Box, held: Sequence[str]) -> Iterator[Line]:
    """The game's options under their headings, and then whatever else is held."""
    for text in dict.fromkeys([*box.options, *held]):
        option = box.option(text)
        yield from only_if(option.heading, Line(lead=option.heading, boxes=0))
        yield Line(text, about=option.about).marked(held.count(text), option.boxes)


def tone(is_bad: bool, is_mixed: bool) -> Tone:
    return "bad" if is_bad else "mixed" if is_mixed else ""


def _named_for(field: fields.Field) -> dict[str, Any]:
    named = {"id": field.name, "field": field.name, "label": capital(field.label)}
    return named | {"printed": field.printed, "about": field.about}


def _gauge(figure: Figure, size: int, **changes: Any) -> Gauge:
    shared = {
        key: value for key, value in asdict(figure).items() if key in Widget.__struct_fields__
    }
    return Gauge(**shared | changes, value=figure.value or 0, start=figure.start, size=size)


def _filled_in(layout: SectionLayout, stand_ins: dict[str, list[str]]) -> SectionLayout:
    ids = (one for name in layout.fields for one in stand_ins.get(name, [name]))
    return replace(layout, fields=tuple(ids))


def _flags(character: Character) -> list[str]:
    away = only_if(character.status != "present", character.status)
    return [*only_if(character.secret, "secret"), *away]
