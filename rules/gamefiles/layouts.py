"""Where a game file says that its fields stand on a sheet, and in the guide."""

from typing import TypeVar

from msgspec.structs import replace

from rules.core.base_sheets import NOT_ON_A_SHEET
from rules.core.game import Game, SectionLayout, SheetLayout
from rules.core.state import AnyState
from rules.engines import starting_state
from rules.gamefiles.parts import Part

G = TypeVar("G", bound=Game)

_MOST_SECTIONS, _MOST_REMINDERS, _LONGEST_REMINDER = 40, 3, 250
_MOST_COLUMNS, _MOST_BESIDE, _MOST_ROOM = 3, 2, 8


def with_layouts(game: G, file: Part, ratings: str) -> G:
    """Add the sheets' layouts, and the steps that make them. The game must have its fields.

    `ratings` is the step in which a character gets their actions, or their stats.
    """
    state, crew = starting_state(game), file["crew"]
    crew.expect("fields", "tracks", "sheet", "making")
    of_a_character, of_the_crew = names_on(state)
    own, shared = (
        [f.name for f in state.fields_of(s)] for s in (state.new_character(), state.crew)
    )
    return replace(
        game,
        character=replace(
            game.character,
            sheet=_layout(file["sheet"], of_a_character),
            making=file["making"].some_of([*own, ratings]),
        ),
        crew=replace(
            game.crew,
            sheet=_layout(crew["sheet"], of_the_crew),
            making=crew["making"].some_of(shared),
        ),
    )


def names_on(state: AnyState) -> list[list[str]]:
    """What a layout can put on a character's sheet, and on the crew's."""
    return [
        [
            *(field.name for field in state.fields_of(sheet) if field.name not in NOT_ON_A_SHEET),
            *sheet.other_parts_in(state.game),
        ]
        for sheet in (state.new_character(), state.crew)
    ]


def _layout(table: Part, known: list[str]) -> SheetLayout:
    placed: set[str] = set()
    reminders = table["reminders"].named(_MOST_REMINDERS, short="text")
    layout = SheetLayout(
        called=table["called"].label(),
        sections=tuple(
            _section(one, known, placed) for one in table["sections"].items(_MOST_SECTIONS)
        ),
        reminders={
            title.label(): one["text"].required().text(most=_LONGEST_REMINDER)
            for title, one in reminders
        },
    )
    table.finish()
    return layout


def _section(table: Part, known: list[str], placed: set[str]) -> SectionLayout:
    def names(part: Part) -> tuple[str, ...]:
        listed = part.some_of(known)
        if twice := placed.intersection(listed):
            part.refuse(f'"{min(twice)}" has a place already; name it once')
        placed.update(listed)
        return listed

    fields = names(table["fields"].required())
    table["beside"].items(_MOST_BESIDE)
    section = SectionLayout(
        fields=fields,
        title=table["title"].label(),
        about=table["about"].label(),
        column=table["column"].number(1, _MOST_COLUMNS),
        beside=names(table["beside"]),
        room={
            Part(name, part.file, part.key).chosen(fields): part.number(0, _MOST_ROOM)
            for name, part in table["room"].leaves()
        },
        portrait=table["portrait"].switch(),
        printed=table["printed"].switch(default=True),
    )
    table.finish()
    return section
