"""Making a new sheet, and taking over the gear of a character who is gone."""

from copy import deepcopy

from rules.core.base import Id, Intent
from rules.core.base_sheets import Character
from rules.core.fields import Draft, Items, ItemUnlisted, names_of, value_at
from rules.core.ruling import AnyRuling
from rules.core.secret_values import secrets_at
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.errors import Refusal
from rules.names import comparable

_GEAR = ("items", "gear", "weapons")


class MakeSheet(SetFields, frozen=True, tag="make/1"):
    """An answer to the guide. It is `set`, but a player may give it for a sheet that is new."""


def gear_to_pass_on(
    state: AnyState, gone: Character, heir: Character
) -> list[tuple[Items, str, object]]:
    """Each piece that the heir lacks: its list, its name and the piece itself. None is secret."""
    pieces = []
    for field in (f for f in state.fields_of(gone) if f.name in _GEAR and isinstance(f, Items)):
        held, secret = value_at(gone, field.path), secrets_at(gone, field.path)
        owned = set(map(comparable, names_of(value_at(heir, field.path))))
        for name, piece in zip(names_of(held), held, strict=True):
            if str(piece) not in secret and comparable(name) not in owned:
                pieces.append((field, name, piece))
    return pieces


class Inherit(Intent, frozen=True, tag="inherit/1"):
    who: Id
    gone: Id

    def decide(self, ruling: AnyRuling) -> None:
        heir, gone = ruling.state.character(self.who), ruling.state.character(self.gone)
        if not gone.has_left:
            ruling.forbid(f"{gone.name} is neither dead nor retired.", "`set` changes one item.")
        if not (pieces := gear_to_pass_on(ruling.state, gone, heir)):
            raise Refusal(f"{gone.name} has no gear that {heir.name} lacks.", "`show` lists it.")
        draft = Draft(ruling, self.who, deepcopy(heir))
        for field, _, piece in pieces:
            field.add_copy(draft, piece)
        ruling.emit(*(ItemUnlisted(self.gone, field.path, name) for field, name, _ in pieces))


KINDS = (MakeSheet, Inherit)
