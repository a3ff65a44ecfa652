"""What a game supplies to the documents and the players' page."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from exports.recap.teller import Teller
from exports.sheets import View
from rules.core.base import Id


class GameViews(Struct, frozen=True):
    """Each function takes the game's own state first."""

    sheets: Callable[[Any, Mapping[Id, bytes], bool], list[View]]
    """The filled sheets, given the portraits and whether the reader is the GM."""
    blanks: Callable[[Any], dict[str, View]]
    profiles: Callable[[list[View]], list[View]]
    """The book's upright pages, from the views of the table's sheets."""
    reference: Callable[[Any], View]
    moment: Callable[[Any], View]
    """What the players' page shows beyond the sheets."""
    teller: Teller[Any]
