"""A sheet as every medium gets it: sections of widgets.

Templates get these as plain dicts, in which `type` is a widget's class in lower case.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from exports.views import View, signed
from rules.core.base import Id

Tone = Literal["", "mixed", "bad"]


class Line(Struct):
    """One item of a list. `lead` comes first, in bold, and `ticked` gives it a box to tick."""

    text: str = ""
    lead: str = ""
    ticked: bool | None = None
    cells: Sequence[str | bool] = ()
    """On paper, in a list that has cells, these are printed instead of the text."""
    tone: Tone = ""
    boxes: int = 1
    """How many boxes it has in a list of ticks. A heading has none."""
    marks: int = 0
    """Of several boxes, how many are ticked."""
    about: str = ""
    """An option's explanation, which only paper has room for."""

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.lead, self.text)))

    def marked(self, marks: int, boxes: int) -> Self:
        return replace(self, ticked=marks > 0, marks=min(marks, boxes), boxes=boxes)

    def in_words(self) -> "Line":
        """A ticked line without its boxes."""
        count = f" ({self.marks} of {self.boxes})" * (self.boxes > 1)
        if self.lead:
            return Line(self.text, self.lead + count, tone=self.tone)
        return Line(self.text + count, tone=self.tone)


class Widget(Struct, kw_only=True, tag_field="type", tag=str.lower):
    id: str
    """A stable id. For a widget that shows one field, it is that field's name."""
    label: str
    printed: str = ""
    """The widget's name on paper and in a form, if that is not its label."""
    short: str = ""
    """A shorter name, for use under a heading that says the rest."""
    about: str = ""
    field: str = ""
    """The name by which `set` changes the widget's value."""
    follows_from: str = ""
    """For a value that cannot be set: why not."""
    command: str = ""
    """The line that a seat's buttons send, with a blank for {who}, and {} for the change."""
    glance: bool = False
    """Whether the widget is shown in the overview of the whole table, as well as on its sheet."""
    only_on: Literal["", "paper", "screen"] = ""
    room: int = 1
    """On paper, the number of lines for a text, or a list's share of the spare lines."""

    @property
    def on_paper(self) -> str:
        return self.printed or self.label

    def held(self) -> list[Line]:
        """What the widget holds, in words. An empty widget has no lines."""
        return []

    def parts(self) -> Sequence["Widget"]:
        return (self,)

    def row_ids(self) -> list[Id]:
        """The ids of the things that the widget lists, such as clocks or factions."""
        return []


class Text(Widget, kw_only=True):
    value: str
    is_long: bool = False

    def held(self) -> list[Line]:
        return [Line(self.value)] if self.value else []


class Switch(Widget, kw_only=True):
    value: bool

    def held(self) -> list[Line]:
        return [Line("yes")] if self.value else []


class Figure(Widget, kw_only=True):
    """A number that is written out."""

    value: int | None
    """None leaves its box empty, for a pencil."""
    top: int = 0
    start: int = 0
    is_signed: bool = False
    is_stat: bool = False
    caption: str = ""
    steps: Sequence[int] = (-1, 1)

    @property
    def text(self) -> str:
        if self.value is None:
            return ""
        return signed(self.value) if self.is_signed else str(self.value).replace("-", "−")

    def held(self) -> list[Line]:
        return [Line(f"{self.text} of {self.top}" if self.top else self.text)]


class Gauge(Widget, kw_only=True):
    """A number that is drawn."""

    value: int
    size: int
    """0 for harm that has no top."""
    start: int = 0
    shape: Literal["boxes", "dots", "clock"] = "boxes"
    is_a_limit: bool = True
    """Whether `size` is a limit in the rules, or only the room that a printed sheet has."""
    tone: Tone = ""
    alert: str = ""

    def held(self) -> list[Line]:
        has_top = self.size and self.is_a_limit and self.shape != "dots"
        return [Line(f"{self.value} of {self.size}" if has_top else str(self.value))]


class Choice(Widget, kw_only=True):
    """One of a few options. Each line's text is an option, and its lead any name in a form."""

    options: list[Line]
    is_brief: bool = False
    """Whether the options fit side by side. An option's `cells` are printed after it."""

    def held(self) -> list[Line]:
        return [Line(" ".join(map(str, (o.text, *o.cells)))) for o in self.options if o.ticked]


class Cell(Struct):
    """A further column of a list on paper. Its width is in millimetres."""

    title: str
    width: float
    kind: Literal["text", "tick", "number"] = "text"


class Items(Widget, kw_only=True):
    lines: list[Line]
    style: Literal["plain", "prose", "joined", "pairs", "carried", "ticks", "offers", "rings"] = (
        "plain"
    )
    """In the last three styles, only ticked lines are held. "offers" are a blank playbook's."""
    cells: Sequence[Cell] = ()
    holds_commas: bool = False

    def held(self) -> list[Line]:
        if self.style in ("ticks", "offers", "rings"):
            return [one.in_words() for one in self.lines if one.ticked]
        return [line for line in self.lines if line.text or self.style != "pairs"]


class Slots(Widget, kw_only=True):
    """Harm: a row for each level. A line's lead is its level, its text the penalty."""

    rows: list[Line]

    def held(self) -> list[Line]:
        return [
            Line(f"{harm} ({row.text})", row.lead, tone="bad")
            for row in self.rows
            for harm in row.cells
            if harm
        ]


class Row(Widget, kw_only=True):
    """Gauges that are printed side by side."""

    gauges: list[Gauge]
    tag: str = ""

    def parts(self) -> Sequence[Widget]:
        return self.gauges


class Aid(Widget, kw_only=True):
    """A rules reminder for a player with no book. On paper, it may be dropped to make room."""

    lines: list[str]
    style: Literal["hint", "prompts", "checklist"] = "hint"
    may_give_way: bool = True

    def held(self) -> list[Line]:
        return list(map(Line, self.lines))


class Dials(Widget, kw_only=True):
    clocks: dict[Id, View]

    def row_ids(self) -> list[Id]:
        return list(self.clocks)


class Column(Struct):
    title: str
    name: str
    """What follows a row's name in a form."""
    field: str = ""
    is_a_number: bool = True


class TableRow(Struct):
    name: str
    cells: list[str]
    about: str = ""
    secret: bool = False


class Table(Widget, kw_only=True):
    """A row for each of several other sheets. In a form, `printed` names a row."""

    columns: list[Column]
    rows: dict[Id, TableRow]
    about_field: str = ""
    """The field that a new row's second line sets. Without one, rows have one line."""

    def held(self) -> list[Line]:
        return [Line(row.about, row.name) for row in self.rows.values()]

    def row_ids(self) -> list[Id]:
        return list(self.rows)


class Section(Struct, kw_only=True):
    title: str = ""
    about: str = ""
    column: int = 0
    """The column, counted from 1. With 0, the section goes wherever there is most room."""
    widgets: list[Widget] = []
    beside: list[Widget] = []
    """The widgets that are printed in the section's heading."""
    rating: Widget | None = None
    """A number that is printed before the section's title."""
    portrait: bool = False
    printed: bool = True
    is_last: bool = False
    """Whether the section stays at the foot of its column."""

    def everything(self) -> list[Widget]:
        return [*filter(None, (self.rating,)), *self.widgets, *self.beside]


class SheetView(Struct, kw_only=True):
    kind: Literal["character", "crew", "roster", "clocks"]
    key: str
    """An id, "crew" or "clocks". A blank character's is empty."""
    title: str
    name: str = ""
    called: str = ""
    """What kind of sheet it is, in its game's words."""
    side: Widget | None = None
    """What stands beside the name."""
    role: str = ""
    nickname: str = ""
    flags: list[str] = []
    """Whatever sets a character apart from the cast, other than being an NPC."""
    outsider: str = ""
    """For an NPC, the words that say so."""
    portrait: str = ""
    is_blank: bool = False
    widths: Sequence[float] = ()
    """The columns' widths in millimetres. Columns of width 0 share what is left."""
    top: list[Widget] = []
    """The widgets that take the whole width, above the columns."""
    sections: list[Section] = []
    reminders: list[list[Line]] = []
    """The rules printed along the sheet's foot."""

    def widgets(self) -> Iterator[Widget]:
        yield from filter(None, (self.side,))
        yield from self.top
        for section in self.sections:
            yield from section.everything()

    def widget(self, wanted: str) -> Widget | None:
        return next((one for one in self.widgets() if one.id == wanted), None)
