"""What a game's file adds to a sheet, as text for the bar and `?`."""

from collections.abc import Iterator, Mapping
from typing import Any

from recorder.text.blocks import Blocks, Span, items, paragraph
from recorder.text.sheet_rows import row, rows
from rules.core.base import CREW
from rules.core.game import Game
from rules.core.state import AnyState
from rules.wording import capital, ended, titled


def crew_gauges(state: AnyState) -> Iterator[Span]:
    for one in state.game.crew.tracks:
        yield Span(f"{state.game.label(one.name)} {state.crew.number(one.name)}")


def own_topics(game: Game) -> Iterator[tuple[str, str]]:
    tracks = (*game.character.tracks, *game.crew.tracks)
    yield from ((one.name, one.name) for one in tracks if one.about or one.full)
    boxes = (*game.character.boxes, *game.crew.boxes)
    yield from ((box.name, box.name) for box in boxes if box.about or box.options)
    yield from ((name, name) for name in game.tables)


def explain_own(state: AnyState, topic: str, playbooks: Mapping[str, Any]) -> Blocks:
    """Explain a playbook, an ability, a table, a track or a box."""
    game = state.game
    if topic in playbooks:
        book = playbooks[topic]
        yield paragraph(Span(titled(topic), "strong"), book.about and f": {book.about}", hang=2)
        yield from (paragraph(str(ability), indent=2, hang=2) for ability in book.abilities)
        yield from row("brings", list(book.items))
        yield from rows("XP", book.xp)
    elif abilities := [one for _, one in game.abilities() if one.name == topic]:
        yield paragraph(str(abilities[0]), hang=2)
    elif topic in game.tables:
        entries = enumerate(game.tables[topic], 1)
        yield from (paragraph(f"{number:>3}  {entry}", hang=5) for number, entry in entries)
    else:
        yield from _explain_field(state, topic)


def _explain_field(state: AnyState, topic: str) -> Blocks:
    heading = Span(capital(state.game.label(topic)), "strong")
    for own, sheets in (
        (state.game.character, state.cast()),
        (state.game.crew, {CREW: state.crew}),
    ):
        if one := own.track(topic):
            full = one.full and f" When it is full: {ended(one.full)}"
            yield paragraph(heading, f", a track. {ended(one.about)}".rstrip(), full, hang=2)
            yield items((f"{s.name} {s.number(topic)}".strip() for s in sheets.values()), indent=2)
        for box in (box for box in own.boxes if box.name == topic):
            yield paragraph(heading, box.about and f": {box.about}", hang=2)
            for text in box.options:
                about = box.option(text).about
                yield paragraph(text, about and f": {about}", indent=2, hang=2)
