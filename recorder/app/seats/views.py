"""What each seat's page has beyond the table, as plain data."""

import msgspec

from exports.views import View
from recorder.app.following import Sight
from recorder.app.seats import gm_board, player_board
from recorder.app.seats.keys import GM
from rules.core.base import Id


def seat_view(sight: Sight, seat: Id) -> View:
    parts = gm_board.parts(sight) if seat == GM else player_board.parts(sight, seat)
    view: View = msgspec.to_builtins(parts)
    return view


def is_still_asked(sight: Sight, seat: Id, about: str) -> bool:
    """Whether the seat still has a control with this `about`."""
    controls = gm_board.asked(sight) if seat == GM else player_board.asked(sight, seat)
    return any(control.about == about for control in controls)
