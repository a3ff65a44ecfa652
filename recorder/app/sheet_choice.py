"""Which sheets a `sheet` line means."""

from exports.edition import Edition
from exports.games import sheets_of, table_sheets, views_of
from exports.sheets import View
from recorder.campaign.editions import edition_of
from recorder.campaign.file import CampaignFile
from recorder.language.context import sheet_named
from rules import names
from rules.core.base import Id
from rules.core.game import Game
from rules.core.state import AnyState
from rules.errors import Refusal

_ALL, _CLOCKS = "all", "clocks"


def blanks(game: Game, state: AnyState, typed: str | None) -> tuple[list[View], str]:
    """The views, and the name of their kind. With none typed, it is the character sheet."""
    views = views_of(game.key).blanks(state)
    kind = names.choose(typed, [*views, _ALL], "blank sheet") if typed else next(iter(views))
    return list(views.values()) if kind == _ALL else [views[kind]], kind


def filled(
    campaign: CampaignFile, who: str | None, at: int | None, session: int | None, *, gm: bool
) -> tuple[Edition, list[View]]:
    now = campaign.history()
    then = now if at is None else campaign.history(at)
    edition = whole = edition_of(then, gm=gm, now=None if then is now else now)
    if session is not None:
        now.check_session(session)
        edition = edition.through_session(session)
    if not who:
        return edition, table_sheets(edition)

    state = campaign.state if at is None else then.state  # The present needs no replay.
    key = Id(_CLOCKS) if who.lower() == _CLOCKS else sheet_named(state, who)
    if found := [view for view in sheets_of(edition) if view["key"] == key]:
        return edition, found
    name = then.names[key]
    if key not in state.characters:
        raise Refusal(f"{name} has no sheet of its own.", "`sheet clocks` prints the factions.")
    if key not in whole.state.characters:
        raise Refusal(
            f"{name} is secret, and in no players' document.", "Add --gm for your own copy."
        )
    raise Refusal(f"{name} was not in the story then.", "Name a later session.")
