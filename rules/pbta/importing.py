"""An import that also brings moves to roll, and what no field of a character can set."""

from msgspec import Struct

from rules.amounts import Amount
from rules.core.base import Intent
from rules.core.importing import ImportSheets
from rules.core.ruling import AnyRuling
from rules.pbta.abilities import AbilityGained
from rules.pbta.game import Ability
from rules.pbta.modifiers import HoldChanged
from rules.pbta.movebook import LoadMoves
from rules.pbta.moves import STORED_STATS, Move


class Extras(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    character: int
    """An index into the import's characters, which have no ids until it is decided."""
    hold: int = 0
    abilities: tuple[Ability, ...] = ()
    """Those of their moves that have a bonus."""


class ImportCast(ImportSheets, frozen=True, tag="import.cast/1"):
    closed_words = {"moves.*.stat": STORED_STATS}

    moves: tuple[Move, ...] = ()
    extras: tuple[Extras, ...] = ()

    def steps(self) -> tuple[Intent, ...]:
        return (*super().steps(), LoadMoves(self.moves)) if self.moves else super().steps()

    def decide(self, ruling: AnyRuling) -> None:
        known = set(ruling.state.characters)
        super().decide(ruling)
        added = [who for who in ruling.state.characters if who not in known]
        for extras in self.extras:
            who = added[extras.character]
            ruling.emit(*(AbilityGained(who, ability) for ability in extras.abilities))
            if extras.hold:
                ruling.emit(HoldChanged(who, Amount(extras.hold)))


KINDS = (ImportCast,)
