"""Changes to a campaign's moves. They are kept in the log, beside those that it began with."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.base import HOUSE, Event, Id, Intent, Names
from rules.core.ruling import AnyRuling
from rules.errors import Refusal
from rules.names import comparable
from rules.pbta.moves import STORED_STATS, Move


class MoveEvent(Event, frozen=True):
    move: Id
    rules: Move

    def touches(self) -> tuple[Id, ...]:
        return HOUSE, self.move


class MoveAdded(MoveEvent, frozen=True, tag="move.added/1"):
    closed_words = {"rules.stat": STORED_STATS}

    def apply(self, state: Any) -> None:
        state.house.moves[self.move] = self.rules

    def tell(self, names: Names) -> str:
        return f"New move: {self.rules.name} ({self.rules.short})"

    def makes(self) -> tuple[Id, str]:
        return self.move, self.rules.name


class MoveRewritten(MoveEvent, frozen=True, tag="move.rewritten/1"):
    closed_words = {"rules.stat": STORED_STATS}

    def apply(self, state: Any) -> None:
        state.move(self.move)
        state.house.moves[self.move] = self.rules
        # A list that the new text no longer offers is no longer open.
        for who in list(state.choosing):
            state.offer_list(who)

    def tell(self, names: Names) -> str:
        return f"Move rewritten: {self.rules.name} ({self.rules.short})"


class MoveDropped(Event, frozen=True, tag="move.dropped/1"):
    changes_any_sheet = True

    move: Id

    def touches(self) -> tuple[Id, ...]:
        return HOUSE, self.move

    def apply(self, state: Any) -> None:
        state.dropped_moves[self.move] = state.move(self.move).name
        del state.house.moves[self.move]
        for who, character in state.characters.items():
            if character.latest and character.latest.move == self.move:
                character.latest.move = None
                state.stop_choosing(who)

    def tell(self, names: Names) -> str:
        return f"Move dropped: {names[self.move]}"


def _written(ruling: AnyRuling, known: dict[Id, Move], move: Move) -> Event:
    same = next((k for k in known if comparable(known[k].name) == comparable(move.name)), None)
    for key, other in known.items():
        if key != same and comparable(move.short) == comparable(other.short):
            raise Refusal(
                f'Move "{move.name}", field short: "{move.short}" is {other.name} already.',
                "Give it another short name, or the same full name to replace that move.",
            )
    return MoveRewritten(same, move) if same else MoveAdded(ruling.new_id("m"), move)


def moves_refiled(ruling: AnyRuling, old: Sequence[Move], new: Sequence[Move]) -> Iterator[Event]:
    """The events that swap one game file's moves for another's. Moves from `moves load` stay."""
    held: dict[Id, Move] = ruling.state.house.moves
    before, after = ({comparable(move.name): move for move in moves} for moves in (old, new))
    dropped = [
        k for k, move in held.items() if comparable(move.name) in before.keys() - after.keys()
    ]
    yield from map(MoveDropped, dropped)
    known = {key: move for key, move in held.items() if key not in dropped}
    changed = {name: move for name, move in after.items() if before.get(name) != move}
    known = {key: changed.get(comparable(move.name), move) for key, move in known.items()}
    for move in changed.values():
        if move not in held.values():
            yield _written(ruling, known, move)


class LoadMoves(Intent, frozen=True, tag="moves.load/1"):
    """A move with the name of one in the campaign replaces it, from this entry on."""

    closed_words = {"moves.*.stat": STORED_STATS}

    moves: tuple[Move, ...]

    def decide(self, ruling: AnyRuling) -> None:
        ruling.emit(*(_written(ruling, ruling.state.house.moves, move) for move in self.moves))


KINDS = (MoveAdded, MoveRewritten, MoveDropped, LoadMoves)
