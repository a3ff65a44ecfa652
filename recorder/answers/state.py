"""The state as text: `show`, `next` and `fields`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from exports.summary import summary
from recorder.answers import notebook
from recorder.answers.entries import dues_text
from recorder.answers.report import JsonReport, Report
from recorder.answers.sheets import sheet_text, table_text
from recorder.text.blocks import BLANK_LINE, Blocks, Span, paragraph
from recorder.text.sheet_rows import row, track
from recorder.text.widths import padded, width_of
from rules.core.base import Id, Names
from rules.core.state import AnyState, Due
from rules.names import key_of
from rules.wording import only_if, some_of

if TYPE_CHECKING:
    from exports.notebook.cards import Card
    from exports.notebook.passages import Passage

_MOST_NAMED = 6


class Shown(JsonReport, frozen=True):
    entry: int
    state: AnyState
    part: Literal["table", "clocks", "house", "sheet"]
    sheet: Id | None = None
    dues: Sequence[Due] = ()
    card: "Card | None" = None
    appearances: Sequence["Passage"] = ()
    everything: bool = False

    def text(self, width: int | None) -> Blocks:
        state = self.state
        if card := self.card:
            if card.kind in ("character", "crew"):
                yield from sheet_text(state, card.key)
                yield from notebook.additions_text(card)
            else:
                yield from notebook.card_text(card)
            yield from notebook.appearances_text(card, self.appearances, everything=self.everything)
        elif self.part == "house":
            yield from _house_rules(state)
        else:
            if self.part == "table":
                yield from _heading(state, self.entry)
                yield from table_text(state)
                if notebook_rows := list(_notebook(state)):
                    yield from (BLANK_LINE, *notebook_rows)
                yield from only_if(state.clocks, BLANK_LINE)
            yield from clocks_text(state, or_say_so=self.part == "clocks")
            if self.dues:
                yield BLANK_LINE
            yield from dues_text(self.dues)

    def json(self) -> Any:
        return summary(self.state, self.entry, only=self.sheet)


class Owed(JsonReport, frozen=True):
    dues: Sequence[Due]
    names: Names

    def text(self, width: int | None) -> Blocks:
        """List the whole table's dues, and then each character's under their name."""
        yield from only_if(not self.dues, paragraph("Nothing is owed."))
        yield from dues_text(due for due in self.dues if not due.who)
        for who in dict.fromkeys(due.who for due in self.dues if due.who):
            yield paragraph(Span(f"{self.names[who]}:", "notice"))
            yield from dues_text((due for due in self.dues if due.who == who), 2)

    def json(self) -> Any:
        whose = (due.who and key_of(self.names[due.who]) for due in self.dues)
        pairs = zip(self.dues, whose, strict=True)
        return [{"text": due.text, "line": due.line, "who": who} for due, who in pairs]


class Fields(Report, frozen=True):
    sheets: Mapping[str, Mapping[str, Sequence[str]]]
    """For each kind of sheet: its fields' names, by what they hold."""

    def text(self, width: int | None) -> Blocks:
        for heading, kinds in self.sheets.items():
            yield paragraph(Span(heading, "strong"))
            for kind, listed in kinds.items():
                yield paragraph(Span(f"{kind}: ", "quiet"), ", ".join(listed), indent=2, hang=2)


class ClockList(JsonReport, frozen=True):
    state: AnyState

    def text(self, width: int | None) -> Blocks:
        return clocks_text(self.state, or_say_so=True)

    def json(self) -> Any:
        return list(summary(self.state, 0)["clocks"].values())


def _house_rules(state: AnyState) -> Blocks:
    about = {field.label: field.about for field in state.fields_of(state.house)}
    for label, value in state.readings(state.house, state.names()).items():
        shown = ", ".join(value) if isinstance(value, tuple) else value
        yield paragraph(
            padded(f"{label}={shown}  ", 30), Span(about.get(label, ""), "quiet"), hang=4
        )
    if forms := state.house.special_fields_in(state.game):
        yield paragraph(f"Add your own with {', '.join(forms)}.")


def _heading(state: AnyState, entry: int) -> Blocks:
    session = f"session {state.session}" if state.session else "before the first session"
    session += f": {state.session_title}" if state.session_title else ""
    session += " (ended)" if state.session and not state.session_open else ""
    yield paragraph(Span(state.name, "strong"), f" · {session} · entry {entry}")
    if not state.characters:
        yield paragraph("Nobody is here yet: `add NAME` adds a character.")


def _notebook(state: AnyState) -> Blocks:
    """A summary of the notebook. Only the latest NPCs and places are named, to keep it short."""
    npcs = [sheet.name for sheet in state.characters.values() if sheet.is_an_outsider]
    places = [sheet.name for sheet in state.places.values()]
    factions = [f"{faction.name} {faction.status:+}" for faction in state.factions.values()]
    threads = len(state.open_threads())
    yield from row("factions", factions)
    yield from row("NPCs", some_of(npcs[::-1], _MOST_NAMED))
    yield from row("places", some_of(places[::-1], _MOST_NAMED))
    yield from row("threads", f"{threads} open" if threads else "")


def clocks_text(state: AnyState, *, or_say_so: bool) -> Blocks:
    """List the clocks that have no owner, and then each owner's clocks."""
    if or_say_so and not state.clocks:
        yield paragraph("No clock is running. `clock new NAME SIZE` makes one.")
    width = min(40, max((width_of(clock.name) for clock in state.clocks.values()), default=0))
    owners = state.clock_owners()
    for owner in (None, *dict.fromkeys(owners.values())):
        if owner:
            yield paragraph(
                Span(f"{state.sheet(owner).name or state.game.say('The {crew}')}:", "notice")
            )
        for clock in (clock for key, clock in state.clocks.items() if owners.get(key) == owner):
            seen = "" if clock.visibility == "public" else f"  {clock.visibility}"
            ticks = Span(track(clock.ticks, clock.size), "mixed" if clock.full else "")
            name = padded(clock.name, width if owner or not owners else width + 2)
            yield paragraph(name, "  ", ticks, Span(seen, "quiet"), indent=2 if owner else 0)
