"""The state as text: `show`, `next` and `fields`."""

from recorder.answers.entries import dues_text
from recorder.app.reports import Fields, Owed, Shown
from recorder.games.engines import engine_of
from recorder.text.blocks import BLANK_LINE, Blocks, Span, paragraph
from recorder.text.tracks import track
from recorder.text.widths import padded, width_of
from rules.core.state import AnyState


def shown_text(shown: Shown) -> Blocks:
    state, sheet_text = shown.state, engine_of(shown.state).sheet_text()
    if shown.sheet:
        yield from sheet_text.sheet(state, shown.sheet)
    elif shown.part == "house":
        yield from _house_rules(state)
    else:
        if shown.part == "table":
            yield from _heading(state, shown.entry)
            yield from sheet_text.table(state)
        yield from _clocks(state)
        if shown.dues:
            yield BLANK_LINE
        yield from dues_text(shown.dues)


def owed_text(owed: Owed) -> Blocks:
    yield from dues_text(owed.dues) if owed.dues else [paragraph("Nothing is owed.")]


def fields_text(fields: Fields) -> Blocks:
    for heading, kinds in fields.sheets.items():
        yield paragraph(Span(heading, "strong"))
        for kind, listed in kinds.items():
            yield paragraph(Span(f"{kind}: ", "quiet"), ", ".join(listed), indent=2, hang=2)


def _house_rules(state: AnyState) -> Blocks:
    about = {field.label: field.about for field in state.house.FIELDS}
    for label, value in state.house.readings(state.names()).items():
        shown = ", ".join(value) if isinstance(value, tuple) else value
        yield paragraph(
            padded(f"{label}={shown}  ", 30), Span(about.get(label, ""), "quiet"), hang=4
        )
    if state.house.SPECIAL_FIELDS:
        yield paragraph(f"Add your own with {', '.join(state.house.SPECIAL_FIELDS)}.")


def _heading(state: AnyState, entry: int) -> Blocks:
    session = f"session {state.session}" if state.session else "before the first session"
    session += f": {state.session_title}" if state.session_title else ""
    session += " (ended)" if state.session and not state.session_open else ""
    yield paragraph(Span(state.name, "strong"), f" · {session} · entry {entry}")
    if not state.characters:
        yield paragraph("Nobody is here yet: `add NAME` adds a character.")


def _clocks(state: AnyState) -> Blocks:
    if state.clocks:
        yield BLANK_LINE
    width = min(40, max((width_of(clock.name) for clock in state.clocks.values()), default=0))
    for clock in state.clocks.values():
        seen = "" if clock.visibility == "public" else f"  {clock.visibility}"
        ticks = Span(track(clock.ticks, clock.size), "mixed" if clock.full else "")
        yield paragraph(padded(clock.name, width), "  ", ticks, Span(seen, "quiet"))
