"""The engine for pool games, as the application sees it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from recorder.games.engine import Crib, Engine, Prompting, Seating
from recorder.language.catalog import EngineCommands, GameCommands
from rules.core.base import Id, Intent
from rules.core.game import Game
from rules.errors import Refusal

if TYPE_CHECKING:
    from recorder.games.making import Step
    from recorder.imports.paper.widgets import Readers
    from recorder.imports.placing import Placer
    from recorder.imports.sheets import ActorPlacer
    from rules.fitd.game import FitdGame
    from rules.fitd.state import FitdState


def _commands(game: "FitdGame") -> GameCommands:
    from recorder.games.fitd.command_table import commands_of

    return commands_of(game)


def _first_game() -> Game:
    from rules.gamefiles.reading import shipped

    return shipped("sv")


def _fuller_game() -> Game:
    from recorder.games.fitd.command_table import fuller_game

    return fuller_game()


def _prompting() -> Prompting["FitdState"]:
    from recorder.games.fitd import prompting

    return prompting


def _crib() -> Crib["FitdState"]:
    from recorder.games.fitd import crib

    return crib


def _seating() -> Seating["FitdState"]:
    from recorder.games.fitd import seat

    return seat


def _actor_placer(placer: "Placer") -> "ActorPlacer":
    from recorder.games.fitd.foundry.sector import Sector
    from recorder.games.fitd.foundry.terms import SYSTEMS, suits

    for system in SYSTEMS.values():
        if suits(system, cast("FitdGame", placer.state.game)):
            return Sector(placer, system)
    raise Refusal(
        "Foundry's actors of a pool game fit only the sheets of Blades, or of Scum and Villainy.",
        "Import a roster in CSV or TOML.",
    )


def _making(state: "FitdState", who: Id) -> Iterable["Step"]:
    from recorder.games.fitd.making import steps

    return steps(state, who)


def _system_loader(typed: str, state: "FitdState") -> Intent:
    from recorder.games.fitd.foundry.system import load_system

    return load_system(typed, state)


def _form_readers(game: "FitdGame") -> "Readers":
    from recorder.games.fitd.forms import readers

    return readers(game)


FITD: "Engine[FitdState]" = Engine(
    commands=EngineCommands(_commands, _first_game, _fuller_game),
    prompting=_prompting,
    crib=_crib,
    seating=_seating,
    actor_placer=_actor_placer,
    form_readers=_form_readers,
    making=_making,
    system_loader=_system_loader,
)
