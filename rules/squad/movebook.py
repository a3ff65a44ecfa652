"""A table's own moves, kept in the log beside the built-in ones."""

from rules.core.base import HOUSE, Event, Id, Intent, Names
from rules.errors import Refusal
from rules.names import comparable
from rules.squad.moves import STORED_STATS, Move
from rules.squad.state import SquadRuling, SquadState


class MoveEvent(Event, frozen=True):
    move: Id
    rules: Move

    def touches(self) -> tuple[Id, ...]:
        return HOUSE, self.move


class MoveAdded(MoveEvent, frozen=True, tag="move.added/1"):
    closed_words = {"rules.stat": STORED_STATS}

    def apply(self, state: SquadState) -> None:
        state.house.moves[self.move] = self.rules

    def tell(self, names: Names) -> str:
        return f"New move: {self.rules.name} ({self.rules.short})"

    def makes(self) -> tuple[Id, str]:
        return self.move, self.rules.name


class MoveRewritten(MoveEvent, frozen=True, tag="move.rewritten/1"):
    closed_words = {"rules.stat": STORED_STATS}

    def apply(self, state: SquadState) -> None:
        state.move(self.move)
        state.house.moves[self.move] = self.rules
        # A list that the new text no longer offers is no longer open.
        for who in list(state.choosing):
            state.offer_list(who)

    def tell(self, names: Names) -> str:
        return f"Move rewritten: {self.rules.name} ({self.rules.short})"


class LoadMoves(Intent, frozen=True, tag="moves.load/1"):
    """A move with the name of one in the campaign replaces it, from this entry on."""

    closed_words = {"moves.*.stat": STORED_STATS}

    moves: tuple[Move, ...]

    def decide(self, ruling: SquadRuling) -> None:
        known = ruling.state.house.moves
        for move in self.moves:
            same = next(
                (k for k in known if comparable(known[k].name) == comparable(move.name)), None
            )
            for key, other in known.items():
                if key != same and comparable(move.short) == comparable(other.short):
                    raise Refusal(
                        f'Move "{move.name}", field short: "{move.short}" is {other.name} already.',
                        "Give it another short name, or the same full name to replace that move.",
                    )
            ruling.emit(MoveRewritten(same, move) if same else MoveAdded(ruling.new_id("m"), move))


KINDS = (MoveAdded, MoveRewritten, LoadMoves)
