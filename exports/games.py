"""Finding an engine's views. Only the engine in use is imported."""

from collections.abc import Callable

from exports.edition import Edition
from exports.game_views import GameViews
from exports.sheets import View
from rules.core.portraits import portraits_in


def _fitd() -> GameViews:
    from exports.fitd.views import VIEWS

    return VIEWS


def _pbta() -> GameViews:
    from exports.pbta.views import VIEWS

    return VIEWS


_VIEWS: dict[str, Callable[[], GameViews]] = {"fitd": _fitd, "pbta": _pbta}


def views_of(engine: str) -> GameViews:
    return _VIEWS[engine]()


def sheets_of(edition: Edition) -> list[View]:
    """The view of every sheet that this reader may see, allies and enemies included."""
    portraits = portraits_in(edition.story)
    return views_of(edition.rules.key).sheets(edition.state, portraits, edition.gm)


def table_sheets(edition: Edition) -> list[View]:
    """The set for the table: the player characters, the crew and the clocks."""
    return [view for view in sheets_of(edition) if not view.get("apart")]
