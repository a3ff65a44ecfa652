"""Finding an engine's rules. Only the engine in use is imported."""

from collections.abc import Callable

from rules.core.engine import EngineRules
from rules.core.game import Game
from rules.core.state import AnyState


def _fitd() -> EngineRules:
    from rules.fitd.engine import RULES

    return RULES


def _pbta() -> EngineRules:
    from rules.pbta.engine import RULES

    return RULES


ENGINES: dict[str, Callable[[], EngineRules]] = {"fitd": _fitd, "pbta": _pbta}


def starting_state(game: Game) -> AnyState:
    return ENGINES[game.engine]().state_of(game)
