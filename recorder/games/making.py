"""The steps of making a sheet. They follow from the state, so the guide can be left at any time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from recorder.language.names import written
from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.core.base_sheets import Character, Sheet
from rules.core.fields import Choice, Contents, Edit, Field, Number, Switch
from rules.core.making import gear_to_pass_on
from rules.core.state import AnyState
from rules.names import comparable
from rules.wording import capital, series

COMMAND = "guide set"
_USUAL_PRONOUNS = dict.fromkeys(("she/her", "he/him", "they/them"), "")
_LOWEST_STAT, _HIGHEST_STAT, _HIGHEST_NUMBER = -3, 3, 999


class Option(Struct, frozen=True):
    label: str
    edits: tuple[Edit, ...] = ()
    about: str = ""
    line: str = ""
    """A whole line, for an option that is no edit."""


class Rating(Struct, frozen=True):
    label: str
    field: str
    value: int
    limits: tuple[int, int] = (_LOWEST_STAT, _HIGHEST_STAT)


class Step(Struct, frozen=True):
    key: str
    question: str
    is_done: bool
    options: Sequence[Option] = ()
    typed: Edit | None = None
    """The edit that takes any other text, if the step allows one."""
    ratings: Sequence[Rating] = ()

    def allows(self, edits: Sequence[Edit]) -> bool:
        if any(_alike(edits, option.edits) for option in self.options):
            return True
        if self.typed and [replace(edit, text="") for edit in edits] == [self.typed]:
            return True
        allowed = {
            (comparable(one.field), str(n))
            for one in self.ratings
            for n in range(one.limits[0], one.limits[1] + 1)
        }
        return all((comparable(e.field), e.text) in allowed and e.sign == "=" for e in edits)


def _alike(some: Sequence[Edit], others: Sequence[Edit]) -> bool:
    def plain(edits: Sequence[Edit]) -> list[tuple[str, str, str]]:
        return [(edit.field, edit.sign, comparable(edit.text)) for edit in edits]

    return plain(some) == plain(others)


def words_of_edits(edits: Iterable[Edit]) -> str:
    return " ".join(f"{edit.field}{edit.sign}{in_quotes(edit.text)}" for edit in edits)


def start_of_line(state: AnyState, who: Id) -> str:
    return f"{COMMAND} {written(state, who)}"


def line_for(state: AnyState, who: Id, option: Option) -> str:
    return option.line or f"{start_of_line(state, who)} {words_of_edits(option.edits)}"


def in_order(
    state: AnyState, who: Id, usual: Sequence[str], own: Mapping[str, Step | None]
) -> Iterator[Step]:
    """The steps that the game's file asks for, or else the engine's `usual` ones.

    The engine makes its `own`; any other is a field of the sheet.
    """
    sheet, layout = state.sheet(who), state.own_fields(who)
    fields = {field.name: field for field in state.fields_of(sheet)}
    needed = (box.name for box in layout.boxes if box.needed)
    for key in dict.fromkeys(layout.making or (*usual, *needed)):
        if (
            step := own[key]
            if key in own
            else key in fields and field_step(state, sheet, fields[key])
        ):
            yield step
    if isinstance(sheet, Character) and (step := _inheriting(state, who, sheet)):
        yield step


def field_step(
    state: AnyState, sheet: Sheet, field: Field, usual: Mapping[str, str] | None = None
) -> Step:
    """The step that fills one field. `usual` has the values on offer, each with a few words."""
    held, label = field.read(sheet), capital(field.label)
    if isinstance(field, Number):
        rating = Rating(label, field.name, int(str(held)), (field.low, _HIGHEST_NUMBER))
        return Step(field.name, label, bool(held), ratings=[rating])
    if usual is None:
        listed = ("yes", "no") if isinstance(field, Switch) else getattr(field, "options", ())
        usual = dict.fromkeys(listed or state.known_values(field.name), "")
        usual = usual or (_USUAL_PRONOUNS if field.name == "pronouns" else {})
    blank = Edit(field.name, "", "+=" if isinstance(field, Contents) else "=")
    options = [Option(name, (replace(blank, text=name),), about) for name, about in usual.items()]
    is_done = held not in ("", (), "no")
    if is_done and isinstance(field, Contents):
        return Step(field.name, label, is_done)
    return Step(field.name, label, is_done, options, None if isinstance(field, Choice) else blank)


def one_more(field: str, question: str, offered: Mapping[str, str], chosen: Sequence[str]) -> Step:
    """The step that adds one thing to a list. Once it is done, another takes that one's place."""
    dropping = tuple(Edit(field, name, "-=") for name in chosen[-1:])
    options = [
        Option(name, (*dropping, Edit(field, name, "+=")), about)
        for name, about in offered.items()
        if comparable(name) not in map(comparable, chosen)
    ]
    return Step(field, question, bool(chosen), options)


def _inheriting(state: AnyState, who: Id, heir: Character) -> Step | None:
    gone = {key: one for key, one in state.characters.items() if one.has_left and not one.npc}
    gear = {key: gear_to_pass_on(state, one, heir) for key, one in gone.items()}
    options = [
        Option(
            gone[key].name,
            about=series(name for _, name, _ in pieces),
            line=f"inherit {written(state, who)} --from {written(state, key)}",
        )
        for key, pieces in gear.items()
        if pieces and not gone[key].secret
    ]
    return Step("inherit", "Take over the gear of", False, options) if options else None
