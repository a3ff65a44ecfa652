"""What the players' page shows of this moment in play, beyond the sheets."""

from exports.sheets import View
from rules.squad.state import SquadState


def moment(state: SquadState) -> View:
    return {
        "troubles": {who: list(sheet.troubles()) for who, sheet in state.characters.items()},
        "picks": _picks(state),
    }


def _picks(state: SquadState) -> View | None:
    """The list that the latest roll opened, if it is a player's to pick from."""
    if not state.last_roll or state.last_roll.who not in state.choosing:
        return None
    sheet = state.characters[state.last_roll.who]
    assert sheet.latest and sheet.latest.move
    move, outcome = state.move(sheet.latest.move), sheet.latest.outcome
    if move.result(outcome).chooser == "mc":
        return None
    choices = [choice.text for choice in move.choices_on(outcome)]
    return {"who": sheet.name, "count": move.result(outcome).picks, "choices": choices}
