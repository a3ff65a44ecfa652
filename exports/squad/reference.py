"""The reference card, from the moves that the campaign plays by."""

from functools import cache
from itertools import product

from exports.sheets import View, page
from exports.squad.sheets import signed
from rules.squad.game import GAME
from rules.squad.moves import BANDS, Move, Result, outcome_of
from rules.squad.state import SquadState

_BONUSES = range(-2, 4)


def reference(state: SquadState) -> View:
    moves, throws = state.house.moves.values(), list(product(range(1, 7), repeat=2))
    return page(
        "squad/reference",
        "reference",
        "Reference",
        moves=[_move(move) for move in sorted(moves, key=lambda move: move.kind == "combat")],
        wounds_max=state.house.wounds_max,
        bonuses=[signed(bonus) for bonus in _BONUSES],
        bands=[
            {
                "total": band,
                "outcome": outcome,
                "odds": [
                    f"{sum(outcome_of(sum(dice) + bonus) == outcome for dice in throws) / 36:.0%}"
                    for bonus in _BONUSES
                ],
            }
            for outcome, band in BANDS.items()
        ],
    )


def _move(move: Move) -> View:
    """A list that several results pick from stands once, under the last of them."""
    lists = {outcome: move.choices_on(outcome) for outcome in BANDS}
    last_use = {choices: outcome for outcome, choices in lists.items()}
    return {
        "name": move.name,
        "combat": move.kind == "combat",
        "stat": move.stat.title(),
        "trigger": _trigger(move),
        "reminder": move.reminder,
        "results": [
            {
                "total": band,
                "text": _told(move.result(outcome)),
                "choices": [c.text for c in lists[outcome] if last_use[lists[outcome]] == outcome],
            }
            for outcome, band in BANDS.items()
        ],
    }


def _trigger(move: Move) -> str:
    """The game's own triggers are written to follow a name. A table's own stay as typed."""
    if move.trigger in _games_own_triggers():
        return move.trigger[:1].upper() + move.trigger[1:]
    return move.trigger


@cache
def _games_own_triggers() -> set[str]:
    return {move.trigger for move in GAME.default_state().house.moves.values()}


def _told(result: Result) -> str:
    if not result.picks:
        return result.text or "The MC decides."
    picks = "The MC picks" if result.chooser == "mc" else "Pick"
    number = f"up to {result.picks}" if result.optional else result.picks
    return f"{result.text} {picks} {number}.".strip()
