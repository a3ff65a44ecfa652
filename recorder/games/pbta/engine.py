"""The engine for 2d6 games, as the application sees it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from recorder.games.engine import Crib, Engine, Prompting, Seating
from recorder.language.catalog import EngineCommands, GameCommands
from rules.core.base import Id
from rules.core.game import Game

if TYPE_CHECKING:
    from recorder.games.making import Step
    from recorder.imports.paper.widgets import Readers
    from recorder.imports.placing import Placer
    from recorder.imports.sheets import ActorPlacer
    from rules.pbta.game import PbtaGame
    from rules.pbta.state import PbtaState


def _commands(game: "PbtaGame") -> GameCommands:
    from recorder.games.pbta.command_table import commands_of

    return commands_of(game)


def _first_game() -> Game:
    from rules.gamefiles.reading import shipped

    return shipped("squad")


def _fuller_game() -> Game:
    from recorder.games.pbta.command_table import fuller_game

    return fuller_game()


def _prompting() -> Prompting["PbtaState"]:
    from recorder.games.pbta import prompting

    return prompting


def _crib() -> Crib["PbtaState"]:
    from recorder.games.pbta import crib

    return crib


def _seating() -> Seating["PbtaState"]:
    from recorder.games.pbta import seat

    return seat


def _actor_placer(placer: "Placer") -> "ActorPlacer":
    from recorder.games.pbta.foundry.cast import Cast

    return Cast(placer)


def _form_readers(game: "PbtaGame") -> "Readers":
    from recorder.games.pbta.forms import readers

    return readers(game)


def _making(state: "PbtaState", who: Id) -> Iterable["Step"]:
    from recorder.games.pbta.making import steps

    return steps(state, who)


PBTA: "Engine[PbtaState]" = Engine(
    commands=EngineCommands(_commands, _first_game, _fuller_game),
    prompting=_prompting,
    crib=_crib,
    seating=_seating,
    actor_placer=_actor_placer,
    form_readers=_form_readers,
    making=_making,
)
