"""Finding a game's views. Only the game in use is imported."""

from collections.abc import Callable

from exports.edition import Edition
from exports.game_views import GameViews
from exports.sheets import View
from rules.core.portraits import portraits_in


def _sv() -> GameViews:
    from exports.sv.views import VIEWS

    return VIEWS


def _squad() -> GameViews:
    from exports.squad.views import VIEWS

    return VIEWS


_VIEWS: dict[str, Callable[[], GameViews]] = {"sv": _sv, "squad": _squad}


def views_of(game: str) -> GameViews:
    return _VIEWS[game]()


def sheets_of(edition: Edition) -> list[View]:
    """The view of every sheet that this reader may see, allies and enemies included."""
    portraits = portraits_in(edition.story)
    return views_of(edition.game.key).sheets(edition.state, portraits, edition.gm)


def table_sheets(edition: Edition) -> list[View]:
    """The set for the table: the player characters, the crew and the clocks."""
    return [view for view in sheets_of(edition) if not view.get("apart")]
