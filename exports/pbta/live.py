"""What the players' page shows of this moment in play, beyond the sheets."""

from collections.abc import Iterator

from exports.sheets import View
from rules.pbta.state import PbtaState


def moment(state: PbtaState) -> View:
    return {
        "troubles": {who: list(sheet.troubles()) for who, sheet in state.characters.items()},
        "picks": list(_picks(state)),
        "results": dict(_results(state)),
    }


def _results(state: PbtaState) -> Iterator[tuple[int, str]]:
    """What each character's latest roll means, by its place. A list of picks says so itself."""
    for sheet in state.characters.values():
        if (latest := sheet.latest) and latest.move in state.house.moves:
            result = state.house.moves[latest.move].result(latest.outcome)
            yield latest.place, "" if result.picks else result.text


def _picks(state: PbtaState) -> Iterator[View]:
    """Every list that a player has open, the latest first."""
    for who in reversed(state.choosing):
        sheet = state.characters[who]
        assert sheet.latest and sheet.latest.move
        move, outcome = state.move(sheet.latest.move), sheet.latest.outcome
        if (result := move.result(outcome)).chooser == "player":
            choices = [choice.text for choice in move.choices_on(outcome)]
            yield {"who": sheet.name, "picking": result.picking(), "choices": choices}
