"""What a game hands to the printer. Only the one in use is imported."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from msgspec import Struct

from exports.edition import Edition
from exports.recap.teller import Teller
from exports.sheets import View
from rules.core.base import Id
from rules.core.portraits import portraits_in


class Press(Struct, frozen=True):
    """Each game has one: PRESS in `exports/GAME/press.py`."""

    sheets: Callable[[Any, Mapping[Id, bytes], bool], list[View]]
    blanks: Callable[[Any], dict[str, View]]
    reference: Callable[[Any], View]
    teller: Teller[Any]


def press_for(game: str) -> Press:
    press: Press = import_module(f"exports.{game}.press").PRESS
    return press


def sheets_of(edition: Edition) -> list[View]:
    """The view of every sheet that this reader may see, allies and enemies included."""
    portraits = portraits_in(edition.story)
    return press_for(edition.game.key).sheets(edition.state, portraits, edition.gm)


def table_sheets(edition: Edition) -> list[View]:
    """The set for the table: the player characters, the crew and the clocks."""
    return [view for view in sheets_of(edition) if not view.get("apart")]
