"""Finding an engine's views, and a campaign's sheets. Only the engine in use is imported."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from exports.edition import Edition
from exports.game_views import GameViews
from exports.sheets.model import Dials, Section, SheetView, Text
from exports.sheets.screens import profile
from exports.views import View, clock_views, picture
from rules.core.base import CREW, Id
from rules.core.base_sheets import Character, Sheet
from rules.core.portraits import portraits_in
from rules.core.secret_values import with_marks
from rules.core.state import AnyState
from rules.wording import only_if

if TYPE_CHECKING:
    from exports.recap.teller import Teller

CLOCKS = "clocks"


def views_of(engine: str) -> GameViews:
    views: GameViews = import_module(f"exports.{engine}.views").VIEWS
    return views


def teller_of(engine: str) -> "Teller[Any]":
    teller: Teller[Any] = import_module(f"exports.{engine}.teller").TELLER
    return teller


def reference_of(state: AnyState) -> View:
    card: View = import_module(f"exports.{state.ENGINE}.reference").reference(state)
    return card


def sheet_of(state: AnyState, key: str, *, gm: bool = False) -> SheetView:
    """One sheet's view. `key` is a character's id, "crew" or "clocks"."""
    views = views_of(state.ENGINE)
    if key == CREW:
        return views.crew(state, is_blank=False)
    if key != CLOCKS:
        return views.character(state, state.characters[Id(key)], key)
    dials = Dials(id=CLOCKS, label="Clocks", printed="Clock", clocks=clock_views(state, gm=gm))
    tables = [views.beside_the_clocks(state)] if views.beside_the_clocks else []
    title = " and ".join(["Clocks", *(table.label.lower() for table in tables)])
    return SheetView(kind="clocks", key=CLOCKS, title=title, name=title, top=[dials, *tables])


def blanks_of(state: AnyState) -> dict[str, SheetView]:
    """Each blank sheet by its name. `state` has the house rules and nothing else."""
    views = views_of(state.ENGINE)

    def blank(sheet: Sheet) -> SheetView:
        if isinstance(sheet, Character):
            return views.character(state, sheet, "")
        return views.crew(replace(state, crew=sheet), is_blank=True)

    plain = {"character": blank(state.new_character()), CREW: blank(state.crew)}
    plain[CLOCKS] = sheet_of(state, CLOCKS)
    return plain | {name: blank(sheet) for name, sheet in views.blanks(state) if name not in plain}


def sheets_of(edition: Edition, keys: Iterable[str], *, as_a_form: bool = False) -> list[SheetView]:
    """The sheets to print. The GM's mark secret values, except on a form, which is read back."""
    state = with_marks(edition.state) if edition.gm and not as_a_form else edition.state
    portraits = portraits_in(edition.timeline)
    sheets = [sheet_of(state, key, gm=edition.gm) for key in keys]
    for sheet in (sheet for sheet in sheets if sheet.key != CLOCKS):
        sheet.portrait = picture(portraits.get(Id(sheet.key)))
        if edition.gm and not as_a_form and (notes := state.sheet(Id(sheet.key)).gm_notes):
            shown = Text(
                id="gm_notes", label="GM notes", value=notes, is_long=True, only_on="paper"
            )
            sheet.sections.append(Section(widgets=[shown]))
    return sheets


def table_sheets(
    edition: Edition, *, as_a_form: bool = False, with_the_gone: bool = False
) -> list[SheetView]:
    """The set for the table: the characters who are still in play, the crew and the clocks."""
    state = edition.state
    players = [
        who
        for who, sheet in state.characters.items()
        if not sheet.npc and (with_the_gone or not sheet.has_left)
    ]
    has_clocks = state.clocks or views_of(state.ENGINE).beside_the_clocks
    return sheets_of(edition, [*players, CREW, *only_if(has_clocks, CLOCKS)], as_a_form=as_a_form)


def table_profiles(edition: Edition) -> list[View]:
    """The upright page of each player character, and the crew's, which has the clocks."""
    clocks = list(clock_views(edition.state, gm=edition.gm).values())
    sheets = (sheet for sheet in table_sheets(edition, with_the_gone=True) if sheet.key != CLOCKS)
    return [profile(sheet, clocks if sheet.key == CREW else ()) for sheet in sheets]
