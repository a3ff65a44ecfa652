"""The engines, by the keys of their games."""

from recorder.games.engine import AnyEngine
from recorder.games.squad.engine import SQUAD
from recorder.games.sv.engine import SV
from rules.core.state import AnyState

ENGINES: dict[str, AnyEngine] = {"sv": SV, "squad": SQUAD}


def engine_of(state: AnyState) -> AnyEngine:
    return ENGINES[state.GAME]
