"""What the players' page shows of this moment in play, beyond the sheets."""

from exports.sheets import View
from rules.fitd.state import FitdState


def moment(state: FitdState) -> View:
    names = state.names()
    return {
        "job": state.job.title if state.job.phase == "running" else "",
        "waiting": {who: list(sheet.waiting()) for who, sheet in state.characters.items()},
        "to_resist": [
            f"{names[open_.who]}: {open_.label}" if open_.who else f"A {open_.label}"
            for open_ in state.consequences
            if not open_.resisted
        ],
    }
