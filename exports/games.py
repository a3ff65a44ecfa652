"""Finding an engine's views. Only the engine in use is imported."""

from collections.abc import Callable

from exports.edition import Edition
from exports.game_views import GameViews
from exports.sheets import View
from rules.core.portraits import portraits_in
from rules.core.secret_values import with_marks


def _fitd() -> GameViews:
    from exports.fitd.views import VIEWS

    return VIEWS


def _pbta() -> GameViews:
    from exports.pbta.views import VIEWS

    return VIEWS


_VIEWS: dict[str, Callable[[], GameViews]] = {"fitd": _fitd, "pbta": _pbta}


def views_of(engine: str) -> GameViews:
    return _VIEWS[engine]()


def sheets_of(edition: Edition, *, as_a_form: bool = False) -> list[View]:
    """The view of every sheet that this reader may see, allies and enemies included.

    The GM's have their secret values marked, but for a form, which is read back as it stands.
    """
    state = with_marks(edition.state) if edition.gm and not as_a_form else edition.state
    return views_of(edition.rules.key).sheets(state, portraits_in(edition.story), edition.gm)


def table_sheets(edition: Edition, *, as_a_form: bool = False) -> list[View]:
    """The set for the table: the player characters, the crew and the clocks."""
    return [view for view in sheets_of(edition, as_a_form=as_a_form) if not view.get("apart")]
