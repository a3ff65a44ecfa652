"""The reference card, from the moves that the campaign plays by."""

from itertools import product

from exports.sheets import View, page
from exports.squad.sheets import signed
from rules.squad.moves import BANDS, Move, Result, outcome_of
from rules.squad.state import SquadState

_BONUSES = range(-2, 4)


def reference(state: SquadState) -> View:
    moves, throws = state.house.moves.values(), list(product(range(1, 7), repeat=2))
    return page(
        "squad/reference",
        "reference",
        "Reference",
        basic=[_move(move) for move in moves if move.kind == "basic"],
        combat=[_move(move) for move in moves if move.kind == "combat"],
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
    return {
        "name": move.name,
        "stat": move.stat.title(),
        "trigger": move.trigger,
        "reminder": move.reminder,
        "results": [
            {
                "total": band,
                "text": _told(move.result(outcome)),
                "choices": [choice.text for choice in move.result(outcome).choices],
            }
            for outcome, band in BANDS.items()
        ],
        "choices": [choice.text for choice in move.choices],
    }


def _told(result: Result) -> str:
    if not result.picks:
        return result.text or "The MC decides."
    picks = "The MC picks" if result.chooser == "mc" else "Pick"
    return f"{result.text} {picks} {'up to ' * result.optional}{result.picks}.".strip()
