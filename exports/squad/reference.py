"""The reference card, from the moves that the campaign plays by."""

from functools import cache
from itertools import product

from exports.sheets import View, page, signed
from rules.dice import RollOutcome
from rules.squad.game import GAME
from rules.squad.moves import BANDS, Choice, Move, Result, outcome_of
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
    """A list that several results pick from stands apart, so that it is no one result's."""
    lists = {outcome: move.choices_on(outcome) for outcome in BANDS}
    is_shared = bool(move.choices) and list(lists.values()).count(move.choices) > 1
    shared = move.choices if is_shared else ()
    return {
        "name": move.name,
        "short": move.short,
        "combat": move.kind == "combat",
        "stat": move.stat.title(),
        "trigger": _trigger(move),
        "reminder": move.reminder,
        "choices": [choice.text for choice in shared],
        "results": [
            {
                "total": band,
                "text": _told(move.result(outcome)),
                "own_choices": [c.text for c in lists[outcome] if lists[outcome] != shared],
                "choices": [c.text for c in lists[outcome] if _is_last_use(outcome, lists)],
            }
            for outcome, band in BANDS.items()
        ],
    }


def _is_last_use(outcome: RollOutcome, lists: dict[RollOutcome, tuple[Choice, ...]]) -> bool:
    """For a table's own card that prints each list once, under a result."""
    return outcome == [other for other in lists if lists[other] == lists[outcome]][-1]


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
    number = f"up to\u00a0{result.picks}" if result.optional else result.picks
    return f"{result.text} {picks}\u00a0{number}.".strip()
