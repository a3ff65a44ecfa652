"""The engines, by their keys."""

from recorder.games.engine import AnyEngine
from recorder.games.fitd.engine import FITD
from recorder.games.pbta.engine import PBTA
from rules.core.state import AnyState

ENGINES: dict[str, AnyEngine] = {"fitd": FITD, "pbta": PBTA}


def engine_of(state: AnyState) -> AnyEngine:
    return ENGINES[state.ENGINE]
